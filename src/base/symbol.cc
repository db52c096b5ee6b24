#include "base/symbol.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/intern_table.h"

namespace vennet {
namespace {

constinit InternTable<Symbol::Entry> entries;

}  // namespace

Symbol::Symbol(std::string_view text) {
  const uint64_t hash = XXH3_64bits(text.data(), text.size());
  entry_ = entries.find_or_make(
      hash, [&](const Entry& entry) { return entry.text == text; },
      [&](Arena& arena) { return arena.make<Entry>(arena.copy_text(text), hash); });
}

}  // namespace vennet
