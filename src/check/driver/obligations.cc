#include "check/driver/obligations.h"

#include <fmt/core.h>

#include <algorithm>

#include "check/evaluate/clauses.h"
#include "check/evaluate/processes.h"
#include "check/flow/passed_arguments.h"
#include "check/knowledge/abstraction.h"
#include "check/knowledge/type_reader.h"

namespace vennet::check {
namespace {

using notation::TypeExpr;

bool is_row(const TypeExpr& expr, Symbol variable) {
  return (expr.form == TypeExpr::Form::kMap && expr.name == variable) ||
         std::ranges::any_of(expr.parts, [&](const TypeExpr* part) { return is_row(*part, variable); });
}

class ObligationCheck {
 public:
  ObligationCheck(Task& task, Function& function, const Obligation& obligation)
      : task_(task),
        function_(function),
        knowledge_(task.worker.knowledge),
        engine_(task.worker.engine),
        contract_(*obligation.contract),
        interface_(obligation.interface),
        body_(*function.module->core().body(*function.head)),
        is_static_(contract_.trust == Trust::kStatic &&
                   (interface_ == nullptr || function.module->is_strict())),
        reader_(knowledge_, engine_, contract_) {
    if (interface_ != nullptr) associated_ = associated_types(knowledge_, *interface_, *function.module);
    for (const types::Binding& bound : contract_.bounds) bind_variable(bound);
  }

  void run(const Overload& overload, const KnownParameter* known_parameter) {
    Frame frame(task_, function_, body_, Voice::kOwn, is_static_);
    frame.mailbox.declared = contract_.receives;
    frame.notes_arguments = true;
    Values parameters;
    for (size_t index = 0; index < overload.parameters.size(); ++index) {
      const Value value = parameter(frame, overload, index);
      if (!value.arrives()) return;
      parameters.push_back(frame.declared(value, *body_.clauses[0].patterns[index], value.type));
    }
    if (known_parameter != nullptr) parameters[known_parameter->index] = known_parameter->value;
    const Promise::Source source = interface_ != nullptr ? Promise::Source::kCallback
                                   : is_static_          ? Promise::Source::kSignature
                                                         : Promise::Source::kSpec;
    const Promise promise{result(overload),
                          source,
                          interface_ != nullptr ? interface_->facts().name : function_.module_name,
                          function_.name,
                          contract_.signature,
                          opaque_result(overload)};
    evaluate_clauses(frame, body_.clauses, {Matching::Role::kFunction, parameters},
                     function_.head->fills_defaults && !is_static_ ? nullptr : &promise);
    note_unreached_calls(frame);
    if (!contract_.receives.is_none()) check_mailbox_is_drained(frame);
  }

  bool has_clause_for(const Overload& overload) {
    Frame frame(task_, function_, body_, Voice::kSilent, false);
    return std::ranges::any_of(body_.clauses, [&](const core::Clause& clause) {
      return std::ranges::equal(
          read_head(frame, clause).possibly, overload.parameters,
          [&](Type taken, const Parameter& given) { return engine_.overlaps(taken, given.type); });
    });
  }

 private:
  // A static body must work for every instance, so its variables are rigid. A loose one has them dynamic.
  void bind_variable(const types::Binding& bound) {
    const Type rigid = engine_.intersect(types::variable(bound.variable), bound.type);
    values_[bound.variable] = is_static_ ? Value{.type = rigid, .is_static = true} : dynamic(bound.type);
    const bool stays_unbound =
        is_static_ && std::ranges::any_of(contract_.signature->arrows, [&](const TypeExpr* arrow) {
          return is_row(*arrow, bound.variable);
        });
    if (!stays_unbound) types_.push_back({bound.variable, values_[bound.variable].type});
  }

  Type elaborate(const TypeExpr& syntax) {
    return chosen(knowledge_.elaborate(syntax, contract_.trust, types_));
  }
  Type chosen(Type type) { return associated_.empty() ? type : engine_.substitute(type, associated_); }

  Value implemented_type() {
    const Symbol target = function_.module->facts().implemented_for;
    ModuleInfo* module = knowledge_.program().exists(target) ? knowledge_.module(target) : nullptr;
    const Type declared = module != nullptr ? declared_struct(knowledge_, *module) : Type();
    const Type type = declared.is_none() ? implementation_type(engine_, target) : declared;
    Value value = has_only(type, types::kMap) ? definitely(type) : dynamic(type);
    value.is_presumed = !declared.is_none();
    return value;
  }

