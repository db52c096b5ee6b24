#pragma once

#include <memory>

#include "check/values/vocabulary.h"

namespace vennet::check {

// Borrows an engine for work that no function's budget may pay for: what is read once for all threads,
// and the printing of reports. Such work nests, so each borrower has its own.
class SpareEngine {
 public:
  SpareEngine();
  ~SpareEngine();

  Engine& operator*() const { return *engine_; }
  Engine* operator->() const { return engine_.get(); }

 private:
  std::unique_ptr<Engine> engine_;
};

}  // namespace vennet::check
