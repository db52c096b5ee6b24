#pragma once

#include "check/evaluate/clauses.h"

namespace vennet::check {

struct ClauseList {
  std::span<const core::Clause> clauses;
  std::span<const Head> heads;
  std::span<const bool> reached;
};

// Reports the clauses that can never match, and the values that no clause takes.
void check_coverage(Frame& frame, const ClauseList& list, const Matching& matching);

}  // namespace vennet::check
