#pragma once

#include "check/evaluate/evaluate.h"

namespace vennet::check {

Value evaluate_receive(Frame& frame, const core::Expr& receive, const Promise* promise);

// The callee of `call` takes `messages` from the caller's mailbox.
void inherit_mailbox(Frame& frame, const Call& call, Type messages);
// Reports the declared messages that none of the function's receives takes.
void check_mailbox_is_drained(Frame& frame);

}  // namespace vennet::check
