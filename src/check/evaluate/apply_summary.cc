#include "check/evaluate/apply_summary.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "check/evaluate/clauses.h"
#include "check/evaluate/control.h"
#include "check/evaluate/processes.h"
#include "check/evaluate/selection.h"
#include "check/evaluate/spec_strays.h"
#include "check/flow/passed_arguments.h"
#include "check/flow/report_builder.h"
#include "check/flow/tests.h"
#include "check/values/alternatives.h"

namespace vennet::check {
namespace {

// Evaluating a callee again costs as much as checking it, so loose code does it for small ones only.
constexpr uint32_t kLargestSpecialisedBody = 60;
constexpr size_t kDeepestSpecialisation = 3;
constexpr size_t kDeepestStaticSpecialisation = 8;
constexpr int kMostRounds = 5;

class InferredArrows final : public Candidates {
 public:
  InferredArrows(Frame& frame, Function& function)
      : worker_(frame.task.worker), engine_(frame.engine), function_(function), summary_(*function.summary) {}

  size_t size() const override { return summary_.arrows.size(); }

  Type parameter(size_t arrow, size_t index) const override {
    return (summary_.is_provisional ? summary_.arrows[arrow].head : summary_.arrows[arrow].domain)[index];
  }

  Type learnt(size_t arrow, size_t index) const override {
    return summary_.is_provisional || summary_.arrows[arrow].result.arrives() ? parameter(arrow, index)
                                                                              : Type();
  }

  bool is_final(size_t arrow, ValueSpan arguments) const override {
    const Types& surely = summary_.arrows[arrow].surely;
    return !surely.empty() && std::ranges::equal(arguments, surely, [&](const Value& argument, Type type) {
      return engine_.is_subtype(argument.type, type);
    });
  }

  Type excused(size_t index, bool always) const override {
    return always ? summary_.refused[index]
                  : engine_.unite(summary_.refused[index], summary_.asserted[index]);
  }

  Type presumed(size_t index) const override { return summary_.presumed[index]; }

  bool has_raising_arrow() const override { return summary_.may_raise; }

  // A function that fills in defaults takes what the spec of the full one says, and no more surely.
  void describe(Demand& demand) const override {
    const Contract* contract =
        worker_.knowledge.contract(*past_defaults(worker_, function_, demand.index).first);
    if (contract != nullptr && contract->trust == Trust::kSpec) demand.trust = Trust::kSpec;
  }

