// Subtyping and overlap. They follow the structure of both types, which builds nothing, and ask whether a
// difference or intersection is empty only where that does not settle it.

#include "types/shape.h"

namespace vennet::types {
namespace {

// A pattern names a few fields of a struct that may have dozens, and says nothing of the others.
bool is_map_pattern(const Shape& shape) {
  constexpr size_t kMostFields = 8;
  return shape.slots.size() <= kMostFields && is_open_map(shape);
}

// As every_pair, at the keys of `pattern` alone, which is one of the two.
template <typename Test>
bool every_pair_of_pattern(const Shape& pattern, const Shape& left, const Shape& right, Test test) {
  return std::ranges::all_of(pattern.slots, [&](const Field& field) {
    return test(&pattern == &right ? pair_of(field_at(left, field.key), field)
                                   : pair_of(field, field_at(right, field.key)));
  });
}

bool clause_is_within(Engine& engine, const Clause& clause, Clauses others) {
  engine.context().charge();
  size_t candidates = 0;
  bool refusals_are_exact = clause.is_literal() && clause.kind() != kFunction;
  const bool found = any_rival(others, clause.group, [&](const Clause* other) {
    if (other == &clause) return true;
    if (!frames_meet(clause.first(), other->first())) return false;
    ++candidates;
    refusals_are_exact &= other->is_literal();
    return other->is_literal() && is_within(engine, clause.first(), other->first());
  });
  if (found) return true;
  if (candidates == 0 || (candidates == 1 && refusals_are_exact)) return is_empty(engine, clause);
  ClauseList rest;
  const Clause* const whole = &clause;
  combine_clauses(engine, Operation::kSubtract, {&whole, 1}, others, Mode::kBare, rest);
  return std::ranges::all_of(rest, [&](const Clause* part) { return is_empty(engine, *part); });
}

bool node_is_within(Engine& engine, const Node& left, const Node& right) {
  const Descent descent(engine);
  if (left.is_decision() || right.is_decision()) {
    const Symbol variable = first_variable(left, right);
    const Branches first = branches(left, variable);
    const Branches second = branches(right, variable);
    return engine.is_subtype(first.inside, second.inside) && engine.is_subtype(first.outside, second.outside);
  }
  for (Kinds rest = left.kinds & ~right.whole & kStructuredKinds; rest != 0; rest &= rest - 1) {
    const Clauses others = clauses_of(right, first_kind(rest));
    for (const Clause* clause : clauses_of(left, first_kind(rest))) {
      if (!clause_is_within(engine, *clause, others)) return false;
    }
  }
  return true;
}

bool arrow_is_within(Engine& engine, const Literal& left, const Literal& right) {
  const size_t arity = right.slots.size() - 1;
  if (arity > 0 && right.slots[0].value.is_none()) return true;
  for (size_t index = 0; index < arity; ++index) {
    if (!slot_is_within(engine, pair_of(right.slots[index], left.slots[index]))) return false;
  }
  return slot_is_within(engine, pair_of(left.slots[arity], right.slots[arity]));
}

// Whether `test` holds for two clauses of the ground nodes that could meet.
template <typename Test>
bool any_clause_pair(const Node& left, const Node& right, Test test) {
  for (Kinds rest = left.kinds & right.kinds & kStructuredKinds; rest != 0; rest &= rest - 1) {
    Clauses fewer = clauses_of(left, first_kind(rest));
    Clauses more = clauses_of(right, first_kind(rest));
    if (fewer.size() > more.size()) std::swap(fewer, more);
    for (const Clause* clause : fewer) {
      if (any_rival(more, clause->group, [&](const Clause* other) {
            return frames_meet(clause->first(), other->first()) && test(*clause, *other);
          })) {
        return true;
      }
    }
  }
  return false;
}

// Processes, instances and functions of one frame always share values, whatever their parts. If the shapes
// are taken to be inhabited, a slot that only one of them limits needs no test.
template <typename Test>
bool required_slots_pass(Engine& engine, const Shape& left, const Shape& right, bool are_inhabited,
                         Test test) {
  if ((left.kind & (kTuple | kCons | kMap)) == 0) return true;
  const auto passes = [&](const SlotPair& pair) {
    return (pair.left.optional && pair.right.optional) || test(pair);
  };
  const Shape& narrower = left.slots.size() < right.slots.size() ? left : right;
  return are_inhabited && is_map_pattern(narrower) ? every_pair_of_pattern(narrower, left, right, passes)
                                                   : every_pair(engine, left, right, passes);
}

bool nodes_overlap(Engine& engine, const Node& left, const Node& right) {
  const Descent descent(engine);
  if (left.is_decision() || right.is_decision()) {
    const Symbol variable = first_variable(left, right);
    const Branches first = branches(left, variable);
    const Branches second = branches(right, variable);
    return engine.overlaps(first.inside, second.inside) || engine.overlaps(first.outside, second.outside);
  }
  return any_clause_pair(left, right, [&](const Clause& first, const Clause& second) {
    engine.context().charge();
    if (!overlap(engine, first.first(), second.first())) return false;
    if (first.is_literal() && second.is_literal()) return true;
    const Clause* both = conjoin(engine, first, second.positives(), second.negatives(), Mode::kBare);
    return both != nullptr && !is_empty(engine, *both);
  });
}

// Tags and keys tell most types apart near the top, and looking is repeated work if they do not.
constexpr int kGlanceDepth = 3;

bool shapes_may_overlap(Engine& engine, const Shape& left, const Shape& right, int depth);

bool types_may_overlap(Engine& engine, Type left, Type right, int depth) {
  const Node& first = unfold(left);
  const Node& second = unfold(right);
  const Kinds shared = first.kinds & second.kinds;
  if (shared == 0) return false;
  if (&first == &second || (shared & (first.whole | second.whole)) != 0) return true;
  if (first.is_decision() || second.is_decision() || scalars_overlap(first, second)) return true;
  return any_clause_pair(first, second, [&](const Clause& one, const Clause& other) {
    engine.context().charge();
    return depth == 0 || shapes_may_overlap(engine, one.first(), other.first(), depth - 1);
  });
}

bool shapes_may_overlap(Engine& engine, const Shape& left, const Shape& right, int depth) {
  return required_slots_pass(engine, left, right, true, [&](const SlotPair& pair) {
    return types_may_overlap(engine, pair.left.value, pair.right.value, depth);
  });
}

}  // namespace

bool slot_is_within(Engine& engine, const SlotPair& pair) {
  if (pair.left.optional && !pair.right.optional) return false;
  if (pair.left.value == pair.right.value || pair.right.value.node() == &kTermNode) return true;
  if (pair.knotted) return engine.is_empty(bare_subtract(engine, pair.left.value, pair.right.value));
  return engine.is_subtype(pair.left.value, pair.right.value);
}

bool domains_are_within(Engine& engine, const Shape& left, const Shape& right) {
  return left.domains.empty() || is_open_map(right) ||
         every_domain_pair(left, right,
                           [&](Kinds, const SlotPair& pair) { return slot_is_within(engine, pair); });
}

bool is_within(Engine& engine, const Literal& left, const Literal& right) {
  if (&left == &right || right.is_top()) return true;
  if (is_tagged(right.group) && tags_differ(left.group, right.group)) return false;
  const auto fits = [&](const SlotPair& pair) { return slot_is_within(engine, pair); };
  switch (left.kind) {
    case kFunction:
      return left.slots.size() == right.slots.size() && arrow_is_within(engine, left, right);
    case kPid:
      return slot_is_within(engine, pair_of(right.slots[0], left.slots[0]));
    case kInstance:
      if (left.name != right.name) return false;
      break;
    case kTuple:
      if (!sizes_are_within(left, right)) return false;
      break;
    case kMap:
      if (is_map_pattern(right)) return every_pair_of_pattern(right, left, right, fits);
      if (!domains_are_within(engine, left, right)) return false;
      break;
    default:
      break;
  }
  return every_pair(engine, left, right, fits);
}

bool overlap(Engine& engine, const Literal& left, const Literal& right) {
  if (tags_differ(left.group, right.group) || !frames_meet(left, right)) return false;
  if (&left == &right || right.is_top()) return !is_empty(engine, *left.clause);
  if (left.is_top()) return !is_empty(engine, *right.clause);
  const bool are_inhabited = left.clause->summary.inhabited && right.clause->summary.inhabited;
  return required_slots_pass(engine, left, right, are_inhabited, [&](const SlotPair& pair) {
    if (pair.right.value.node() == &kTermNode) return !engine.is_empty(pair.left.value);
    if (pair.knotted) return !engine.is_empty(bare_intersect(engine, pair.left.value, pair.right.value));
    return engine.overlaps(pair.left.value, pair.right.value);
  });
}

bool may_overlap(Engine& engine, const Shape& left, const Shape& right) {
  return frames_meet(left, right) && shapes_may_overlap(engine, left, right, kGlanceDepth);
}

bool may_overlap(Engine& engine, Type left, Type right) {
  return types_may_overlap(engine, left, right, kGlanceDepth);
}

bool Engine::is_subtype(Type subtype, Type supertype) {
  const Node& left = unfold(subtype);
  const Node& right = unfold(supertype);
  const Kinds unsettled = left.kinds & ~right.whole;
  if (unsettled == 0 || &left == &right) return true;
  if ((left.kinds & ~right.kinds & (kScalarKinds | left.whole)) != 0) return false;
  if (!left.is_decision() && !right.is_decision()) {
    if (!scalars_are_within(left, right)) return false;
    if ((unsettled & kStructuredKinds) == 0) return true;
  }
  return context_->memo.recall(memo_key(Question::kSubtype, left.summary.hash, right.summary.hash),
                               [&] { return node_is_within(*this, left, right); });
}

bool Engine::is_equivalent(Type left, Type right) {
  return is_subtype(left, right) && is_subtype(right, left);
}

bool Engine::overlaps(Type left, Type right) {
  const Node& first = unfold(left);
  const Node& second = unfold(right);
  const Kinds shared = first.kinds & second.kinds;
  if (shared == 0) return false;
  if ((shared & (first.whole | second.whole) & kScalarKinds) != 0 || (first.whole & second.whole) != 0)
    return true;
  if (&first == &second || (first.kinds & ~second.whole) == 0) return !is_empty(left);
  if ((second.kinds & ~first.whole) == 0) return !is_empty(right);
  if (!first.is_decision() && !second.is_decision()) {
    if (scalars_overlap(first, second)) return true;
    if ((shared & kStructuredKinds) == 0) return false;
  }
  return context_->memo.recall(memo_key(Question::kOverlap, first.summary.hash, second.summary.hash),
                               [&] { return nodes_overlap(*this, first, second); });
}

}  // namespace vennet::types
