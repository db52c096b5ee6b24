#pragma once

#include "check/evaluate/coverage.h"

namespace vennet::check {

// Records in the task which clauses can never match, but for those that are there on purpose.
void check_dead_clauses(Frame& frame, const ClauseList& list);

}  // namespace vennet::check
