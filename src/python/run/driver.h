#pragma once

#include "python/run/runtime.h"

namespace vennet::python {

// Runs the inputs, then their tests, then on dummies whatever nothing has called.
void run_program(Runtime& runtime);

// What pytest passes to the running test or fixture as `name`.
Value fixture_value(Runtime& runtime, Symbol name);

}  // namespace vennet::python
