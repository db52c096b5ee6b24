#pragma once

#include <limits>
#include <vector>

#include "types/engine.h"
#include "types/node.h"

namespace vennet::types {

// The questions that a task remembers.
enum class Question : uint8_t {
  kCombine,
  kEmpty,
  kSubtype,
  kOverlap,
  kElements,
  kTerminators,
  kWiden,
  kGeneralise,
  kSubstitute,
  kExample,
};

inline uint64_t memo_key(Question question, uint64_t first, uint64_t second = 0, uint64_t variant = 0) {
  return mix(mix(static_cast<uint64_t>(question) | variant << 8, first), second);
}

// An exact table, so the steps that a task spends do not depend on what the engine did before it.
class Memo {
 public:
  Memo() { clear(); }

  void clear();

  std::optional<uint64_t> find(uint64_t key) const {
    const Entry& entry = entries_[place_of(key)];
    return is_live(entry) ? std::optional(entry.stamped & kValueMask) : std::nullopt;
  }

  void set(uint64_t key, uint64_t value) {
    Entry& entry = entries_[place_of(key)];
    const bool is_new = !is_live(entry);
    entry = {key, epoch_ | value};
    if (is_new && ++count_ > mask_ / 2) grow();
  }

  // The remembered answer, a Type or a bool, or else that of `compute`.
  template <typename Compute>
  auto recall(uint64_t key, Compute compute) {
    using Answer = decltype(compute());
    using Word = std::conditional_t<std::is_same_v<Answer, bool>, uint8_t, uintptr_t>;
    if (const auto known = find(key)) return std::bit_cast<Answer>(static_cast<Word>(*known));
    const Answer answer = compute();
    set(key, std::bit_cast<Word>(answer));
    return answer;
  }

 private:
  // A value is a small number or an address, so it leaves room for the epoch in which it was set.
  static constexpr uint64_t kValueMask = (uint64_t{1} << 48) - 1;

  struct Entry {
    uint64_t key = 0;
    uint64_t stamped = 0;
  };

  bool is_live(const Entry& entry) const { return entry.stamped >= epoch_; }

  size_t place_of(uint64_t key) const {
    size_t place = key & mask_;
    while (is_live(entries_[place]) && entries_[place].key != key) place = (place + 1) & mask_;
    return place;
  }

  void restart(size_t capacity);
  void grow();

  std::vector<Entry> entries_;
  size_t mask_ = 0;
  size_t count_ = 0;
  uint64_t epoch_ = 0;
};

class Context {
 public:
  void charge(uint64_t steps = 1) {
    spent += steps;
    if (spent > budget) throw OutOfBudget();
  }

  uint64_t budget = std::numeric_limits<uint64_t>::max();
  uint64_t spent = 0;
  uint32_t nesting = 0;
  Memo memo;

  // The memo keys of the clauses that are assumed empty, or were found so by assuming others.
  std::vector<uint64_t> assumptions;
  // The least index into `assumptions` that the current proof has used.
  size_t oldest_used = 0;
};

// Charges a step, and bounds the recursion that it is made in.
class Descent {
 public:
  // A level takes under 1.5 KB of stack, and a worker thread has 4 MB.
  static constexpr uint32_t kDeepest = 1500;

  explicit Descent(Engine& engine) : context_(engine.context()) {
    context_.charge();
    if (context_.nesting == kDeepest) throw OutOfBudget();
    ++context_.nesting;
  }
  ~Descent() { --context_.nesting; }
  Descent(const Descent&) = delete;
  Descent& operator=(const Descent&) = delete;

 private:
  Context& context_;
};

}  // namespace vennet::types
