#include "base/spelling.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace vennet {
namespace {

// With more edits than one in three letters, or than three in all, it is another word.
constexpr size_t kLettersPerEdit = 3;
constexpr size_t kMaxEdits = 3;
// Comparing is quadratic, and nobody types a longer name.
constexpr size_t kMaxNameSize = 256;

// Insertions, deletions, replacements and swaps of neighbours each count as one edit.
size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::vector<size_t> above(row.size());
  std::vector<size_t> two_above(row.size());
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= from.size(); ++i) {
    std::swap(two_above, above);
    std::swap(above, row);
    row[0] = i;
    for (size_t j = 1; j <= to.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

NearestName::NearestName(std::string_view misspelt)
    : misspelt_(misspelt), best_distance_(std::min((misspelt.size() + 1) / kLettersPerEdit, kMaxEdits)) {}

void NearestName::consider(std::string_view candidate) {
  const size_t longer = std::max(candidate.size(), misspelt_.size());
  const size_t shorter = std::min(candidate.size(), misspelt_.size());
  if (candidate == misspelt_ || longer > kMaxNameSize || longer - shorter > best_distance_) return;
  const size_t distance = edit_distance(misspelt_, candidate);
  if (distance < best_distance_ || (distance == best_distance_ && (!best_ || candidate < *best_))) {
    best_ = candidate;
    best_distance_ = distance;
  }
}

}  // namespace vennet