  // Each module(B) parameter is some module of its own.
  Value open_package(Frame& frame, const TypeExpr& syntax, size_t index) {
    const Symbol unknown = unknown_module_name(syntax.module);
    const Symbol identity(fmt::format("{}#{}", unknown.text(), index));
    frame.packages.push_back({identity, syntax.module, syntax.parts});
    const Type type = engine_.intersect(
        engine_.intersect(types::variable(unknown), types::variable(identity)), known().module);
    return {.type = type, .is_static = is_static_};
  }

  Value parameter(Frame& frame, const Overload& overload, size_t index) {
    if (index == 0 && interface_ != nullptr && interface_->facts().is_protocol) return implemented_type();
    const TypeExpr& syntax = *overload.parameters[index].syntax;
    if (syntax.form == TypeExpr::Form::kModule) return open_package(frame, syntax, index);
    Value value = reader_.read(syntax, values_);
    const bool is_associated =
        !associated_.empty() && value.definite.is_none() && chosen(value.type) != value.type;
    value.type = is_static_ ? elaborate(syntax) : chosen(value.type);
    value.definite = chosen(value.definite);
    // The implementation has named the cases itself, though not whether a list is ever empty here.
    if (is_associated && syntax.form == TypeExpr::Form::kNamed && !has_some(value.type, types::kCons))
      value.definite = value.type;
    // In `:timeout | term()` the atom is an example, not a case to handle.
    if ((value.type == known().term && !is_static_) || value.definite == known().term) value.definite = {};
    value.is_static = is_static_ && reader_.is_fully_known(syntax, values_);
    // A library's callback says what any implementation may be given, not what this one is.
    if (interface_ != nullptr && !interface_->is_target() && !is_static_)
      value.definite = engine_.restrict(value.definite, types::kFunction);
    value.is_declared = true;
    value.is_presumed = !is_static_;
    value.is_constant = false;
    return value;
  }

  const notation::TypeDefinition* opaque_result(const Overload& overload) {
    const notation::TypeDefinition* definition = knowledge_.definition(*overload.result_syntax);
    return definition != nullptr && definition->form == notation::TypeDefinition::Form::kOpaque ? definition
                                                                                                : nullptr;
  }

  // Where the overloads of a spec overlap, the result may be that of any of them.
  Type result(const Overload& overload) {
    if (is_static_) return elaborate(*overload.result_syntax);
    Type allowed;
    for (const Overload& other : contract_.overloads) {
      const bool overlaps = std::ranges::equal(overload.parameters, other.parameters,
                                               [&](const Parameter& own, const Parameter& theirs) {
                                                 return engine_.overlaps(own.type, theirs.type);
                                               });
      if (overlaps || &other == &overload) allowed = engine_.unite(allowed, elaborate(*other.result_syntax));
    }
    return allowed;
  }

  Task& task_;
  Function& function_;
  Knowledge& knowledge_;
  Engine& engine_;
  const Contract& contract_;
  ModuleInfo* interface_;
  const core::Body& body_;
  bool is_static_;
  TypeReader reader_;
  types::Substitution associated_;
  std::vector<types::Binding> types_;
  Bindings values_;
};

std::optional<Obligation> callback_obligation(Knowledge& knowledge, const Function& function,
                                              Symbol interface_name) {
  ModuleInfo* interface = interface_name ? knowledge.module(interface_name) : nullptr;
  const core::Callback* callback = interface != nullptr ? interface->find_callback(function.name) : nullptr;
  const Contract* contract =
      callback != nullptr ? knowledge.callback_contract(*interface, *callback) : nullptr;
  return contract != nullptr ? std::optional(Obligation{contract, interface}) : std::nullopt;
}

}  // namespace

std::optional<Obligation> find_obligation(Knowledge& knowledge, Function& function) {
  if (const Contract* own = knowledge.contract(function)) return Obligation{own};
  if (!function.head->exported) return std::nullopt;
  const core::ModuleFacts& facts = function.module->facts();
  for (const Symbol behaviour : facts.behaviours) {
    if (auto found = callback_obligation(knowledge, function, behaviour)) return found;
  }
  return callback_obligation(knowledge, function, facts.implemented_protocol);
}

void check_obligation(Task& task, Function& function, const Obligation& obligation,
                      const KnownParameter* known_parameter) {
  ObligationCheck check(task, function, obligation);
  const std::vector<Overload>& overloads = obligation.contract->overloads;
  const auto is_taken = [&](const Overload& overload) { return check.has_clause_for(overload); };
  // A library's callback has overloads for modes that an implementation need not use.
  const bool may_skip = obligation.interface != nullptr && !obligation.interface->is_target() &&
                        overloads.size() > 1 && std::ranges::any_of(overloads, is_taken);
  for (const Overload& overload : overloads) {
    if (!may_skip || is_taken(overload)) check.run(overload, known_parameter);
  }
}

}  // namespace vennet::check
