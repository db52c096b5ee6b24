// Atoms and strings are finite or cofinite sets. Integers are the points at which membership flips.

#include "types/algebra.h"

namespace vennet::types {
namespace {

using Symbols = std::span<const Symbol>;
using Cuts = std::span<const int64_t>;

// The operation on one kind, with whether each side holds the values that it does not list.
struct Rule {
  Rule(Operation operation, Kind kind, const Node& left_node, const Node& right_node)
      : operation(operation), left((left_node.base & kind) != 0), right((right_node.base & kind) != 0) {}

  bool holds(bool flip_left, bool flip_right) const {
    return combine_masks(operation, left != flip_left, right != flip_right) != 0;
  }

  Operation operation;
  bool left;
  bool right;
};

// Calls `keep` on each symbol that the result lists, until it returns false.
template <typename Keep>
bool merge_symbols(Rule rule, Symbols left, Symbols right, Keep keep) {
  const bool base = rule.holds(false, false);
  const bool keeps_left = rule.holds(true, false) != base;
  const bool keeps_right = rule.holds(false, true) != base;
  const bool keeps_shared = rule.holds(true, true) != base;
  auto first = left.begin();
  auto second = right.begin();
  while (first != left.end() && second != right.end()) {
    if (*first == *second) {
      if (keeps_shared && !keep(*first)) return false;
      ++first;
      ++second;
    } else if (first->hash() < second->hash()) {
      if (keeps_left && !keep(*first)) return false;
      ++first;
    } else {
      if (keeps_right && !keep(*second)) return false;
      ++second;
    }
  }
  return (!keeps_left || std::all_of(first, left.end(), keep)) &&
         (!keeps_right || std::all_of(second, right.end(), keep));
}

template <typename Keep>
bool merge_cuts(Rule rule, Cuts left, Cuts right, Keep keep) {
  bool inside = rule.holds(false, false);
  size_t first = 0;
  size_t second = 0;
  while (first < left.size() || second < right.size()) {
    const bool left_is_next = second == right.size() || (first < left.size() && left[first] <= right[second]);
    const int64_t cut = left_is_next ? left[first++] : right[second];
    if (second < right.size() && right[second] == cut) ++second;
    if (rule.holds(first % 2 == 1, second % 2 == 1) == inside) continue;
    inside = !inside;
    if (!keep(cut)) return false;
  }
  return true;
}

bool result_is_empty(Operation operation, const Node& left, const Node& right) {
  if ((combine_masks(operation, left.base, right.base) & kScalarKinds) != 0) return false;
  const auto stop = [](auto) { return false; };
  const auto rule = [&](Kind kind) { return Rule(operation, kind, left, right); };
  return ((left.kinds & kAtom) == 0 || merge_symbols(rule(kAtom), left.atoms, right.atoms, stop)) &&
         ((left.kinds & kBinary) == 0 || merge_symbols(rule(kBinary), left.strings, right.strings, stop)) &&
         ((left.kinds & kInteger) == 0 || merge_cuts(rule(kInteger), left.cuts, right.cuts, stop));
}

template <typename List>
auto append_to(List& list) {
  return [&list](auto item) {
    list.push_back(item);
    return true;
  };
}

}  // namespace

void combine_scalars(Operation operation, const Node& left, const Node& right, NodeDraft& result) {
  result.base |= combine_masks(operation, left.base, right.base) & kScalarKinds;
  const Kinds listed = (left.kinds & ~left.whole) | (right.kinds & ~right.whole);
  const auto rule = [&](Kind kind) { return Rule(operation, kind, left, right); };
  if ((listed & kAtom) != 0) merge_symbols(rule(kAtom), left.atoms, right.atoms, append_to(result.atoms));
  if ((listed & kBinary) != 0)
    merge_symbols(rule(kBinary), left.strings, right.strings, append_to(result.strings));
  if ((listed & kInteger) != 0) merge_cuts(rule(kInteger), left.cuts, right.cuts, append_to(result.cuts));
}

bool scalars_overlap(const Node& left, const Node& right) {
  return (left.kinds & right.kinds & kScalarKinds) != 0 &&
         !result_is_empty(Operation::kIntersect, left, right);
}

bool scalars_are_within(const Node& left, const Node& right) {
  return (left.kinds & ~right.whole & kScalarKinds) == 0 ||
         result_is_empty(Operation::kSubtract, left, right);
}

}  // namespace vennet::types
