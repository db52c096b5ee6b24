#include "check/evaluate/apply_summary.h"

#include <algorithm>

#include "check/evaluate/processes.h"
#include "check/evaluate/result_cases.h"
#include "check/evaluate/spec_strays.h"
#include "check/evaluate/specialisation.h"
#include "check/flow/passed_arguments.h"
#include "check/flow/tests.h"

namespace vennet::check {
namespace {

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

}  // namespace

Value apply_summary(Frame& frame, const Call& call, Function& function) {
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

  const InferredCases cases(frame.engine, function, selection, call.arguments);
  const bool is_faulty = frame.task.diagnostics.size() > reports;
  Value result = is_active || is_faulty
                     ? cases.result()
                     : specialise(frame, call, function, selection.arguments, cases.result());
  if (!frame.is_strict) result = cases.sift(result);
  result.is_generic = result.is_generic && std::ranges::any_of(call.arguments, &Value::is_generic);
  return result;
}

}  // namespace vennet::check
