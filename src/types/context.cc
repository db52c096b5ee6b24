#include "types/context.h"

namespace vennet::types {
namespace {

// Most tasks are small, and a table of this size stays in the processor's first cache.
constexpr size_t kFirstCapacity = 512;

}  // namespace

void Memo::clear() {
  restart(kFirstCapacity);
}

void Memo::restart(size_t capacity) {
  if (entries_.size() < capacity) entries_.resize(capacity);
  mask_ = capacity - 1;
  count_ = 0;
  ++epoch_;
}

void Memo::grow() {
  std::vector<Entry> live;
  live.reserve(count_);
  for (size_t place = 0; place <= mask_; ++place) {
    if (entries_[place].epoch == epoch_) live.push_back(entries_[place]);
  }
  restart((mask_ + 1) * 4);
  for (const Entry& entry : live) set(entry.key, entry.value);
}

Engine::Engine() : context_(std::make_unique<Context>()) {}

Engine::~Engine() = default;

void Engine::begin_task(uint64_t steps) {
  context_->budget = steps;
  context_->spent = 0;
  context_->memo.clear();
}

void Engine::charge(uint64_t steps) {
  context_->charge(steps);
}

uint64_t Engine::steps_spent() const {
  return context_->spent;
}

}  // namespace vennet::types
