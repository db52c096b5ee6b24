// Makes recursive types. A reference is named by a hash of the equations behind it, so every thread makes
// the same one; each of them works out the same target, and sets it before it lets the reference out.

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include "types/variables.h"

namespace vennet::types {
namespace {

struct Unguarded {};

class Knot {
 public:
  enum class Purpose : uint8_t {
    kTie,         // The bindings are equations, whose variables stand for their solutions.
    kSubstitute,  // Their types are put in as they are.
  };

  // `free_bits` are the variables that remain in the results.
  Knot(Engine& engine, Purpose purpose, std::span<const Binding> bindings, uint32_t free_bits)
      : engine_(engine),
        purpose_(purpose),
        bound_bits_(variable_bits(bindings)),
        free_bits_(free_bits),
        hash_(mix(hash_bindings(bindings), uint64_t{free_bits} << 1 | static_cast<uint64_t>(purpose))) {
    for (const Binding& binding : bindings) values_.emplace(binding.variable, binding.type);
  }

  Type refer_to(Type type) {
    const auto [entry, is_new] = references_.try_emplace(type);
    if (is_new) {
      const Summary summary{.hash = mix(hash_, hash_of(type)),
                            .variables = free_bits_,
                            .recursive = true,
                            .inhabited = holds_a_scalar(type, kDeepestGlance)};
      entry->second = Type(intern_reference(summary));
      pending_.emplace_back(entry->second, type);
    }
    return entry->second;
  }

  void finish() {
    while (!pending_.empty()) {
      const auto [reference, type] = pending_.back();
      pending_.pop_back();
      static_cast<const Reference*>(reference.node())
          ->target.store(&unfold(expand(type)), std::memory_order_release);
    }
  }

 private:
  // Aliases of aliases are rarely deeper.
  static constexpr int kDeepestGlance = 4;

  std::optional<Type> value_of(const Node& node) const {
    const auto found = node.is_decision() ? values_.find(node.variable()) : values_.end();
    return found != values_.end() ? std::optional(found->second) : std::nullopt;
  }

  // A cheap proof that the result will be inhabited.
  bool holds_a_scalar(Type type, int depth) const {
    const Node& node = unfold(type);
    if (!node.is_decision()) return (node.kinds & (kScalarKinds | node.whole)) != 0;
    if (depth == 0 || node.inside() != term()) return false;
    if (holds_a_scalar(node.outside(), depth - 1)) return true;
    const std::optional<Type> value = value_of(node);
    return !value || (purpose_ == Purpose::kTie && holds_a_scalar(*value, depth - 1));
  }

  bool decides_bound_variable(Type type) const {
    const Node& node = unfold(type);
    if (!node.is_decision()) return false;
    const Descent descent(engine_);
    return value_of(node) || decides_bound_variable(node.inside()) || decides_bound_variable(node.outside());
  }

  bool is_untouched(Type type) const { return (stored(type).summary.variables & bound_bits_) == 0; }

  // A part of a literal may be a reference that is not yet tied.
  Type close_part(Type type) {
    if (is_untouched(type)) return type;
    if (is_reference(type) || (purpose_ == Purpose::kTie && decides_bound_variable(type)))
      return refer_to(type);
    return expand(type);
  }

  // The result is not such a reference.
  Type expand(Type type) {
    if (is_untouched(type)) return type;
    if (const auto known = expansions_.find(type); known != expansions_.end()) return known->second;
    const Descent descent(engine_);
    const Node& node = unfold(type);
    const Type result =
        node.is_decision()
            ? choose(engine_, node, expand_variable(node), {expand(node.inside()), expand(node.outside())},
                     Mode::kBare)
            : transform_parts(engine_, node, Mode::kBare, [&](Type part) { return close_part(part); });
    expansions_.emplace(type, result);
    return result;
  }

  Type expand_variable(const Node& decision) {
    const std::optional<Type> value = value_of(decision);
    if (!value) return variable(decision.variable());
    if (purpose_ == Purpose::kSubstitute) return *value;
    if (!expanding_.insert(decision.variable()).second) throw Unguarded();
    const Type result = expand(*value);
    expanding_.erase(decision.variable());
    return result;
  }

  Engine& engine_;
  Purpose purpose_;
  uint32_t bound_bits_;
  uint32_t free_bits_;
  uint64_t hash_;
  absl::flat_hash_map<Symbol, Type> values_;
  absl::flat_hash_map<Type, Type> references_;
  absl::flat_hash_map<Type, Type> expansions_;
  absl::flat_hash_set<Symbol> expanding_;
  std::vector<std::pair<Type, Type>> pending_;  // A reference, and the open type that it stands for.
};

}  // namespace

Type substitute_reference(Engine& engine, Type reference, std::span<const Binding> bindings) {
  Substitution relevant;
  uint32_t free_bits = 0;
  for (const Symbol name : variables_in(engine, {&reference, 1})) {
    const Binding* binding = find_binding(bindings, name);
    if (binding != nullptr && binding->type != variable(name)) relevant.push_back(*binding);
    free_bits |= binding != nullptr ? stored(binding->type).summary.variables : variable_bit(name);
  }
  if (relevant.empty()) return reference;
  Knot knot(engine, Knot::Purpose::kSubstitute, relevant, free_bits);
  const Type result = knot.refer_to(reference);
  knot.finish();
  return result;
}

std::optional<Types> Engine::tie(std::span<const Binding> equations) {
  Types bodies;
  for (const Binding& equation : equations) bodies.push_back(equation.type);
  uint32_t free_bits = 0;
  for (const Symbol name : variables_in(*this, bodies)) {
    if (find_binding(equations, name) == nullptr) free_bits |= variable_bit(name);
  }
  Knot knot(*this, Knot::Purpose::kTie, equations, free_bits);
  Types solutions;
  for (const Binding& equation : equations) solutions.push_back(knot.refer_to(variable(equation.variable)));
  try {
    knot.finish();
  } catch (const Unguarded&) {
    return std::nullopt;
  }
  // One that turned out not to be recursive needs no reference.
  for (Type& solution : solutions) {
    if (!unfold(solution).summary.recursive) solution = type_of(unfold(solution));
  }
  return solutions;
}

}  // namespace vennet::types
