#include "check/evaluate/control.h"

#include <fmt/core.h>

#include "check/evaluate/binding.h"
#include "check/evaluate/clauses.h"
#include "check/evaluate/demands.h"
#include "check/evaluate/impossible_heads.h"
#include "check/flow/correlations.h"
#include "check/flow/refusals.h"
#include "check/flow/report_builder.h"
#include "check/flow/tests.h"

namespace vennet::check {
namespace {

using core::Expr;
using core::Form;
using Role = Matching::Role;

// Evaluates `branch` where the test, whose value is `tested`, has come out within `outcome`.
void add_branch(Frame& frame, Branches& branches, const Expr& test, const Value& tested, Type outcome,
                absl::FunctionRef<Value()> branch) {
  if (!frame.engine.overlaps(tested.type, outcome)) return;
  for_each_way(frame, given(frame, test, outcome), [&](const Conditions& conditions) {
    branches.add(assume(frame, conditions) ? branch() : Value());
  });
}

// In another build a test of a constant, and for another caller a test of a parameter, picks another branch.
Value decided_by(const Value& tested, Value result) {
  result.is_constant = tested.is_constant;
  result.is_generic |= tested.is_generic;
  return result;
}

void report_bad_match(Frame& frame, const Expr& match, const Value& value, const Misfit& misfit,
                      Type matched) {
  if (!may_report(frame, match) || (value.is_constant && !matched.is_none())) return;
  ReportBuilder report(frame, report::Code::kBadMatch, report::Severity::kError);
  report.about(value).expecting(matched);
  report
      .title(misfit.is_always() ? "this match can never succeed"
                                : "this match fails on " + report.given(misfit.offending))
      .at(match.position, "matches " + report.type(matched))
      .found(value, misfit.offending)
      .emit();
}

// Narrows the matched expression. The arguments that this turns away are asserted not to come.
void assert_type(Frame& frame, const Expr& written, const Value& value, Type type) {
  turn_away(frame, value, &Summary::asserted, [&] {
    if (root_variable(written) != nullptr) {
      learn(frame, written, type);
    } else if ((written.form == Form::kCall || written.form == Form::kOneOf) && is_singleton(type)) {
      assume(frame, given(frame, written, type));
    }
  });
}

Type stack_traces(Engine& engine) {
  const Type arguments = engine.unite(known().integer, known().proper_list);
  const Type named = engine.tuple({{known().atom, known().atom, arguments, known().proper_list}});
  const Type anonymous = engine.tuple({{types::of_kinds(types::kFunction), arguments, known().proper_list}});
  return engine.list(engine.unite(named, anonymous));
}

class WithEvaluator {
 public:
  WithEvaluator(Frame& frame, const Expr& with, const Promise* promise)
      : frame_(frame), with_(with), promise_(promise) {}

  Value run() {
    Branches branches = frame_.branches();
    branches.add(steps(with_.operands));
    if (with_.clauses.empty()) {
      branches.add(failures_);
    } else if (failures_.arrives()) {
      branches.add(evaluate_clauses(frame_, with_.clauses, {Role::kElse, {&failures_, 1}, &with_}, promise_));
    }
    return branches.merge();
  }

 private:
  Value steps(core::Exprs rest) {
    const Expr& step = *rest[0];
    if (rest.size() == 1) return evaluate(frame_, step, promise_);
    if (step.form != Form::kBind) return evaluate(frame_, step).arrives() ? steps(rest.subspan(1)) : Value();
    const Expr& written = *step.operands[0];
    const Value subject = evaluate(frame_, written);
    if (!subject.arrives()) return {};
    Values unmatched;
    const Value result =
        match_clauses(frame_, step.clauses, {Role::kFilter, {&subject, 1}, &step, &written, &unmatched},
                      [&](const MatchedClause&) { return steps(rest.subspan(1)); });
    const Expr& site = written.form == Form::kCall ? written : step;
    Value failure = with_.clauses.empty() ? deliver(frame_, unmatched[0], site, promise_) : unmatched[0];
    failure.is_constant = false;
    failures_ = frame_.join(failures_, failure);
    return result;
  }

