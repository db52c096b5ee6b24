#pragma once

#include "check/flow/conditions.h"

namespace vennet::check {

using ReadOperand = absl::FunctionRef<Conditions(const core::Expr& operand, Type outcome)>;

// The ways in which a call of a guard function, or of a library function that works like one, can give a
// value of `outcome`. Nothing for any other call.
std::optional<Conditions> given_guard_function(Frame& frame, const core::Expr& call, Type outcome,
                                               ReadOperand read);

// The values for which the guard :erlang.name/1 is true, if it is a test of types.
std::optional<Type> tested_type(Symbol name);

// Holds always, but casts doubt on the variable that `expr` reads.
Conditions doubt(const core::Expr& expr);

}  // namespace vennet::check
