#pragma once

#include "check/flow/frame.h"

namespace vennet::check {

// What checking a function or a module has found.
struct Outcome {
  void add(Outcome other);

  std::vector<Report> diagnostics;
  std::vector<std::string> failures;
  std::vector<Passed> passed;  // By the last evaluation of the body that got to its end.
  FallbackCounts fallbacks{};
  uint64_t steps = 0;
  bool has_hidden_callee = false;
};

// Runs `work` under the budget of `function`. Running out of it, or a fault of ours, costs that work alone:
// then `finished` is false and nothing is reported.
struct Attempt {
  Outcome outcome;
  bool finished = false;
};
Attempt attempt(Worker& worker, const Function& function, absl::FunctionRef<void(Task&)> work);

}  // namespace vennet::check
