#pragma once

#include "check/driver/call_graph.h"

namespace vennet::check {

// Checks each private function again, on the upper bounds of what all its callers pass. That finds the
// faults that only these arguments make certain, and the clauses that no caller can reach.
void check_private_functions(Worker& worker, CallGraph& graph, ModuleInfo& module);

}  // namespace vennet::check
