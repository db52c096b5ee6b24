#include "ruby/model/resolver.h"

#include <absl/algorithm/container.h>

#include "ruby/model/library.h"
#include "ruby/rbs/parser.h"

namespace vennet::ruby {

using profile::TypeExpr;
using Kind = TypeExpr::Kind;
using Syntax = rbs::Type::Kind;

namespace {

// The methods of library collections that keep their arguments.
bool stores_arguments(std::string_view name, const Module& owner) {
  constexpr std::string_view kNames[] = {"initialize",
                                         "<<",
                                         "push",
                                         "append",
                                         "unshift",
                                         "prepend",
                                         "insert",
                                         "concat",
                                         "[]=",
                                         "store",
                                         "add",
                                         "add?",
                                         "merge!",
                                         "update",
                                         "replace",
                                         "fill",
                                         "map!",
                                         "collect!",
                                         "enq",
                                         "transform_values!",
                                         "transform_keys!",
                                         "default="};
  return !owner.parameters.empty() &&
         (absl::c_linear_search(kNames, name) || (name == "merge" && owner.name.text() == "Set"));
}

// Those that move or remove an Array's elements.
bool reorders(std::string_view name) {
  return name.ends_with('!') || name.starts_with("delete") || name == "pop" || name == "shift" ||
         name == "clear" || name == "keep_if";
}

}  // namespace

const TypeExpr& Resolver::type(DeclaredType declared) {
  const TypeExpr*& resolved = resolved_[declared.syntax];
  if (resolved == nullptr) resolved = resolve(*declared.syntax, {declared.names});
  return *resolved;
}

std::span<const profile::Signature* const> Resolver::signatures(Method& method) {
  if (!method.signatures.empty()) return method.signatures;
  for (const DeclaredOverload& overload : method.declared) {
    for (const rbs::MethodType& syntax : syntax_of(overload)) {
      const profile::Signature* resolved =
          signature(syntax, {overload.names, syntax.type_parameters, method.owner->attached != nullptr});
      method.signatures.push_back(resolved);
      method.takes_keywords |= takes_keywords(resolved->parameters);
      method.may_return_void |= resolved->result->name.text() == "void";
    }
  }
  method.stores_arguments = stores_arguments(method.name.text(), *method.owner);
  method.reorders = reorders(method.name.text());
  return method.signatures;
}

std::span<const rbs::MethodType> Resolver::syntax_of(const DeclaredOverload& overload) {
  if (overload.syntax != nullptr) return {overload.syntax, 1};
  try {
    return parsed_.emplace_back(rbs::parse_overloads(overload.unparsed));
  } catch (const rbs::SyntaxError&) {
    world_.count_fallback("signature that does not parse", overload.unparsed.data());
    return parsed_.emplace_back(rbs::parse_overloads("(?) -> untyped"));
  }
}

const profile::Signature* Resolver::signature(const rbs::MethodType& type, const Where& where) {
  profile::Signature signature{.result = resolve(type.result, where)};
  for (const rbs::Parameter& parameter : type.parameters) {
    signature.parameters.push_back({.name = Symbol(parameter.name),
                                    .kind = parameter.kind,
                                    .is_optional = parameter.is_optional,
                                    .type = resolve(parameter.type, where)});
  }
  if (type.implies_nil)
    signature.result =
        make({.kind = Kind::kUnion, .arguments = {signature.result, value(builtins_.implicit_nil)}});
  if (!type.self.empty()) signature.self = resolve(type.self[0], where);
  return &signatures_.emplace_back(std::move(signature));
}

std::vector<const TypeExpr*> Resolver::resolve_all(const std::vector<rbs::Type>& types, const Where& where) {
  std::vector<const TypeExpr*> resolved;
  for (const rbs::Type& type : types) resolved.push_back(resolve(type, where));
  return resolved;
}

const TypeExpr* Resolver::resolve(const rbs::Type& type, const Where& where) {
  const auto literal = [&](std::string_view name) {
    return value(universe_.literal(world_.core(name), Symbol(type.name))->value);
  };
  const auto compound = [&](Kind kind, Module* holder) {
    return make({.kind = kind, .type = holder, .arguments = resolve_all(type.arguments, where)});
  };
  switch (type.kind) {
    case Syntax::kName:
      return named(type, where);
    case Syntax::kSingleton: {
      Module* module = find_declared_module(world_, type.name, *where.names);
      if (module == nullptr) return make({});
      return make(
          {.kind = Kind::kClassObject, .arguments = {make({.kind = Kind::kInstance, .type = module})}});
    }
    case Syntax::kSymbol:
      return literal("Symbol");
    case Syntax::kString:
      return literal("String");
    case Syntax::kInteger:
      return literal("Integer");
    case Syntax::kUnion:
      return compound(Kind::kUnion, nullptr);
    case Syntax::kIntersection:
      return compound(Kind::kIntersection, nullptr);
    case Syntax::kOptional:
      return make(
          {.kind = Kind::kUnion, .arguments = {resolve(type.arguments[0], where), keyword("nil", where)}});
    case Syntax::kTuple:
      return compound(Kind::kTuple, &world_.core("Array"));
    case Syntax::kRecord: {
      const TypeExpr* record = compound(Kind::kRecord, &world_.core("Hash"));
      for (size_t index = 0; index < record->arguments.size(); index += 2) {
        if (record->arguments[index]->value.only() == nullptr)
          return make({.kind = Kind::kInstance, .type = record->type});
      }
      return record;
    }
    case Syntax::kProc:
      return make(
          {.kind = Kind::kCallable, .type = &world_.core("Proc"), .signature = signature(*type.proc, where)});
  }
  return nullptr;
}

const TypeExpr* Resolver::keyword(std::string_view name, const Where& where) {
  if (name == "untyped" || name == "void" || name == "top" || name == "boolish" || name == "__todo__")
    return make({.name = Symbol(name)});
  if (name == "bot") return make({.kind = Kind::kNever});
  // A library says `nil` of much that its callers know to be there.
  if (name == "nil" || name == "NilClass" || name == "::NilClass")
    return value(where.names->is_library ? loose_nil_ : builtins_.nil);
  if (name == "true") return value(builtins_.yes);
  if (name == "false") return value(builtins_.no);
  if (name == "bool") return value(universe_.unite(builtins_.yes, builtins_.no));
  if (name == "instance" && where.on_singleton)
    return make({.kind = Kind::kInstance, .type = where.names->module});
  if (name == "self" || name == "instance" || (name == "class" && where.on_singleton))
    return make({.kind = Kind::kSelf});
  if (name == "class") return make({.kind = Kind::kClassObject, .arguments = {make({.kind = Kind::kSelf})}});
  return nullptr;
}

const TypeExpr* Resolver::variable(std::string_view name, const Where& where) {
  const std::vector<Symbol>& of_class = where.names->module->parameters;
  for (const rbs::TypeParameter& parameter : where.variables) {
    if (parameter.name != name) continue;
    // The mark keeps it apart from a parameter of the class with the same name.
    return make({.kind = Kind::kVariable,
                 .name = Symbol(std::string(name) + "'"),
                 .arguments = resolve_all(parameter.bound, {where.names})});
  }
  for (size_t index = 0; index < of_class.size(); ++index) {
    const auto& spelt = where.names->parameters;
    if (name == (index < spelt.size() ? spelt[index].name : of_class[index].text()))
      return make({.kind = Kind::kVariable, .name = of_class[index]});
  }
  return nullptr;
}

const TypeExpr* Resolver::named(const rbs::Type& type, const Where& where) {
  if (const TypeExpr* found = keyword(type.name, where)) return found;
  if (const TypeExpr* found = variable(type.name, where)) return found;
  if (TypeAlias* found = find_type_alias(world_, type.name, *where.names)) {
    return make(
        {.kind = Kind::kAlias, .arguments = resolve_all(type.arguments, where), .alias = alias(*found)});
  }
  Module* module = find_declared_module(world_, type.name, *where.names);
  if (module == nullptr || world_.inherits(world_.object(), *module)) return make({});
  return make({.kind = Kind::kInstance, .type = module, .arguments = resolve_all(type.arguments, where)});
}

const profile::Alias* Resolver::alias(TypeAlias& alias) {
  if (alias.resolved.name) return &alias.resolved;
  alias.resolved.name = Symbol(alias.syntax->name);
  for (const rbs::TypeParameter& parameter : alias.syntax->type_parameters) {
    alias.resolved.parameters.emplace_back(std::string(parameter.name) + "'");
  }
  alias.resolved.body = resolve(alias.syntax->types[0], {alias.names, alias.syntax->type_parameters});
  return &alias.resolved;
}

}  // namespace vennet::ruby
