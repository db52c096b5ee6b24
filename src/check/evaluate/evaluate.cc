#include "check/evaluate/evaluate.h"

#include <fmt/core.h>

#include "check/evaluate/calls.h"
#include "check/evaluate/comprehensions.h"
#include "check/evaluate/control.h"
#include "check/evaluate/demands.h"
#include "check/evaluate/functions.h"
#include "check/evaluate/maps.h"
#include "check/evaluate/processes.h"
#include "check/evaluate/structures.h"
#include "check/flow/patterns.h"
#include "check/flow/report_builder.h"
#include "check/values/alternatives.h"

namespace vennet::check {
namespace {

using core::Expr;
using core::Form;

Value evaluate_literal(Frame& frame, const Expr& literal) {
  Value value = frame.built(literal_type(frame, literal)->type, literal);
  value.is_constant = true;
  return value;
}

Value evaluate_variable(Frame& frame, const Expr& variable) {
  const Value& value = frame.environment[variable.integer].value;
  if (frame.task.probe != nullptr) frame.task.probe->see(frame.engine, variable, value.type);
  return value;
}

Value evaluate_leaf(Frame& frame, const Expr& expr) {
  switch (expr.form) {
    case Form::kAtom:
    case Form::kInteger:
    case Form::kBigInteger:
    case Form::kFloat:
    case Form::kString:
      return evaluate_literal(frame, expr);
    case Form::kForeign:
      return dynamic();
    case Form::kVariable:
      return evaluate_variable(frame, expr);
    case Form::kPin:
      return evaluate(frame, *expr.operands[0]);
    case Form::kTuple:
      return evaluate_tuple(frame, expr);
    case Form::kList:
    case Form::kCons:
      return evaluate_list(frame, expr);
    case Form::kBinary:
      return evaluate_binary(frame, expr);
    case Form::kMap:
      return evaluate_map(frame, expr);
    case Form::kMapUpdate:
      return evaluate_map_update(frame, expr);
    case Form::kField:
      return evaluate_field(frame, expr);
    case Form::kMatch:
      return evaluate_match(frame, expr);
    case Form::kOneOf:
      return evaluate_one_of(frame, expr);
    case Form::kFor:
      return evaluate_for(frame, expr);
    case Form::kReduce:
      return evaluate_reduce(frame, expr);
    case Form::kLambda:
    case Form::kFunctionRef:
      return evaluate_function(frame, expr);
    case Form::kCall:
      return evaluate_call(frame, expr);
    case Form::kApply:
      return evaluate_apply(frame, expr);
    case Form::kDynamicCall:
      return evaluate_dynamic_call(frame, expr);
    default:
      frame.task.count(Fallback::kUnsupportedConstruct);
      return dynamic();
  }
}

std::string broken_promise(const ReportBuilder& report, const Promise& promise, const Misfit& misfit) {
  const std::string function =
      promise.module ? report.function(promise.module, promise.function) : "this call";
  const std::string returned =
      fmt::format("{} {}", misfit.is_always() ? "returns" : "can return", report.given(misfit.offending));
  switch (promise.source) {
    case Promise::Source::kSignature:
      return fmt::format("{} {}, which its signature does not allow", function, returned);
    case Promise::Source::kSpec:
      return fmt::format("{} {}, which its spec does not allow", function, returned);
    case Promise::Source::kCallback:
      return fmt::format("this {}, which the callback {} does not allow", returned, function);
    default:
      return fmt::format("the function given to {} {}", function, returned);
  }
}

}  // namespace

Value evaluate(Frame& frame, const Expr& expr, const Promise* promise) {
  frame.engine.charge(1);
  // The branches of macro output are not the user's, so only the whole is judged.
  if (promise != nullptr && expr.generated && !frame.is_strict)
    return deliver(frame, evaluate(frame, expr), expr, promise);
  switch (expr.form) {
    case Form::kBlock:
      return evaluate_block(frame, expr, promise);
    case Form::kCase:
      return evaluate_case(frame, expr, promise);
    case Form::kIf:
      return evaluate_if(frame, expr, promise);
    case Form::kOrElse:
    case Form::kAndThen:
    case Form::kOr:
    case Form::kAnd:
      return evaluate_connective(frame, expr, promise);
    case Form::kWith:
      return evaluate_with(frame, expr, promise);
    case Form::kTry:
      return evaluate_try(frame, expr, promise);
    case Form::kReceive:
      return evaluate_receive(frame, expr, promise);
    default:
      return promise == nullptr ? evaluate_leaf(frame, expr)
                                : deliver(frame, evaluate_leaf(frame, expr), expr, promise);
  }
}

bool evaluate_all(Frame& frame, core::Exprs exprs, Values& values) {
  for (const Expr* expr : exprs) {
    if (!values.emplace_back(evaluate(frame, *expr)).arrives()) return false;
  }
  return true;
}

Value deliver(Frame& frame, const Value& value, const Expr& site, const Promise* promise) {
  if (promise == nullptr || !value.arrives() || frame.voice == Voice::kSilent) return value;
  const bool is_static = promise->source == Promise::Source::kSignature;
  if (value.callable != nullptr && try_function_as(frame, site, value, *promise, is_static)) return value;
  // A function that is declared not to return may well end in a call that vennet cannot see through.
  if (promise->type.is_none() && (value.definite.is_none() || is_any_data(value.type)) && !value.is_static)
    return value;
  const Misfit misfit = judge(frame, value, promise->type);
  if (!misfit && promise->opaque != nullptr) check_not_forged(frame, value, *promise->opaque, site);
  if (!misfit || (!may_report(frame, site) && !misfit.is_always())) return value;
  const bool is_certain = is_static || (promise->source == Promise::Source::kParameter && frame.is_strict);
  ReportBuilder report(frame, report::Code::kBadReturn,
                       is_certain ? report::Severity::kError : report::Severity::kWarning,
                       promise->signature);
  report.about(value).expecting(promise->type);
  report.title(broken_promise(report, *promise, misfit))
      .at(site, "expected " + report.type(promise->type))
      .found(value, misfit.offending)
      .suggest(misfit.offending, promise->type)
      .breaks_spec_of(promise->source == Promise::Source::kSpec ? &frame.function : nullptr)
      .emit();
  return misfit.is_always() ? dynamic() : narrow(frame.engine, value, promise->type);
}

}  // namespace vennet::check
