#pragma once

#include "check/driver/outcome.h"

namespace vennet::check {

// Reports the mistakes in a module's `$` annotations, and the callbacks that it lacks.
Outcome check_module(Knowledge& knowledge, const ModuleInfo& module);

}  // namespace vennet::check
