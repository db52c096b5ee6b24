#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

namespace vennet {

// An interned string, valid until the process ends. Any thread may make one.
class Symbol {
 public:
  struct Entry {
    std::string_view text;
    uint64_t hash;
  };

  // The absent symbol, which differs from Symbol("").
  constexpr Symbol() = default;
  explicit Symbol(std::string_view text);

  std::string_view text() const { return entry_ != nullptr ? entry_->text : std::string_view(); }
  // Depends on the text alone, so an order by hash is the same in every run.
  uint64_t hash() const { return entry_ != nullptr ? entry_->hash : 0; }

  explicit operator bool() const { return entry_ != nullptr; }
  bool operator==(const Symbol&) const = default;
  bool operator<(Symbol other) const { return text() < other.text(); }

  template <typename State>
  friend State AbslHashValue(State state, Symbol symbol) {
    return State::combine(std::move(state), symbol.entry_);
  }

 private:
  const Entry* entry_ = nullptr;
};

}  // namespace vennet
