#include "check/knowledge/contract.h"

#include <algorithm>
#include <array>

#include "check/knowledge/abstraction.h"
#include "check/knowledge/type_reader.h"

namespace vennet::check {
namespace {

using notation::TypeExpr;

// A larger type would slow down every later use of the argument.
constexpr uint32_t kLargestLearntType = 24;

class ContractBuilder {
 public:
  ContractBuilder(Knowledge& knowledge, const notation::Signature& signature, Trust trust, Symbol author)
      : knowledge_(knowledge),

        contract_{.signature = &signature, .trust = trust, .author = author} {}

  Contract build() {
    const notation::Signature& signature = *contract_.signature;
    contract_.is_presumed =
        contract_.trust == Trust::kSpec && knowledge_.module(contract_.author)->is_target();
    for (const TypeExpr* arrow : signature.arrows)
      for_each_variable(*arrow, [&](Symbol name) { add_variable(name); });
    for (const TypeExpr* arrow : signature.arrows) contract_.overloads.push_back(overload(*arrow));
    if (signature.receives != nullptr) contract_.receives = elaborate(*signature.receives);
    return std::move(contract_);
  }

 private:
  Type elaborate(const TypeExpr& expr) const {
    return knowledge_.elaborate(expr, contract_.trust, contract_.bounds);
  }

  void add_variable(Symbol name) {
    if (std::ranges::find(contract_.bounds, name, &types::Binding::variable) != contract_.bounds.end())
      return;
    Type bound = known().term;
    for (const notation::Quantifier& quantifier : contract_.signature->variables) {
      if (quantifier.name == name && quantifier.bound != nullptr) bound = reader().outline(*quantifier.bound);
    }
    contract_.bounds.push_back({name, bound});
  }

  TypeReader reader() const { return {knowledge_, engine_, contract_}; }

  Overload overload(const TypeExpr& arrow) {
    Overload overload{.result_syntax = arrow.parts.back()};
    for (const TypeExpr* parameter : arrow.parts.first(arrow.parts.size() - 1)) {
      overload.parameters.push_back(this->parameter(*parameter));
    }
    overload.result_has_variables = has_variables(*overload.result_syntax);
    overload.result = reader().read(*overload.result_syntax);
    overload.result.is_declared = true;
    overload.result.is_constant = false;
    overload.result.is_static = false;
    return overload;
  }

  // `replacement` gives what stands for a variable, or null to keep it.
  const TypeExpr& substitute(const TypeExpr& expr,
                             absl::FunctionRef<const TypeExpr*(const TypeExpr&)> replacement) {
    if (expr.form == TypeExpr::Form::kVariable) {
      const TypeExpr* replaced = replacement(expr);
      return replaced != nullptr ? *replaced : expr;
    }
    if (!has_variables(expr)) return expr;
    std::vector<const TypeExpr*> parts;
    for (const TypeExpr* part : expr.parts) parts.push_back(&substitute(*part, replacement));
    TypeExpr* copy = arena().make<TypeExpr>(expr);
    copy->parts = arena().copy(parts);
    return *copy;
  }

  Arena& arena() {
    if (!contract_.unfolded) contract_.unfolded = std::make_shared<Arena>();
    return *contract_.unfolded;
  }

  const TypeExpr& unfold(const notation::TypeDefinition& definition, const TypeExpr& use) {
    return substitute(*definition.body, [&](const TypeExpr& variable) {
      const auto found = std::ranges::find(definition.parameters, variable.name);
      return found != definition.parameters.end() ? use.parts[found - definition.parameters.begin()]
                                                  : nullptr;
    });
  }

  // A variable's bound takes too little where the variable is taken, as in pid(a). An unknown part of it
  // takes all that any instance does.
  const TypeExpr& at_any_instance(const TypeExpr& syntax) {
    if (contract_.trust != Trust::kStatic) return syntax;
    return substitute(syntax, [&](const TypeExpr& variable) {
      const std::array<const TypeExpr*, 2> parts = {arena().make<TypeExpr>(), &variable};
      return arena().make<TypeExpr>(
          TypeExpr{.form = TypeExpr::Form::kIntersection, .parts = arena().copy(parts)});
    });
  }

  Parameter parameter(const TypeExpr& syntax) {
    const notation::TypeDefinition* definition = knowledge_.definition(syntax);
    const bool names_arrow = definition != nullptr &&
                             definition->form == notation::TypeDefinition::Form::kTransparent &&
                             definition->body->form == TypeExpr::Form::kArrow;
    if (names_arrow) return parameter(unfold(*definition, syntax));
    Parameter parameter{.syntax = &syntax, .has_variables = has_variables(syntax)};
    if (ModuleInfo* protocol = knowledge_.protocol_of(syntax)) {
      parameter.protocol = protocol->facts().name;
      parameter.type = implementers(knowledge_, *protocol);
      // The users of a library add implementations for their own structs.
      parameter.learnt = has_some(parameter.type, types::kMap)
                             ? engine_.unite(parameter.type, known().any_struct)
                             : parameter.type;
      return parameter;
    }
    const bool is_generic_function =
        syntax.form == TypeExpr::Form::kArrow && parameter.has_variables && !syntax.open;
    parameter.type = is_generic_function ? engine_.functions_of_arity(syntax.parts.size() - 1)
                                         : elaborate(at_any_instance(syntax));
    parameter.learnt = learnt(parameter);
    if (definition != nullptr && definition->form == notation::TypeDefinition::Form::kOpaque)
      parameter.opaque = definition;
    return parameter;
  }

  // Nothing enforces a spec, and its details are the likeliest to be too narrow.
  Type learnt(const Parameter& parameter) {
    const Type type = parameter.type;
    if (parameter.syntax->form == TypeExpr::Form::kArrow && !parameter.syntax->open) {
      return engine_.functions_of_arity(parameter.syntax->parts.size() - 1);
    }
    const Kinds kinds = types::kinds_of(type);
    if (types::has_variables(type)) return types::of_kinds(kinds);
    if (const std::optional<Symbol> name = struct_name(engine_, type)) {
      return engine_.unite(types::of_kinds(kinds & ~types::kMap),
                           map_with(engine_, known().struct_key, types::atom(*name)));
    }
    const bool is_plain = types::size_of(type) <= kLargestLearntType && !has_some(type, types::kFunction);
    return is_plain ? engine_.generalise(type) : types::of_kinds(kinds);
  }

  Knowledge& knowledge_;
  SpareEngine spare_;
  Engine& engine_ = *spare_;
  Contract contract_;
};

}  // namespace

Contract prepare_contract(Knowledge& knowledge, const notation::Signature& signature, Trust trust,
                          Symbol author) {
  return ContractBuilder(knowledge, signature, trust, author).build();
}

Contract specialise_contract(Engine& engine, Contract contract, const types::Substitution& chosen) {
  if (chosen.empty()) return contract;
  for (Overload& overload : contract.overloads) {
    for (Parameter& parameter : overload.parameters)
      parameter.type = engine.substitute(parameter.type, chosen);
    overload.result.type = engine.substitute(overload.result.type, chosen);
    overload.result.definite = engine.substitute(overload.result.definite, chosen);
    if (overload.result.definite == known().term) overload.result.definite = {};
  }
  return contract;
}

}  // namespace vennet::check
