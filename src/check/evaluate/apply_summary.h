#pragma once

#include "check/evaluate/evaluate.h"

namespace vennet::check {

// Calls a function by what has been inferred of it. One whose result depends on its arguments is
// evaluated again on them: that is what makes unannotated functions polymorphic.
Value apply_summary(Frame& frame, const Call& call, Function& function);

// Whether loose callers may evaluate the body, so that they rest on more than its summary.
bool is_evaluated_for_calls(const Function& function);
// Evaluates the body of `function` on these arguments, with no report.
Value evaluate_silently(Task& task, Function& function, ValueSpan arguments);

}  // namespace vennet::check
