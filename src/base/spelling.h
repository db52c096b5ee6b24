#pragma once

#include <optional>
#include <string_view>

namespace vennet {

// Finds the name that a misspelt one most likely means. The order of the candidates does not matter.
class NearestName {
 public:
  explicit NearestName(std::string_view misspelt);

  // The candidate's text must outlive the result. The misspelt name itself is passed over.
  void consider(std::string_view candidate);
  // Nothing if no candidate is close enough to be worth a "did you mean".
  std::optional<std::string_view> result() const { return best_; }

 private:
  std::string_view misspelt_;
  size_t best_distance_;
  std::optional<std::string_view> best_;
};

// For a range of strings, string views or Symbols.
template <typename Names>
std::optional<std::string_view> nearest_name(std::string_view misspelt, const Names& candidates) {
  NearestName nearest(misspelt);
  for (const auto& candidate : candidates) {
    if constexpr (requires { candidate.text(); }) {
      nearest.consider(candidate.text());
    } else {
      nearest.consider(candidate);
    }
  }
  return nearest.result();
}

}  // namespace vennet
