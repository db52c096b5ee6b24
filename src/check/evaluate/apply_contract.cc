#include "check/evaluate/apply_contract.h"

#include <fmt/core.h>

#include <algorithm>

#include "check/evaluate/comprehensions.h"
#include "check/evaluate/instantiation.h"
#include "check/evaluate/packages.h"
#include "check/evaluate/processes.h"
#include "check/evaluate/selection.h"
#include "check/flow/report_builder.h"
#include "check/knowledge/abstraction.h"
#include "check/knowledge/type_reader.h"

namespace vennet::check {
namespace {

using notation::TypeExpr;

bool takes(Engine& engine, const Parameter& parameter, const Value& argument) {
  return argument.callable != nullptr ? engine.overlaps(argument.type, parameter.type)
                                      : engine.is_subtype(argument.type, parameter.type);
}

bool takes_all(Engine& engine, const Overload& overload, ValueSpan arguments) {
  return std::ranges::equal(
      overload.parameters, arguments,
      [&](const Parameter& parameter, const Value& argument) { return takes(engine, parameter, argument); });
}

class DeclaredArrows final : public Candidates {
 public:
  DeclaredArrows(Frame& frame, const Call& call, const Contract& contract)
      : frame_(frame), call_(call), contract_(contract) {}

  size_t size() const override { return contract_.overloads.size(); }

  Type parameter(size_t arrow, size_t index) const override {
    const Parameter& parameter = contract_.overloads[arrow].parameters[index];
    const Value& argument = call_.arguments[index];
    if (parameter.syntax->form == TypeExpr::Form::kModule)
      return accepted_modules(frame_, parameter, argument);
    // A spec's arrow takes term() where it means dynamic(), so a static function is not held to it.
    const bool is_loose_arrow =
        argument.is_static && contract_.trust != Trust::kStatic && has_only(parameter.type, types::kFunction);
    return is_loose_arrow ? parameter.learnt : parameter.type;
  }

  Type learnt(size_t arrow, size_t index) const override {
    return contract_.overloads[arrow].parameters[index].learnt;
  }

  bool is_final(size_t arrow, ValueSpan arguments) const override {
    if (contract_.trust != Trust::kLibrary) return false;
    // An argument that no overload treats differently does not choose among them.
    for (size_t index = 0; index < arguments.size(); ++index) {
      const Parameter& parameter = contract_.overloads[arrow].parameters[index];
      const bool is_common = parameter.type == contract_.overloads.back().parameters[index].type;
      if (!is_common && !takes(frame_.engine, parameter, arguments[index])) return false;
    }
    return true;
  }

  Type presumed(size_t index) const override {
    return contract_.is_presumed && !contract_.overloads[0].parameters[index].protocol ? known().term
                                                                                       : Type();
  }

  void describe(Demand& demand) const override {
    demand.signature = contract_.signature;
    demand.trust = contract_.trust;
    if (!call_.arguments.empty())
      demand.protocol = contract_.overloads.back().parameters[demand.index].protocol;
  }

