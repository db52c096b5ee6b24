#pragma once

// Reads guards, conditions and tested values backwards: from an outcome to what it says of variables.

#include "check/flow/conditions.h"

namespace vennet::check {

// The ways in which `expr` can give a value of `outcome`. An expression that raises gives none.
Conditions given(Frame& frame, const core::Expr& expr, Type outcome);
// The ways in which one of a clause's guards holds.
Conditions given_guards(Frame& frame, const core::Clause& clause);

// Records that the value of `expr` has this type, if it is a variable or a part of one.
void learn(Frame& frame, const core::Expr& expr, Type type, bool is_presumed = false);
// The variable that `expr` is, or is a field or an element of.
const core::Expr* root_variable(const core::Expr& expr);

}  // namespace vennet::check
