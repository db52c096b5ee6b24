#include "beam/compiled_module.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/files.h"
#include "base/input_error.h"
#include "core/names.h"

namespace vennet::beam {
namespace {

bool is_pair(const Term& term) {
  return term.is(Term::Kind::kTuple) && term.size() == 2;
}

}  // namespace

std::string unreadable(const std::string& beam, std::string_view cause) {
  return fmt::format("cannot read {}: {}", display_path(beam), cause);
}

CompiledModule::CompiledModule(const Container& container, Origin origin)
    : typespecs_(container.module_name()), origin_(std::move(origin)) {
  facts_.name = typespecs_.module();
}

std::unique_ptr<CompiledModule> CompiledModule::without_debug_info(const Container& container,
                                                                   Origin origin) {
  auto module = std::make_unique<CompiledModule>(container, std::move(origin));
  core::ModuleFacts& facts = module->facts_;
  facts.has_debug_info = false;
  facts.language =
      core::is_elixir_module(facts.name.text()) ? core::Language::kElixir : core::Language::kErlang;
  const std::string source = container.source();
  facts.file = source.empty() ? Symbol(module->origin_.beam) : module->locate(source);
  module->set_functions({}, container, {});
  facts.is_struct = module->find_function({Symbol("__struct__"), 0}) != nullptr;
  return module;
}

void CompiledModule::set_functions(const std::vector<Definition>& definitions, const Container& container,
                                   std::string_view debug_info) {
  const std::vector<core::FunctionName> exports = container.exports();
  heads_.reserve(definitions.size() + 4);
  index_.reserve(definitions.size() + 4);
  for (const Definition& definition : definitions) {
    index_.emplace(definition.head.name, heads_.size());
    heads_.push_back(definition.head);
  }
  for (const core::FunctionName& name : exports) {
    const auto [entry, is_new] = index_.emplace(name, heads_.size());
    if (is_new)
      heads_.push_back({.name = name, .generated = true, .position = facts_.position, .file = facts_.file});
    heads_[entry->second].exported = true;
  }
  functions_ = std::make_unique<Function[]>(heads_.size());
  for (size_t index = 0; index < definitions.size(); ++index) {
    const Definition& definition = definitions[index];
    Function& function = functions_[index];
    function.offset = static_cast<uint32_t>(definition.clauses.data() - debug_info.data());
    function.size = static_cast<uint32_t>(definition.clauses.size());
    // Of most libraries only the fillers of defaults are asked for, which have no spec. Of a target, all that
    // the user wrote is, and little of what macros wrote.
    const bool keeps = origin_.is_library ? definition.head.fills_defaults
                                          : definition.head.generated || !try_lowering(definition, index);
    if (keeps) function.kept = arena_.copy_text(definition.clauses).data();
  }
  if (origin_.is_library) compressed_ = container.chunk("Dbgi");
}

// Damage costs only this function, and is reported when that is asked for.
bool CompiledModule::try_lowering(const Definition& definition, size_t index) {
  try {
    functions_[index].body.value = lower(heads_[index], Reader(definition.clauses));
    functions_[index].body.ready = true;
    return true;
  } catch (const Malformed&) {
    return false;
  }
}

void CompiledModule::add_behaviours(const Term& value) {
  for (const Term& behaviour : one_or_many(value)) {
    if (!behaviour.is(Term::Kind::kAtom)) continue;
    const Symbol name = behaviour.symbol();
    if (std::ranges::find(facts_.behaviours, name) == facts_.behaviours.end())
      facts_.behaviours.push_back(name);
  }
}

void CompiledModule::add_dialyzer_options(const Term& value) {
  for (const Term& entry : one_or_many(value)) {
    if (entry.is(Term::Kind::kAtom)) silences_.push_back({{}, entry.symbol()});
    if (!is_pair(entry)) continue;
    for (const Term& option : one_or_many(entry[0])) {
      if (!option.is(Term::Kind::kAtom)) continue;
      for (const Term& function : one_or_many(entry[1])) {
        if (!is_pair(function) || !function[0].is(Term::Kind::kAtom) || !function[1].is(Term::Kind::kInteger))
          continue;
        silences_.push_back({{function[0].symbol(), static_cast<uint32_t>(function[1].integer())},
                             option.is_atom("nowarn_function") ? Symbol() : option.symbol()});
      }
    }
  }
}

bool CompiledModule::silences(core::FunctionName function, Symbol option) const {
  return std::ranges::any_of(silences_, [&](const Silence& silence) {
    return (!silence.function.name || silence.function == function) &&
           (!silence.option || silence.option == option);
  });
}

Symbol CompiledModule::locate(const std::string& source) {
  if (!origin_.locate_source) return Symbol(source);
  Symbol& found = located_[source];
  if (!found) found = Symbol(origin_.locate_source(source));
  return found;
}

const core::FunctionHead* CompiledModule::find_function(core::FunctionName name) const {
  const auto found = index_.find(name);
  return found != index_.end() ? &heads_[found->second] : nullptr;
}

template <typename Work>
auto CompiledModule::locked(const Work& work) const {
  const std::lock_guard lock(mutex_);
  try {
    return work();
  } catch (const Malformed& malformed) {
    throw InputError(unreadable(origin_.beam, malformed.what()));
  }
}

template <typename T, typename Work>
const T* CompiledModule::once(Cached<T>& cached, const Work& work) const {
  if (cached.ready.load(std::memory_order_acquire)) return cached.value;
  return locked([&] {
    if (!cached.ready.load(std::memory_order_relaxed)) {
      cached.value = work();
      cached.ready.store(true, std::memory_order_release);
    }
    return cached.value;
  });
}

CompiledModule::Function& CompiledModule::state_of(const core::FunctionHead& head) const {
  const bool is_ours =
      std::less_equal<>()(heads_.data(), &head) && std::less<>()(&head, heads_.data() + heads_.size());
  return functions_[is_ours ? static_cast<size_t>(&head - heads_.data()) : index_.at(head.name)];
}

Reader CompiledModule::clauses_of(const Function& function) const {
  if (function.kept != nullptr) return Reader({function.kept, function.size});
  if (debug_info_.empty()) debug_info_ = unpack_term(compressed_, buffer_);
  return Reader(debug_info_.substr(function.offset, function.size));
}

const core::Body* CompiledModule::body(const core::FunctionHead& function) const {
  Function& state = state_of(function);
  if (state.size == 0) return nullptr;
  return once(state.body, [&] { return lower(function, clauses_of(state)); });
}

const notation::Signature* CompiledModule::spec(const core::FunctionHead& function) const {
  return once(state_of(function).spec, [&] { return typespecs_.spec(function.name); });
}

const notation::TypeDefinition* CompiledModule::find_type(Symbol name, size_t arity) const {
  return locked([&] { return typespecs_.type(name, arity); });
}

std::vector<const notation::TypeDefinition*> CompiledModule::types() const {
  return locked([&] { return typespecs_.types(); });
}

std::span<const core::Callback> CompiledModule::callbacks() const {
  return locked([&] { return typespecs_.callbacks(); });
}

}  // namespace vennet::beam
