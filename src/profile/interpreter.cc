#include "profile/interpreter.h"

#include <algorithm>

#include "profile/frame.h"

namespace vennet::profile {
namespace {

// The bounds on the contexts of one function.
constexpr size_t kMinContexts = 3;
constexpr size_t kMaxContexts = 48;
// A call with a larger union among its arguments gains nothing from a context of its own.
constexpr size_t kMaxKeyMembers = 12;
// Past this depth of expressions a callee waits its turn, which bounds the stack.
constexpr uint32_t kMaxEagerDepth = 600;

// How often a result may lose its dummy. Without a limit it could come and go for ever.
constexpr uint8_t kMaxRetractions = 3;

// Its callers have gone on to other contexts, as their arguments grew.
bool is_abandoned(const Context& context) {
  if (context.caller == nullptr || context.runs == 0 || context.function->contexts.size() == 1) return false;
  return std::ranges::none_of(context.result->readers, [](const auto& reader) {
    return reader.first->runs == reader.second && !reader.first->is_dormant;
  });
}

size_t context_limit(const Function& function, const Tuning& tuning) {
  return std::clamp(tuning.context_budget / std::max<size_t>(function.size, 1), kMinContexts, kMaxContexts);
}

}  // namespace

const Object* Interpreter::closure(Function& function) {
  if (function.closure == nullptr) function.closure = closure(function, nullptr);
  return function.closure;
}

const Object* Interpreter::closure(Function& function, Context* parent) {
  const Object*& object = closure_index_[{&function, parent}];
  if (object != nullptr) return object;
  Closure& closure = closure_store_.emplace_back(Closure{.function = &function, .parent = parent});
  for (const Capture& capture : function.captures) {
    Closure::Variable variable{&make_local_cell(), capture.is_assigned ? &make_local_cell() : nullptr};
    if (capture.is_assigned) heap_.connect(*variable.written, *variable.seen);
    closure.variables.push_back(variable);
  }
  if (function.is_block) closure.breaks = &make_local_cell();
  object = universe_.make({.kind = ObjectKind::kClosure, .closure = &closure});
  closures_.push_back(object);
  return object;
}

Cell& Interpreter::make_local_cell() {
  Cell& cell = heap_.make_cell();
  cell.keeps_dummy = cell.is_exact = true;
  return cell;
}

CallResult Interpreter::call(const Object* closure, const Arguments& arguments) {
  const Function& function = *closure->closure->function;
  const Binding binding = bind_arguments(universe_, function.parameters, arguments);
  if (binding.mismatch) return {.mismatch = binding.mismatch};
  Context& callee = select_context(*closure->closure, arguments, binding);
  if (context() == nullptr || !context()->is_speculative) confirm(callee);
  pass(callee, arguments, binding);
  const uint64_t effects = effects_;
  const bool runs_now =
      depth_ < kMaxEagerDepth && (callee.runs < language_.tuning.max_eager_runs ||
                                  (function.is_block && callee.closure->parent == context()));
  if (std::exchange(callee.is_dormant, false)) heap_.dirty_.push_back(&callee);
  if (callee.is_dirty && !callee.is_running && runs_now) run(callee);
  effects_ = function.is_plain_reader ? effects : effects + 1;
  // Recursion that seems to have no end has one that we do not see.
  return {.result = callee.is_running ? heap_.read(*callee.result) : heap_.watch(*callee.result),
          .context = &callee};
}

void Interpreter::run_top_level(Function& function) {
  Context& context = make_context(*closure(function)->closure);
  context.caller = nullptr;
  context.call = nullptr;
  context.is_speculative = false;
  if (depth_ < kMaxEagerDepth) run(context);
}

// Real code reaches it. It runs again, to pass that on to its callees.
void Interpreter::confirm(Context& context) {
  if (!std::exchange(context.is_speculative, false) || context.is_dirty) return;
  context.caller = this->context();
  context.call = expr_;
  context.is_dirty = true;
  heap_.dirty_.push_back(&context);
}

Context* Interpreter::speculate(const Object* closure, Value self, std::span<const Value> parameters) {
  const Function& function = *closure->closure->function;
  Context& context = make_context(*closure->closure);
  context.is_shared = true;
  heap_.write(*context.self, self);
  for (size_t index = 0; index < function.parameters.size(); ++index) {
    const Parameter& parameter = function.parameters[index];
    const bool is_given = index < parameters.size() && !parameters[index].empty();
    Value value = is_given ? parameters[index] : universe_.dummy();
    if (parameter.kind == ParameterKind::kRest) value = pack_rest(context, parameter, value, {});
    if (parameter.kind == ParameterKind::kKeywordRest) value = pack_keywords(context, parameter, value, {});
    if (parameter.is_optional && !is_given) universe_.add(value, universe_.omitted());
    heap_.write(*context.parameters[index], value);
  }
  run(context);
  return &context;
}

Context& Interpreter::select_context(Closure& closure, const Arguments& arguments, const Binding& binding) {
  const auto merged = [&]() -> Context& {
    if (closure.merged == nullptr) {
      closure.merged = &make_context(closure);
      closure.merged->is_merged = true;
      for (Cell* parameter : closure.merged->parameters) parameter->is_exact = false;
      closure.merged->self->is_exact = closure.merged->result->is_exact = false;
      if (!closure.function->is_block) heap_.count_fallback("calls merged", closure.function);
    }
    return *closure.merged;
  };
  if (closure.function->is_block) return merged();

  absl::InlinedVector<Value, 12> key{arguments.self, arguments.rest, arguments.keyword_rest};
  key.insert(key.end(), binding.values.begin(), binding.values.end());
  key.insert(key.end(), binding.extra.begin(), binding.extra.end());
  if (std::ranges::any_of(key, [](Value value) { return value.size() > kMaxKeyMembers; })) return merged();
  for (const Keyword& keyword : binding.extra_keywords) {
    key.push_back(universe_.literal(*language_.builtins.keyword, keyword.name)->value);
    key.push_back(keyword.value);
  }
  if (const auto found = context_index_.find({&closure, key}); found != context_index_.end()) {
    Context& known = *found->second;
    known.is_shared |= known.caller != context() || known.call != expr_;
    return known;
  }
  Context* chosen = find_outgrown(closure, key);
  if (chosen != nullptr) {
    context_index_.erase({&closure, chosen->key});
  } else if (closure.function->contexts.size() < context_limit(*closure.function, language_.tuning)) {
    chosen = &make_context(closure);
  } else {
    return merged();
  }
  chosen->key.assign(key.begin(), key.end());
  context_index_.emplace(std::pair(&closure, absl::MakeConstSpan(chosen->key)), chosen);
  return *chosen;
}

// The context that this very call made when its arguments were fewer objects. Nothing else needs it.
Context* Interpreter::find_outgrown(Closure& closure, std::span<const Value> key) {
  const auto has_grown = [&](Value before, Value after) {
    return before.empty() ? after.empty() : universe_.unite(before, after) == after;
  };
  for (Context* candidate : closure.function->contexts) {
    if (candidate->closure == &closure && candidate->caller == context() && candidate->call == expr_ &&
        !candidate->is_shared && !candidate->is_merged &&
        std::equal(candidate->key.begin(), candidate->key.end(), key.begin(), key.end(), has_grown)) {
      return candidate;
    }
  }
  return nullptr;
}

Context& Interpreter::make_context(Closure& closure) {
  Context& made = contexts_.emplace_back();
  made.closure = &closure;
  made.function = closure.function;
  made.self = &make_local_cell();
  made.result = &make_local_cell();
  for (size_t index = 0; index < closure.function->parameters.size(); ++index) {
    made.parameters.push_back(&make_local_cell());
  }
  made.caller = context();
  made.call = context() != nullptr ? expr_ : nullptr;
  made.is_speculative = true;
  made.is_dirty = true;
  heap_.dirty_.push_back(&made);
  closure.function->contexts.push_back(&made);
  return made;
}

void Interpreter::pass(Context& context, const Arguments& arguments, const Binding& binding) {
  heap_.write(*context.self, arguments.self);
  for (size_t index = 0; index < context.parameters.size(); ++index) {
    const Parameter& parameter = context.function->parameters[index];
    Value value = binding.values[index];
    if (parameter.kind == ParameterKind::kRest) {
      value = pack_rest(context, parameter, arguments.rest, binding.extra);
    } else if (parameter.kind == ParameterKind::kKeywordRest) {
      value = pack_keywords(context, parameter, arguments.keyword_rest, binding.extra_keywords);
    } else if (value.empty() || (index < 64 && (binding.uncertain >> index & 1) != 0)) {
      universe_.add(value, universe_.omitted());
    }
    heap_.write(*context.parameters[index], value);
  }
}

Value Interpreter::pack_rest(Context& context, const Parameter& parameter, Value rest, const Values& extra) {
  Class& type = language_.completed(*language_.builtins.rest);
  if (rest.empty()) {
    const Object* sequence = heap_.sequence({&parameter, &context}, type, extra);
    sequence->contents->is_irregular = true;
    return sequence->value;
  }
  const Object* container = heap_.container({&parameter, &context}, type);
  for (const Value value : extra) universe_.add(rest, value);
  heap_.grow(container, 0, rest);
  return container->value;
}

Value Interpreter::pack_keywords(Context& context, const Parameter& parameter, Value rest,
                                 const Keywords& extra) {
  const Builtins& builtins = language_.builtins;
  const Object* table = heap_.table({&parameter, &context}, language_.completed(*builtins.keyword_rest));
  table->contents->is_irregular = true;
  for (const Keyword& keyword : extra) {
    heap_.write_field(table, universe_.literal(*builtins.keyword, keyword.name), keyword.value);
  }
  if (!rest.empty()) {
    heap_.grow(table, 0, universe_.instance(*builtins.keyword)->value);
    heap_.grow(table, 1, rest);
  }
  return table->value;
}

void Interpreter::run(Context& context) {
  context.is_dirty = false;
  context.is_running = true;
  ++context.runs;
  context.findings.clear();
  Context* const reader = std::exchange(heap_.reader_, &context);
  const uint32_t run = std::exchange(heap_.run_, ++run_count_);
  const Expr* const expr = expr_;

  const Value result = Frame(*this, context).run();

  expr_ = expr;
  heap_.run_ = run;
  heap_.reader_ = reader;
  context.is_running = false;
  publish(context, result);
}

// A result that rested on a dummy loses it once evidence has taken the dummy's place.
void Interpreter::publish(Context& context, Value result) {
  Cell& cell = *context.result;
  if (cell.value.has(kMarkDummy) && !result.empty() && !result.has(kMarkDummy) &&
      !context.outer_results.has(kMarkDummy) && context.retractions < kMaxRetractions) {
    ++context.retractions;
    cell.value = universe_.without_dummy(cell.value);
    heap_.notify(cell);
  }
  heap_.write(cell, result);
}

void Interpreter::settle() {
  while (!heap_.dirty_.empty()) {
    Context* context = heap_.dirty_.front();
    heap_.dirty_.pop_front();
    if (!context->is_dirty || context->is_dormant) continue;
    context->is_dormant = is_abandoned(*context);
    if (context->is_dormant) {
      context->findings.clear();
    } else {
      run(*context);
    }
  }
}

void Interpreter::finish() {
  do {
    settle();
  } while (heap_.feed_starved());
}

void Interpreter::report(Finding finding) {
  if (context() == nullptr) return;
  if (finding.expr == nullptr) finding.expr = expr_;
  // In a loop, the last pass knows most.
  std::erase_if(context()->findings, [&](const Finding& earlier) { return earlier.expr == finding.expr; });
  context()->findings.push_back(std::move(finding));
}

}  // namespace vennet::profile
