#pragma once

#include "check/flow/frame.h"

namespace vennet::check {

// Calls a function by what has been inferred of it.
Value apply_summary(Frame& frame, const Call& call, Function& function);

}  // namespace vennet::check
