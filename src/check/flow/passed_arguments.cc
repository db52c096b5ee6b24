#include "check/flow/passed_arguments.h"

#include <algorithm>

namespace vennet::check {
namespace {

// Of a larger type, such as that of a syntax tree, widening would cost much and leave little but its kinds.
constexpr uint32_t kLargestBound = 1000;

void add_passed(Frame& frame, const core::Expr& call, ValueSpan arguments) {
  const core::FunctionName name = core::function_named_by(call);
  const Function* callee = frame.task.worker.function(call.module, name);
  if (callee == nullptr || !is_checked_in_context(frame.knowledge, *callee)) return;
  std::vector<Passed>& passed = frame.task.passed;
  const auto earlier = std::ranges::find(passed, name, &Passed::callee);
  Passed& entry = earlier != passed.end() ? *earlier : passed.emplace_back(name, Values(name.arity));
  add_arguments(frame.engine, entry.arguments, arguments);
}

}  // namespace

bool is_checked_in_context(Knowledge& knowledge, const Function& function) {
  return function.module != nullptr && !function.head->exported && function.name.arity > 0 &&
         knowledge.signature(function) == nullptr;
}

void note_arguments(Frame& frame, const core::Expr& call, ValueSpan arguments) {
  if (!frame.notes_arguments || !call.local) return;
  frame.noted_calls.push_back(&call);
  add_passed(frame, call, arguments);
}

void note_unreached_calls(Frame& frame) {
  if (!frame.notes_arguments) return;
  std::ranges::sort(frame.noted_calls);
  for (const core::Expr* call : frame.body.calls) {
    if (!call->local || std::ranges::binary_search(frame.noted_calls, call)) continue;
    add_passed(frame, *call, Values(core::function_named_by(*call).arity, dynamic()));
  }
}

bool add_arguments(Engine& engine, Values& bounds, ValueSpan arguments) {
  bool has_grown = false;
  for (size_t index = 0; index < bounds.size(); ++index) {
    Value& bound = bounds[index];
    const Value& argument = arguments[index];
    if (bound.type == known().term) continue;
    const bool is_constant = bound.is_constant || argument.is_constant;
    bound.is_presumed |= argument.is_presumed || argument.is_declared;
    // The variables of one function's signature mean nothing in another.
    const bool is_kept =
        !types::has_variables(argument.type) && types::size_of(argument.type) <= kLargestBound;
    const Type type = is_kept ? argument.type : types::of_kinds(types::kinds_of(argument.type));
    if (!engine.is_subtype(type, bound.type)) {
      bound.type = widen(engine, join(engine, dynamic(bound.type), dynamic(type))).type;
      has_grown = true;
    }
    bound.is_constant = is_constant;
    bound.is_declared = bound.is_presumed;
  }
  return has_grown;
}

}  // namespace vennet::check
