#include "check/evaluate/functions.h"

#include <fmt/core.h>

#include <algorithm>

#include "check/evaluate/calls.h"
#include "check/evaluate/clauses.h"
#include "check/evaluate/demands.h"
#include "check/flow/passed_arguments.h"
#include "check/flow/report_builder.h"
#include "check/flow/tests.h"
#include "check/values/alternatives.h"

namespace vennet::check {
namespace {

using core::Expr;
using core::Form;
using Role = Matching::Role;

// Lambdas that are written one inside another nest far less; this ends self-application.
constexpr uint32_t kDeepestLambdaCall = 24;
// A lambda that applies itself in several places takes exponential time, so one deep descent is all it gets.
constexpr uint32_t kDeepestAfterCut = 4;

size_t arity_of(const Expr& function) {
  return function.form == Form::kLambda ? function.clauses[0].patterns.size() : function.integer;
}

// A lambda may never be called, so nothing that its body learns is kept.
Value run_lambda(Callable& callable, ValueSpan arguments, Role role,
                 absl::FunctionRef<Value(const MatchedClause&)> body) {
  Frame& frame = *callable.frame;
  const Expr& lambda = *callable.expr;
  const bool was_cut = frame.task.fallbacks[static_cast<size_t>(Fallback::kUnsettledRecursion)] != 0;
  if (frame.task.nesting >= (was_cut ? kDeepestAfterCut : kDeepestLambdaCall)) {
    frame.task.count(Fallback::kUnsettledRecursion);
    return dynamic();
  }
  ++frame.task.nesting;
  const Environment::Mark mark = frame.environment.mark();
  Values subjects(arguments.begin(), arguments.end());
  if (!lambda.operands.empty()) {
    frame.environment.bind(lambda.operands[0]->integer,
                           dynamic(frame.engine.functions_of_arity(arguments.size())));
    // A fun with a name may call itself on anything.
    for (Value& subject : subjects) subject = frame.join(subject, dynamic());
  }
  const Value result = match_clauses(frame, lambda.clauses, {role, subjects, &lambda}, body);
  frame.environment.undo(mark);
  --frame.task.nesting;
  return result;
}

Value call_callable(Callable& callable, ValueSpan arguments, const Promise* promise) {
  Frame& frame = *callable.frame;
  const Expr& function = *callable.expr;
  callable.was_evaluated = true;
  if (function.form == Form::kFunctionRef) {
    Values given(arguments.begin(), arguments.end());
    const auto call_capture = [&](const Expr& capture) {
      const Call call{capture, capture.module, core::function_named_by(capture), given};
      return deliver(frame, call_function(frame, call), capture, promise);
    };
    if (callable.other == nullptr) return call_capture(function);
    return call_one_of(frame, given, [&] {
      Value result;
      for (const Callable* choice = &callable; choice != nullptr; choice = choice->other)
        result = frame.join(result, call_capture(*choice->expr));
      return result;
    });
  }
  return run_lambda(callable, arguments, Role::kLambda, [&](const MatchedClause& matched) {
    return evaluate(frame, *matched.clause.body, promise);
  });
}

// The union of what the arrows of `functions` return.
Type results_of(Engine& engine, Type functions, size_t arity) {
  Type results;
  for (const auto& arrows : engine.arrows(functions, arity)) {
    results = engine.unite(results, arrows.size() == 1 ? arrows[0].result : known().term);
  }
  return results;
}

Value returned_by(Engine& engine, const Value& function, size_t arity, Type type) {
  Value result = dynamic(type);
  if (function.is_declared)
    result.definite =
        prune(engine, function.is_static ? type : results_of(engine, function.definite, arity), type);
  result.is_declared = function.is_declared;
  result.is_static = function.is_static;
  result.is_generic = function.is_generic;
  return result;
}

Value call_by_type(Frame& frame, const Call& call, const Value& function) {
  Engine& engine = frame.engine;
  const size_t arity = call.arguments.size();
  // The upper bound of a gradual arrow takes too little, so its alternatives tell what it takes.
  const bool is_gradual = !function.is_static && !frame.is_strict;
  const Type domain = is_gradual && function.definite.is_none()
                          ? Type()
                          : engine.domain(is_gradual ? function.definite : function.type, arity);
  if (engine.is_empty(domain) && function.is_static && may_report(frame, call.site)) {
    ReportBuilder report(frame, report::Code::kBadCall, report::Severity::kError);
    report.title("no arguments suit all the functions that this can be")
        .at(call.site.position, "is " + report.type(function.type))
        .emit();
  }
  if (engine.is_empty(domain))
    return returned_by(engine, function, arity, results_of(engine, function.type, arity));
  Values arguments(call.arguments.begin(), call.arguments.end());
  Types taken;
  for (size_t index = 0; index < arity; ++index) {
    Demand demand = argument_demand(call, index, engine.element(domain, index));
    demand.what = "this function";
    demand.trust = function.is_static ? Trust::kStatic : Trust::kSpec;
    demand.learnt = types::of_kinds(types::kinds_of(demand.expected));
    const Promise promise{demand.expected, Promise::Source::kParameter};
    if (function.is_static && arguments[index].callable != nullptr)
      try_function_as(frame, call.site, arguments[index], promise, true);
    if (!require(frame, arguments[index], demand)) return dynamic();
    taken.push_back(engine.intersect(arguments[index].type, demand.expected));
  }
  return returned_by(
      engine, function, arity,
      is_gradual ? results_of(engine, function.type, arity) : engine.apply(function.type, taken));
}

void report_bad_call(Frame& frame, const Expr& apply, const Value& function, const Misfit& misfit,
                     size_t arity) {
  if (!may_report(frame, apply)) return;
  ReportBuilder report(frame, report::Code::kBadCall, severity_of(frame, misfit));
  report
      .title(fmt::format("{} {} called with {} argument{}", report.given(misfit.offending),
                         misfit.is_always() ? "is" : "can be", arity, arity == 1 ? "" : "s"))
      .at(apply.position, fmt::format("takes a function of arity {}", arity))
      .found(function, misfit.offending)
      .emit();
}

// A capture is read as the lambda `fn x -> f(x) end`, on a variable that borrows the first slot.
Value captured_arguments_giving(const Callable& callable, const Value& argument, Type outcome) {
  Frame& owner = *callable.frame;
  const core::Body body{.slot_count = 1};
  Frame frame(owner.task, owner.function, body, Voice::kSilent, owner.is_strict);
  const Expr variable{.form = Form::kVariable};
  const Expr call{.form = Form::kCall,
                  .operands = owner.task.arena.copy_slice(std::array{&variable}),
                  .module = callable.expr->module,
                  .name = callable.expr->name};
  frame.environment.bind(0, argument);
  return assume(frame, given(frame, call, outcome)) ? frame.environment[0].value : Value();
}

}  // namespace

Value defer_function(Frame& frame, const Expr& function) {
  Value value = frame.from(definitely(frame.engine.functions_of_arity(arity_of(function))), function);
  value.callable = frame.task.arena.make<Callable>(&function, &frame);
  return value;
}

Type evaluate_on_anything(Callable& callable) {
  Frame& frame = *callable.frame;
  const Expr& function = *callable.expr;
  const size_t arity = arity_of(function);
  callable.was_evaluated = true;
  if (function.form == Form::kFunctionRef) {
    resolve(frame, function, function.module, core::function_named_by(function));
    note_arguments(frame, function, Values(arity, dynamic()));
    return frame.engine.functions_of_arity(arity);
  }
  const Value result = call_callable(callable, Values(arity, dynamic()), nullptr);
  if (result.type == known().term) return frame.engine.functions_of_arity(arity);
  // It may raise on some arguments, but whatever it returns is in the result.
  return frame.engine.arrow(Types(arity, known().term), widen(frame.engine, result).type);
}

Value evaluate_function(Frame& frame, const Expr& function) {
  Value value = defer_function(frame, function);
  value.type = evaluate_on_anything(*value.callable);
  return frame.from(value, function);
}

Value call_value(Frame& frame, const Call& call, const Value& function, const Promise* promise) {
  const bool is_callable =
      function.callable != nullptr && arity_of(*function.callable->expr) == call.arguments.size();
  if (is_callable) return call_callable(*function.callable, call.arguments, promise);
  const Value applicable =
      narrow(frame.engine, function, frame.engine.functions_of_arity(call.arguments.size()));
  return applicable.arrives() ? deliver(frame, call_by_type(frame, call, applicable), call.site, promise)
                              : dynamic();
}

Value evaluate_apply(Frame& frame, const Expr& apply) {
  const Value function = evaluate(frame, *apply.operands[0]);
  const core::Exprs written = apply.operands.subspan(1);
  Values arguments;
  if (!function.arrives() || !evaluate_all(frame, written, arguments)) return {};
  const Type expected = frame.engine.functions_of_arity(arguments.size());
  if (const Misfit misfit = judge(frame, function, expected))
    report_bad_call(frame, apply, function, misfit, arguments.size());
  learn(frame, *apply.operands[0], expected);
  const Call call{apply, {}, {{}, static_cast<uint32_t>(arguments.size())}, arguments, written};
  return frame.from(call_value(frame, call, function, nullptr), apply, Origin::Form::kReturned);
}

bool try_function_as(Frame& frame, const Expr& site, const Value& function, const Promise& promise,
                     bool is_static) {
  const size_t arity = arity_of(*function.callable->expr);
  if (promise.type == known().term) return false;
  const std::vector<std::vector<types::Arrow>> choices = frame.engine.arrows(promise.type, arity);
  if (choices.size() != 1) return !choices.empty();
  for (const types::Arrow& arrow : choices[0]) {
    Values arguments;
    for (const Type parameter : arrow.parameters) {
      // The upper bound of a gradual arrow takes too little.
      arguments.push_back(parameter.is_none() || !is_static ? dynamic() : definitely(parameter));
      arguments.back().is_static = is_static && frame.is_strict && !parameter.is_none();
    }
    Promise inner = promise;
    inner.type = arrow.result;
    call_value(frame, {site, {}, {{}, static_cast<uint32_t>(arity)}, arguments}, function, &inner);
  }
  return true;
}

Type declared_domain(Frame& frame, const Value& function, size_t arity) {
  if (function.callable == nullptr)
    return function.is_static ? frame.engine.domain(function.type, arity) : Type();
  const Expr& capture = *function.callable->expr;
  const bool is_one_capture = capture.form == Form::kFunctionRef && function.callable->other == nullptr;
  Function* callee =
      is_one_capture ? frame.task.worker.function(capture.module, core::function_named_by(capture)) : nullptr;
  const Contract* contract = callee != nullptr ? frame.knowledge.contract(*callee) : nullptr;
  if (contract == nullptr || !contract->bounds.empty() || contract->overloads.size() != 1) return {};
  Types parameters;
  for (const Parameter& parameter : contract->overloads[0].parameters) parameters.push_back(parameter.type);
  const bool is_known =
      contract->trust == Trust::kStatic || std::ranges::count(parameters, known().term) == 0;
  return is_known ? frame.engine.tuple(parameters) : Type();
}

Value arguments_giving(Frame& frame, const Value& function, const Value& argument, Type outcome) {
  if (!argument.arrives()) return {};
  if (function.callable == nullptr || function.callable->other != nullptr) {
    Value kept = argument;
    if (!kept.is_static) kept.definite = {};
    for (const auto& arrows : frame.engine.arrows(function.type, 1)) {
      for (const types::Arrow& arrow : arrows) {
        if (function.is_static && !frame.engine.overlaps(arrow.result, outcome))
          kept = exclude(frame.engine, kept, arrow.parameters[0]);
      }
    }
    return kept;
  }
  if (function.callable->expr->form == Form::kFunctionRef)
    return captured_arguments_giving(*function.callable, argument, outcome);
  Frame& owner = *function.callable->frame;
  Value kept;
  run_lambda(*function.callable, {&argument, 1}, Role::kUnjudged, [&](const MatchedClause& matched) {
    const Conditions ways = given(owner, *matched.clause.body, outcome);
    if (!assume(owner, ways)) return Value();
    Value part = narrow(owner.engine, matched.values[0], current_type(owner, *matched.clause.patterns[0]));
    const bool is_doubted = std::ranges::any_of(ways, [](const Condition& way) {
      return std::ranges::any_of(way.requirements, &Requirement::casts_doubt);
    });
    if (is_doubted) part.definite = {};
    kept = join(owner.engine, kept, part);
    return Value();
  });
  return kept;
}

}  // namespace vennet::check
