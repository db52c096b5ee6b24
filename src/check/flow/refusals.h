#pragma once

#include "check/flow/frame.h"

// While a summary is inferred, records the arguments that the function turns away on purpose. Callers are
// not blamed for those.
namespace vennet::check {

// The body raises here, so it refuses what the parameters have been narrowed to.
void note_refusal(Frame& frame);
// Runs `narrow` on `value`, and adds what that takes from the parameters to the summary's `record`.
void turn_away(Frame& frame, const Value& value, Types Summary::*record, absl::FunctionRef<void()> narrow);

}  // namespace vennet::check
