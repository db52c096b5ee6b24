#pragma once

#include "check/evaluate/evaluate.h"
#include "check/flow/patterns.h"

namespace vennet::check {

struct Matching {
  enum class Role : uint8_t {
    kFunction,
    kLambda,
    kCase,
    kElse,
    kFilter,   // A step of `with` or `for`, or a `receive`: a value may match nothing.
    kUnjudged  // Neither missing nor dead clauses are faults.
  };

  Role role = Role::kCase;
  ValueSpan subjects;
  const core::Expr* site = nullptr;     // Takes the blame for a missing clause; null for a function.
  const core::Expr* written = nullptr;  // The one subject's expression.
  Values* unmatched = nullptr;          // Receives what gets past all the clauses.
};

struct MatchedClause {
  const core::Clause& clause;
  const Head& head;
  ValueSpan values;
};

// Calls `body` for each clause that can match, with its variables bound, and joins the results. Reports
// dead and missing clauses.
Value match_clauses(Frame& frame, std::span<const core::Clause> clauses, const Matching& matching,
                    absl::FunctionRef<Value(const MatchedClause&)> body);

// The same, evaluating the bodies.
Value evaluate_clauses(Frame& frame, std::span<const core::Clause> clauses, const Matching& matching,
                       const Promise* promise);

}  // namespace vennet::check
