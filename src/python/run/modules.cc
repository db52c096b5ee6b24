#include "python/run/modules.h"

#include <algorithm>

#include "python/run/attributes.h"
#include "python/run/natives.h"

namespace vennet::python {
namespace {

// What a test takes from a library that we cannot see says nothing of the code under test.
Value unresolved(Runtime& runtime) {
  return runtime.running().module().is_test ? runtime.universe.dummy() : runtime.universe.unknown();
}

Value constant_value(Runtime& runtime, Node node) {
  const KnownClasses& classes = runtime.classes;
  switch (syntax_of(node)) {
    case Syntax::kInteger:
      return runtime.instance(classes.integer);
    case Syntax::kFloat:
      return runtime.instance(classes.real);
    case Syntax::kString:
      return runtime.instance(is_bytes(node) ? classes.bytes : classes.string);
    case Syntax::kTrue:
    case Syntax::kFalse:
      return runtime.instance(classes.boolean);
    case Syntax::kUnaryOperator:
      return constant_value(runtime, node.first());
    default:
      return runtime.universe.unknown();
  }
}

Value variable_value(Runtime& runtime, Declaration& variable) {
  Library& library = runtime.library;
  if (const TypeExpr* type = library.declared_type(variable))
    return runtime.stored(runtime.instantiate(*type));
  const Target aliased = library.resolve(*variable.scope, variable.value);
  const bool is_method = aliased.declaration != nullptr &&
                         aliased.declaration->kind == Declaration::Kind::kFunction &&
                         aliased.declaration->scope->is_class();
  if (aliased && aliased.declaration != &variable && !is_method) return declared_value(runtime, aliased);
  if (is(variable.value, Syntax::kAttribute)) {
    // As in `seed = _inst.seed` and `open = TarFile.open`.
    if (const Object* holder =
            declared_value(runtime, library.resolve(*variable.scope, variable.value.first())).only()) {
      const Found found = attribute_of(runtime, holder, symbol_of(part(variable.value, Part::kAttribute)));
      if (!found.value.empty()) return found.value;
    }
  }
  return constant_value(runtime, variable.value);
}

Value read_declaration(Runtime& runtime, Declaration& declaration) {
  if (const Value native = find_native(runtime, declaration); !native.empty()) return native;
  switch (declaration.kind) {
    case Declaration::Kind::kClass:
      return runtime.class_value(*runtime.library.class_of({.declaration = &declaration}));
    case Declaration::Kind::kFunction:
      return runtime.special(kDeclaredFunction, &declaration);
    case Declaration::Kind::kVariable:
      return variable_value(runtime, declaration);
    default:
      return runtime.universe.unknown();
  }
}

// Whether it may have names that we cannot see.
bool is_open(Runtime& runtime, Module& module) {
  static const Symbol kGetattr("__getattr__");
  Scope& top = module.top();
  return top.is_open || top.names.find(kGetattr) != nullptr ||
         std::ranges::any_of(top.star_imports, [&](Symbol name) {
           return module.is_source() || runtime.loader.import(name, module) == nullptr;
         });
}

Found from_star_imports(Runtime& runtime, Module& module, Symbol name) {
  const Target target = runtime.library.member(module, name);
  return target ? Found{declared_value(runtime, target)} : kMissing;
}

}  // namespace

Value module_value(Runtime& runtime, Module& module) {
  if (module.is_source()) {
    PyFunction& code = runtime.lowered(module).functions.front();
    if (code.contexts.empty()) {
      const uint32_t indirections = std::exchange(runtime.indirections, 0);
      runtime.interpreter.run_top_level(code);
      runtime.indirections = indirections;
      runtime.call_graph.add(nullptr, nullptr, *code.contexts[0]);
    }
  }
  return runtime.universe.special(kModuleObject, &runtime.classes.module, {}, &module)->value;
}

Value import_module(Runtime& runtime, Symbol name) {
  Module* module = runtime.loader.import(name, runtime.running().module());
  if (module != nullptr) return module_value(runtime, *module);
  runtime.heap.count_fallback("module not found", name.text().data());
  return unresolved(runtime);
}

Value read_variable(Runtime& runtime, Declaration& variable) {
  if (const TypeExpr* type = runtime.library.declared_type(variable);
      type && type->kind != TypeExpr::Kind::kCallable) {
    return runtime.stored(runtime.instantiate(*type));
  }
  return runtime.heap.watch(runtime.heap.cell(variable.scope, variable.name));
}

Value declared_value(Runtime& runtime, Target target) {
  if (target.module != nullptr) return module_value(runtime, *target.module);
  if (target.declaration == nullptr) return runtime.universe.unknown();
  Declaration& declaration = *target.declaration;
  if (declaration.scope->module->is_source()) {
    module_value(runtime, *declaration.scope->module);
    return read_variable(runtime, declaration);
  }
  // Within its own definition it is unknown.
  const auto [entry, is_new] = runtime.declared_values.try_emplace(&declaration, runtime.universe.unknown());
  if (!is_new) return entry->second;
  const Value value = read_declaration(runtime, declaration);
  return runtime.declared_values[&declaration] = value;
}

Found module_attribute(Runtime& runtime, Module& module, Symbol name) {
  Declaration* declaration = module.top().names.find(name);
  if (declaration != nullptr && module.is_source()) {
    // `from . import child`, in a package, reads the very name that it binds.
    const bool is_child = declaration->module == module.name && declaration->member == name;
    Module* child = is_child ? runtime.library.submodule(module, name) : nullptr;
    return {child != nullptr ? module_value(runtime, *child) : read_variable(runtime, *declaration)};
  }
  if (const Found found = from_star_imports(runtime, module, name); found.exists) return found;
  if (Declaration* own = runtime.classes.module.find(name); own != nullptr && own->annotation) {
    return {name.text() == "__file__" ? runtime.instance(runtime.classes.string)
                                      : declared_value(runtime, {.declaration = own})};
  }
  const bool is_private = !module.is_source() && name.text().starts_with('_');
  if (declaration != nullptr || is_private || name.text().starts_with("__") || is_open(runtime, module) ||
      runtime.foreign_attributes.contains(name)) {
    return {runtime.universe.unknown()};
  }
  return kMissing;
}

Value read_global(Runtime& runtime, const Expr& expr) {
  Module& module = runtime.running().module();
  Library& library = runtime.library;
  Declaration* own = module.top().names.find(expr.name);
  if (own != nullptr && (expr.flags & kBeforeBinding) == 0) return read_variable(runtime, *own);
  if (own == nullptr && !module.top().star_imports.empty()) {
    if (const Found found = from_star_imports(runtime, module, expr.name); found.exists) return found.value;
  }
  Declaration* builtin = library.builtins().top().names.find(expr.name);
  if (builtin != nullptr && builtin->kind != Declaration::Kind::kImported &&
      builtin->kind != Declaration::Kind::kModule) {
    return declared_value(runtime, {.declaration = builtin});
  }
  if (own != nullptr) return read_variable(runtime, *own);
  const Found implicit =
      expr.name.text().starts_with("__") ? module_attribute(runtime, module, expr.name) : kMissing;
  return implicit.exists ? implicit.value : unresolved(runtime);
}

}  // namespace vennet::python
