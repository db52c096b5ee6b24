#pragma once

// Functions as values: lambdas, captures, and values of arrow types.

#include "check/evaluate/evaluate.h"

namespace vennet::check {

Value evaluate_function(Frame& frame, const core::Expr& function);
// The same, leaving the body to be evaluated when it is known what it takes.
Value defer_function(Frame& frame, const core::Expr& function);
// Evaluates the body on dynamic arguments, and gives the function's type.
Type evaluate_on_anything(Callable& callable);

Value evaluate_apply(Frame& frame, const core::Expr& apply);
// `function` must be able to have the arity of the call.
Value call_value(Frame& frame, const Call& call, const Value& function, const Promise* promise);

// Evaluates a lambda or capture once for each arrow of the promised type. False if that has no arrows of
// its arity.
bool try_function_as(Frame& frame, const core::Expr& site, const Value& function, const Promise& promise,
                     bool is_static);

// The argument tuples that a function is declared to take. None for a lambda or a polymorphic function.
Type declared_domain(Frame& frame, const Value& function, size_t arity);

// The part of `argument` for which a function of one argument can give a value of `outcome`.
Value arguments_giving(Frame& frame, const Value& function, const Value& argument, Type outcome);

}  // namespace vennet::check
