#pragma once

// Class statements, and calls of classes.

#include "python/run/runtime.h"

namespace vennet::python {

Value define_class(Runtime& runtime, Scope& scope, std::span<const Value> bases);
// Sets a variable of a module or of a class body.
void define_variable(Runtime& runtime, Scope& scope, Symbol name, Value value);
profile::Application construct(Runtime& runtime, PyClass& type, const Arguments& arguments);
// Runs what makes an instance, on arguments of which nothing is known.
void construct_blindly(Runtime& runtime, PyClass& type);
Value super_of(Runtime& runtime, PyClass& type, Value receiver);
// Any instance of each class in `classes`, which may hold tuples of classes.
Value instances_of(Runtime& runtime, Value classes);

}  // namespace vennet::python
