#include "check/evaluate/selection.h"

#include <algorithm>

#include "check/evaluate/maps.h"
#include "check/flow/refusals.h"
#include "check/flow/tests.h"

namespace vennet::check {
namespace {

class Selector {
 public:
  Selector(Frame& frame, const Call& call, const Candidates& candidates)
      : frame_(frame), engine_(frame.engine), call_(call), candidates_(candidates) {}

  Selection run() {
    Selection selection{.arguments = {call_.arguments.begin(), call_.arguments.end()}};
    size_t searched = 0;
    while (searched < candidates_.size()) {
      const size_t arrow = searched++;
      if (first_mismatch(arrow) == arity()) selection.arrows.push_back(arrow);
      if (searched < candidates_.size() && candidates_.is_final(arrow, call_.arguments)) break;
    }
    if (selection.arrows.empty()) {
      selection.is_refused = !blame(searched);
      return selection;
    }
    for (size_t index = 0; index < arity(); ++index) check_argument(selection, index);
    return selection;
  }

 private:
  size_t arity() const { return call_.arguments.size(); }

  // A struct that is known by its name alone still has only the fields that it defines.
  bool has_fields_for(const Value& argument, Type parameter) const {
    if (frame_.voice == Voice::kSilent || !has_only(argument.type, types::kMap) ||
        engine_.is_subtype(argument.type, parameter))
      return true;
    // A key that the argument is only known to have from a use of it may be the very fault.
    const Type added = struct_name(engine_, argument.type) ? argument.type : argument.definite;
    return !needs_undefined_field(frame_, engine_.intersect(argument.type, parameter), added);
  }

  bool meets(size_t arrow, size_t index) const {
    const Type parameter = candidates_.parameter(arrow, index);
    const Value& argument = call_.arguments[index];
    return parameter == known().term ||
           (engine_.overlaps(argument.type, parameter) && has_fields_for(argument, parameter));
  }

  size_t first_mismatch(size_t arrow) const {
    size_t index = 0;
    while (index < arity() && meets(arrow, index)) ++index;
    return index;
  }

  Demand demand(size_t index, Type expected) const {
    Demand demand = argument_demand(call_, index, expected);
    candidates_.describe(demand);
    return demand;
  }

  // Blames the argument at which the arrows that get furthest fail. False if the callee refuses it itself.
  bool blame(size_t searched) {
    size_t index = 0;
    for (size_t arrow = 0; arrow < searched; ++arrow) index = std::max(index, first_mismatch(arrow));
    if (searched == 0) return false;
    Type expected;
    for (size_t arrow = 0; arrow < searched; ++arrow) {
      if (first_mismatch(arrow) == index)
        expected = engine_.unite(expected, candidates_.parameter(arrow, index));
    }
    const Value& argument = call_.arguments[index];
    for (size_t other = 0; other < arity(); ++other) {
      const Type refused = candidates_.excused(other, true);
      if (other == index ? engine_.overlaps(argument.type, refused)
                         : engine_.is_subtype(call_.arguments[other].type, refused))
        return false;
    }
    if (!is_module_for_map(argument, expected)) {
      Demand unmet = demand(index, expected);
      unmet.is_doubtful =
          unmet.signature == nullptr && engine_.overlaps(argument.type, candidates_.presumed(index));
      report_misfit(frame_, argument, {Misfit::Degree::kAlways, argument.type}, unmet);
    }
    return true;
  }

  // The callee's `x.name` was read as a field, but is a call.
  bool is_module_for_map(const Value& argument, Type expected) const {
    if (!has_only(argument.type, types::kAtom) || !has_only(expected, types::kMap) ||
        demand(0, {}).signature != nullptr)
      return false;
    const std::optional<Symbol> name = types::as_atom(argument.type);
    return name ? frame_.knowledge.program().exists(*name) : !engine_.atoms(argument.type);
  }

  void check_argument(Selection& selection, size_t index) {
    Value& argument = selection.arguments[index];
    Type expected;
    Type learnt;
    for (const size_t arrow : selection.arrows) {
      const Type parameter = candidates_.parameter(arrow, index);
      const Type after = candidates_.learnt(arrow, index);
      if (!after.is_none() && (parameter == known().term || engine_.is_subtype(argument.type, parameter)))
        return;
      expected = engine_.unite(expected, parameter);
      learnt = engine_.unite(learnt, after);
    }
    if (argument.is_static || !argument.definite.is_none()) {
      const Misfit misfit =
          judge(frame_, argument, engine_.unite(expected, candidates_.excused(index, false)),
                {.absent_keys = argument.is_declared});
      if (misfit) {
        report_misfit(frame_, argument, misfit, demand(index, expected));
        learnt = expected;
      }
    }
    if (learnt.is_none()) return;
    if (index < call_.written.size()) teach(index, expected, learnt);
    const Value narrowed = narrow(engine_, argument, learnt);
    if (narrowed.arrives()) argument = narrowed;
  }

  // What the callee raises on by itself, so does a function that passes its own argument on to it.
  void teach(size_t index, Type expected, Type learnt) {
    const Value& argument = call_.arguments[index];
    const auto learn_that = [&](Type type) {
      const core::Expr& written = *call_.written[index];
      if (candidates_.presumed(index).is_none() || root_variable(written) == nullptr)
        return learn(frame_, written, type);
      turn_away(frame_, argument, &Summary::presumed, [&] { learn(frame_, written, type, true); });
    };
    const Type excused = candidates_.excused(index, false);
    const bool has_refusal = !excused.is_none() || (learnt != expected && candidates_.has_raising_arrow());
    if (!has_refusal || frame_.summary == nullptr || !argument.is_generic) return learn_that(learnt);
    learn_that(engine_.unite(expected, excused));
    turn_away(frame_, argument, &Summary::asserted,
              [&] { learn_that(engine_.unite(expected, candidates_.excused(index, true))); });
    turn_away(frame_, argument, &Summary::refused, [&] { learn_that(learnt); });
  }

  Frame& frame_;
  Engine& engine_;
  const Call& call_;
  const Candidates& candidates_;
};

}  // namespace

Selection select(Frame& frame, const Call& call, const Candidates& candidates) {
  return Selector(frame, call, candidates).run();
}

}  // namespace vennet::check
