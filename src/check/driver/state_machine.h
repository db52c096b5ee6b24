#pragma once

#include "check/driver/call_graph.h"

namespace vennet::check {

// Whether this is a large group whose members call each other only last, as a generated parser's states do.
// Each of them can then give what any other gives.
bool is_state_machine(const Component& component);

}  // namespace vennet::check
