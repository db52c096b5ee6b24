#pragma once

// What all structured kinds share: building a literal, and walking two of them side by side.

#include <absl/functional/function_ref.h>

#include "types/algebra.h"

namespace vennet::types {

using Slots = absl::InlinedVector<Field, 8>;
using Domains = absl::InlinedVector<KeyDomain, 1>;

// A shape that owns its parts.
struct Draft {
  Kind kind = kTuple;
  bool open = false;
  bool repeats = false;
  Symbol name;
  Slots slots;
  Domains domains;

  static Draft of(const Shape& shape);
  // With one slot for each type.
  static Draft of(Kind kind, TypeSpan parts);

  Shape shape() const { return {kind, open, repeats, name, slots, domains}; }
};

// Interns the canonical form, which it may turn the draft into; null if that is plainly empty. The fields
// of a map are sorted already. It never looks through a reference.
const Literal* build(Draft& draft);
const Literal* build_list(const Shape& list);
const Literal* build_map(Draft& draft);
const Literal* build_arrow(Draft& draft);

// The literal with `change` applied to each of its parts.
const Literal* transform(const Literal& literal, absl::FunctionRef<Type(Type)> change);

Types values_of(std::span<const Field> slots);

// What follows the first element of a list shape.
Type tail_of(Engine& engine, const Shape& list);
// Whether two list shapes compare by element and terminator, not by head and tail.
bool repeat_alike(const Shape& left, const Shape& right);

// What an unlisted key of one kind may hold.
inline Type domain_value(std::span<const KeyDomain> domains, Kinds kind) {
  for (const KeyDomain& domain : domains) {
    if ((domain.keys & kind) != 0) return domain.value;
  }
  return none();
}

inline Field unlisted_field(const Shape& map, Type key) {
  return {key, domain_value(map.domains, key.node()->kinds), true};
}

inline Field field_at(const Shape& map, Type key) {
  const auto listed = std::ranges::find(map.slots, key, &Field::key);
  return listed != map.slots.end() ? *listed : unlisted_field(map, key);
}

// Whether it allows any unlisted key, with any value.
inline bool is_open_map(const Shape& shape) {
  return shape.domains.size() == 1 && shape.domains[0].keys == kAllKinds &&
         shape.domains[0].value.node() == &kTermNode;
}

// Two slots at the same place of two shapes.
struct SlotPair {
  Field left;
  Field right;
  // Descending into both might never end, so only the decision of emptiness may do it.
  bool knotted = false;
};

inline SlotPair pair_of(const Field& left, const Field& right) {
  const Node& first = stored(left.value);
  const Node& second = stored(right.value);

  // term() contains itself too, in the literals of its whole kinds.
  const auto is_endless = [](const Node& node) { return node.summary.recursive || &node == &kTermNode; };
  return {left, right, (first.is_knot || second.is_knot) && is_endless(first) && is_endless(second)};
}

template <typename Test>
bool every_field_pair(const Shape& left, const Shape& right, Test test) {
  auto first = left.slots.begin();
  auto second = right.slots.begin();
  while (first != left.slots.end() || second != right.slots.end()) {
    const bool both_remain = first != left.slots.end() && second != right.slots.end();
    SlotPair pair;
    if (both_remain && first->key == second->key) {
      pair = pair_of(*first++, *second++);
    } else if (both_remain ? first->key.node()->summary.hash < second->key.node()->summary.hash
                           : first != left.slots.end()) {
      pair = pair_of(*first, unlisted_field(right, first->key));
      ++first;
    } else {
      pair = pair_of(unlisted_field(left, second->key), *second);
      ++second;
    }
    if (!test(pair)) return false;
  }
  return true;
}

SlotPair pair_of_tails(Engine& engine, const Shape& left, const Shape& right);

// Whether `test` holds at every place that either shape lists. Their frames meet.
template <typename Test>
bool every_pair(Engine& engine, const Shape& left, const Shape& right, Test test) {
  if (left.kind == kMap) return every_field_pair(left, right, test);
  if (left.kind == kCons && (left.repeats || right.repeats) && !repeat_alike(left, right)) {
    return test(pair_of(left.slots[0], right.slots[0])) && test(pair_of_tails(engine, left, right));
  }
  const Field anything{.value = Type(&kTermNode)};
  for (size_t index = 0; index < std::max(left.slots.size(), right.slots.size()); ++index) {
    if (!test(pair_of(index < left.slots.size() ? left.slots[index] : anything,
                      index < right.slots.size() ? right.slots[index] : anything))) {
      return false;
    }
  }
  return true;
}

// The same for the unlisted keys of two maps. `test` takes the kinds of keys, and their pair.
bool every_domain_pair(const Shape& left, const Shape& right,
                       absl::FunctionRef<bool(Kinds, const SlotPair&)> test);

// The frame of a shape is all but its slots: its size, class or arity.
inline bool frames_meet(const Shape& left, const Shape& right) {
  if (left.kind == kInstance) return left.name == right.name || !left.name || !right.name;
  if (left.kind != kTuple && left.kind != kFunction) return true;
  if (left.slots.size() == right.slots.size()) return true;
  return left.slots.size() < right.slots.size() ? left.open : right.open;
}

// Whether every size of the one tuple is a size of the other.
inline bool sizes_are_within(const Shape& left, const Shape& right) {
  return right.open ? left.slots.size() >= right.slots.size()
                    : !left.open && left.slots.size() == right.slots.size();
}

// The left shape without slots, ready for one from each pair that every_pair gives.
Draft frame_for_pairs(const Shape& left, const Shape& right);

// The same with the left shape's slots.
Draft align(Engine& engine, const Shape& left, const Shape& right);

Field combine_slots(Engine& engine, Operation operation, const SlotPair& pair, Mode mode);
bool slot_is_within(Engine& engine, const SlotPair& pair);

// The intersection, for all kinds but functions. The frames meet.
Draft meet(Engine& engine, const Shape& left, const Shape& right, Mode mode);
// The same, simplified and interned; null if it is empty.
const Literal* meet(Engine& engine, const Literal& left, const Literal& right);
// The intersection of a clause's positives.
Draft meet_all(Engine& engine, Literals literals, Mode mode);
// The same, with a list as head and tail even if it repeats.
Draft unrolled_meet(Engine& engine, Literals literals, Mode mode);
// A superset of the union of two shapes of one kind, size and class, made part by part.
Draft join(Engine& engine, const Shape& left, const Shape& right);

// Never wrongly true. Exact too, if the left is inhabited and no function.
bool is_within(Engine& engine, const Literal& left, const Literal& right);
bool domains_are_within(Engine& engine, const Shape& left, const Shape& right);
bool overlap(Engine& engine, const Literal& left, const Literal& right);
// Never wrongly false. It rests on no assumption, so a proof of emptiness may use it.
bool may_overlap(Engine& engine, const Shape& left, const Shape& right);
bool may_overlap(Engine& engine, Type left, Type right);

// Cuts a tuple, list or map clause into disjoint inhabited shapes, and returns whether `visit` returned
// true for all of them. A negative that only unlisted keys escape cuts nothing.
bool every_piece(Engine& engine, const Clause& clause, Mode mode,
                 absl::FunctionRef<bool(const Draft&)> visit);
// Inhabited literals whose union is the part of `type` in one kind but functions, or a near superset.
LiteralList pieces(Engine& engine, Type type, Kind kind);
// The same, of what `loosen` makes of each clause that has to be cut.
LiteralList pieces(Engine& engine, Type type, Kind kind,
                   absl::FunctionRef<const Clause*(const Clause&)> loosen);

// Steps of the decision of emptiness.
bool functions_are_empty(Engine& engine, const Clause& clause);
bool nominals_are_empty(Engine& engine, const Clause& clause);

// The tuple of an arrow's parameters.
Type parameters_of(const Shape& arrow);

}  // namespace vennet::types
