#include "types/algebra.h"

namespace vennet::types {
namespace {

// Items that a merge copies or compares for the price of one step.
constexpr size_t kItemsPerStep = 16;

// The answer, if the kind masks give it.
std::optional<Type> combine_at_once(Operation operation, Type left, Type right) {
  const Node& first = unfold(left);
  const Node& second = unfold(right);
  const bool left_is_within = &first == &second || (first.kinds & ~second.whole) == 0;
  const bool right_is_within = (second.kinds & ~first.whole) == 0;
  const bool disjoint = (first.kinds & second.kinds) == 0;
  switch (operation) {
    case Operation::kUnite:
      if (left_is_within) return right;
      if (right_is_within) return left;
      break;
    case Operation::kIntersect:
      if (disjoint) return none();
      if (left_is_within) return left;
      if (right_is_within) return right;
      break;
    case Operation::kSubtract:
      if (left_is_within) return none();
      if (disjoint) return left;
      break;
  }
  if (first.is_plain() && second.is_plain())
    return of_kinds(combine_masks(operation, first.kinds, second.kinds));
  return std::nullopt;
}

// The answer, if one side is a scalar or two that the other plainly has or lacks.
std::optional<Type> combine_with_scalar(Operation operation, Type left, Type right) {
  const Node& first = unfold(left);
  const Node& second = unfold(right);
  if (first.is_decision() || second.is_decision()) return std::nullopt;
  const auto is_small = [](const Node& node) {
    return (node.kinds & kStructuredKinds) == 0 && node.item_count() <= 2;
  };
  if (is_small(first) && scalars_are_within(first, second)) {
    if (operation == Operation::kSubtract) return none();
    return operation == Operation::kUnite ? right : left;
  }
  if (operation != Operation::kSubtract && is_small(second) && scalars_are_within(second, first))
    return operation == Operation::kUnite ? left : right;
  if (operation != Operation::kUnite && (is_small(first) || is_small(second)) &&
      !scalars_overlap(first, second))
    return operation == Operation::kSubtract ? left : none();
  return std::nullopt;
}

// The clauses of the result in one kind, if they are simply those of one side.
std::optional<Clauses> pass_clauses(Operation operation, const Node& left, const Node& right, Kind kind) {
  const bool right_is_absent = (right.kinds & kind) == 0;
  if (right_is_absent || (right.whole & kind) != 0) {
    if (operation == Operation::kUnite) return clauses_of(right_is_absent ? left : right, kind);
    const bool keeps_left = right_is_absent == (operation == Operation::kSubtract);
    return keeps_left ? clauses_of(left, kind) : Clauses();
  }
  if (operation == Operation::kUnite && (left.kinds & kind) == 0) return clauses_of(right, kind);
  if (operation == Operation::kSubtract || (left.whole & kind) == 0) return std::nullopt;
  return clauses_of(operation == Operation::kUnite ? left : right, kind);
}

Type combine_ground(Engine& engine, Operation operation, const Node& left, const Node& right, Mode mode) {
  engine.context().charge((left.item_count() + right.item_count()) / kItemsPerStep);
  NodeDraft result;
  combine_scalars(operation, left, right, result);
  result.base |=
      combine_masks(operation, left.whole, operation == Operation::kSubtract ? right.kinds : right.whole);
  const Kinds possible =
      combine_masks(operation, left.kinds, operation == Operation::kSubtract ? right.whole : right.kinds);
  for (Kinds rest = possible & kStructuredKinds & ~result.base; rest != 0; rest &= rest - 1) {
    const Kind kind = first_kind(rest);
    if (const auto passed = pass_clauses(operation, left, right, kind)) {
      result.clauses.insert(result.clauses.end(), passed->begin(), passed->end());
    } else {
      combine_clauses(engine, operation, clauses_of(left, kind), clauses_of(right, kind), mode,
                      result.clauses);
    }
  }
  return intern(result);
}

Type combine_nodes(Engine& engine, Operation operation, const Node& left, const Node& right, Mode mode) {
  const Descent descent(engine);
  if (!left.is_decision() && !right.is_decision())
    return combine_ground(engine, operation, left, right, mode);
  const Symbol variable = first_variable(left, right);
  const Branches first = branches(left, variable);
  const Branches second = branches(right, variable);
  const Type inside = combine(engine, operation, first.inside, second.inside, mode);
  const Type outside = combine(engine, operation, first.outside, second.outside, mode);
  return intern_decision(variable, inside, outside);
}

}  // namespace

Type combine(Engine& engine, Operation operation, Type left, Type right, Mode mode) {
  if (const auto result = combine_at_once(operation, left, right)) return *result;
  if (const auto result = combine_with_scalar(operation, left, right)) return *result;
  const Node& first = unfold(left);
  const Node& second = unfold(right);
  const uint64_t variant = static_cast<uint64_t>(operation) << 1 | static_cast<uint64_t>(mode);
  const Type result = engine.context().memo.recall(
      memo_key(Question::kCombine, first.summary.hash, second.summary.hash, variant),
      [&] { return combine_nodes(engine, operation, first, second, mode); });
  // A reference is smaller than what it stands for, and printing knows it by name.
  if (result.node() == &first) return left;
  return result.node() == &second ? right : result;
}

Type Engine::unite(Type left, Type right) {
  if (left.is_none()) return right;
  return combine(*this, Operation::kUnite, left, right, Mode::kSimplifying);
}

Type Engine::unite(TypeSpan types) {
  if (types.size() <= 1) return types.empty() ? none() : types.front();
  const Type first_half = unite(types.first(types.size() / 2));
  return unite(first_half, unite(types.subspan(types.size() / 2)));
}

Type Engine::intersect(Type left, Type right) {
  return combine(*this, Operation::kIntersect, left, right, Mode::kSimplifying);
}

Type Engine::subtract(Type left, Type right) {
  return combine(*this, Operation::kSubtract, left, right, Mode::kSimplifying);
}

Type Engine::negate(Type type) {
  return subtract(term(), type);
}

Type Engine::restrict(Type type, Kinds kinds) {
  return intersect(type, of_kinds(kinds));
}

}  // namespace vennet::types
