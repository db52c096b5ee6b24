#pragma once

// The set operations at each level of the representation.

#include <algorithm>

#include "types/context.h"
#include "types/store.h"

namespace vennet::types {

enum class Operation : uint8_t { kUnite, kIntersect, kSubtract };

constexpr Kinds combine_masks(Operation operation, Kinds left, Kinds right) {
  switch (operation) {
    case Operation::kUnite:
      return left | right;
    case Operation::kIntersect:
      return left & right;
    default:
      return left & ~right;
  }
}

enum class Mode : uint8_t {
  // Rearranges literals and never looks inside them. So it makes finitely many types from given ones,
  // which deciding emptiness needs, and it works on references that are not yet tied.
  kBare,
  // Merges literals and drops what is empty or subsumed.
  kSimplifying,
};

Type combine(Engine& engine, Operation operation, Type left, Type right, Mode mode);

inline Type bare_intersect(Engine& engine, Type left, Type right) {
  return combine(engine, Operation::kIntersect, left, right, Mode::kBare);
}
inline Type bare_subtract(Engine& engine, Type left, Type right) {
  return combine(engine, Operation::kSubtract, left, right, Mode::kBare);
}

// Atoms, strings, integers and the kinds that are one bit, of two ground nodes.
void combine_scalars(Operation operation, const Node& left, const Node& right, NodeDraft& result);
bool scalars_overlap(const Node& left, const Node& right);
bool scalars_are_within(const Node& left, const Node& right);

// Both sides are clauses of one kind. Appends to `result`.
void combine_clauses(Engine& engine, Operation operation, Clauses left, Clauses right, Mode mode,
                     ClauseList& result);
// The values of `clause` that are in all the positives and none of the negatives; null for none.
const Clause* conjoin(Engine& engine, const Clause& clause, Literals positives, Literals negatives,
                      Mode mode);

bool is_empty(Engine& engine, const Clause& clause);

// Whether `test` holds for one of the clauses, of one kind, that a clause of `group` could meet.
template <typename Test>
bool any_rival(Clauses clauses, Group group, Test test) {
  if (!is_tagged(group)) return std::ranges::any_of(clauses, test);
  auto next = clauses.begin();
  for (; next != clauses.end() && !is_tagged((*next)->group); ++next) {
    if (test(*next)) return true;
  }
  next = std::ranges::lower_bound(next, clauses.end(), group, {}, &Clause::group);
  for (; next != clauses.end() && (*next)->group == group; ++next) {
    if (test(*next)) return true;
  }
  return false;
}

template <typename Visit>
void for_each_rival(Clauses clauses, Group group, Visit visit) {
  any_rival(clauses, group, [&](const Clause* rival) {
    visit(rival);
    return false;
  });
}

}  // namespace vennet::types
