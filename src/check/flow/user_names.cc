#include "check/flow/user_names.h"

#include <fmt/core.h>

#include <algorithm>

#include "check/flow/written_names.h"
#include "check/knowledge/type_reader.h"
#include "core/names.h"

namespace vennet::check {
namespace {

using notation::TypeExpr;

void add_alias(Knowledge& knowledge, const ModuleInfo& module, const TypeExpr& named,
               std::vector<notation::Alias>& aliases) {
  const Trust trust = knowledge.protocol_of(named) != nullptr ? Trust::kStatic : Trust::kSpec;
  const Type type = knowledge.elaborate(named, trust);
  // A name for a plain kind would be printed for every value of that kind.
  if (type == types::of_kinds(types::kinds_of(type)) || type == known().boolean || is_singleton(type)) return;
  if (std::ranges::find(aliases, type, &notation::Alias::type) != aliases.end()) return;
  const notation::Dialect dialect = dialect_of(module);
  const bool is_erlang = dialect == notation::Dialect::kErlangSpec;
  const std::string owner = named.module == module.facts().name || named.module == known().library
                                ? ""
                                : notation::print_atom(named.module, dialect) + (is_erlang ? ":" : ".");
  std::string arguments;
  for (const TypeExpr* part :
       knowledge.protocol_of(named) == nullptr ? named.parts : std::span<const TypeExpr* const>()) {
    arguments += arguments.empty() ? "" : ", ";
    arguments += notation::print(*SpareEngine(), knowledge.elaborate(*part, trust), {dialect, aliases});
  }
  aliases.push_back({fmt::format("{}{}({})", owner, named.name.text(), arguments), type});
}

}  // namespace

notation::Dialect dialect_of(const ModuleInfo& module) {
  return module.facts().language == core::Language::kErlang ? notation::Dialect::kErlangSpec
                                                            : notation::Dialect::kSignature;
}

std::string function_text(const ModuleInfo& from, Symbol module, core::FunctionName name) {
  const notation::Dialect dialect = dialect_of(from);
  const bool is_erlang = dialect == notation::Dialect::kErlangSpec;
  if (const WrittenName* written = is_erlang ? nullptr : find_written_name(module, name))
    return std::string(written->function);
  std::string_view text = name.name.text();
  uint32_t arity = name.arity;
  if (text.starts_with(core::kMacroPrefix)) {
    text.remove_prefix(core::kMacroPrefix.size());
    --arity;
  }
  const bool is_operator = module == known().erlang && !text.empty() && (text[0] < 'a' || text[0] > 'z');
  if (module == from.facts().name || is_operator) return fmt::format("{}/{}", text, arity);
  return fmt::format("{}{}{}/{}", notation::print_atom(module, dialect), is_erlang ? ":" : ".", text, arity);
}

void add_aliases(Knowledge& knowledge, const ModuleInfo& module, const TypeExpr& expr,
                 std::vector<notation::Alias>& aliases) {
  for (const TypeExpr* part : expr.parts) add_aliases(knowledge, module, *part, aliases);
  if (expr.form == TypeExpr::Form::kNamed && (!has_variables(expr) || knowledge.protocol_of(expr) != nullptr))
    add_alias(knowledge, module, expr, aliases);
}

std::vector<notation::Alias> aliases_in_sight(Knowledge& knowledge, const ModuleInfo& module,
                                              const notation::Signature* signature) {
  std::vector<notation::Alias> aliases;
  if (signature != nullptr) {
    for (const TypeExpr* arrow : signature->arrows) add_aliases(knowledge, module, *arrow, aliases);
  }
  std::vector<const notation::TypeDefinition*> own = module.annotations().types;
  for (const notation::TypeDefinition* type : module.core().types()) own.push_back(type);
  for (const notation::TypeDefinition* type : own) {
    if (!type->parameters.empty()) continue;
    add_alias(knowledge, module, {.form = TypeExpr::Form::kNamed, .module = type->module, .name = type->name},
              aliases);
  }
  for (const notation::TypeDefinition* type : own) add_aliases(knowledge, module, *type->body, aliases);
  return aliases;
}

}  // namespace vennet::check
