#pragma once

#include <cstddef>

namespace vennet::beam {

// The largest debug info in OTP and Elixir inflates to 5 MB.
inline constexpr size_t kMaxInflatedMegabytes = 256;
// Decoded terms take up to 80 times their bytes; this keeps one function or attribute under 1 GB.
inline constexpr size_t kMaxTermsAtOnce = 8'000'000;
// Of terms. Lists do not nest, but a guard `x in [...]` does, once for each element.
inline constexpr int kMaxTermDepth = 5'000;
// Of expressions and types, which every later stage walks by recursion on a worker's stack.
inline constexpr int kMaxCodeDepth = 1'000;
// The virtual machine's own limit.
inline constexpr int kMaxArity = 255;

// Counts the levels of a recursive walk, and refuses to go past a limit.
class Nesting {
 public:
  Nesting(int& depth, int limit) : depth_(depth) {
    if (depth_ >= limit) refuse(limit);
    ++depth_;
  }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { --depth_; }

 private:
  [[noreturn]] static void refuse(int limit);

  int& depth_;
};

[[noreturn]] void refuse_terms();

// Adds to the count of terms decoded at once, and refuses to go past the limit.
inline void count_terms(size_t& total, size_t more) {
  total += more;
  if (total > kMaxTermsAtOnce) refuse_terms();
}

}  // namespace vennet::beam
