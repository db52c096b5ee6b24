#include "check/flow/refusals.h"

#include "check/flow/patterns.h"

namespace vennet::check {
namespace {

Types parameter_types(Frame& frame) {
  Types types;
  for (const core::Expr* pattern : frame.clause->patterns) types.push_back(current_type(frame, *pattern));
  return types;
}

}  // namespace

void note_refusal(Frame& frame) {
  if (frame.summary == nullptr) return;
  const Types types = parameter_types(frame);
  for (size_t index = 0; index < types.size(); ++index) {
    Type& refused = frame.summary->refused[index];
    if (types[index] != frame.clause_entry[index]) refused = frame.engine.unite(refused, types[index]);
  }
}

void turn_away(Frame& frame, const Value& value, Types Summary::*record, absl::FunctionRef<void()> narrow) {
  if (frame.summary == nullptr || !value.is_generic) return narrow();
  const Types before = parameter_types(frame);
  narrow();
  const Types after = parameter_types(frame);
  for (size_t index = 0; index < before.size(); ++index) {
    if (before[index] == after[index]) continue;
    Type& away = (frame.summary->*record)[index];
    away = frame.engine.unite(away, frame.engine.subtract(before[index], after[index]));
  }
}

}  // namespace vennet::check
