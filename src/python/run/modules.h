#pragma once

#include "python/run/runtime.h"

namespace vennet::python {

// The outcome of a look-up. What exists may have no value yet.
struct Found {
  Value value;
  bool exists = true;
};
inline constexpr Found kMissing{{}, false};

// Runs it, the first time.
Value module_value(Runtime& runtime, Module& module);
Value import_module(Runtime& runtime, Symbol name);
Found module_attribute(Runtime& runtime, Module& module, Symbol name);
Value read_global(Runtime& runtime, const Expr& expr);
// A variable of a source's module or class.
Value read_variable(Runtime& runtime, Declaration& variable);
// What a stub's class, function or variable is, outside any instance.
Value declared_value(Runtime& runtime, Target target);

}  // namespace vennet::python
