#include <algorithm>

#include "python/library/library.h"

namespace vennet::python {

const Signature* Library::signature(Module& module, Node definition, bool has_receiver) {
  const bool is_generic = static_cast<bool>(part(definition, Part::kTypeParameters));
  Scope& scope = is_generic ? module.scope(definition) : module.scope_around(definition);
  Signature signature{.result = type(scope, part(definition, Part::kReturnType))};
  for (const ParameterSyntax& parameter : parameters_of(definition)) {
    const TypeExpr* declared = type(scope, parameter.annotation);
    if (!std::exchange(has_receiver, false) || parameter.is_rest()) {
      signature.parameters.push_back({.name = symbol_of(parameter.name),
                                      .kind = parameter.kind,
                                      .is_optional = static_cast<bool>(parameter.default_value),
                                      .type = declared});
    } else if (declared->kind != TypeExpr::Kind::kUnknown) {
      // A class method is applied to an instance.
      const bool takes_class =
          declared->kind == TypeExpr::Kind::kClassObject && method_kind(definition) == MethodKind::kClass;
      signature.self = takes_class ? declared->arguments[0] : declared;
    }
  }
  if (has_token(definition, "async") && !module.is_source() && module.source == nullptr) {
    signature.result =
        instance_type(typeshed_class("typing", "Coroutine"), {make({}), make({}), signature.result});
  }
  return &signatures_.emplace_back(std::move(signature));
}

const DeclaredFunction& Library::function(Declaration& declaration) {
  if (const auto found = functions_.find(&declaration); found != functions_.end()) return *found->second;
  auto function = std::make_unique<DeclaredFunction>(Symbol(qualified_name(declaration)));
  Scope& scope = *declaration.scope;
  if (scope.is_class()) {
    function->owner = &class_of(scope);
    function->kind = method_kind(declaration.definitions[0]);
  }
  for (const Node definition : declaration.definitions) {
    if (!function->overloads.empty() && !find_decorator(definition, "overload")) break;
    function->overloads.push_back(
        signature(*scope.module, definition, function->kind != MethodKind::kStatic));
  }
  return *(functions_[&declaration] = std::move(function));
}

const Signature* Library::constructor_overload(PyClass& type, PyClass& owner, const Signature& declared,
                                               bool is_new) {
  Signature signature{declared.parameters, declared.result};
  const TypeExpr* made = is_new ? declared.result : declared.self;
  std::vector<const TypeExpr*> arguments;
  if (made != nullptr && made->type == &owner && made->kind == TypeExpr::Kind::kInstance) {
    arguments = made->arguments;
  } else if (is_new && made->kind != TypeExpr::Kind::kSelf && made->kind != TypeExpr::Kind::kVariable &&
             &type == &owner) {
    return &signatures_.emplace_back(std::move(signature));
  } else {
    for (const Symbol parameter : owner.parameters) arguments.push_back(variable_type(parameter));
  }
  if (type.parameters.size() != owner.parameters.size()) arguments.clear();
  signature.result = instance_type(type, std::move(arguments));
  return &signatures_.emplace_back(std::move(signature));
}

const std::vector<const Signature*>& Library::constructor(PyClass& type) {
  if (const auto found = constructors_.find(&type); found != constructors_.end()) return *found->second;
  auto overloads = std::make_unique<std::vector<const Signature*>>();
  for (profile::Class* ancestor : type.ancestors) {
    PyClass& owner = py(ancestor);
    if (owner.bases.empty() || owner.is_dataclass || (type.is_named_tuple && !owner.fields.empty())) break;
    Declaration* initialiser = owner.find(Symbol("__init__"));
    if (initialiser != nullptr && initialiser->is_fallback) initialiser = nullptr;
    Declaration* declaration = initialiser != nullptr ? initialiser : owner.find(Symbol("__new__"));
    if (declaration == nullptr || declaration->kind != Declaration::Kind::kFunction) continue;
    for (const Signature* declared : function(*declaration).overloads) {
      overloads->push_back(constructor_overload(type, owner, *declared, initialiser == nullptr));
    }
    break;
  }
  return *(constructors_[&type] = std::move(overloads));
}

}  // namespace vennet::python
