#pragma once

#include "check/driver/call_graph.h"

namespace vennet::check {

// Reports a function of `component` that always recurses on a list or binary, and has no clause for the
// empty one.
void check_base_case(Task& task, Function& function, const Component& component);

}  // namespace vennet::check
