#include "base/arena.h"

#include <sanitizer/asan_interface.h>

#include <utility>

namespace vennet {
namespace {

// Small enough that an arena with little in it wastes little. All are alike, so any freed one can be reused.
constexpr size_t kBlockBytes = 4096;
constexpr size_t kLargestShared = kBlockBytes / 4;
constexpr size_t kMostSpareBlocks = 256;

}  // namespace

struct Arena::Block {
  std::byte* contents() { return reinterpret_cast<std::byte*>(this + 1); }

  Block* previous = nullptr;
  bool is_standard = false;
};

// The blocks that a thread freed last. They are still in the processor's cache, which is not so for those
// that the allocator would give.
struct Arena::SpareBlocks {
  static constexpr size_t kContentBytes = kBlockBytes - sizeof(Block);

  static SpareBlocks& of_thread() {
    // It has no destructor, since static arenas are freed after the objects of the main thread.
    constinit thread_local SpareBlocks spare;
    struct Closer {
      ~Closer() {
        while (spare.top != nullptr) ::operator delete(spare.take());
        spare.room = 0;
      }
    };
    thread_local const Closer closer;
    return spare;
  }

  void* take() {
    if (top == nullptr) return ::operator new(kBlockBytes);
    ++room;
    ASAN_UNPOISON_MEMORY_REGION(top->contents(), kContentBytes);
    return std::exchange(top, top->previous);
  }

  void give(Block* block) {
    if (!block->is_standard || room == 0) return ::operator delete(block);
    --room;
    ASAN_POISON_MEMORY_REGION(block->contents(), kContentBytes);
    block->previous = std::exchange(top, block);
  }

  Block* top = nullptr;
  size_t room = kMostSpareBlocks;
};

void Arena::release() {
  SpareBlocks& spare = SpareBlocks::of_thread();
  while (blocks_ != nullptr) spare.give(std::exchange(blocks_, blocks_->previous));
}

void* Arena::allocate_in_new_block(size_t size) {
  if (size > kLargestShared) {
    blocks_ = new (::operator new(sizeof(Block) + size)) Block{blocks_, false};
    return blocks_->contents();
  }
  blocks_ = new (SpareBlocks::of_thread().take()) Block{blocks_, true};
  next_ = blocks_->contents() + size;
  end_ = blocks_->contents() + SpareBlocks::kContentBytes;
  return blocks_->contents();
}

}  // namespace vennet
