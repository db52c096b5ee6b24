#pragma once

#include "types/shape.h"

namespace vennet::types {

// `inside` for the values of `test` and `outside` for the others, where these are the new branches of
// `decision`. Whether one old branch holds the other tells which negation can be left out.
Type choose(Engine& engine, const Node& decision, Type test, Branches chosen, Mode mode);

// The ground node with `change` applied to each part of each literal.
Type transform_parts(Engine& engine, const Node& node, Mode mode, absl::FunctionRef<Type(Type)> change);

// Substitution into a recursive reference, which makes a new one.
Type substitute_reference(Engine& engine, Type reference, std::span<const Binding> bindings);

inline uint32_t variable_bits(std::span<const Binding> bindings) {
  uint32_t bits = 0;
  for (const Binding& binding : bindings) bits |= variable_bit(binding.variable);
  return bits;
}

inline const Binding* find_binding(std::span<const Binding> bindings, Symbol variable) {
  const auto found = std::ranges::find(bindings, variable, &Binding::variable);
  return found != bindings.end() ? &*found : nullptr;
}

// Does not depend on their order.
inline uint64_t hash_bindings(std::span<const Binding> bindings) {
  uint64_t hash = 0;
  for (const Binding& binding : bindings) hash += mix(binding.variable.hash(), hash_of(binding.type));
  return hash;
}

// The variables anywhere in the types, in no stated order but the same in every run.
std::vector<Symbol> variables_in(Engine& engine, TypeSpan types);

}  // namespace vennet::types
