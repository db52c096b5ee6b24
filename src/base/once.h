#pragma once

#include <atomic>
#include <cstdint>

namespace vennet {

// As std::call_once, but it makes a system call only when a thread really waits.
class Once {
 public:
  // If `work` throws, the next caller tries again.
  template <typename Work>
  void call(const Work& work) {
    if (state_.load(std::memory_order_acquire) == State::kDone || !begin()) return;
    try {
      work();
    } catch (...) {
      end(State::kNew);
      throw;
    }
    end(State::kDone);
  }

 private:
  enum class State : uint32_t { kNew, kRunning, kAwaited, kDone };

  // False if another thread has done the work.
  bool begin();
  void end(State outcome);

  std::atomic<State> state_ = State::kNew;
};

}  // namespace vennet
