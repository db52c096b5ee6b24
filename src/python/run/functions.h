#pragma once

// Calls of the user's functions. Their annotations win, and are checked.

#include "python/run/runtime.h"

namespace vennet::python {

profile::Application call_function(Runtime& runtime, const Object* closure, const Arguments& arguments);

// Whether the running call has a `*` or `**`. Cells do not know how many elements or which keys a container
// has at any one time, so its arguments are only evidence.
bool is_spreading(Runtime& runtime);
// Whether it holds at most one class, besides None and the unknown.
bool is_uniform(Runtime& runtime, Value value);

// What a call gives that ran in `context`: for a generator or a coroutine, not what the body returns.
Value call_result(Runtime& runtime, profile::Context& context, Value returned);
// The generator that a generator function makes in `context`.
const Object* generator_of(Runtime& runtime, profile::Context& context);

// Whether an annotation says less than the values that arrive, as `Any`, `T` and `Callable` do.
bool defers_to_evidence(Runtime& runtime, const TypeExpr& type);
// What a variable with this annotation holds once `value` is put in it.
Value as_declared(Runtime& runtime, const TypeExpr& type, Value value);
// What the running function's parameter holds, given its annotation.
Value declared_parameter(Runtime& runtime, size_t index, Value value);

}  // namespace vennet::python
