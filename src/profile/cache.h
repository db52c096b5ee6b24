#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace vennet::profile {

// Remembers the latest results of a pure function of `kWords` addresses, which are not all null. A new entry
// displaces an old one, so a look-up touches one cache line and the table never grows.
template <size_t kWords, typename Result, unsigned kSizeBits>
class Cache {
 public:
  using Key = std::array<const void*, kWords>;

  const Result* find(const Key& key) const {
    const Entry& entry = entries_[index_of(key)];
    bool is_same = true;
    for (size_t word = 0; word < kWords; ++word) is_same &= entry.key[word] == key[word];
    return is_same ? &entry.result : nullptr;
  }
  void remember(const Key& key, Result result) { entries_[index_of(key)] = {key, result}; }

 private:
  struct Entry {
    Key key{};
    Result result{};
  };

  static size_t index_of(const Key& key) {
    constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    uint64_t hash = 0;
    for (const void* word : key) hash = (hash + reinterpret_cast<uintptr_t>(word)) * kGoldenRatio;
    return hash >> (64 - kSizeBits);
  }

  std::vector<Entry> entries_ = std::vector<Entry>(size_t{1} << kSizeBits);
};

}  // namespace vennet::profile
