#pragma once

#include "check/flow/frame.h"

namespace vennet::check {

// Reports a function that can only call itself on a list or binary, and has no clause for the empty one.
void check_base_case(Task& task, Function& function, const Summary& summary);

}  // namespace vennet::check
