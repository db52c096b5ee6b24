#pragma once

// The protocols of special methods behind operators, `await`, `async for`, `with` and `yield from`.
// All of these report.

#include "python/run/runtime.h"

namespace vennet::python {

Value binary_operation(Runtime& runtime, const Expr& expr, Value left, Value right);
Value unary_operation(Runtime& runtime, Symbol method, Value operand);
Value ordering(Runtime& runtime, Symbol method, Value left, Value right);

Value await(Runtime& runtime, Value awaitable);
Value async_element_of(Runtime& runtime, Value iterable);
Value enter(Runtime& runtime, Value manager, bool is_async);
// The class, the exception and the traceback, or three times None.
Values exit_arguments(Runtime& runtime);
// What `yield from` gives.
Value generator_result(Runtime& runtime, Value iterable);

}  // namespace vennet::python
