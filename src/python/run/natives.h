#pragma once

// Library functions and classes whose effect no signature can state.

#include "python/run/runtime.h"

namespace vennet::python {

struct Native {
  std::string_view name;  // Qualified.
  Value (*call)(Runtime& runtime, const Arguments& arguments);
};

// Nothing if the declaration's signature says it all.
Value find_native(Runtime& runtime, const Declaration& declaration);
std::optional<Value> construct_natively(Runtime& runtime, PyClass& type, const Arguments& arguments);
// Arguments::self is the receiver.
std::optional<Value> call_native_method(Runtime& runtime, const PyClass& owner, std::string_view name,
                                        const Arguments& arguments);
// Calls a partial, or a function under @contextmanager.
Value call_wrapper(Runtime& runtime, const Object* wrapper, const Arguments& arguments);

}  // namespace vennet::python
