#pragma once

#include "check/flow/frame.h"

// A function whose result depends on its arguments is evaluated again on those of a call. That is what makes
// unannotated functions polymorphic.
namespace vennet::check {

// Refines `result`, which the summary gave for `arguments`, where that is worth the work.
Value specialise(Frame& frame, const Call& call, Function& function, ValueSpan arguments,
                 const Value& result);
// Adds the arguments of a recursive call to those of the evaluation under way, and gives its result so far.
Value join_recursive_call(Frame& frame, Specialisation& active, ValueSpan arguments);

// Whether loose callers may evaluate the body, so that they rest on more than its summary.
bool is_evaluated_for_calls(const Function& function);
// Evaluates the body of `function` on these arguments, with no report.
Value evaluate_silently(Task& task, Function& function, ValueSpan arguments);

}  // namespace vennet::check
