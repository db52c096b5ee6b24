#include "base/once.h"

namespace vennet {

bool Once::begin() {
  for (State seen = State::kNew; !state_.compare_exchange_strong(seen, State::kRunning); seen = State::kNew) {
    if (seen == State::kDone) return false;
    if (seen == State::kAwaited || state_.compare_exchange_strong(seen, State::kAwaited))
      state_.wait(State::kAwaited);
  }
  return true;
}

void Once::end(State outcome) {
  if (state_.exchange(outcome) == State::kAwaited) state_.notify_all();
}

}  // namespace vennet
