#pragma once

#include "check/driver/call_graph.h"

namespace vennet::check {

// Infers the summaries of the component's functions and checks their bodies. All that they call is done.
void check_component(Worker& worker, Component& component);

}  // namespace vennet::check
