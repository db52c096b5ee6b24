#pragma once

#include "python/output/imports.h"

namespace vennet::python {

// `def f(a: int, b: str = "") -> int`. `function` is null for an overload, which is never run.
std::string function_header(Runtime& runtime, Imports& imports, Node definition, PyFunction* function);

// Whether a stub repeats the value as it is written: a number, a short string, a boolean or None.
bool is_simple_value(Node node);

}  // namespace vennet::python
