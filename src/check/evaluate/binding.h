#pragma once

#include "check/flow/frame.h"

namespace vennet::check {

// Gives the variables of `pattern` their parts of `value`, which has been narrowed to what it matches.
void bind_pattern(Frame& frame, const core::Expr& pattern, const Value& value);

// What a segment of a binary pattern gives its variable.
Value segment_value(Frame& frame, const core::Expr& segment);

}  // namespace vennet::check
