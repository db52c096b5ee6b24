#pragma once

#include "python/run/modules.h"

namespace vennet::python {

using profile::Application;

// Calls one object that is callable, and leaves a mismatch for the caller to report.
Application call_object(Runtime& runtime, const Object* callee, const Arguments& arguments);
// Calls each object of `callee`, and reports.
Value call(Runtime& runtime, Value callee, const Arguments& arguments);
// Calls a special method. Nothing if the class has none.
std::optional<Application> call_method(Runtime& runtime, const Object* object, Symbol name,
                                       Values arguments = {});
// A call as it is written.
Value evaluate_call(Runtime& runtime, const CallShape& shape, Value callee, std::span<const Value> values);
Arguments with_receiver(Value receiver, Arguments arguments);
Value decorate(Runtime& runtime, Value decorator, Value definition);

}  // namespace vennet::python
