#pragma once

#include "check/evaluate/evaluate.h"

namespace vennet::check {

Value evaluate_call(Frame& frame, const core::Expr& call);
Value evaluate_dynamic_call(Frame& frame, const core::Expr& call);

// Calls a named function, which the frame's body lists among its calls.
Value call_function(Frame& frame, const Call& call);
// The same by its signature or summary alone, for intrinsics.
Value call_declared(Frame& frame, const Call& call);
// Calls the function that `site` names, on a module that is a value.
Value call_on_module(Frame& frame, const core::Expr& site, const Value& module, ValueSpan arguments,
                     core::Exprs written);

// Evaluates arguments. A lambda waits for the callee to tell what it will be given.
bool evaluate_arguments(Frame& frame, core::Exprs written, Values& arguments);
// Evaluates the lambdas that the callee did not.
void finish_arguments(ValueSpan arguments);

// Null if there is no such function, which is then reported.
Function* resolve(Frame& frame, const core::Expr& site, Symbol module, core::FunctionName name);

// Runs `calls`, of which only one happens. Whatever chose it may have chosen the arguments too.
Value call_one_of(Frame& frame, Values& arguments, absl::FunctionRef<Value()> calls);

}  // namespace vennet::check
