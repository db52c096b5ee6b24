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

template <typename List>
void merge_symbols(Rule rule, Symbols left, Symbols right, List& result) {
  const bool base = rule.holds(false, false);
  const bool keeps_left = rule.holds(true, false) != base;
  const bool keeps_right = rule.holds(false, true) != base;
  const bool keeps_shared = rule.holds(true, true) != base;
  result.reserve(left.size() + right.size());
  auto first = left.begin();
  auto second = right.begin();
  while (first != left.end() && second != right.end()) {
    if (*first == *second) {
      if (keeps_shared) result.push_back(*first);
      ++first;
      ++second;
    } else if (first->hash() < second->hash()) {
      if (keeps_left) result.push_back(*first);
      ++first;
    } else {
      if (keeps_right) result.push_back(*second);
      ++second;
    }
  }
  if (keeps_left) std::copy(first, left.end(), std::back_inserter(result));
  if (keeps_right) std::copy(second, right.end(), std::back_inserter(result));
}

template <typename List>
void merge_cuts(Rule rule, Cuts left, Cuts right, List& result) {
  bool inside = rule.holds(false, false);
  size_t first = 0;
  size_t second = 0;
  while (first < left.size() || second < right.size()) {
    const bool left_is_next = second == right.size() || (first < left.size() && left[first] <= right[second]);
    const int64_t cut = left_is_next ? left[first++] : right[second];
    if (second < right.size() && right[second] == cut) ++second;
    if (rule.holds(first % 2 == 1, second % 2 == 1) == inside) continue;
    inside = !inside;
    result.push_back(cut);
  }
}

bool lists(Symbols symbols, Symbol wanted) {
  // A scan compares addresses, while a search must fetch each hash.
  constexpr size_t kLongestScan = 64;
  if (symbols.size() > kLongestScan)
    return std::ranges::binary_search(symbols, wanted.hash(), {}, &Symbol::hash);
  return std::ranges::find(symbols, wanted) != symbols.end();
}

// Each side is the symbols that it lists or, if its flag is set, all the others.
bool symbols_meet(bool left_flag, Symbols left, bool right_flag, Symbols right) {
  if (left_flag && right_flag) return true;
  if (left_flag || (!right_flag && right.size() < left.size())) {
    std::swap(left, right);
    std::swap(left_flag, right_flag);
  }
  if (right_flag && left.size() > right.size()) return true;
  return std::ranges::any_of(left, [&](Symbol symbol) { return lists(right, symbol) != right_flag; });
}

// The flags say whether each side holds the integers below its first cut.
bool cuts_meet(bool left_flag, Cuts left, bool right_flag, Cuts right) {
  if (left_flag && right_flag) return true;
  if (right.size() < left.size()) {
    std::swap(left, right);
    std::swap(left_flag, right_flag);
  }
  // For each range of the left, which ends before left[end].
  auto next = right.begin();
  for (size_t end = left_flag ? 0 : 1; end <= left.size(); end += 2) {
    if (end > 0) next = std::upper_bound(next, right.end(), left[end - 1]);
    if (right_flag == ((next - right.begin()) % 2 == 0)) return true;
    if (next == right.end()) return false;
    if (end == left.size() || *next < left[end]) return true;
  }
  return false;
}

// Whether the left meets the right, or else its complement, in one of `kinds`.
bool scalars_meet(const Node& left, const Node& right, Kinds kinds, bool complements) {
  const Kinds right_base = complements ? ~right.base : right.base;
  if ((kinds & left.base & right_base) != 0) return true;
  const auto meets = [&](Kind kind, auto test, auto first, auto second) {
    return (kinds & kind) != 0 && test((left.base & kind) != 0, first, (right_base & kind) != 0, second);
  };
  return meets(kAtom, symbols_meet, left.atoms(), right.atoms()) ||
         meets(kInteger, cuts_meet, left.cuts(), right.cuts()) ||
         meets(kBinary, symbols_meet, left.strings(), right.strings());
}

}  // namespace

void combine_scalars(Operation operation, const Node& left, const Node& right, NodeDraft& result) {
  result.base |= combine_masks(operation, left.base, right.base) & kScalarKinds;
  const Kinds listed = (left.kinds & ~left.whole) | (right.kinds & ~right.whole);
  const auto rule = [&](Kind kind) { return Rule(operation, kind, left, right); };
  if ((listed & kAtom) != 0) merge_symbols(rule(kAtom), left.atoms(), right.atoms(), result.atoms);
  if ((listed & kBinary) != 0) merge_symbols(rule(kBinary), left.strings(), right.strings(), result.strings);
  if ((listed & kInteger) != 0) merge_cuts(rule(kInteger), left.cuts(), right.cuts(), result.cuts);
}

bool scalars_overlap(const Node& left, const Node& right) {
  const Kinds shared = left.kinds & right.kinds & kScalarKinds;
  return shared != 0 && scalars_meet(left, right, shared, false);
}

bool scalars_are_within(const Node& left, const Node& right) {
  const Kinds unsettled = left.kinds & ~right.whole & kScalarKinds;
  return unsettled == 0 || ((unsettled & ~right.kinds) == 0 && !scalars_meet(left, right, unsettled, true));
}

}  // namespace vennet::types
