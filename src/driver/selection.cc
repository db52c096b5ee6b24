#include "driver/selection.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/input_error.h"
#include "base/spelling.h"
#include "base/text.h"

namespace vennet::driver {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

bool starts_in_capitals(std::string_view word) {
  return !word.empty() && std::isupper(static_cast<unsigned char>(word.front())) != 0;
}

std::optional<uint32_t> take_arity(std::string_view& name) {
  const size_t slash = name.rfind('/');
  uint32_t arity = 0;
  if (slash == kNowhere) return std::nullopt;
  const auto [end, error] = std::from_chars(name.begin() + slash + 1, name.end(), arity);
  if (error != std::errc() || end != name.end()) return std::nullopt;
  name = name.substr(0, slash);
  return arity;
}

std::string_view take_function(std::string_view& name) {
  const size_t separator = name.find_last_of(".:");
  if (separator == kNowhere || separator == 0 || starts_in_capitals(name.substr(separator + 1))) return {};
  const std::string_view function = name.substr(separator + 1);
  name = name.substr(0, separator);
  return function;
}

[[noreturn]] void fail(std::string_view problem, std::string_view name,
                       const std::vector<std::string>& known) {
  const std::optional<std::string_view> meant = nearest_name(name, known);
  throw InputError(
      fmt::format("{} {}{}", problem, name, meant ? fmt::format("; did you mean {}?", *meant) : ""));
}

}  // namespace

Selection::Selection(const BeamChecker& checker, const std::vector<std::string>& names) : checker_(checker) {
  for (const std::string& name : names) parts_.push_back(resolve(name));
}

bool Selection::looks_like_name(std::string_view word) {
  take_arity(word);
  const auto is_source = [&](std::string_view ending) { return word.ends_with(ending); };
  return (starts_in_capitals(word) || contains(word, ':')) && !contains(word, '/') &&
         std::ranges::none_of(
             std::initializer_list<std::string_view>{".ex", ".exs", ".erl", ".beam", ".rb", ".py"},
             is_source);
}

Selection::Part Selection::resolve(std::string_view name) const {
  Part part{.arity = take_arity(name)};
  part.function = take_function(name);
  part.module = checker_.find_module(name);
  std::vector<std::string> known;
  if (part.module == nullptr) {
    for (const Symbol target : checker_.program().targets()) known.emplace_back(written_name(target));
    fail("there is no file or module", name, known);
  }
  if (part.function.empty()) return part;
  for (const core::FunctionHead& head : part.module->functions()) {
    const auto [function, arity] = written_name(head.name);
    if (function == part.function && arity == part.arity.value_or(arity)) return part;
    known.push_back(part.arity ? fmt::format("{}/{}", function, arity) : std::string(function));
  }
  fail(fmt::format("{} has no function", name),
       part.arity ? fmt::format("{}/{}", part.function, *part.arity) : part.function, known);
}

std::vector<const core::Module*> Selection::modules() const {
  if (parts_.empty()) return checker_.targets();
  std::vector<const core::Module*> modules;
  for (const Part& part : parts_) {
    if (std::ranges::find(modules, part.module) == modules.end()) modules.push_back(part.module);
  }
  return modules;
}

bool Selection::includes(const Signature& signature) const {
  return parts_.empty() || std::ranges::any_of(parts_, [&](const Part& part) {
           // An arity that default arguments make goes by the function that has the body.
           const uint32_t arity = part.arity.value_or(signature.arity);
           return part.module == signature.module &&
                  (part.function.empty() || part.function == signature.name) && arity <= signature.arity &&
                  arity + signature.defaults >= signature.arity;
         });
}

std::vector<Signature> Selection::signatures(check::SignatureStyle style) const {
  std::vector<Signature> signatures;
  for (const core::Module* module : modules()) {
    for (Signature& signature : infer_signatures(checker_, *module, style)) {
      if (includes(signature)) signatures.push_back(std::move(signature));
    }
  }
  return signatures;
}

}  // namespace vennet::driver
