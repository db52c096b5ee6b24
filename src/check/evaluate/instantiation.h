#pragma once

#include "check/evaluate/evaluate.h"

namespace vennet::check {

// The result of one overload on these arguments. Type variables are read off the arguments' structure,
// lambdas are evaluated last on what that gives, and static code falls back on tallying.
Value instantiate(Frame& frame, const Call& call, const Contract& contract, const Overload& overload,
                  ValueSpan arguments);

}  // namespace vennet::check
