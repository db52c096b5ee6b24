#pragma once

#include "check/flow/frame.h"

// Collects in the task what a function of the project passes to private functions, which are later
// checked against what all their callers pass.
namespace vennet::check {

// Whether all its callers are in sight, and nothing declares what it takes.
bool is_checked_in_context(Knowledge& knowledge, const Function& function);

void note_arguments(Frame& frame, const core::Expr& call, ValueSpan arguments);
// Call it after the body. A call that was not reached may be in another build, with any arguments.
void note_unreached_calls(Frame& frame);

// Raises `bounds` to hold `arguments`. True if that changed them.
bool add_arguments(Engine& engine, Values& bounds, ValueSpan arguments);

}  // namespace vennet::check
