#pragma once

#include "check/evaluate/evaluate.h"

namespace vennet::check {

// Calls a function by its signature. `function` is given where its summary may be consulted, to tell
// whether its arrows are strong.
Value apply_contract(Frame& frame, const Call& call, const Contract& contract, const Function* function);

}  // namespace vennet::check
