#include "driver/signatures.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/files.h"
#include "base/line_index.h"
#include "base/text.h"

namespace vennet::driver {
namespace {

uint32_t count_defaults(const core::Module& module, core::FunctionName function) {
  uint32_t count = 0;
  while (count < function.arity) {
    const core::FunctionHead* shorter = module.find_function({function.name, function.arity - count - 1});
    if (shorter == nullptr || !shorter->fills_defaults) break;
    ++count;
  }
  return count;
}

bool is_elixir(const Signature& signature) {
  return signature.module->facts().language == core::Language::kElixir;
}

bool starts_with_name(std::string_view code, std::string_view name) {
  if (!code.starts_with(name)) return false;
  code.remove_prefix(name.size());
  return code.empty() || !(is_word_byte(code.front()) || contains("?!", code.front()));
}

// Whether the line opens a definition of the function by its own name.
bool defines(std::string_view line, const Signature& signature) {
  if (!is_elixir(signature)) return starts_with_name(line, signature.name);
  const std::string_view code = trim_start(line);
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"def", "defp", "defdelegate"}, [&](std::string_view keyword) {
        return starts_with_name(code, keyword) && code.size() > keyword.size() &&
               starts_with_name(trim_start(code.substr(keyword.size() + 1)), signature.name);
      });
}

std::string_view indentation_of(std::string_view line) {
  return line.substr(0, line.size() - trim_start(line).size());
}

bool is_comment(std::string_view line) {
  return trim_start(line).starts_with('#');
}

Insertion place(const Signature& signature, const LineIndex& lines) {
  uint32_t number = signature.position.line;
  const std::string_view indentation = indentation_of(lines.line(number));
  // An ignore comment must stay next to its line. Erlang's comments stand above the spec by custom.
  while (is_elixir(signature) ? is_comment(lines.line(number - 1))
                              : contains(lines.line(number - 1), "vennet:ignore") &&
                                    trim_start(lines.line(number - 1)).starts_with('%')) {
    --number;
  }
  const std::string_view above = trim_start(lines.line(number - 1));
  const bool is_in_block = indentation_of(lines.line(number - 1)).size() >= indentation.size();
  return {.signature = signature,
          .before_line = number,
          .indentation = std::string(indentation),
          .follows_function = is_in_block && !above.empty() && !contains("@\"')]}", above.front())};
}

}  // namespace

std::vector<Signature> infer_signatures(const BeamChecker& checker, const core::Module& module,
                                        check::SignatureStyle style) {
  std::vector<Signature> signatures;
  for (const check::InferredSignature& inferred :
       checker.analysis()->signatures(module.facts().name, style)) {
    const core::FunctionHead& head = inferred.function;
    if (head.generated || head.fills_defaults || inferred.lines.empty()) continue;
    const auto [name, arity] = written_name(head.name);
    signatures.push_back({.module = &module,
                          .name = std::string(name),
                          .arity = arity,
                          .defaults = count_defaults(module, head.name),
                          .file = std::string((head.file ? head.file : module.facts().file).text()),
                          .position = head.position,
                          .is_public = head.exported,
                          .declared = inferred.declared,
                          .text = fmt::to_string(fmt::join(inferred.lines, "\n"))});
  }
  std::ranges::stable_sort(signatures, {}, &Signature::position);
  return signatures;
}

std::string Insertion::text() const {
  const std::string_view line_end = ends_lines_with_crlf ? "\r\n" : "\n";
  const LineIndex lines(signature.text);
  bool has_long_attribute = false;
  std::string result;
  for (uint32_t number = 1; number <= lines.line_count(); ++number) {
    const std::string_view line = lines.line(number);
    has_long_attribute = has_long_attribute || (signature.text.starts_with('@') && line.starts_with(' '));
    result += fmt::format("{}{}{}", line.empty() ? "" : indentation, line, line_end);
  }
  return fmt::format("{}{}", follows_function && has_long_attribute ? line_end : "", result);
}

std::vector<Insertion> plan_insertions(std::string_view source, std::span<const Signature> signatures) {
  const LineIndex lines(source.substr(source.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
  const bool has_crlf = source.substr(0, source.find('\n')).ends_with('\r');
  std::map<uint32_t, std::vector<const Signature*>> by_line;
  for (const Signature& signature : signatures) by_line[signature.position.line].push_back(&signature);

  std::vector<Insertion> insertions;
  for (const auto& [number, on_line] : by_line) {
    const Signature& signature = *on_line.front();
    // In a protocol a spec would become a callback, and so a demand on every implementation.
    if (on_line.size() > 1 || signature.declared || signature.module->facts().is_protocol) continue;
    if (number == 1 || !defines(lines.line(number), signature)) continue;
    insertions.push_back(place(signature, lines));
    insertions.back().ends_lines_with_crlf = has_crlf;
  }
  return insertions;
}

std::string insert(std::string_view source, std::span<const Insertion> insertions) {
  const LineIndex lines(source);
  std::string result;
  size_t copied = 0;
  for (const Insertion& insertion : insertions) {
    const size_t offset = lines.offset({.line = insertion.before_line});
    result.append(source.substr(copied, offset - copied)).append(insertion.text());
    copied = offset;
  }
  return result.append(source.substr(copied));
}

}  // namespace vennet::driver