 private:
  Frame& frame_;
  const Call& call_;
  const Contract& contract_;
};

// Each argument may suit some overload while no overload suits them together.
void check_together(Frame& frame, const Call& call, const Contract& contract, ValueSpan arguments) {
  if (frame.voice != Voice::kOwn || arguments.size() < 2 ||
      !std::ranges::all_of(arguments, &Value::is_static))
    return;
  Engine& engine = frame.engine;
  Type left = engine.tuple(types_of(arguments));
  for (const Overload& overload : contract.overloads) {
    Types parameters;
    for (const Parameter& parameter : overload.parameters) {
      parameters.push_back(has_only(parameter.type, types::kFunction) ? known().term : parameter.type);
    }
    left = engine.subtract(left, engine.tuple(parameters));
  }
  if (engine.is_empty(left)) return;
  ReportBuilder report(frame, report::Code::kBadArgument, report::Severity::kError, contract.signature);
  report
      .title(fmt::format("{} can be given the arguments {}", report.function(call.module, call.name),
                         report.type(left)))
      .at(call.site, "none of its arrows takes them together")
      .note("fails for example on: " + report.example(left))
      .emit();
}

// An overload that applies only if a dynamic argument happens to suit it has no definite result.
bool is_called_for(Engine& engine, const Overload& overload, ValueSpan arguments) {
  return std::ranges::equal(
      arguments, overload.parameters, [&](const Value& argument, const Parameter& parameter) {
        if (engine.is_subtype(argument.type, parameter.type)) return true;
        // One string or integer among all of them is no alternative of its own.
        const bool is_one_of_many =
            is_singleton(parameter.type) && has_some(parameter.type, types::kBinary | types::kInteger);
        // Nor is one struct among all maps.
        const std::optional<Symbol> structure =
            has_only(parameter.type, types::kMap) ? struct_name(engine, parameter.type) : std::nullopt;
        if (structure && !engine.atoms(engine.lookup(argument.definite, known().struct_key).value))
          return false;
        return !is_one_of_many && engine.overlaps(argument.definite, parameter.type);
      });
}

// What the parameters' types alone do not tell: who may build or open a value, and what a collection holds.
void check_insides(Frame& frame, const Call& call, const Contract& contract, const Overload& overload) {
  for (size_t index = 0; index < overload.parameters.size(); ++index) {
    const Parameter& parameter = overload.parameters[index];
    const TypeExpr& syntax = *parameter.syntax;
    const Value& argument = call.arguments[index];
    if (parameter.opaque != nullptr && contract.overloads.size() == 1)
      check_not_forged(frame, argument, *parameter.opaque, call.site);
    const bool is_concrete = syntax.form == TypeExpr::Form::kConstant || syntax.form == TypeExpr::Form::kList;
    if (is_concrete && contract.trust == Trust::kLibrary) check_not_opaque(frame, argument, call.site);

    if (parameter.protocol == known().enumerable && has_only(argument.type, types::kCons) &&
        !frame.engine.overlaps(argument.type, known().proper_list))
      report_misfit(frame, argument, {Misfit::Degree::kAlways, argument.type},
                    argument_demand(call, index, known().proper_list));

    const bool bounds_elements = parameter.protocol == known().enumerable && !syntax.parts.empty() &&
                                 syntax.parts[0]->form != TypeExpr::Form::kVariable;
    if (!bounds_elements || contract.trust != Trust::kLibrary) continue;
    const Value elements = enumerated(frame, argument);
    Demand demand{.site = call.site,
                  .expected = TypeReader(frame.knowledge, frame.engine, contract).outline(*syntax.parts[0]),
                  .call = &call,
                  .index = index,
                  .signature = contract.signature,
                  .is_element = true};
    if (const ModuleInfo* protocol = frame.knowledge.protocol_of(*syntax.parts[0]))
      demand.protocol = protocol->facts().name;
    const Misfit misfit = elements.arrives() ? judge(frame, elements, demand.expected) : Misfit();
    if (!misfit) continue;
    // The collection may be empty.
    const bool is_certain = !misfit.is_always() || has_only(argument.type, types::kCons);
    report_misfit(frame, elements, is_certain ? misfit : Misfit{Misfit::Degree::kSometimes, misfit.offending},
                  demand);
  }
}

void narrow_to_overload(Engine& engine, const Overload& overload, Values& arguments) {
  for (size_t index = 0; index < arguments.size(); ++index) {
    const Parameter& parameter = overload.parameters[index];
    if (!parameter.has_variables || arguments[index].callable != nullptr) continue;
    const Value narrowed = narrow(engine, arguments[index], parameter.type);
    if (narrowed.arrives()) arguments[index] = narrowed;
  }
}

// What the body can return on these arguments.
Type inferred_result(Frame& frame, ValueSpan arguments, const Function* function) {
  if (function == nullptr || !function->summary) return known().term;
  Value inferred;
  for (const InferredArrow& arrow : function->summary->arrows) {
    const bool applies = std::ranges::equal(arguments, arrow.head, [&](const Value& argument, Type head) {
      return frame.engine.overlaps(argument.type, head);
    });
    if (applies) inferred = join(frame.engine, inferred, dynamic(arrow.result.type));
  }
  return inferred.type;
}

// Outside its domain a weak arrow promises nothing. What the body can return on any arguments tells how
// strong it is.
Value weaken(Frame& frame, Value declared, ValueSpan arguments, const Function* function) {
  const Type inferred = inferred_result(frame, arguments, function);
  declared.is_static = false;
  return frame.engine.is_subtype(inferred, declared.type) ? declared : dynamic(inferred);
}

}  // namespace

Value apply_contract(Frame& frame, const Call& call, const Contract& contract, const Function* function) {
  Engine& engine = frame.engine;
  const size_t reports = frame.task.diagnostics.size();
  const Selection selection = select(frame, call, DeclaredArrows(frame, call, contract));
  if (selection.arrows.empty()) return dynamic();
  const bool is_overloaded = selection.arrows.size() > 1;
  if (is_overloaded && reports == frame.task.diagnostics.size())
    check_together(frame, call, contract, selection.arguments);
  inherit_mailbox(frame, call, contract.receives);

  Value result;
  Type guaranteed = known().term;
  Type domain;
  for (const size_t index : selection.arrows) {
    const Overload& overload = contract.overloads[index];
    if (index == selection.arrows.back() && frame.voice != Voice::kSilent)
      check_insides(frame, call, contract, overload);
    Values arguments = selection.arguments;
    if (is_overloaded) narrow_to_overload(engine, overload, arguments);
    Value part = instantiate(frame, call, contract, overload, arguments);
    if (is_overloaded && !is_called_for(engine, overload, call.arguments))
      part = {.type = part.type, .is_generic = part.is_generic};
    result = frame.join(result, part);
    if (contract.trust != Trust::kStatic) continue;
    if (takes_all(engine, overload, selection.arguments))
      guaranteed = engine.intersect(guaranteed, part.type);
    Types parameters;
    for (const Parameter& parameter : overload.parameters) parameters.push_back(parameter.type);
    domain = engine.unite(domain, engine.tuple(parameters));
  }
  if (contract.trust != Trust::kStatic) return result;

  // Static arguments have been checked, and lambdas evaluated, so only the others can be outside the domain.
  Types unchecked;
  for (size_t index = 0; index < call.arguments.size(); ++index) {
    const Value& argument = call.arguments[index];
    const bool is_checked = argument.is_static || argument.callable != nullptr;
    unchecked.push_back(
        is_checked
            ? engine.intersect(argument.type, contract.overloads[selection.arrows[0]].parameters[index].type)
            : argument.type);
  }
  if (!engine.is_subtype(engine.tuple(unchecked), domain))
    return weaken(frame, result, call.arguments, function);
  if (contract.overloads[selection.arrows[0]].result_syntax->form == TypeExpr::Form::kInferred)
    return dynamic(inferred_result(frame, call.arguments, function));
  return narrow(engine, result, guaranteed);
}

}  // namespace vennet::check