  Frame& frame_;
  const Expr& with_;
  const Promise* promise_;
  Value failures_;
};

}  // namespace

Value evaluate_block(Frame& frame, const Expr& block, const Promise* promise) {
  if (block.operands.empty()) return deliver(frame, frame.built(known().nil, block), block, promise);
  for (const Expr* statement : block.operands.first(block.operands.size() - 1)) {
    if (!evaluate(frame, *statement).arrives()) return {};
  }
  return evaluate(frame, *block.operands.back(), promise);
}

Value evaluate_match(Frame& frame, const Expr& match) {
  const Expr& pattern = *match.operands[0];
  const Expr& written = *match.operands[1];
  const Value value = evaluate(frame, written);
  if (!value.arrives()) return {};
  if (pattern.form == Form::kVariable) {
    bind_pattern(frame, pattern, value);
    frame.environment.bind(pattern.integer, value, &written);
    tie_to_choosers(frame, pattern, written);
    return value;
  }
  const Type type = pattern_type(frame, pattern).type;
  Value matched = narrow(frame.engine, value, type);
  if (!matched.arrives()) {
    report_bad_match(frame, match, value, {Misfit::Degree::kAlways, value.type}, type);
    matched = dynamic(type.is_none() ? known().term : type);
  } else if (matched.type != value.type) {
    const Misfit misfit = value.is_static ? judge(frame, value, type) : Misfit();
    if (misfit) report_bad_match(frame, match, value, misfit, type);
    assert_type(frame, written, value, type);
  }
  bind_pattern(frame, pattern, matched);
  return matched;
}

Value evaluate_case(Frame& frame, const Expr& expr, const Promise* promise) {
  Values subjects;
  if (!evaluate_all(frame, expr.operands, subjects)) return {};
  if (subjects.empty()) return evaluate_clauses(frame, expr.clauses, {Role::kCase, subjects, &expr}, promise);
  return decided_by(subjects[0], evaluate_clauses(frame, expr.clauses,
                                                  {Role::kCase, subjects, &expr, expr.operands[0]}, promise));
}

Value evaluate_if(Frame& frame, const Expr& expr, const Promise* promise) {
  const Expr& test = *expr.operands[0];
  const Value tested = evaluate(frame, test);
  Branches branches = frame.branches();
  add_branch(frame, branches, test, tested, known().truthy,
             [&] { return evaluate(frame, *expr.operands[1], promise); });
  add_branch(frame, branches, test, tested, known().falsy,
             [&] { return evaluate(frame, *expr.operands[2], promise); });
  return decided_by(tested, branches.merge());
}

Value evaluate_connective(Frame& frame, const Expr& expr, const Promise* promise) {
  const Expr& left = *expr.operands[0];
  Value tested = evaluate(frame, left);
  if (!tested.arrives()) return {};
  const bool takes_booleans = expr.form == Form::kAnd || expr.form == Form::kOr;
  const Demand boolean{.site = expr,
                       .written = &left,
                       .expected = known().boolean,
                       .what = expr.form == Form::kAnd ? "the left side of `and`" : "the left side of `or`"};
  if (takes_booleans && !require(frame, tested, boolean)) return dynamic();
  const Type holds = takes_booleans ? known().yes : known().truthy;
  const Type fails = takes_booleans ? known().no : known().falsy;
  const bool is_conjunction = expr.form == Form::kAnd || expr.form == Form::kAndThen;
  const Type stops = is_conjunction ? fails : holds;
  Branches branches = frame.branches();
  add_branch(frame, branches, left, tested, stops, [&] {
    Value result = narrow(frame.engine, tested, stops);
    // `x && y` says that x can be nil as plainly as `if x, do: y` does.
    const bool expects_nil = expr.form == Form::kAndThen && left.form == Form::kVariable &&
                             result.definite.is_none() && frame.engine.overlaps(result.type, known().nil);
    if (expects_nil) {
      result.definite = known().nil;
      result = frame.from(result, expr);
    }
    return deliver(frame, result, expr, promise);
  });
  add_branch(frame, branches, left, tested, is_conjunction ? holds : fails, [&] {
    Value right = evaluate(frame, *expr.operands[1], promise);
    right.is_constant &= tested.is_constant;
    return right;
  });
  return branches.merge();
}

Value evaluate_one_of(Frame& frame, const Expr& expr) {
  Values values;
  if (!evaluate_all(frame, expr.operands, values)) return {};
  const Types candidates = types_of(std::span(values).subspan(1));
  const Type possibly = frame.engine.unite(candidates);
  const Type surely = std::ranges::all_of(candidates, is_singleton) ? possibly : Type();
  const Type answer = !frame.engine.overlaps(values[0].type, possibly)  ? known().no
                      : frame.engine.is_subtype(values[0].type, surely) ? known().yes
                                                                        : known().boolean;
  return decided_by(values[0], frame.built(answer, expr));
}

Value evaluate_with(Frame& frame, const Expr& with, const Promise* promise) {
  return WithEvaluator(frame, with, promise).run();
}

Value evaluate_try(Frame& frame, const Expr& expr, const Promise* promise) {
  const std::span<const core::Clause> handlers = expr.operands[1]->clauses;
  const uint32_t protection = handlers.empty() ? 0 : 1;
  Branches branches = frame.branches();
  frame.protected_by_try += protection;
  Value result = evaluate(frame, *expr.operands[0], expr.clauses.empty() ? promise : nullptr);
  frame.protected_by_try -= protection;
  if (result.arrives() && !expr.clauses.empty()) {
    result = evaluate_clauses(frame, expr.clauses, {Role::kElse, {&result, 1}, &expr}, promise);
  }
  branches.add(result);
  for (const core::Clause& handler : handlers) check_rescued_modules(frame, handler);
  const Values thrown = {dynamic(known().atom), dynamic(), dynamic(stack_traces(frame.engine))};
  branches.add(evaluate_clauses(frame, handlers, {Role::kUnjudged, thrown, &expr}, promise));
  if (expr.operands.size() > 2) {
    const Environment::Mark mark = frame.environment.mark();
    evaluate(frame, *expr.operands[2]);
    frame.environment.undo(mark);
  }
  result = branches.merge();
  result.is_constant = false;
  return result;
}

}  // namespace vennet::check
