#pragma once

// Which of the faults that contexts have found are sure enough to report.

#include "python/lower/program.h"
#include "python/run/call_graph.h"

namespace vennet::python {

// Those that the program can really reach, by CallGraph::trace.
using Contexts = absl::flat_hash_set<const profile::Context*>;

// Whether sift_findings would drop a fault because of the call that led to it.
bool has_doubtful_findings(const PyFunction& function, const Contexts& real);
void sift_findings(const PyFunction& function, const Contexts& real);

}  // namespace vennet::python
