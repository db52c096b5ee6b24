// Frame's control flow: joins, conditions with their narrowing, loops, handlers and jumps.

#include "profile/frame.h"

namespace vennet::profile {
namespace {

// Loops nested more deeply start from the state that they last reached.
constexpr uint32_t kMaxFreshLoopDepth = 2;

}  // namespace

void Frame::join(State& target, const State& source) {
  if (!source.is_reachable) return;
  if (!target.is_reachable) {
    target = source;
    return;
  }
  absl::InlinedVector<uint32_t, 16> unknown_paths;
  for (const Path& path : function_.paths) {
    if (target.slots[path.slot].empty() || source.slots[path.slot].empty())
      unknown_paths.push_back(path.slot);
  }
  for (uint32_t slot = 0; slot < target.slots.size(); ++slot) {
    Value& value = target.slots[slot];
    if (value == source.slots[slot]) continue;
    universe_.add(value, source.slots[slot]);
    if (value.container_count() > kMaxContainers || crowded_.contains(slot)) value = condense(slot, value);
  }
  for (const uint32_t slot : unknown_paths) target.slots[slot] = {};
}

// A variable that collects containers keeps them in a cell from then on, which merges them.
Value Frame::condense(uint32_t slot, Value value) {
  if (value.container_count() == 0) return value;
  Cell*& cell = crowded_[slot];
  if (cell == nullptr) cell = &heap_.cell(&context_, Symbol(std::to_string(slot)));
  const auto is_container = [](const Object* object) { return object->value.container_count() > 0; };
  cell->is_exact = true;
  heap_.write(*cell, universe_.filter(value, is_container));
  return universe_.unite(universe_.filter(value, std::not_fn(is_container)), cell->value);
}

Frame::State Frame::without_paths(State state) const {
  for (const Path& path : function_.paths) state.slots[path.slot] = {};
  return state;
}

// Leaves the current state undefined.
Frame::Branches Frame::test(const Expr& expr) {
  switch (expr.op) {
    case Op::kNot: {
      Branches operand = test(*expr.operands[0]);
      const Split value{operand.no.is_reachable ? builtins_.yes : Value(),
                        operand.yes.is_reachable ? builtins_.no : Value()};
      return {std::move(operand.no), std::move(operand.yes), value};
    }
    case Op::kAnd:
    case Op::kOr:
      return test_logical(expr);
    case Op::kTest:
      return test_split(expr);
    case Op::kIf:
      return test_if(expr);
    case Op::kSequence:
      if (expr.operands.empty()) break;
      for (const Expr* operand : expr.operands.first(expr.operands.size() - 1)) {
        if (evaluate(*operand).empty()) return {};
      }
      return test(*expr.operands.back());
    default:
      break;
  }
  const Value value = evaluate(expr);
  const Split parts{universe_.truthy(value), harden(universe_.falsy(value))};
  return test_value(expr, parts, parts);
}

Frame::Branches Frame::test_in(State state, const Expr& expr) {
  if (!state.is_reachable) return {};
  state_ = std::move(state);
  return test(expr);
}

Frame::Branches Frame::test_value(const Expr& subject, Split value, Split narrowed) {
  Branches branches;
  if (!narrowed.yes.empty()) {
    branches.yes = state_;
    branches.value.yes = value.yes;
    narrow(branches.yes, subject, narrowed.yes);
  }
  if (!narrowed.no.empty()) {
    branches.no = std::move(state_);
    branches.value.no = value.no;
    narrow(branches.no, subject, narrowed.no);
  }
  return branches;
}

Frame::Branches Frame::test_split(const Expr& expr) {
  Values operands;
  if (!evaluate_operands(expr, operands)) return {};
  interpreter_.expr_ = &expr;
  const Split parts = language_.split(expr, operands);
  return test_value(*expr.operands[0], {builtins_.yes, builtins_.no}, {harden(parts.yes), harden(parts.no)});
}

Frame::Branches Frame::test_if(const Expr& expr) {
  Branches condition = test(*expr.operands[0]);
  Branches then = test_in(std::move(condition.yes), *expr.operands[1]);
  const Branches otherwise = test_in(std::move(condition.no), *expr.operands[2]);
  join(then.yes, otherwise.yes);
  join(then.no, otherwise.no);
  universe_.add(then.value.yes, otherwise.value.yes);
  universe_.add(then.value.no, otherwise.value.no);
  return then;
}

Frame::Branches Frame::test_logical(const Expr& expr) {
  Branches left = test(*expr.operands[0]);
  const bool is_and = expr.op == Op::kAnd;
  Branches right = test_in(std::move(is_and ? left.yes : left.no), *expr.operands[1]);
  if (is_and) {
    join(right.no, left.no);
    universe_.add(right.value.no, left.value.no);
  } else {
    join(right.yes, left.yes);
    universe_.add(right.value.yes, left.value.yes);
  }
  return right;
}

void Frame::narrow(State& state, const Expr& subject, Value value) {
  switch (subject.op) {
    case Op::kLocal:
    case Op::kPath:
      state.slots[subject.slot] = value;
      return;
    case Op::kAssign:
    case Op::kAssignPath:
      state.slots[subject.slot] = value;
      [[fallthrough]];
    case Op::kRecord:
      return narrow(state, *subject.operands[0], value);
    case Op::kSequence:
      if (!subject.operands.empty()) narrow(state, *subject.operands.back(), value);
      return;
    default:
      return;
  }
}

// Code that singles out the implicit nil expects it.
Value Frame::harden(Value value) {
  if (builtins_.implicit_nil.empty() || value.has(kMarkEvidence) ||
      !value.contains(builtins_.implicit_nil.only())) {
    return value;
  }
  return universe_.unite(universe_.subtract(value, builtins_.implicit_nil),
                         builtins_.tested_nil.empty() ? builtins_.nil : builtins_.tested_nil);
}

Value Frame::merge(Branches branches) {
  join(branches.yes, branches.no);
  state_ = std::move(branches.yes);
  return universe_.unite(branches.value.yes, branches.value.no);
}

Value Frame::sequence(const Expr& expr) {
  Value value = builtins_.nil;
  for (const Expr* operand : expr.operands) {
    value = evaluate(*operand);
    if (value.empty()) break;
  }
  return value;
}

Value Frame::statements(const Expr& expr) {
  Value value = builtins_.nil;
  for (const Expr* operand : expr.operands) {
    State before = state_;
    value = evaluate(*operand);
    if (!value.empty()) continue;
    state_ = std::move(before);
    // What it would have assigned is not known.
    if (operand->op == Op::kAssign) state_.slots[operand->slot] = universe_.dummy();
    value = universe_.dummy();
  }
  return value;
}

Value Frame::branch(const Expr& expr) {
  Branches condition = test(*expr.operands[0]);
  state_ = std::move(condition.yes);
  Value value = state_.is_reachable ? evaluate(*expr.operands[1]) : Value();
  if (!condition.no.is_reachable) return value;
  const State after_then = std::exchange(state_, std::move(condition.no));
  universe_.add(value, evaluate(*expr.operands[2]));
  join(state_, after_then);
  return value;
}

Value Frame::loop(const Expr& expr) {
  Loop loop;
  Loop* const outer = std::exchange(loop_, &loop);
  const bool is_deep = ++loop_depth_ > kMaxFreshLoopDepth;
  State head = state_;
  if (is_deep) join(head, loop_heads_[&expr]);
  State finished;
  for (State previous; previous != head;) {
    previous = head;
    Branches condition = test_in(head, *expr.operands[0]);
    finished = std::move(condition.no);
    state_ = std::move(condition.yes);
    if (state_.is_reachable) evaluate(*expr.operands[1]);
    join(head, state_);
    join(head, loop.continued);
  }
  if (is_deep) loop_heads_[&expr] = std::move(head);
  --loop_depth_;
  loop_ = outer;
  state_ = std::move(finished);
  if (state_.is_reachable) universe_.add(loop.result, evaluate(*expr.operands[2]));
  join(state_, loop.broken);
  return loop.result;
}

Value Frame::guard(const Expr& expr) {
  Guard guard{.raised = state_};
  guards_.push_back(&guard);
  State head = state_;
  Value value;
  while (true) {
    value = guard_once(expr, guard);
    const State previous = head;
    join(head, guard.retried);
    if (head == previous) break;
    state_ = head;
  }
  guards_.pop_back();
  // Whether the body can raise is not known.
  value = heap_.doubt(value);
  const Expr* finally = expr.operands[3];
  if (finally == nullptr) return value;
  // Running it once, from the normal end if there is one, keeps nested ones linear.
  if (value.empty()) state_ = without_paths(std::move(guard.raised));
  return evaluate(*finally).empty() ? Value() : value;
}

Value Frame::guard_once(const Expr& expr, Guard& guard) {
  guard.is_handling = false;
  Value value = evaluate(*expr.operands[0]);
  State raised = without_paths(guard.raised);
  if (!value.empty() && expr.operands[2] != nullptr) value = evaluate(*expr.operands[2]);
  if (expr.operands[1] == nullptr) return value;
  const State after_body = std::exchange(state_, std::move(raised));
  guard.is_handling = true;
  universe_.add(value, evaluate(*expr.operands[1]));
  join(state_, after_body);
  return value;
}

Value Frame::jump(const Expr& expr) {
  Values operands;
  if (!evaluate_operands(expr, operands)) return {};
  switch (expr.op) {
    case Op::kBreak:
      if (loop_ == nullptr) break;
      join(loop_->broken, state_);
      universe_.add(loop_->result, operands[0]);
      break;
    case Op::kContinue:
      if (loop_ != nullptr) join(loop_->continued, state_);
      break;
    case Op::kReturn:
      deliver(context_, expr, operands[0]);
      break;
    case Op::kReturnOuter: {
      Context* target = &context_;
      for (uint32_t level = 0; level < expr.slot && target != nullptr; ++level)
        target = target->closure->parent;
      if (target != nullptr) deliver(*target, expr, operands[0]);
      break;
    }
    case Op::kBreakOuter:
      if (context_.closure->breaks != nullptr) heap_.write(*context_.closure->breaks, operands[0]);
      break;
    case Op::kRetry:
      for (auto guard = guards_.rbegin(); guard != guards_.rend(); ++guard) {
        if (!(*guard)->is_handling) continue;
        join((*guard)->retried, state_);
        break;
      }
      break;
    default:
      break;
  }
  return {};
}

void Frame::deliver(Context& context, const Expr& expr, Value value) {
  if (value.empty()) return;
  if (context.function->checks_returns) {
    interpreter_.expr_ = &expr;
    value = language_.returned(*context.function, expr, value);
  }
  if (&context == &context_) {
    universe_.add(result_, value);
  } else {
    universe_.add(context.outer_results, value);
    heap_.write(*context.result, value);
  }
}

}  // namespace vennet::profile
