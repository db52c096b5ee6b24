#pragma once

#include "check/evaluate/clauses.h"

namespace vennet::check {

// A list of clauses that has been matched against its subjects.
struct ClauseList {
  bool any_reached() const;
  bool meets_subjects(Engine& engine, const Head& head) const;
  // Whether all the subjects are.
  bool is_constant() const;
  bool is_static(const Frame& frame) const;

  const Matching& matching;
  std::span<const core::Clause> clauses;
  std::span<const Head> heads;
  std::span<const bool> reached;
};

// Reports the clauses that can never match, and the values that no clause takes.
void check_coverage(Frame& frame, const ClauseList& list);

inline bool is_parameter(const Value& value) {
  return value.origin != nullptr && value.origin->form == Origin::Form::kParameter;
}

}  // namespace vennet::check
