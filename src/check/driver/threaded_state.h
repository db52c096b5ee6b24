#pragma once

#include "check/driver/call_graph.h"

namespace vennet::check {

// Infers what a behaviour threads through its callbacks, and checks them again with it: a GenServer's state,
// or the options that init/1 prepares.
void check_threaded_state(Worker& worker, CallGraph& graph, ModuleInfo& module);

// Adds the state to the summary of a server's handle_call/3, and what its clauses give in that state.
void infer_replies(Worker& worker, Function& handler, Outcome& outcome);

}  // namespace vennet::check
