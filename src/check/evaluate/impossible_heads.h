#pragma once

#include "check/flow/patterns.h"

// Clauses that no value matches, for reasons that the type of their head does not show.
namespace vennet::check {

// Takes all the ways to match from `head` if its clause is such a one.
void rule_out_if_impossible(Frame& frame, const core::Clause& clause, Head& head);
// Reports a `rescue` of a module that is no exception.
void check_rescued_modules(Frame& frame, const core::Clause& handler);

}  // namespace vennet::check
