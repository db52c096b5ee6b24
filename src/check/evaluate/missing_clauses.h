#pragma once

#include "check/evaluate/coverage.h"

namespace vennet::check {

// Reports what no clause takes: any value of a static subject, or a definite alternative of a loose one.
void check_missing_clauses(Frame& frame, const ClauseList& list);

}  // namespace vennet::check
