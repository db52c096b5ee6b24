#pragma once

#include "check/flow/frame.h"

// Code often tests one variable to learn of another: the tag of a tuple that was taken apart, or the flag
// that chose a value. Types lose that tie, so such a test casts doubt on the other's alternatives.
namespace vennet::check {

// Ties the variable that `definition` has just given its value to the variables that chose it.
void tie_to_choosers(Frame& frame, const core::Expr& variable, const core::Expr& definition);
// Ties the variables of a tuple or map pattern to each other and to `whole`, if `value` has several shapes.
void tie_siblings(Frame& frame, const core::Expr& pattern, const Value& value,
                  const core::Expr* whole = nullptr);
void doubt_what_is_tied_to(Frame& frame, uint32_t tested_slot);

}  // namespace vennet::check
