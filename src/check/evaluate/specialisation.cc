#include "check/evaluate/specialisation.h"

#include <fmt/core.h>

#include <algorithm>

#include "check/evaluate/clauses.h"
#include "check/flow/report_builder.h"

namespace vennet::check {
namespace {

// Evaluating a callee again costs as much as checking it, so loose code does it for small ones only.
constexpr uint32_t kLargestSpecialisedBody = 60;
constexpr size_t kDeepestSpecialisation = 3;
constexpr size_t kDeepestStaticSpecialisation = 8;
constexpr int kMostRounds = 5;

bool is_worth_specialising(const Frame& frame, const Function& function, ValueSpan arguments) {
  const Summary& summary = *function.summary;
  const Task& task = frame.task;
  if (summary.is_provisional || frame.engine.steps_spent() > task.budget / 2) return false;
  if (frame.is_strict)
    return task.specialisations.size() < kDeepestStaticSpecialisation && !arguments.empty();
  if (!is_evaluated_for_calls(function) || task.specialisations.size() >= kDeepestSpecialisation)
    return false;
  return std::ranges::any_of(arguments, [&](const Value& argument) {
    return summary.is_recursive ? argument.callable != nullptr : !argument.definite.is_none();
  });
}

// The callee fails on what this call gives it.
void report_on_behalf(Frame& frame, const Call& call, const core::FunctionHead* callee_head, Report inner) {
  if (!may_report(frame, call.site) || frame.protected_by_try > 0) return;
  // An alternative from inside an argument may go together with another part, which the callee tests.
  const Type alternative = inner.cause.alternative;
  const auto is_given = [&](const Value& argument) {
    return !argument.definite.is_none() && (frame.engine.is_subtype(alternative, argument.definite) ||
                                            struct_name(frame.engine, argument.type));
  };
  if (!alternative.is_none() && alternative != known().term && std::ranges::none_of(call.arguments, is_given))
    return;
  if (frame.voice == Voice::kOnBehalf) {
    if (std::ranges::any_of(call.arguments, &Value::is_generic)) frame.on_behalf.push_back(std::move(inner));
    return;
  }
  ReportBuilder report(frame, report::Code::kUnhandledValue, report::Severity::kWarning);
  const std::string callee = report.function(call.module, call.name);
  Report outer = report.title(fmt::format("inside {}, {}", callee, inner.title))
                     .at(call.site, "with the arguments of this call")
                     .take();
  outer.related = std::move(inner.related);
  outer.related.push_back(std::move(inner.primary));
  outer.cause = inner.cause;
  if (outer.cause.alternative.is_none() && !frame.is_strict)
    outer.cause = {.source = callee_head, .alternative = known().term};
  outer.notes = std::move(inner.notes);
  frame.task.diagnostics.push_back(std::move(outer));
}

std::optional<Value> evaluate_until_settled(Frame& frame, const Call& call, Function& function,
                                            const core::Body& body, ValueSpan arguments) {
  Specialisation active{.function = &function, .arguments = {arguments.begin(), arguments.end()}};
  for (Value& argument : active.arguments) argument.is_generic = true;
  const bool is_silent =
      frame.voice == Voice::kSilent || function.head->generated || !function.module->is_target();
  frame.task.specialisations.push_back(&active);
  std::optional<Value> settled;
  for (int round = 0; round < kMostRounds && !settled; ++round) {
    Frame inner(frame.task, function, body, is_silent ? Voice::kSilent : Voice::kOnBehalf, frame.is_strict);
    const Values subjects = active.arguments;
    active.has_grown = false;
    Value result = evaluate_clauses(inner, body.clauses, {Matching::Role::kUnjudged, subjects}, nullptr);
    if (result.callable != nullptr && result.callable->frame == &inner) result.callable = nullptr;
    if (!active.has_recursed || (!active.has_grown && is_covered(frame.engine, result, active.result))) {
      settled = result;
      if (!inner.on_behalf.empty())
        report_on_behalf(frame, call, function.head, std::move(inner.on_behalf[0]));
    }
    if (active.has_recursed) active.result = accelerate(frame.engine, frame.join(active.result, result));
  }
  frame.task.specialisations.pop_back();
  return settled;
}

}  // namespace

Value specialise(Frame& frame, const Call& call, Function& function, ValueSpan arguments,
                 const Value& result) {
  const core::Body* body = function.module->core().body(*function.head);
  if (!result.arrives() || body == nullptr || !is_worth_specialising(frame, function, arguments))
    return result;
  std::optional<Value> special = evaluate_until_settled(frame, call, function, *body, arguments);
  if (!special || !special->arrives()) return result;
  special->is_constant = result.is_constant ||
                         (special->is_constant && std::ranges::all_of(call.arguments, &Value::is_constant));
  return *special;
}

Value join_recursive_call(Frame& frame, Specialisation& active, ValueSpan arguments) {
  active.has_recursed = true;
  for (size_t index = 0; index < arguments.size(); ++index) {
    Value& known_argument = active.arguments[index];
    if (is_covered(frame.engine, arguments[index], known_argument) &&
        arguments[index].callable == known_argument.callable)
      continue;
    const Value joined = frame.join(known_argument, arguments[index]);
    active.has_grown |=
        !is_covered(frame.engine, joined, known_argument) || joined.callable != known_argument.callable;
    known_argument = accelerate(frame.engine, joined);
  }
  return active.result;
}

bool is_evaluated_for_calls(const Function& function) {
  const core::Body* body = function.module->core().body(*function.head);
  return function.summary && function.summary->is_generic && body != nullptr &&
         body->size <= kLargestSpecialisedBody;
}

Value evaluate_silently(Task& task, Function& function, ValueSpan arguments) {
  const core::Body& body = *function.module->core().body(*function.head);
  Frame frame(task, function, body, Voice::kSilent, false);
  Value result = evaluate_clauses(frame, body.clauses, {Matching::Role::kUnjudged, arguments}, nullptr);
  result.callable = nullptr;
  return result;
}

}  // namespace vennet::check
