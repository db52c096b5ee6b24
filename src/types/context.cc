#include "types/context.h"

#include <algorithm>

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
  epoch_ += kValueMask + 1;
  if (epoch_ == 0) {
    std::ranges::fill(entries_, Entry());
    epoch_ = kValueMask + 1;
  }
}

void Memo::grow() {
  std::vector<Entry> live;
  live.reserve(count_);
  for (size_t place = 0; place <= mask_; ++place) {
    if (is_live(entries_[place])) live.push_back(entries_[place]);
  }
  restart((mask_ + 1) * 4);
  for (const Entry& entry : live) set(entry.key, entry.stamped & kValueMask);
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
