#include "base/intern_table.h"

#include <sys/mman.h>
#include <unistd.h>

#include <forward_list>

namespace vennet {

Arena& lasting_arena() {
  constinit thread_local Arena* own = nullptr;
  if (own == nullptr) {
    // Each is on a cache line of its own, and stays reachable after its thread has ended.
    struct alignas(64) Padded {
      Arena arena;
    };
    static auto& all = *new std::forward_list<Padded>();
    constinit static std::mutex mutex;
    const std::lock_guard lock(mutex);
    own = &all.emplace_front().arena;
  }
  return *own;
}

void release_pages(std::span<std::byte> bytes) {
  const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
  void* start = bytes.data();
  size_t size = bytes.size();
  if (std::align(page, page, start, size) != nullptr) madvise(start, size - size % page, MADV_DONTNEED);
}

}  // namespace vennet
