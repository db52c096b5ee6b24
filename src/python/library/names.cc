#include <algorithm>

#include "base/text.h"
#include "python/library/library.h"

namespace vennet::python {
namespace {

// Far above any real chain of re-exports; it ends cycles of them.
constexpr uint32_t kMaxImportChain = 32;

// Methods and fields are often named like the types that their neighbours' annotations mean.
bool may_name_type(const Declaration& declaration) {
  if (declaration.kind == Declaration::Kind::kVariable) {
    return !declaration.annotation || last_name(declaration.annotation) == "TypeAlias";
  }
  return declaration.kind != Declaration::Kind::kFunction;
}

}  // namespace

Library::Library(Loader& loader, profile::Universe& universe)
    : loader_(loader), universe_(universe), builtins_(*loader.typeshed(Symbol("builtins"))) {}

std::string qualified_name(const Declaration& declaration) {
  const Scope& scope = *declaration.scope;
  std::string name(scope.module->name.text());
  if (scope.name) name.append(".").append(scope.name.text());
  return name.append(".").append(declaration.name.text());
}

Module* Library::submodule(Module& package, Symbol name) {
  if (!package.is_package()) return nullptr;
  return loader_.import(Symbol(std::string(package.name.text()).append(".").append(name.text())), package);
}

std::string_view Library::public_module(PyClass& type) {
  const std::string_view own = type.module->public_name.text();
  if (type.module->origin != Module::Origin::kTypeshed) return own;
  const std::string_view name =
      own == "typing" ? "collections.abc" : own.substr(own.starts_with('_') ? 1 : 0);
  if (own == "typing" && !contains(loader_.typeshed(Symbol("_collections_abc"))->text,
                                   " as " + std::string(type.local_name.text()) + ","))
    return own;
  Module* exporter = loader_.typeshed(Symbol(name));
  return exporter != nullptr && class_of(member(*exporter, type.local_name)) == &type ? name : own;
}

Target Library::member(Module& module, Symbol name) {
  Scope& top = module.top();
  if (Declaration* declaration = top.names.find(name)) return follow(declaration);
  if (std::ranges::count(star_searches_, std::pair<const Module*, Symbol>(&module, name)) != 0) return {};
  Target found;
  star_searches_.emplace_back(&module, name);
  for (const Symbol imported : top.star_imports) {
    Module* other = loader_.import(imported, module);
    if (other != nullptr && (found = member(*other, name))) break;
  }
  star_searches_.pop_back();
  return found ? found : Target{.module = submodule(module, name)};
}

Target Library::follow(Declaration* declaration) {
  const bool is_import =
      declaration->kind == Declaration::Kind::kModule || declaration->kind == Declaration::Kind::kImported;
  if (!is_import) return {.declaration = declaration};
  Module& importer = *declaration->scope->module;
  Module* module = loader_.import(declaration->module, importer);
  if (module == nullptr || !declaration->member) return {.module = module};
  if (module == &importer || module == importer.source)
    return {.module = submodule(*module, declaration->member)};
  if (depth_ >= kMaxImportChain) return {};
  ++depth_;
  const Target target = member(*module, declaration->member);
  --depth_;
  return target;
}

Target Library::lookup(Scope& scope, Symbol name) {
  for (Scope* current = &scope; !current->is_module(); current = current->parent) {
    Declaration* declaration = current->names.find(name);
    if (declaration != nullptr && may_name_type(*declaration)) return follow(declaration);
  }
  Scope& top = scope.module->top();
  if (Declaration* declaration = top.names.find(name)) return follow(declaration);
  if (Declaration* declaration = builtins_.top().names.find(name);
      declaration != nullptr && declaration->kind == Declaration::Kind::kClass) {
    return {.declaration = declaration};
  }
  const Target imported = top.star_imports.empty() ? Target{} : member(*scope.module, name);
  return imported ? imported : member(builtins_, name);
}

Target Library::resolve(Scope& scope, Node expression) {
  expression = unwrapped(expression);
  if (is(expression, Syntax::kIdentifier)) return lookup(scope, symbol_of(expression));
  if (!is(expression, Syntax::kAttribute) && !is(expression, Syntax::kMemberType)) return {};
  const Target outer = resolve(scope, expression.first());
  const Symbol name = symbol_of(expression.named_children()[1]);
  if (outer.module != nullptr) return member(*outer.module, name);
  const PyClass* type = class_of(outer);
  return {.declaration = type != nullptr ? type->find(name) : nullptr};
}

Scope* Library::in_stub(const Scope& scope) {
  Module* stub = scope.module->stub;
  if (stub == nullptr || scope.is_function()) return nullptr;
  if (scope.is_module()) return &stub->top();
  const Scope* outer = in_stub(*scope.parent);
  const Declaration* found =
      outer != nullptr ? outer->names.find(symbol_of(part(scope.node, Part::kName))) : nullptr;
  return found != nullptr && found->kind == Declaration::Kind::kClass ? &stub->scope(found->definitions[0])
                                                                      : nullptr;
}

Declaration* Library::in_stub(const Declaration& declaration) {
  const Scope* scope = in_stub(*declaration.scope);
  return scope != nullptr ? scope->names.find(declaration.name) : nullptr;
}

}  // namespace vennet::python
