#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>

#include "base/arena.h"

namespace vennet {

// The calling thread's arena for objects that live until the process ends.
Arena& lasting_arena();
// Gives the whole pages among these bytes back to the system. They can still be read, as zeros or as before.
void release_pages(std::span<std::byte> bytes);

// A set of immutable objects that all threads share and that only grows. Finding one takes no lock and
// reads one word of the table, which matters because most look-ups miss the processor's caches.
template <typename T>
class InternTable {
 public:
  // The object with this hash that `matches`, or else the one that `make` builds in the arena it is given.
  // `make` runs under a lock, so it must intern nothing.
  template <typename Matches, typename Make>
  const T* find_or_make(uint64_t hash, Matches matches, Make make) {
    Shard& shard = shards_[hash % kShards];
    const size_t capacity = shard.capacity.load(std::memory_order_acquire);
    const T* found = probe(shard.slots.load(std::memory_order_acquire), capacity, hash, matches);
    return found != nullptr ? found : insert(shard, hash, matches, make);
  }

 private:
  // The top of an object's hash above its address, which has 48 bits and ends in three zeros.
  using Slot = std::atomic<uint64_t>;
  static_assert(alignof(T) >= 8);
  static constexpr int kAlignmentBits = 3;
  static constexpr int kAddressBits = 48 - kAlignmentBits;
  static constexpr int kTagBits = 64 - kAddressBits;
  static constexpr uint64_t kAddressMask = (uint64_t{1} << kAddressBits) - 1;
  static constexpr size_t kShards = 64;
  static constexpr size_t kFirstCapacity = 64;
  static constexpr size_t kSmallestReleased = 4096;

  // A reader may see the slots of a later table with the capacity of an earlier one. Then it merely misses.
  struct alignas(64) Shard {
    std::atomic<Slot*> slots = nullptr;
    std::atomic<size_t> capacity = 0;
    alignas(64) std::mutex mutex;
    size_t count = 0;
  };

  // It needs the tag alone, so growing reads no object.
  static size_t home(uint64_t word, size_t capacity) { return (word >> kAddressBits) * capacity >> kTagBits; }

  template <typename Matches>
  static const T* probe(const Slot* slots, size_t capacity, uint64_t hash, Matches matches) {
    for (size_t place = home(hash, capacity), left = capacity; left != 0; --left) {
      const uint64_t word = slots[place].load(std::memory_order_acquire);
      if (word == 0) break;
      // NOLINTNEXTLINE(performance-no-int-to-ptr)
      const auto* object = reinterpret_cast<const T*>((word & kAddressMask) << kAlignmentBits);
      if ((word ^ hash) <= kAddressMask && matches(*object)) return object;
      place = (place + 1) & (capacity - 1);
    }
    return nullptr;
  }

  static void put(Slot* slots, size_t capacity, uint64_t word) {
    size_t place = home(word, capacity);
    while (slots[place].load(std::memory_order_relaxed) != 0) place = (place + 1) & (capacity - 1);
    slots[place].store(word, std::memory_order_release);
  }

  // Readers may still be in the old table, so that stays readable. One that finds it emptied merely misses.
  static void grow(Shard& shard) {
    const std::span<Slot> old(shard.slots.load(), shard.capacity.load());
    const std::span<Slot> slots = lasting_arena().make_array<Slot>(std::max(old.size() * 2, kFirstCapacity));
    for (const Slot& slot : old) {
      if (const uint64_t word = slot.load(std::memory_order_relaxed)) put(slots.data(), slots.size(), word);
    }
    shard.slots.store(slots.data(), std::memory_order_release);
    shard.capacity.store(slots.size(), std::memory_order_release);
    if (old.size() >= kSmallestReleased) release_pages(std::as_writable_bytes(old));
  }

  template <typename Matches, typename Make>
  [[gnu::noinline]] static const T* insert(Shard& shard, uint64_t hash, Matches matches, Make make) {
    const std::lock_guard lock(shard.mutex);
    if (const T* found = probe(shard.slots, shard.capacity, hash, matches)) return found;
    if (shard.count >= shard.capacity / 8 * 5) grow(shard);
    const T* object = make(lasting_arena());
    put(shard.slots, shard.capacity,
        (hash & ~kAddressMask) | reinterpret_cast<uintptr_t>(object) >> kAlignmentBits);
    ++shard.count;
    return object;
  }

  std::array<Shard, kShards> shards_;
};

}  // namespace vennet
