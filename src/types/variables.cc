#include "types/variables.h"

#include <absl/container/flat_hash_set.h>

namespace vennet::types {
namespace {

// Visits each variable, perhaps repeatedly, in the parts whose filter has one of `bits`. Stops and returns
// true when `visit` does.
bool any_variable(Engine& engine, Types pending, uint32_t bits, absl::FunctionRef<bool(Symbol)> visit) {
  // Walking a small type twice is cheaper than remembering it.
  constexpr uint32_t kLargestUnrecorded = 8;
  absl::flat_hash_set<Type> seen;
  const auto add = [&](Type type) {
    const Summary& summary = stored(type).summary;
    if ((summary.variables & bits) == 0) return;
    if ((summary.size <= kLargestUnrecorded && !summary.recursive) || seen.insert(type).second)
      pending.push_back(type);
  };
  while (!pending.empty()) {
    const Node& node = unfold(pending.back());
    pending.pop_back();
    if ((node.summary.variables & bits) == 0) continue;
    engine.context().charge();
    if (node.is_decision() && visit(node.variable())) return true;
    add(node.inside());
    add(node.outside());
    for (const Clause* clause : node.clauses()) {
      for (const Literals side : {clause->positives(), clause->negatives()}) {
        for (const Literal* literal : side) {
          for (const Field& slot : literal->slots) add(slot.value);
          for (const KeyDomain& domain : literal->domains) add(domain.value);
        }
      }
    }
  }
  return false;
}

const Clause* transform_clause(Engine& engine, const Clause& clause, Mode mode,
                               absl::FunctionRef<Type(Type)> change) {
  LiteralList positives;
  for (const Literal* literal : clause.positives()) {
    positives.push_back(transform(*literal, change));
    if (positives.back() == nullptr) return nullptr;
  }
  if (clause.is_literal()) return positives.front()->clause;
  LiteralList negatives;
  for (const Literal* literal : clause.negatives()) {
    if (const Literal* changed = transform(*literal, change)) negatives.push_back(changed);
  }
  return conjoin(engine, *top_literal(clause.kind())->clause, positives, negatives, mode);
}

class Substituter {
 public:
  Substituter(Engine& engine, std::span<const Binding> bindings)
      : engine_(engine),
        bindings_(bindings),
        bits_(variable_bits(bindings)),
        hash_(hash_bindings(bindings)) {}

  Type apply(Type type) const {
    if ((stored(type).summary.variables & bits_) == 0) return type;
    return engine_.context().memo.recall(memo_key(Question::kSubstitute, hash_of(type), hash_),
                                         [&] { return rewrite(type); });
  }

 private:
  Type rewrite(Type type) const {
    const Descent descent(engine_);
    if (is_reference(type)) return substitute_reference(engine_, type, bindings_);
    const Node& node = unfold(type);
    if (!node.is_decision()) {
      return transform_parts(engine_, node, Mode::kSimplifying, [&](Type part) { return apply(part); });
    }
    const Binding* binding = find_binding(bindings_, node.variable());
    const Type test = binding != nullptr ? binding->type : variable(node.variable());
    return choose(engine_, node, test, {apply(node.inside()), apply(node.outside())}, Mode::kSimplifying);
  }

  Engine& engine_;
  std::span<const Binding> bindings_;
  uint32_t bits_;
  uint64_t hash_;
};

}  // namespace

Type choose(Engine& engine, const Node& decision, Type test, Branches chosen, Mode mode) {
  Type inside = chosen.inside;
  Type outside = chosen.outside;
  const bool grows_with_variable = engine.is_subtype(decision.outside(), decision.inside());
  if (!grows_with_variable) outside = combine(engine, Operation::kSubtract, outside, test, mode);
  if (grows_with_variable || !engine.is_subtype(decision.inside(), decision.outside())) {
    inside = combine(engine, Operation::kIntersect, test, inside, mode);
  }
  return combine(engine, Operation::kUnite, outside, inside, mode);
}

Type transform_parts(Engine& engine, const Node& node, Mode mode, absl::FunctionRef<Type(Type)> change) {
  NodeDraft kept = NodeDraft::without_clauses(node);
  Types changed;
  for (const Clause* clause : node.clauses()) {
    engine.context().charge();
    const Clause* result =
        clause->summary.variables == 0 ? clause : transform_clause(engine, *clause, mode, change);
    if (result == nullptr) continue;
    if (result == clause || mode == Mode::kBare) {
      kept.clauses.push_back(result);
    } else {
      changed.push_back(type_of(result));
    }
  }
  return changed.empty() ? intern(kept) : engine.unite(intern(kept), engine.unite(changed));
}

std::vector<Symbol> variables_in(Engine& engine, TypeSpan types) {
  std::vector<Symbol> names;
  any_variable(engine, {types.begin(), types.end()}, ~uint32_t{0}, [&](Symbol name) {
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
    return false;
  });
  return names;
}

Type Engine::substitute(Type type, const Substitution& substitution) {
  return has_variables(type) ? Substituter(*this, substitution).apply(type) : type;
}

bool Engine::mentions(Type type, Symbol variable) {
  const uint32_t bit = variable_bit(variable);
  return (stored(type).summary.variables & bit) != 0 &&
         any_variable(*this, {type}, bit, [&](Symbol name) { return name == variable; });
}

std::vector<Symbol> Engine::variables(Type type) {
  std::vector<Symbol> names = variables_in(*this, {&type, 1});
  std::sort(names.begin(), names.end());
  return names;
}

std::vector<Symbol> Engine::enclosing_variables(Type type) {
  // One that encloses the type is decided on every path to a value, so any such path will do.
  std::vector<Symbol> names;
  for (const Node* node = &unfold(type); node->is_decision();) {
    const bool goes_inside = is_empty(node->outside());
    if (goes_inside && is_subtype(type, variable(node->variable()))) names.push_back(node->variable());
    node = &unfold(goes_inside ? node->inside() : node->outside());
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace vennet::types
