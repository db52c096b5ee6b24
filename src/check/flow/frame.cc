#include "check/flow/frame.h"

#include <algorithm>

namespace vennet::check {

Callee& Worker::callee(Symbol module, core::FunctionName name) {
  const auto [entry, is_new] = callees.try_emplace({module, name});
  if (is_new) entry->second.intrinsic = find_intrinsic(module, name);
  return entry->second;
}

Function* Worker::function(Symbol module, core::FunctionName name) {
  Callee& entry = callee(module, name);
  if (!entry.is_resolved) entry = {entry.intrinsic, knowledge.callee(module, name), true};
  return entry.function;
}

bool Task::try_split(size_t count, absl::FunctionRef<void()> branches) {
  constexpr size_t kMostSplits = 32;
  if (count < 2 || splits * count > kMostSplits) return false;
  splits *= count;
  branches();
  splits /= count;
  return true;
}

void Probe::see(Engine& engine, const core::Expr& variable, Type seen) {
  if (variable.name != name || variable.position.line != position.line) return;
  const auto [left, right] = std::minmax(variable.position.column, position.column);
  if (right - left > distance) return;
  type = right - left == distance ? engine.unite(type, seen) : seen;
  distance = right - left;
}

Value Frame::from(Value value, const core::Expr& expr, Origin::Form form) const {
  if (voice != Voice::kSilent && value.arrives()) {
    value.origin = task.arena.make<Origin>(form, &expr, function.head->file, value.type, Symbol(),
                                           voice == Voice::kOnBehalf && form == Origin::Form::kReturned);
  }
  return value;
}

Value Frame::declared(Value value, const core::Expr& expr, Type whole) const {
  if (voice != Voice::kSilent && value.arrives()) {
    const Symbol structure = struct_name(engine, whole).value_or(Symbol());
    value.origin =
        task.arena.make<Origin>(Origin::Form::kParameter, &expr, function.head->file, value.type, structure);
  }
  return value;
}

Value Frame::built(Type type, const core::Expr& expr) const {
  Value value = definitely(type);
  value.is_static = is_strict;
  return from(value, expr);
}

}  // namespace vennet::check
