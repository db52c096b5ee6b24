#pragma once

#include "python/run/runtime.h"

namespace vennet::python {

// Adds a JSON object for each result, parameter and assigned variable of the module, in order of place.
void add_facts(Runtime& runtime, Module& module, std::vector<std::string>& lines);

}  // namespace vennet::python
