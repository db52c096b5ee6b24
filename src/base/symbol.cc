#include "base/symbol.h"

#include <absl/container/flat_hash_set.h>

#include <array>
#include <mutex>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/arena.h"

namespace vennet {
namespace {

using Entry = Symbol::Entry;

struct EntryHash {
  size_t operator()(const Entry* entry) const { return entry->hash; }
};

struct SameText {
  bool operator()(const Entry* left, const Entry* right) const { return left->text == right->text; }
};

struct Shard {
  std::mutex mutex;
  Arena arena;
  absl::flat_hash_set<const Entry*, EntryHash, SameText> entries;
};

constexpr int kShardBits = 4;
constexpr size_t kRecentCount = 4096;

const Entry* intern(const Entry& wanted) {
  static auto& shards = *new std::array<Shard, size_t{1} << kShardBits>();
  Shard& shard = shards[wanted.hash >> (64 - kShardBits)];
  const std::lock_guard lock(shard.mutex);
  return *shard.entries.lazy_emplace(&wanted, [&](const auto& insert) {
    insert(shard.arena.make<Entry>(shard.arena.copy_text(wanted.text), wanted.hash));
  });
}

}  // namespace

Symbol::Symbol(std::string_view text) {
  // Programs repeat few names very often; this spares them the lock.
  thread_local std::array<const Entry*, kRecentCount> recent{};
  const uint64_t hash = XXH3_64bits(text.data(), text.size());
  const Entry*& slot = recent[hash % kRecentCount];
  if (slot == nullptr || slot->hash != hash || slot->text != text) slot = intern({text, hash});
  entry_ = slot;
}

}  // namespace vennet
