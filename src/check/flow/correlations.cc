#include "check/flow/correlations.h"

#include <bit>

namespace vennet::check {
namespace {

using core::Expr;
using core::Form;

// Ties are searched linearly, and no function that a person wrote has more.
constexpr size_t kMostTies = 256;

bool has_several_alternatives(const Value& value) {
  if (value.is_static || value.definite.is_none() || is_singleton(value.type)) return false;
  return !std::has_single_bit(types::kinds_of(value.type)) ||
         has_some(value.type, types::kAtom | types::kTuple);
}

void tie(Frame& frame, const Expr& tested, const Expr& dependent) {
  if (frame.ties.size() < kMostTies && tested.integer != dependent.integer)
    frame.ties.push_back({static_cast<uint32_t>(tested.integer), static_cast<uint32_t>(dependent.integer)});
}

void tie_to_variables_of(Frame& frame, const Expr& test, const Expr& dependent) {
  if (test.form == Form::kVariable) return tie(frame, test, dependent);
  for (const Expr* operand : test.operands) tie_to_variables_of(frame, *operand, dependent);
}

}  // namespace

void tie_to_choosers(Frame& frame, const Expr& variable, const Expr& definition) {
  if (definition.operands.empty() || !has_several_alternatives(frame.environment[variable.integer].value))
    return;
  switch (definition.form) {
    case Form::kIf:
    case Form::kCase:
    case Form::kAndThen:
    case Form::kAnd:
      return tie_to_variables_of(frame, *definition.operands[0], variable);
    case Form::kCall:
      for (const Expr* argument : definition.operands) {
        if (definition.local && argument->form == Form::kVariable) tie(frame, *argument, variable);
      }
      return;
    default:
      return;
  }
}

void tie_siblings(Frame& frame, const Expr& pattern, const Value& value, const Expr* whole) {
  if (value.is_static || value.definite.is_none()) return;
  absl::InlinedVector<const Expr*, 4> variables;
  for (const Expr* element : pattern.operands) {
    if (element->form == Form::kVariable) variables.push_back(element);
  }
  if (whole != nullptr && whole->form == Form::kVariable) variables.push_back(whole);
  if (variables.size() < 2) return;
  const size_t shapes = pattern.form == Form::kMap ? frame.engine.maps(value.definite).size()
                                                   : frame.engine.tuples(value.definite).size();
  if (shapes < 2) return;
  for (const Expr* dependent : variables) {
    if (dependent != whole && !has_several_alternatives(frame.environment[dependent->integer].value))
      continue;
    for (const Expr* tested : variables) tie(frame, *tested, *dependent);
  }
}

void doubt_what_is_tied_to(Frame& frame, uint32_t tested_slot) {
  for (const Tie& tie : frame.ties) {
    if (tie.tested != tested_slot) continue;
    Value value = frame.environment[tie.dependent].value;
    if (value.definite.is_none()) continue;
    value.definite = {};
    frame.environment.update(tie.dependent, value);
  }
}

}  // namespace vennet::check
