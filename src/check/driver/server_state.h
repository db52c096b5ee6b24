#pragma once

#include "check/driver/call_graph.h"

namespace vennet::check {

// Infers a GenServer's state from `init` and the handlers, and checks the handlers again with it.
void check_server_state(Worker& worker, CallGraph& graph, ModuleInfo& module);

}  // namespace vennet::check
