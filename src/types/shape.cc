#include "types/shape.h"

namespace vennet::types {
namespace {

Type combine_knotted(Engine& engine, Operation operation, Type left, Type right) {
  const auto is_subtype = [&](Type subtype, Type supertype) {
    return engine.is_empty(bare_subtract(engine, subtype, supertype));
  };
  if (is_subtype(left, right)) {
    return operation == Operation::kSubtract ? none() : (operation == Operation::kUnite ? right : left);
  }
  if (operation != Operation::kSubtract && is_subtype(right, left)) {
    return operation == Operation::kUnite ? left : right;
  }
  if (operation != Operation::kUnite && engine.is_empty(bare_intersect(engine, left, right))) {
    return operation == Operation::kSubtract ? left : none();
  }
  return combine(engine, operation, left, right, Mode::kBare);
}

// Applies the operation at each place; a pid's messages take its dual.
Draft combine_parts(Engine& engine, Operation operation, const Shape& left, const Shape& right, Mode mode) {
  if (left.kind == kPid)
    operation = operation == Operation::kUnite ? Operation::kIntersect : Operation::kUnite;
  Draft result = frame_for_pairs(left, right);
  every_pair(engine, left, right, [&](const SlotPair& pair) {
    result.slots.push_back(combine_slots(engine, operation, pair, mode));
    return true;
  });
  if (left.kind == kMap) {
    result.domains.clear();
    every_domain_pair(left, right, [&](Kinds keys, const SlotPair& pair) {
      result.domains.push_back({keys, combine_slots(engine, operation, pair, mode).value});
      return true;
    });
  }
  return result;
}

}  // namespace

Draft Draft::of(const Shape& shape) {
  return {shape.kind,
          shape.open,
          shape.repeats,
          shape.name,
          {shape.slots.begin(), shape.slots.end()},
          {shape.domains.begin(), shape.domains.end()}};
}

Draft Draft::of(Kind kind, TypeSpan parts) {
  Draft draft{.kind = kind};
  draft.slots.reserve(parts.size());
  for (const Type part : parts) draft.slots.push_back({.value = part});
  return draft;
}

const Literal* build(Draft& draft) {
  if (draft.kind == kFunction) return build_arrow(draft);
  if (draft.kind == kPid || draft.kind == kInstance) return intern(draft.shape());
  for (const Field& slot : draft.slots) {
    if (slot.value.is_none() && !slot.optional) return nullptr;
  }
  if (draft.kind == kCons) return build_list(draft.shape());
  return draft.kind == kMap ? build_map(draft) : intern(draft.shape());
}

const Literal* transform(const Literal& literal, absl::FunctionRef<Type(Type)> change) {
  if (literal.is_top()) return &literal;
  Draft draft = Draft::of(literal);
  for (Field& slot : draft.slots) slot.value = change(slot.value);
  for (KeyDomain& domain : draft.domains) domain.value = change(domain.value);
  return build(draft);
}

Types values_of(std::span<const Field> slots) {
  Types values;
  values.reserve(slots.size());
  for (const Field& slot : slots) values.push_back(slot.value);
  return values;
}

Draft frame_for_pairs(const Shape& left, const Shape& right) {
  Draft frame{.kind = left.kind,
              .open = left.open,
              .repeats = repeat_alike(left, right),
              .name = left.name,
              .domains{left.domains.begin(), left.domains.end()}};
  frame.slots.reserve(std::max(left.slots.size(), right.slots.size()));
  return frame;
}

Draft align(Engine& engine, const Shape& left, const Shape& right) {
  Draft aligned = frame_for_pairs(left, right);
  every_pair(engine, left, right, [&](const SlotPair& pair) {
    aligned.slots.push_back(pair.left);
    return true;
  });
  return aligned;
}

Field combine_slots(Engine& engine, Operation operation, const SlotPair& pair, Mode mode) {
  const Type left = pair.left.value;
  const Type right = pair.right.value;
  Field result{pair.left.key, left, combine_masks(operation, pair.left.optional, pair.right.optional) != 0};
  if (operation == Operation::kIntersect && right.node() == &kTermNode) return result;
  const bool is_trivial = operation != Operation::kSubtract && (left == term() || right == term());
  result.value = pair.knotted && !is_trivial && mode == Mode::kSimplifying
                     ? combine_knotted(engine, operation, left, right)
                     : combine(engine, operation, left, right, mode);
  return result;
}

Draft meet(Engine& engine, const Shape& left, const Shape& right, Mode mode) {
  Draft result = combine_parts(engine, Operation::kIntersect, left, right, mode);
  result.open = left.open && right.open;
  if (right.name) result.name = right.name;
  return result;
}

const Literal* meet(Engine& engine, const Literal& left, const Literal& right) {
  if (&left == &right || right.is_top()) return &left;
  if (left.is_top()) return &right;
  if (!overlap(engine, left, right)) return nullptr;
  // Most often one is a pattern that the other fits, and then nothing need be built.
  if (is_within(engine, left, right)) return &left;
  if (is_within(engine, right, left)) return &right;
  Draft result = meet(engine, left, right, Mode::kSimplifying);
  return build(result);
}

Draft meet_all(Engine& engine, Literals literals, Mode mode) {
  Draft result = Draft::of(*literals.front());
  for (const Literal* literal : literals.subspan(1)) result = meet(engine, result.shape(), *literal, mode);
  return result;
}

Draft unrolled_meet(Engine& engine, Literals literals, Mode mode) {
  if (literals.front()->kind != kCons) return meet_all(engine, literals, mode);
  std::array cell{term(), term()};
  for (const Literal* list : literals) {
    cell[0] = combine(engine, Operation::kIntersect, cell[0], list->slots[0].value, mode);
    cell[1] = combine(engine, Operation::kIntersect, cell[1], tail_of(engine, *list), mode);
  }
  return Draft::of(kCons, cell);
}

Draft join(Engine& engine, const Shape& left, const Shape& right) {
  Draft result = combine_parts(engine, Operation::kUnite, left, right, Mode::kSimplifying);
  result.open = left.open || right.open;
  return result;
}

}  // namespace vennet::types
