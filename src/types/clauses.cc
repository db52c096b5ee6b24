// Unions, intersections and differences of the clauses of one kind.

#include "types/shape.h"

namespace vennet::types {
namespace {

void sort_without_repeats(LiteralList& literals) {
  if (literals.size() < 2) return;
  std::ranges::sort(literals, ByGroup());
  literals.erase(std::unique(literals.begin(), literals.end()), literals.end());
}

bool could_meet(const Literal& left, const Literal& right) {
  return !tags_differ(left.group, right.group) && frames_meet(left, right);
}

bool could_meet_all(Literals literals, const Literal& other) {
  return std::ranges::all_of(literals, [&](const Literal* literal) { return could_meet(*literal, other); });
}

const Clause* conjoin_bare(const Clause& clause, Literals positives, Literals negatives) {
  LiteralList inside(clause.positives().begin(), clause.positives().end());
  for (const Literal* literal : positives) {
    if (!could_meet_all(inside, *literal)) return nullptr;
    if (inside.front()->is_top()) {
      inside.front() = literal;
    } else if (!literal->is_top()) {
      inside.push_back(literal);
    }
  }
  sort_without_repeats(inside);
  LiteralList outside;
  for (const Literals side : {clause.negatives(), negatives}) {
    for (const Literal* literal : side) {
      if (literal->is_top() || std::ranges::find(inside, literal) != inside.end()) return nullptr;
      if (could_meet_all(inside, *literal)) outside.push_back(literal);
    }
  }
  sort_without_repeats(outside);
  return intern(inside, outside);
}

// The one place at which `differs` holds, with the left shape's slots at all places.
struct SoleDifference {
  Draft draft;
  size_t place = 0;
  SlotPair pair;

