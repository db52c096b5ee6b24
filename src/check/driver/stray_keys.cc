#include "check/driver/stray_keys.h"

#include <absl/container/flat_hash_set.h>

#include "base/spelling.h"

namespace vennet::check {
namespace {

using core::Expr;
using core::Form;

struct KeyUses {
  void add(const Expr& expr) {
    if (expr.form == Form::kField) needed.push_back(expr.name);
    const std::string_view name = expr.form == Form::kCall ? expr.name.text() : "";
    const bool needs_keys = expr.form == Form::kMapUpdate || name == "update!" || name == "fetch!";
    for (const Expr* operand : expr.operands) {
      if (operand->form != Form::kAtom) {
        add(*operand);
      } else if (needs_keys) {
        needed.push_back(operand->name);
      } else {
        others.insert(operand->name);
      }
    }
    for (const core::Clause& clause : expr.clauses) {
      if (clause.body != nullptr) add(*clause.body);
    }
  }

  std::vector<Symbol> needed;
  absl::flat_hash_set<Symbol> others;  // Any of them may be a key that is put in.
};

}  // namespace

Type without_stray_keys(Engine& engine, const ModuleInfo& module, Type built) {
  const std::optional<std::vector<Symbol>> keys = engine.atoms(engine.map_keys(built));
  if (!keys || keys->empty()) return {};
  KeyUses uses;
  uses.others.insert(keys->begin(), keys->end());
  for (const core::FunctionHead& head : module.core().functions()) {
    const core::Body* body = module.core().body(head);
    if (body == nullptr) continue;
    for (const core::Clause& clause : body->clauses) uses.add(*clause.body);
  }
  types::MapShape shape{.domains = {{types::kAllKinds, known().term}}};
  for (const Symbol key : uses.needed) {
    if (uses.others.insert(key).second && nearest_name(key.text(), *keys))
      shape.fields.push_back({types::atom(key), {}, true});
  }
  if (shape.fields.empty()) return {};
  for (const Symbol key : *keys) shape.fields.push_back({types::atom(key), known().term});
  return engine.map(shape);
}

}  // namespace vennet::check