 private:
  Worker& worker_;
  Engine& engine_;
  Function& function_;
  const Summary& summary_;
};

// An update of an unknown map may be any struct or none.
bool is_of_unknown_kind(Engine& engine, const Value& argument) {
  return argument.definite.is_none() ||
         engine.lookup(argument.definite, known().struct_key).value == known().term;
}

// A clause's alternatives are not definite if nothing definite leads to it, and it is only there for nil or
// one struct, or the argument's own alternatives lead elsewhere.
bool is_called_for(Engine& engine, const InferredArrow& arrow, ValueSpan arguments) {
  for (size_t index = 0; index < arguments.size(); ++index) {
    const Value& argument = arguments[index];
    const Type head = arrow.head[index];
    if (head == known().term || engine.is_subtype(argument.type, head)) continue;
    if (is_of_unknown_kind(engine, argument) && has_only(head, types::kMap) && struct_name(engine, head))
      return false;
    if (argument.definite.is_none() ? head == known().nil : !engine.overlaps(argument.definite, head))
      return false;
  }
  return true;
}

// Each struct is a kind of its own, and so is each size of tuple without a tag.
bool is_other_kind(Engine& engine, Type head, Type earlier) {
  if ((families_of(head) & families_of(earlier)) == 0) return true;
  if (has_only(head, types::kMap) && has_only(earlier, types::kMap))
    return struct_name(engine, head) != struct_name(engine, earlier);
  return has_only(head, types::kTuple) && engine.element(head, 0) == known().term &&
         !engine.overlaps(head, earlier);
}

// Where clauses tell kinds of argument apart, a caller knows which kind it has even if we do not.
bool dispatches_on_unknown_kind(Engine& engine, const Summary& summary, const Selection& selection,
                                ValueSpan arguments) {
  for (size_t index = 0; index < arguments.size(); ++index) {
    if (!is_of_unknown_kind(engine, arguments[index])) continue;
    Type earlier;
    for (const size_t arrow : selection.arrows) {
      const Type head = summary.arrows[arrow].head[index];
      if (is_any_data(head) || head == known().nil) continue;
      if (!earlier.is_none() && is_other_kind(engine, head, earlier)) return true;
      if (earlier.is_none()) earlier = head;
    }
  }
  return false;
}

// An atom that the heads do not look at is an option, which the body looks at to choose its result.
bool passes_option(const Summary& summary, const Selection& selection, ValueSpan arguments) {
  for (size_t index = 0; index < arguments.size(); ++index) {
    if (!arguments[index].is_constant || !types::as_atom(arguments[index].type)) continue;
    if (std::ranges::any_of(selection.arrows,
                            [&](size_t arrow) { return !is_singleton(summary.arrows[arrow].head[index]); }))
      return true;
  }
  return false;
}

// A catch-all that raises is there for invalid arguments. Other raising clauses are often called on purpose.
void check_not_invalid(Frame& frame, const Call& call, const Summary& summary, const Selection& selection) {
  if (!std::ranges::all_of(selection.arrows, [&](size_t arrow) { return summary.arrows[arrow].raises; }))
    return;
  for (size_t index = 0; index < call.arguments.size(); ++index) {
    const Value& argument = call.arguments[index];
    Type valid;
    for (const InferredArrow& arrow : summary.arrows) {
      if (arrow.result.arrives()) valid = frame.engine.unite(valid, arrow.head[index]);
    }
    const bool is_invalid = !valid.is_none() && !is_any_data(argument.type) &&
                            (families_of(argument.type) & families_of(valid)) == 0 &&
                            is_any_data(summary.arrows[selection.arrows[0]].head[index]);
    if (!is_invalid) continue;
    Demand demand = argument_demand(call, index, valid);
    demand.is_doubtful = true;
    return report_misfit(frame, argument, {Misfit::Degree::kAlways, argument.type}, demand);
  }
}

// A recursive call returns only on the kinds of argument that some call has been seen to return on. If that
// is too little, another round follows, and this one's reports are dropped.
bool can_return_so_far(Frame& frame, const Call& call, const Summary& summary, Selection& selection) {
  Engine& engine = frame.engine;
  for (size_t index = 0; index < summary.returns_on.size(); ++index) {
    const Type expected = summary.returns_on[index];
    Value& argument = selection.arguments[index];
    if (expected.is_none()) return false;
    if (expected == known().term) continue;
    if (engine.overlaps(argument.type, expected)) {
      argument = narrow(engine, argument, expected);
      if (index < call.written.size()) learn(frame, *call.written[index], expected);
      continue;
    }
    const bool is_refused =
        engine.overlaps(argument.type, summary.refused[index]) ||
        std::ranges::any_of(selection.arrows, [&](size_t arrow) { return summary.arrows[arrow].raises; });
    if (!is_refused)
      report_misfit(frame, argument, {Misfit::Degree::kAlways, argument.type},
                    argument_demand(call, index, expected));
    return false;
  }
  return true;
}

// Whether all of a result is known, and is of so few tags and kinds that any call can give each.
bool has_plain_cases(Engine& engine, const Value& result) {
  if (result.definite.is_none() || is_any_data(result.type)) return false;
  Type tags;
  size_t cases = 0;
  for (const Type member : engine.members(result.type)) {
    const Type tag = has_only(member, types::kTuple) ? engine.tuple({{engine.element(member, 0)}}) : member;
    const Type kind = is_singleton(tag) || has_only(tag, types::kTuple) ? tag
                      : has_some(tag, kListKinds)                       ? known().proper_list
                                                  : types::of_kinds(types::kinds_of(tag));
    cases += engine.overlaps(kind, tags) ? 0 : 1;
    tags = engine.unite(tags, kind);
  }
  return cases <= kMostErlangCases;
}

bool passes_nil(const Function& function) {
  const auto is_nil = [](const core::Expr* operand) {
    return operand->form == core::Form::kAtom && types::atom(operand->name) == known().nil;
  };
  return std::ranges::any_of(
      function.module->core().body(*function.head)->calls,
      [&](const core::Expr* call) { return std::ranges::any_of(call->operands, is_nil); });
}

// Whether the alternatives of a result are no cases that its callers are meant to handle.
bool is_incidental(Engine& engine, const Function& function, const Value& result) {
  if (function.module->facts().language == core::Language::kErlang) return !has_plain_cases(engine, result);
  // A function that raises or gives nil is called for its raising.
  if (result.type == known().nil) return function.summary->may_raise;
  // A default that stands in for an unknown value is like the nil of a lookup in an unknown map.
  return function.head->fills_defaults && result.type == known().term && result.definite == known().nil &&
         passes_nil(function);
}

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

std::optional<Value> specialise(Frame& frame, const Call& call, Function& function, const core::Body& body,
                                ValueSpan arguments) {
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

Value apply_summary(Frame& frame, const Call& call, Function& function) {
  Engine& engine = frame.engine;
  const Summary& summary = *function.summary;
  note_arguments(frame, call.site, call.arguments);
  if (summary.arrows.empty()) return {};
  const size_t reports = frame.task.diagnostics.size();
  Selection selection = select(frame, call, InferredArrows(frame, function));
  if (selection.arrows.empty()) return selection.is_refused ? Value() : dynamic();

  if (!summary.is_provisional && frame.voice != Voice::kSilent)
    check_not_invalid(frame, call, summary, selection);
  if (summary.is_provisional && !can_return_so_far(frame, call, summary, selection)) return {};
  inherit_mailbox(frame, call, summary.receives);
  const auto active = std::ranges::find(frame.task.specialisations, &function, &Specialisation::function);
  const bool is_active = active != frame.task.specialisations.end();
  if (is_active && &frame.function == &function)
    return join_recursive_call(frame, **active, selection.arguments);

  Value result;
  Type uncalled_for;
  for (const size_t index : selection.arrows) {
    Value part = summary.arrows[index].result;
    if (selection.arrows.size() > 1 && !is_called_for(engine, summary.arrows[index], call.arguments))
      uncalled_for = engine.unite(uncalled_for, std::exchange(part.definite, {}));
    result = join(engine, result, part);
  }
  uncalled_for = uncalled_for.is_none() ? uncalled_for : engine.subtract(uncalled_for, result.definite);
  const bool is_dispatch =
      selection.arrows.size() > 1 && dispatches_on_unknown_kind(engine, summary, selection, call.arguments);
  if (!result.definite.is_none() && summary.is_generic && passes_option(summary, selection, call.arguments))
    result.definite = {};
  const core::Body* body = function.module->core().body(*function.head);
  const bool is_faulty = frame.task.diagnostics.size() > reports;
  if (result.arrives() && !is_active && !is_faulty && body != nullptr &&
      is_worth_specialising(frame, function, selection.arguments)) {
    if (const std::optional<Value> special = specialise(frame, call, function, *body, selection.arguments)) {
      const bool is_constant = result.is_constant;
      if (special->arrives()) result = *special;
      if (!frame.is_strict && !uncalled_for.is_none())
        result.definite = prune(engine, result.definite, engine.negate(uncalled_for));
      result.is_constant =
          is_constant || (result.is_constant && std::ranges::all_of(call.arguments, &Value::is_constant));
    }
  }
  if (!frame.is_strict && (is_dispatch || is_incidental(engine, function, result))) result.definite = {};

  result.is_generic = result.is_generic && std::ranges::any_of(call.arguments, &Value::is_generic);
  return result;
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