  const Literal* build_with(const Field& slot) {
    draft.slots[place] = slot;
    return build(draft);
  }
};

template <typename Differs>
std::optional<SoleDifference> find_sole_difference(Engine& engine, const Literal& left, const Literal& right,
                                                   Differs differs) {
  size_t count = 0;
  size_t index = 0;
  size_t place = 0;
  SlotPair found;
  every_pair(engine, left, right, [&](const SlotPair& pair) {
    if (differs(pair)) {
      ++count;
      place = index;
      found = pair;
    }
    ++index;
    return count <= 1;
  });
  // A list of a or b is more than a list of a or a list of b.
  if (count != 1 || (repeat_alike(left, right) && place == 0)) return std::nullopt;
  return SoleDifference{align(engine, left, right), place, found};
}

// The difference as one literal, if the left escapes the right at one place only.
const Literal* fold_difference(Engine& engine, const Literal& left, const Literal& right) {
  const bool frame_fits = (left.kind == kCons && !(left.is_top() && right.repeats)) ||
                          (left.kind == kTuple && sizes_are_within(left, right)) ||
                          (left.kind == kMap && domains_are_within(engine, left, right));
  if (!frame_fits) return nullptr;
  auto difference = find_sole_difference(engine, left, right,
                                         [&](const SlotPair& pair) { return !slot_is_within(engine, pair); });
  if (!difference) return nullptr;
  return difference->build_with(
      combine_slots(engine, Operation::kSubtract, difference->pair, Mode::kSimplifying));
}

bool same_domain(const KeyDomain& left, const KeyDomain& right) {
  return left.keys == right.keys && left.value == right.value;
}

// The union as one literal, if they differ at one place only. Different tags stay apart.
const Literal* fold_union(Engine& engine, const Literal& left, const Literal& right) {
  if (left.group != right.group || (left.kind & (kCons | kTuple | kMap)) == 0 || left.open != right.open ||
      (left.kind == kTuple && left.slots.size() != right.slots.size()) ||
      !std::ranges::equal(left.domains, right.domains, same_domain)) {
    return nullptr;
  }
  auto difference = find_sole_difference(engine, left, right, [](const SlotPair& pair) {
    return pair.left.value != pair.right.value || pair.left.optional != pair.right.optional;
  });
  if (!difference) return nullptr;
  return difference->build_with(
      combine_slots(engine, Operation::kUnite, difference->pair, Mode::kSimplifying));
}

// Takes the negatives out of `positive` where it can, and keeps in `kept` those that still matter.
// Returns null if one of them covers it.
const Literal* carve(Engine& engine, const Literal* positive, LiteralList pending, LiteralList& kept) {
  while (!pending.empty()) {
    engine.context().charge();
    const Literal* negative = pending.back();
    pending.pop_back();
    if (!overlap(engine, *positive, *negative)) continue;
    if (is_within(engine, *positive, *negative)) return nullptr;
    if (const Literal* smaller = fold_difference(engine, *positive, *negative)) {
      positive = smaller;
      pending.insert(pending.begin(), kept.begin(), kept.end());
      kept.clear();
    } else {
      kept.push_back(negative);
    }
  }
  return positive;
}

const Clause* conjoin_simplifying(Engine& engine, const Clause& clause, Literals positives,
                                  Literals negatives) {
  const Literal* positive = &clause.first();
  for (const Literals side : {clause.positives().subspan(1), positives}) {
    for (const Literal* literal : side) {
      positive = meet(engine, *positive, *literal);
      if (positive == nullptr) return nullptr;
    }
  }
  if (clause.negatives().empty() && negatives.empty()) return positive->clause;

  LiteralList kept;
  LiteralList pending(negatives.begin(), negatives.end());
  LiteralList& former = positive == &clause.first() ? kept : pending;
  former.insert(former.end(), clause.negatives().begin(), clause.negatives().end());
  positive = carve(engine, positive, std::move(pending), kept);
  if (positive == nullptr) return nullptr;
  sort_without_repeats(kept);
  const Clause* result = intern({&positive, 1}, kept);
  return kept.size() > 1 && is_empty(engine, *result) ? nullptr : result;
}

// Arrows do not merge, but one that follows from another can go. Those of `former` were compared before.
const Clause* simplify_functions(Engine& engine, const Clause* clause, const Clause& former) {
  if (clause == nullptr || is_empty(engine, *clause)) return nullptr;
  LiteralList kept;
  LiteralList added;
  for (const Literal* arrow : clause->positives())
    (std::ranges::binary_search(former.positives(), arrow, ByGroup()) ? kept : added).push_back(arrow);
  for (const Literal* arrow : added) {
    engine.context().charge(kept.size());
    if (std::ranges::any_of(kept, [&](const Literal* other) { return is_within(engine, *other, *arrow); }))
      continue;
    const auto follows = [&](const Literal* other) { return is_within(engine, *arrow, *other); };
    kept.erase(std::remove_if(kept.begin(), kept.end(), follows), kept.end());
    kept.push_back(arrow);
  }
  sort_without_repeats(kept);
  return intern(kept, clause->negatives());
}

bool subsumes(Engine& engine, const Clause& larger, const Clause& smaller, Mode mode) {
  if (!std::ranges::includes(smaller.negatives(), larger.negatives(), ByGroup())) return false;
  return std::ranges::all_of(larger.positives(), [&](const Literal* outer) {
    return std::ranges::any_of(smaller.positives(), [&](const Literal* inner) {
      return inner == outer || outer->is_top() ||
             (mode == Mode::kSimplifying && is_within(engine, *inner, *outer));
    });
  });
}

// `clause` without the negatives whose values `other` gives back, as when a narrowed type is rejoined.
const Clause* refill(Engine& engine, const Clause& clause, const Clause& other) {
  if (clause.negatives().empty() || !other.is_literal()) return &clause;
  LiteralList kept;
  for (const Literal* negative : clause.negatives()) {
    if (negative == &other.first()) continue;
    if (clause.kind() != kFunction && could_meet(*negative, other.first())) {
      engine.context().charge();
      const Literal* removed = meet(engine, clause.first(), *negative);
      if (removed == nullptr || is_within(engine, *removed, other.first())) continue;
    }
    kept.push_back(negative);
  }
  return intern(clause.positives(), kept);
}

// Whether the kinds or the scalars show that `left` has a value outside `right`.
bool plainly_escapes(const Node& left, const Node& right) {
  if ((left.kinds & right.kinds) == 0) return left.summary.inhabited;
  return !left.is_decision() && !right.is_decision() && !scalars_are_within(left, right);
}

// Most pairs in a table of tuples or lists neither hold each other nor fold, and one glance shows it.
bool are_plainly_unrelated(const Literal& left, const Literal& right) {
  if ((left.kind & (kTuple | kCons)) == 0 || left.repeats || right.repeats) return false;
  size_t differences = 0;
  bool left_escapes = false;
  bool right_escapes = false;
  for (size_t index = 0; index < std::min(left.slots.size(), right.slots.size()); ++index) {
    if (left.slots[index].value == right.slots[index].value) continue;
    const Node& first = unfold(left.slots[index].value);
    const Node& second = unfold(right.slots[index].value);
    left_escapes = left_escapes || plainly_escapes(first, second);
    right_escapes = right_escapes || plainly_escapes(second, first);
    if (++differences > 1 && left_escapes && right_escapes) return true;
  }
  return false;
}

// Adds a clause to a union, keeping that short.
void add_clause(Engine& engine, ClauseList& clauses, const Clause* added, Mode mode) {
  if (added == nullptr) return;
  for (size_t index = 0; index < clauses.size();) {
    const Clause*& present = clauses[index++];
    if (present == added) return;
    if (tags_differ(present->group, added->group) || !frames_meet(present->first(), added->first())) continue;
    engine.context().charge();
    if (mode == Mode::kSimplifying && present->is_literal() && added->is_literal() &&
        are_plainly_unrelated(present->first(), added->first()))
      continue;
    if (subsumes(engine, *present, *added, mode)) return;
    const Clause* merged = subsumes(engine, *added, *present, mode) ? added : nullptr;
    if (merged == nullptr && mode == Mode::kSimplifying) {
      if (present->is_literal() && added->is_literal()) {
        if (const Literal* both = fold_union(engine, present->first(), added->first())) merged = both->clause;
      } else {
        present = refill(engine, *present, *added);
        added = refill(engine, *added, *present);
        if (subsumes(engine, *present, *added, mode)) return;
        if (subsumes(engine, *added, *present, mode)) merged = added;
      }
    }
    if (merged == nullptr) continue;
    clauses.erase(clauses.begin() + --index);
    if (merged != added) index = 0;
    added = merged;
  }
  clauses.push_back(added);
}

bool has_rival(Clauses clauses, const Clause& clause) {
  return any_rival(clauses, clause.group, [](const Clause*) { return true; });
}

bool has_clause(Clauses clauses, const Clause* clause) {
  return std::ranges::binary_search(clauses, clause, ByGroup());
}

void unite_clauses(Engine& engine, Clauses left, Clauses right, Mode mode, ClauseList& result) {
  ClauseList contested;
  for (const Clause* clause : left) (has_rival(right, *clause) ? contested : result).push_back(clause);
  for (const Clause* clause : right) {
    if (!has_rival(left, *clause)) {
      result.push_back(clause);
    } else if (!has_clause(left, clause)) {
      add_clause(engine, contested, clause, mode);
    }
  }
  result.insert(result.end(), contested.begin(), contested.end());
}

ClauseList intersect_clause(Engine& engine, const Clause& clause, Clauses others, Mode mode) {
  ClauseList parts;
  for_each_rival(others, clause.group, [&](const Clause* other) {
    if (!frames_meet(clause.first(), other->first())) return;
    add_clause(engine, parts, conjoin(engine, clause, other->positives(), other->negatives(), mode), mode);
  });
  return parts;
}

// A value escapes `other` by missing one of its positives or by being in one of its negatives.
ClauseList escape(Engine& engine, Clauses parts, const Clause& other, Mode mode) {
  ClauseList escaped;
  for (const Clause* part : parts) {
    const Clause* shared = conjoin(engine, *part, other.positives(), {}, mode);
    if (shared == nullptr) {
      add_clause(engine, escaped, part, mode);
      continue;
    }
    for (const Literal* const& positive : other.positives()) {
      add_clause(engine, escaped, conjoin(engine, *part, {}, {&positive, 1}, mode), mode);
    }
    for (const Literal* const& negative : other.negatives()) {
      add_clause(engine, escaped, conjoin(engine, *part, {&negative, 1}, {}, mode), mode);
    }
  }
  return escaped;
}

ClauseList subtract_from_clause(Engine& engine, const Clause& clause, Clauses others, Mode mode) {
  LiteralList literals;
  ClauseList compound;
  for_each_rival(others, clause.group, [&](const Clause* other) {
    if (!frames_meet(clause.first(), other->first())) return;
    if (other->is_literal()) {
      literals.push_back(&other->first());
    } else {
      compound.push_back(other);
    }
  });
  const Clause* rest = literals.empty() ? &clause : conjoin(engine, clause, {}, literals, mode);
  if (rest == nullptr) return {};
  ClauseList parts{rest};
  for (const Clause* other : compound) parts = escape(engine, parts, *other, mode);
  return parts;
}

}  // namespace

const Clause* conjoin(Engine& engine, const Clause& clause, Literals positives, Literals negatives,
                      Mode mode) {
  engine.context().charge(1 + (clause.negatives().size() + negatives.size()) / 8);
  if (mode == Mode::kBare) return conjoin_bare(clause, positives, negatives);
  if (clause.kind() == kFunction)
    return simplify_functions(engine, conjoin_bare(clause, positives, negatives), clause);
  return conjoin_simplifying(engine, clause, positives, negatives);
}

void combine_clauses(Engine& engine, Operation operation, Clauses left, Clauses right, Mode mode,
                     ClauseList& result) {
  if (operation == Operation::kUnite) return unite_clauses(engine, left, right, mode, result);
  for (const Clause* clause : left) {
    if (has_clause(right, clause)) {
      if (operation == Operation::kIntersect) result.push_back(clause);
      continue;
    }
    const ClauseList parts = operation == Operation::kIntersect
                                 ? intersect_clause(engine, *clause, right, mode)
                                 : subtract_from_clause(engine, *clause, right, mode);
    result.insert(result.end(), parts.begin(), parts.end());
  }
}

}  // namespace vennet::types
