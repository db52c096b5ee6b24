#pragma once

#include "python/run/runtime.h"

namespace vennet::python {

// The text of the module's .pyi file. Annotations are kept as they are written; the rest is inferred.
std::string write_stub(Runtime& runtime, Module& module);

}  // namespace vennet::python
