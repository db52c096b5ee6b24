#include "check/evaluate/apply_contract.h"

#include <fmt/core.h>

#include <algorithm>

#include "check/evaluate/instantiation.h"
#include "check/evaluate/processes.h"
#include "check/evaluate/selection.h"
#include "check/flow/report_builder.h"
#include "check/knowledge/abstraction.h"

namespace vennet::check {
namespace {

using notation::TypeExpr;

bool takes_all(Engine& engine, const Overload& overload, ValueSpan arguments) {
  return std::ranges::equal(
      arguments, overload.parameters, [&](const Value& argument, const Parameter& parameter) {
        return argument.callable != nullptr ? engine.overlaps(argument.type, parameter.type)
                                            : engine.is_subtype(argument.type, parameter.type);
      });
}

class DeclaredArrows final : public Candidates {
 public:
  DeclaredArrows(Frame& frame, const Call& call, const Contract& contract)
      : frame_(frame), call_(call), contract_(contract) {}

  size_t size() const override { return contract_.overloads.size(); }

  Type parameter(size_t arrow, size_t index) const override {
    const Parameter& parameter = contract_.overloads[arrow].parameters[index];
    const Value& argument = call_.arguments[index];
    if (parameter.syntax->form == TypeExpr::Form::kModule) return with_library_modules(parameter, argument);
    // A spec's arrow takes term() where it means dynamic(), so a static function is not held to it.
    const bool is_loose_arrow =
        argument.is_static && contract_.trust != Trust::kStatic && has_only(parameter.type, types::kFunction);
    return is_loose_arrow ? parameter.learnt : parameter.type;
  }

  Type learnt(size_t arrow, size_t index) const override {
    return contract_.overloads[arrow].parameters[index].learnt;
  }

  bool is_final(size_t arrow, ValueSpan arguments) const override {
    return contract_.trust == Trust::kLibrary &&
           takes_all(frame_.engine, contract_.overloads[arrow], arguments);
  }

  void describe(Demand& demand) const override {
    demand.signature = contract_.signature;
    demand.trust = contract_.trust;
    if (!call_.arguments.empty())
      demand.protocol = contract_.overloads.back().parameters[demand.index].protocol;
  }

 private:
  bool honours_pins(const ModuleInfo& module, const TypeExpr& syntax) const {
    return std::ranges::all_of(syntax.parts, [&](const TypeExpr* pinned) {
      const notation::TypeDefinition* chosen = module.find_type(pinned->name, 0);
      return chosen != nullptr &&
             frame_.engine.is_equivalent(frame_.knowledge.elaborate(*chosen->body, Trust::kStatic),
                                         frame_.knowledge.elaborate(*pinned->parts[0], Trust::kStatic));
    });
  }

  // module(B) lists the project's modules alone, and knows nothing of pinned types.
  Type with_library_modules(const Parameter& parameter, const Value& argument) const {
    Engine& engine = frame_.engine;
    Type accepted = parameter.type;
    if (types::has_variables(argument.type)) return accepted;
    for (const Symbol name : engine.atoms(argument.type).value_or(std::vector<Symbol>())) {
      const ModuleInfo* module = frame_.knowledge.module(name);
      const bool fits = module != nullptr && implements(*module, parameter.syntax->module) &&
                        honours_pins(*module, *parameter.syntax);
      accepted =
          fits ? engine.unite(accepted, types::atom(name)) : engine.subtract(accepted, types::atom(name));
    }
    return accepted;
  }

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
  return std::ranges::equal(arguments, overload.parameters,
                            [&](const Value& argument, const Parameter& parameter) {
                              return engine.is_subtype(argument.type, parameter.type) ||
                                     engine.overlaps(argument.definite, parameter.type);
                            });
}

// Outside its domain a weak arrow promises nothing. What the body can return on any arguments tells how
// strong it is.
Value weaken(Frame& frame, Value declared, ValueSpan arguments, const Function* function) {
  if (function == nullptr || !function->summary) return dynamic();
  Value inferred;
  for (const InferredArrow& arrow : function->summary->arrows) {
    const bool applies = std::ranges::equal(arguments, arrow.head, [&](const Value& argument, Type head) {
      return frame.engine.overlaps(argument.type, head);
    });
    if (applies) inferred = join(frame.engine, inferred, dynamic(arrow.result.type));
  }
  declared.is_static = false;
  return frame.engine.is_subtype(inferred.type, declared.type) ? declared : inferred;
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
    for (size_t position = 0; position < overload.parameters.size(); ++position) {
      if (const auto* opaque = overload.parameters[position].opaque; opaque != nullptr && !is_overloaded)
        check_not_forged(frame, call, position, *opaque);
    }
    Value part = instantiate(frame, call, contract, overload, selection.arguments);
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
  if (engine.is_subtype(engine.tuple(unchecked), domain)) return narrow(engine, result, guaranteed);
  return weaken(frame, result, call.arguments, function);
}

}  // namespace vennet::check
