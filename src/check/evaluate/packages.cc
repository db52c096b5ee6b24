#include "check/evaluate/packages.h"

#include <fmt/core.h>

#include <algorithm>

#include "check/evaluate/apply_contract.h"
#include "check/flow/report_builder.h"
#include "check/knowledge/abstraction.h"
#include "check/knowledge/contract.h"

namespace vennet::check {
namespace {

using notation::TypeDefinition;
using notation::TypeExpr;

const TypeExpr* pinned_type(const Package& package, Symbol name) {
  const auto found = std::ranges::find(package.pins, name, &TypeExpr::name);
  return found == package.pins.end() ? nullptr : (*found)->parts[0];
}

types::Substitution opened_types(Frame& frame, const ModuleInfo& behaviour, const Package& package) {
  types::Substitution opened;
  for (const TypeDefinition* abstract : behaviour.annotations().types) {
    if (abstract->form != TypeDefinition::Form::kAbstract) continue;
    const Symbol name = abstract_name(*abstract);
    const TypeExpr* pinned = pinned_type(package, abstract->name);
    const Type bound =
        frame.knowledge.elaborate(pinned != nullptr ? *pinned : *abstract->body, Trust::kStatic);
    const Type fresh = types::variable(Symbol(fmt::format("{}#{}", name.text(), package.identity.text())));
    opened.push_back({name, pinned != nullptr ? bound : frame.engine.intersect(fresh, bound)});
  }
  return opened;
}

const Package* declared_package(Frame& frame, Type module) {
  const auto found = std::ranges::find_if(frame.packages, [&](const Package& package) {
    return frame.engine.is_subtype(module, types::variable(package.identity));
  });
  return found == frame.packages.end() ? nullptr : &*found;
}

// The same text for two expressions that are sure to give the same module.
std::string path_of(const core::Expr& expr) {
  if (expr.form == core::Form::kVariable) return fmt::format("variable {}", expr.integer);
  if (expr.form == core::Form::kField)
    return fmt::format("{}.{}", path_of(*expr.operands[0]), expr.name.text());
  return fmt::format("{}:{}", expr.position.line, expr.position.column);
}

}  // namespace

std::optional<Package> open_package(Frame& frame, const Value& module, const core::Expr& written) {
  if (!types::has_variables(module.type)) return std::nullopt;
  if (const Package* package = declared_package(frame, module.type)) return *package;
  for (const Symbol variable : frame.engine.variables(module.type)) {
    if (!variable.text().starts_with("module(") || std::ranges::count(variable.text(), '#') != 1) continue;
    return Package{Symbol(path_of(written)), home_of(variable), {}};
  }
  return std::nullopt;
}

Value call_callback(Frame& frame, const Package& package, Call call) {
  ModuleInfo* behaviour = frame.knowledge.module(package.behaviour);
  if (behaviour == nullptr) return dynamic();
  call.module = package.behaviour;
  const core::Callback* callback = behaviour->find_callback(call.name);
  if (callback == nullptr) {
    ReportBuilder report(frame, report::Code::kUndefinedFunction, report::Severity::kError);
    report.title(fmt::format("{} is no callback", report.function(call.module, call.name)))
        .at(call.site, "the module is only known to implement the behaviour")
        .emit();
    return dynamic();
  }
  const Contract* contract = frame.knowledge.callback_contract(*behaviour, *callback);
  if (contract == nullptr) return dynamic();
  return apply_contract(
      frame, call, specialise_contract(frame.engine, *contract, opened_types(frame, *behaviour, package)),
      nullptr);
}

Type accepted_modules(Frame& frame, const Parameter& parameter, const Value& argument) {
  Engine& engine = frame.engine;
  const TypeExpr& syntax = *parameter.syntax;
  const auto honours_pins = [&](const auto& choice_of) {
    return std::ranges::all_of(syntax.parts, [&](const TypeExpr* pinned) {
      const TypeExpr* chosen = choice_of(pinned->name);
      return chosen != nullptr &&
             engine.is_equivalent(frame.knowledge.elaborate(*chosen, Trust::kStatic),
                                  frame.knowledge.elaborate(*pinned->parts[0], Trust::kStatic));
    });
  };
  Type accepted = parameter.type;
  if (types::has_variables(argument.type)) {
    const Package* package = declared_package(frame, argument.type);
    const bool fits =
        package == nullptr || honours_pins([&](Symbol name) { return pinned_type(*package, name); });
    return fits ? accepted : engine.subtract(accepted, argument.type);
  }
  for (const Symbol name : engine.atoms(argument.type).value_or(std::vector<Symbol>())) {
    const ModuleInfo* module = frame.knowledge.module(name);
    const bool fits =
        module != nullptr && implements(*module, syntax.module) && honours_pins([&](Symbol type) {
          const TypeDefinition* chosen = module->find_type(type, 0);
          return chosen != nullptr ? chosen->body : nullptr;
        });
    accepted =
        fits ? engine.unite(accepted, types::atom(name)) : engine.subtract(accepted, types::atom(name));
  }
  return accepted;
}

}  // namespace vennet::check
