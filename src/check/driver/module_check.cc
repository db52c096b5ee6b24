#include "check/driver/module_check.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/spelling.h"
#include "check/flow/report_builder.h"
#include "check/knowledge/abstraction.h"

namespace vennet::check {
namespace {

using notation::TypeDefinition;
using notation::TypeExpr;
using report::Code;
using report::Severity;

class ModuleCheck {
 public:
  ModuleCheck(Knowledge& knowledge, const ModuleInfo& module) : knowledge_(knowledge), module_(module) {}

  Outcome run() {
    const Annotations& annotations = module_.annotations();
    for (const notation::SyntaxError& mistake : annotations.mistakes)
      report_mistake(mistake.position, mistake.message);
    for (const TypeDefinition* type : annotations.types) {
      check_names(*type->body);
      if (is_unguarded(*type, *type->body, 0)) {
        report_mistake(type->position, fmt::format("the type {}() is defined as itself", type->name.text()));
      }
    }
    for (const auto& [head, signature] : annotations.signatures) {
      for (const TypeExpr* arrow : signature->arrows) check_names(*arrow);
      for (const notation::Quantifier& variable : signature->variables) {
        if (variable.bound != nullptr) check_names(*variable.bound);
      }
      if (signature->receives != nullptr) check_names(*signature->receives);
    }
    for (const Symbol behaviour : module_.facts().behaviours) check_interface(behaviour);
    const Symbol protocol = module_.facts().implemented_protocol;
    if (protocol && !implements(module_, protocol)) check_interface(protocol);
    return std::move(outcome_);
  }

 private:
  report::Diagnostic& report_mistake(Position position, std::string message) {
    report::Diagnostic& report = outcome_.diagnostics.emplace_back(
        report_on(module_, nullptr, Code::kBadSignature, Severity::kError, std::move(message)));
    report.primary.position = position;
    return report;
  }

  void check_names(const TypeExpr& expr) {
    for (const TypeExpr* part : expr.parts) check_names(*part);
    if (expr.form == TypeExpr::Form::kModule && knowledge_.module(expr.module) == nullptr) {
      report_mistake(expr.position,
                     fmt::format("there is no behaviour {}", notation::print_atom(expr.module)));
    }
    if (expr.form != TypeExpr::Form::kNamed || knowledge_.definition(expr) != nullptr ||
        knowledge_.protocol_of(expr) != nullptr)
      return;
    report::Diagnostic& report = report_mistake(
        expr.position, fmt::format("there is no type {}",
                                   function_text(module_, expr.module,
                                                 {expr.name, static_cast<uint32_t>(expr.parts.size())})));
    NearestName nearest(expr.name.text());
    for (const std::string_view name :
         {"atom", "binary", "boolean", "dynamic", "float", "integer", "number", "term", "tuple"})
      nearest.consider(name);
    if (const ModuleInfo* owner = knowledge_.module(expr.module)) {
      for (const TypeDefinition* type : owner->annotations().types) nearest.consider(type->name.text());
      for (const TypeDefinition* type : owner->core().types()) nearest.consider(type->name.text());
    }
    if (nearest.result()) report.notes.push_back(fmt::format("did you mean {}()?", *nearest.result()));
  }

  // A type may name itself only inside a tuple, list, map or function.
  bool is_unguarded(const TypeDefinition& type, const TypeExpr& expr, size_t unfoldings) {
    using Form = TypeExpr::Form;
    if (const TypeDefinition* named = knowledge_.definition(expr)) {
      constexpr size_t kLongestCycle = 8;
      return named == &type ||
             (unfoldings < kLongestCycle && is_unguarded(type, *named->body, unfoldings + 1));
    }
    const bool is_connective =
        expr.form == Form::kUnion || expr.form == Form::kIntersection || expr.form == Form::kNegation;
    return is_connective && std::ranges::any_of(expr.parts, [&](const TypeExpr* part) {
             return is_unguarded(type, *part, unfoldings);
           });
  }

  void check_interface(Symbol name) {
    const ModuleInfo* interface = knowledge_.module(name);
    if (interface == nullptr) return;
    // A derived implementation may have no functions, and pass calls on to that for Any.
    const auto is_written = [](const core::FunctionHead& head) { return !head.generated; };
    if (name == module_.facts().implemented_protocol &&
        std::ranges::none_of(module_.core().functions(), is_written) &&
        knowledge_.program().exists(Symbol(fmt::format("{}.Any", name.text()))))
      return;
    std::string missing;
    std::string label = "not defined in this module";
    for (const core::Callback& callback : interface->core().callbacks()) {
      const Function* function = module_.find_function(callback.name);
      if (callback.optional || (function != nullptr && function->head->exported)) continue;
      missing += (missing.empty() ? "" : ", ") + function_text(module_, module_.facts().name, callback.name);
      for (const core::FunctionHead& head : module_.core().functions()) {
        if (head.name.name == callback.name.name && interface->find_callback(head.name) == nullptr)
          label = "this module only has " + function_text(module_, module_.facts().name, head.name);
      }
      if (function != nullptr)
        label = function_text(module_, module_.facts().name, callback.name) + " is private";
    }
    if (!missing.empty()) {
      const std::string title =
          fmt::format("{} requires {}", notation::print_atom(name, dialect_of(module_)), missing);
      outcome_.diagnostics.push_back(
          report_on(module_, nullptr, Code::kMissingCallback, Severity::kWarning, title));
      outcome_.diagnostics.back().primary.text = label;
    }
    check_associated_types(*interface);
  }

  void check_associated_types(const ModuleInfo& behaviour) {
    for (const TypeDefinition* abstract : behaviour.annotations().types) {
      const TypeDefinition* chosen =
          abstract->form == TypeDefinition::Form::kAbstract ? module_.find_type(abstract->name, 0) : nullptr;
      if (chosen == nullptr) continue;
      const Type bound = knowledge_.elaborate(*abstract->body, Trust::kStatic);
      const Type type = knowledge_.elaborate(*chosen->body, Trust::kStatic);
      if (SpareEngine()->is_subtype(type, bound)) continue;
      report_mistake(
          chosen->position,
          fmt::format("{}() must lie within {}, as {} says", abstract->name.text(),
                      notation::print(*SpareEngine(), bound), notation::print_atom(behaviour.facts().name)));
    }
  }

  Knowledge& knowledge_;
  const ModuleInfo& module_;
  Outcome outcome_;
};

}  // namespace

Outcome check_module(Knowledge& knowledge, const ModuleInfo& module) {
  return ModuleCheck(knowledge, module).run();
}

}  // namespace vennet::check
