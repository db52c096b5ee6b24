#include "profile/frame.h"

#include <algorithm>

namespace vennet::profile {

Frame::Frame(Interpreter& interpreter, Context& context)
    : interpreter_(interpreter),
      language_(interpreter.language_),
      builtins_(language_.builtins),
      universe_(interpreter.universe_),
      heap_(interpreter.heap_),
      context_(context),
      function_(*context.function) {}

Value Frame::run() {
  enter();
  const Value value = state_.is_reachable ? evaluate(*function_.body) : Value();
  const Expr* last = function_.body;
  while (last->op == Op::kSequence && !last->operands.empty()) last = last->operands.back();
  deliver(context_, *last, value);
  return result_;
}

void Frame::enter() {
  state_.is_reachable = true;
  state_.slots.assign(function_.slot_count, builtins_.unassigned);
  for (const Path& path : function_.paths) state_.slots[path.slot] = {};
  for (size_t index = 0; index < function_.captures.size(); ++index) {
    state_.slots[function_.captures[index].slot] = heap_.watch(*context_.closure->variables[index].seen);
  }
  if (function_.self_slot != kNoSlot) {
    if (const Value self = heap_.watch(*context_.self); !self.empty())
      state_.slots[function_.self_slot] = self;
  }
  context_.entry.resize(function_.parameters.size());
  for (size_t index = 0; index < function_.parameters.size(); ++index) {
    const Parameter& parameter = function_.parameters[index];
    Value value = heap_.watch(*context_.parameters[index]);
    if (value.has(kMarkOmitted)) {
      value = universe_.subtract(value, universe_.omitted());
      const State before = state_;
      universe_.add(value, parameter.default_value ? evaluate(*parameter.default_value) : builtins_.nil);
      if (!state_.is_reachable) state_ = before;
    }
    state_.slots[parameter.slot] = context_.entry[index] = value;
    if (value.empty()) {
      state_.is_reachable = false;
      return;
    }
  }
}

// The result is empty exactly if the state has become unreachable.
Value Frame::evaluate(const Expr& expr) {
  ++interpreter_.steps_;
  ++interpreter_.depth_;
  const Value value = dispatch(expr);
  --interpreter_.depth_;
  if (value.empty()) state_.is_reachable = false;
  return value;
}

Value Frame::dispatch(const Expr& expr) {
  switch (expr.op) {
    case Op::kConstant:
      if (expr.cache.empty()) expr.cache = language_.constant(expr);
      return expr.cache;
    case Op::kLocal:
      return load(expr.slot);
    case Op::kPath:
      return load_path(expr);
    case Op::kAssign:
    case Op::kAssignPath:
      return assign(expr);
    case Op::kSequence:
      return sequence(expr);
    case Op::kStatements:
      return statements(expr);
    case Op::kIf:
      return branch(expr);
    case Op::kAnd:
    case Op::kOr:
    case Op::kNot:
    case Op::kTest:
      return merge(test(expr));
    case Op::kLoop:
      return loop(expr);
    case Op::kTry:
      return guard(expr);
    case Op::kClosure:
      return make_closure(expr);
    case Op::kPrimitive:
      return primitive(expr);
    case Op::kRecord: {
      const Value value = evaluate(*expr.operands[0]);
      universe_.add(expr.cache, value);
      return value;
    }
    default:
      return jump(expr);
  }
}

bool Frame::evaluate_operands(const Expr& expr, Values& values) {
  for (const Expr* operand : expr.operands) {
    values.push_back(evaluate(*operand));
    if (!state_.is_reachable) return false;
  }
  return true;
}

Value Frame::primitive(const Expr& expr) {
  Values operands;
  if (!evaluate_operands(expr, operands)) return {};
  const uint64_t effects = interpreter_.effects_;
  interpreter_.expr_ = &expr;
  Value value = language_.evaluate(expr, operands);
  for (size_t index = 0; index < operands.size(); ++index) {
    const Expr& operand = *expr.operands[index];
    if (operand.op != Op::kClosure || !operand.function->is_block) continue;
    const Closure& block = *operands[index].only()->closure;
    take_assignments(block);
    universe_.add(value, heap_.watch(*block.breaks));
  }
  if (interpreter_.effects_ != effects) {
    weaken_paths();
    for (const Closure* closure : escaped_) take_assignments(*closure);
  }
  return value;
}

Value Frame::load(uint32_t slot) {
  const Value value = state_.slots[slot];
  if (!value.empty()) return value;
  // The enclosing function may assign it later.
  for (size_t index = 0; index < function_.captures.size(); ++index) {
    if (function_.captures[index].slot == slot) return heap_.read(*context_.closure->variables[index].seen);
  }
  return universe_.dummy();
}

Value Frame::load_path(const Expr& expr) {
  const Value narrowed = state_.slots[expr.slot];
  const Value value = evaluate(*expr.operands[0]);
  return narrowed.empty() || value.empty() ? value : narrowed;
}

Value Frame::assign(const Expr& expr) {
  const Value value = evaluate(*expr.operands[0]);
  if (value.empty()) return value;
  // The heap knows better than a dummy.
  set(expr.slot, expr.op == Op::kAssignPath && value.has(kMarkDummy) ? Value() : value);
  return value;
}

void Frame::set(uint32_t slot, Value value) {
  state_.slots[slot] = value;
  forget_paths_from(slot);
  for (Guard* guard : guards_) universe_.add(guard->raised.slots[slot], value);
  for (size_t index = 0; index < function_.captures.size(); ++index) {
    const Closure::Variable& variable = context_.closure->variables[index];
    if (function_.captures[index].slot == slot && variable.written != nullptr)
      heap_.write(*variable.written, value);
  }
  for (const Closure* closure : escaped_) {
    for (size_t index = 0; index < closure->variables.size(); ++index) {
      if (closure->function->captures[index].outer_slot == slot)
        heap_.write(*closure->variables[index].seen, value);
    }
  }
}

void Frame::forget_paths_from(uint32_t slot) {
  for (const Path& path : function_.paths) {
    if (path.base != slot) continue;
    state_.slots[path.slot] = {};
    forget_paths_from(path.slot);
  }
}

// A call may have set any attribute. That a place holds some object is worth keeping all the same, since
// code relies on that; that it holds nil, a flag or a state's name is not.
void Frame::weaken_paths() {
  for (const Path& path : function_.paths) {
    Value& value = state_.slots[path.slot];
    const auto is_false = [](const Object* object) { return object->truth == Truth::kFalse; };
    if (value.has(kMarkLiteral) || value == builtins_.yes ||
        std::any_of(value.begin(), value.end(), is_false)) {
      value = {};
    }
  }
}

Value Frame::make_closure(const Expr& expr) {
  const Object* object = interpreter_.closure(*expr.function, &context_);
  const Closure* closure = object->closure;
  for (size_t index = 0; index < closure->variables.size(); ++index) {
    const uint32_t slot = expr.function->captures[index].outer_slot;
    // Code that sets a variable in a block knows whether the block has run.
    if (expr.function->captures[index].is_assigned && !builtins_.tested_nil.empty() &&
        state_.slots[slot] == builtins_.nil) {
      state_.slots[slot] = builtins_.tested_nil;
    }
    heap_.write(*closure->variables[index].seen, state_.slots[slot]);
  }
  if (!expr.function->is_block && !closure->variables.empty() &&
      std::find(escaped_.begin(), escaped_.end(), closure) == escaped_.end()) {
    escaped_.push_back(closure);
  }
  return object->value;
}

void Frame::take_assignments(const Closure& closure) {
  for (size_t index = 0; index < closure.variables.size(); ++index) {
    if (closure.variables[index].written == nullptr) continue;
    const uint32_t slot = closure.function->captures[index].outer_slot;
    const Value written = heap_.watch(*closure.variables[index].written);
    if (!written.empty()) set(slot, universe_.unite(state_.slots[slot], written));
  }
}

}  // namespace vennet::profile
