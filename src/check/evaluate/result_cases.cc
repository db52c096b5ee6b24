#include "check/evaluate/result_cases.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "check/flow/brevity.h"
#include "check/values/alternatives.h"

namespace vennet::check {
namespace {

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

// A spec that takes and gives the same union most likely gives the member that it took.
Type same_member(Engine& engine, const Contract& spec, const Value& result, const Value& argument) {
  if (has_only(result.type, types::kMap | kListKinds) && has_only(argument.type, types::kMap) &&
      !struct_name(engine, result.type))
    return prune(engine, result.definite, brief(engine, argument.type, {}));
  const Kinds families = families_of(result.type) & ~(types::kFloat | types::kEmptyList);
  if (spec.is_presumed || std::has_single_bit(families)) return result.definite;
  return engine.restrict(result.definite, as_part(argument) == known().term ? 0 : families_of(argument.type));
}

// An atom that is written out chooses among the kinds of result, though any of them may fail.
bool chooses_kind(Engine& engine, const Value& argument, Type options, Type cases) {
  const bool is_option = argument.is_constant && types::as_atom(argument.type) && !is_singleton(options) &&
                         !engine.is_subtype(argument.type, engine.unite(known().boolean, known().nil));
  constexpr Kinds kSuccesses = types::kAllKinds & ~(types::kAtom | types::kTuple | types::kEmptyList);
  return is_option && engine.members(engine.restrict(cases, kSuccesses)).size() > 1;
}

}  // namespace

InferredCases::InferredCases(Engine& engine, const Function& function, const Selection& selection,
                             ValueSpan arguments)
    : engine_(engine), function_(function) {
  const Summary& summary = *function.summary;
  const bool has_choice = selection.arrows.size() > 1;
  for (const size_t index : selection.arrows) {
    Value part = summary.arrows[index].result;
    if (has_choice && !is_called_for(engine, summary.arrows[index], arguments))
      uncalled_for_ = engine.unite(uncalled_for_, std::exchange(part.definite, {}));
    result_ = join(engine, result_, part);
  }
  uncalled_for_ = engine.subtract(uncalled_for_, result_.definite);
  is_dispatch_ = has_choice && dispatches_on_unknown_kind(engine, summary, selection, arguments);
  if (!result_.definite.is_none() && summary.is_generic && passes_option(summary, selection, arguments))
    result_.definite = {};
}

Value InferredCases::sift(Value result) const {
  if (!uncalled_for_.is_none() && result.definite != result_.definite)
    result.definite = prune(engine_, result.definite, engine_.negate(uncalled_for_));
  if (is_dispatch_ || is_incidental(engine_, function_, result)) result.definite = {};
  return result;
}

Type declared_cases(Engine& engine, const Contract& spec, const Overload& overload, ValueSpan arguments) {
  Value result = overload.result;
  for (size_t index = 0; index < arguments.size() && !result.definite.is_none(); ++index) {
    const Value& argument = arguments[index];
    const Type parameter = overload.parameters[index].type;
    if (parameter == result.type) result.definite = same_member(engine, spec, result, argument);
    const Type atoms = engine.restrict(parameter, types::kAtom);
    if (atoms.is_none() || !engine.atoms(atoms)) continue;
    // A library that takes and gives :infinity or nil passes it through.
    const Type unpassed = engine.subtract(engine.subtract(atoms, argument.definite), known().boolean);
    if (!spec.is_presumed) result.definite = prune(engine, result.definite, engine.negate(unpassed));
    if (chooses_kind(engine, argument, atoms, result.definite))
      result.definite = engine.restrict(result.definite, types::kAtom | types::kTuple);
  }
  return result.definite;
}

}  // namespace vennet::check
