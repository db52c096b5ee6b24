// Enters the Items of lowered files in the World.

#include <absl/algorithm/container.h>

#include "ruby/model/world.h"

namespace vennet::ruby {
namespace {

Symbol prefixed(std::string_view prefix, Symbol name, std::string_view suffix = {}) {
  return Symbol(std::string(prefix).append(name.text()).append(suffix));
}

// Code takes the place of a library's signature, and is held to one of the project's own.
Method& define(World& world, Module& owner, Method method) {
  if (const auto known = owner.methods.find(method.name); known != owner.methods.end()) {
    method.redefines_library = known->second->is_library || known->second->redefines_library;
    if (!known->second->is_library && known->second->kind == Method::Kind::kDeclared)
      method.declared = known->second->declared;
  }
  return world.add_method(owner, std::move(method));
}

class Declarer {
 public:
  explicit Declarer(World& world) : world_(world) {}

  // The `A` of `class A::B` may be defined by a file that comes later, or by none.
  void declare_modules(std::vector<Scope*> pending) {
    bool invents = false;
    while (!pending.empty()) {
      const size_t done =
          std::erase_if(pending, [&](Scope* scope) { return declare_module(*scope, invents); });
      invents = done == 0;
    }
  }

  void declare_constants(Scope& scope) {
    for (const Item& item : scope.items) {
      if (item.kind != Item::Kind::kConstant) continue;
      Constant& constant = world_.ensure_constant(*lexical(scope).module, item.name);
      if (constant.item != nullptr) continue;
      constant.source = scope.source;
      constant.item = &item;
      constant.scope = &scope;
    }
  }

  void declare_superclass(Scope& scope) {
    if (scope.kind != Scope::Kind::kClass) return;
    Module& module = *scope.module;
    Module* superclass = world_.resolve(scope.parent, scope.superclass);
    // In `class Error < Error` the second name is one from further out.
    if (superclass == &module && scope.parent->parent != nullptr)
      superclass = world_.resolve(scope.parent->parent, scope.superclass);
    if (superclass != nullptr && superclass != &module) {
      world_.set_superclass(module, *superclass);
    } else if (scope.has_unknown_superclass || !scope.superclass.names.empty()) {
      module.is_open = world_.has_unseen_code = true;
    }
    // A bare subclass of these is a base for classes whose fields we do not see.
    const bool is_bare = scope.record == Scope::Record::kNone &&
                         (superclass == &world_.core("Struct") || superclass == &world_.core("Data"));
    // A module that the program does not define, or only adds to, likely has such a class already.
    const Module* outer = module.outer;
    const bool is_foreign = scope.superclass.names.empty() && outer != nullptr && world_.has_unseen_code &&
                            (outer->is_placeholder || (outer->is_module && outer->is_open));
    module.is_open |= scope.has_unknown_superclass || is_bare || is_foreign;
  }

  void declare_mixins(Scope& scope) {
    for (const Item& item : scope.items) {
      if (item.kind != Item::Kind::kInclude && item.kind != Item::Kind::kExtend &&
          item.kind != Item::Kind::kPrepend)
        continue;
      Module& target = item.kind == Item::Kind::kExtend ? world_.singleton(*scope.module) : *scope.module;
      if (Module* mixin = item.path.names.empty() ? scope.module : world_.resolve(&scope, item.path)) {
        world_.mix_in(target, *mixin, item.kind == Item::Kind::kPrepend);
      } else {
        scope.module->is_open = world_.has_unseen_code = true;
      }
    }
  }

  void declare_methods(Scope& scope) {
    if (scope.record != Scope::Record::kNone) declare_fields(scope);
    for (Item& item : scope.items) {
      if (item.kind == Item::Kind::kScope) {
        declare_methods(*item.scope);
      } else {
        declare_item(scope, item);
      }
    }
  }

 private:
  static Scope& lexical(Scope& scope) { return scope.hides_constants ? lexical(*scope.parent) : scope; }

  bool declare_module(Scope& scope, bool invents) {
    if (scope.module != nullptr) return true;
    if (scope.kind == Scope::Kind::kTop) {
      scope.module = &world_.object();
      return true;
    }
    if (scope.parent->module == nullptr) return false;
    if (scope.kind == Scope::Kind::kSingleton) {
      Module* attached =
          scope.path.names.empty() ? scope.parent->module : world_.resolve(scope.parent, scope.path);
      if (attached == nullptr && !invents) return false;
      const bool is_known = attached != nullptr && !scope.has_unknown_superclass &&
                            (attached != &world_.object() || !scope.path.names.empty());
      scope.module = is_known ? &world_.singleton(*attached) : &world_.anonymous_module();
      return true;
    }
    if (scope.path.names.empty()) {
      scope.module = &world_.anonymous_module();
      scope.module->is_module = scope.kind == Scope::Kind::kModule;
      scope.module->is_open = scope.module->is_module;
      return true;
    }
    Module* outer = find_outer(scope, invents);
    if (outer == nullptr) return false;
    Module& module = world_.ensure_module(*outer, scope.path.names.back());
    if (std::exchange(module.is_placeholder, false)) module.is_module = scope.kind == Scope::Kind::kModule;
    module.has_code |= !scope.source->is_test;
    scope.module = &module;
    return true;
  }

  Module* find_outer(Scope& scope, bool invents) {
    Module* outer = scope.path.is_absolute || scope.path.names.size() > 1 ? &world_.object()
                                                                          : lexical(*scope.parent).module;
    ConstantPath prefix{.is_absolute = scope.path.is_absolute};
    for (size_t index = 0; index + 1 < scope.path.names.size(); ++index) {
      prefix.names.push_back(scope.path.names[index]);
      Module* found = world_.resolve(scope.parent, prefix);
      if (found == nullptr && !invents) return nullptr;
      outer = found != nullptr ? found : &world_.ensure_module(*outer, prefix.names.back());
    }
    return outer;
  }

  // They go in a module of their own, so that the class can override them and call `super`.
  void declare_fields(Scope& scope) {
    Module& fields = world_.anonymous_module();
    fields.is_open = false;
    for (const Symbol name : scope.fields) {
      declare_attribute(world_, fields, name, false);
      if (scope.record == Scope::Record::kStruct) declare_attribute(world_, fields, name, true);
      fields.initialised.insert(prefixed("@", name));
    }
    world_.add_method(fields,
                      {.kind = Method::Kind::kFields, .name = Symbol("initialize"), .record = &scope});
    world_.mix_in(*scope.module, fields);
    scope.module->record = &scope;
  }

  void declare_item(Scope& scope, Item& item) {
    Module& module = *scope.module;
    const auto own = module.methods.find(item.name);
    Method* known = own != module.methods.end() ? own->second : nullptr;
    switch (item.kind) {
      case Item::Kind::kMethod:
        return declare_def(scope, item);
      case Item::Kind::kReader:
      case Item::Kind::kWriter:
        item.method = &declare_attribute(world_, module, item.name, item.kind == Item::Kind::kWriter);
        item.method->is_private = item.is_private;
        if (item.annotation != nullptr)
          module.declared_variables[item.method->target] = {&*item.annotation->type, &world_.names_of(scope)};
        return;
      case Item::Kind::kAlias:
        item.method = &declare_alias(world_, module, item.name, item.target);
        return;
      case Item::Kind::kDelegate:
        item.method = &define(world_, item.on_singleton ? world_.singleton(module) : module,
                              {.kind = Method::Kind::kDelegate,
                               .name = item.name,
                               .target = item.target,
                               .accessor = item.accessor});
        return;
      case Item::Kind::kUndefine:
        // Code that defines the method again often undefines it only to quiet a warning.
        if (known == nullptr)
          world_.add_method(module, {.kind = Method::Kind::kUndefined, .name = item.name});
        return;
      case Item::Kind::kMakePrivate:
      case Item::Kind::kMakePublic:
        if (item.kind == Item::Kind::kMakePublic) world_.made_public.insert(item.name);
        if (known != nullptr) known->is_private = item.kind == Item::Kind::kMakePrivate;
        return;
      case Item::Kind::kModuleFunction:
        if (known == nullptr) return;
        known->is_module_function = true;
        define(world_, world_.singleton(module), *known);
        return;
      case Item::Kind::kUnparsed:
        module.is_open = true;
        return;
      default:
        return;
    }
  }

  void declare_def(Scope& scope, Item& item) {
    Module* owner = item.path.names.empty() ? scope.module : world_.resolve(&scope, item.path);
    if (owner == nullptr) {
      owner = &world_.anonymous_module();
    } else if (item.on_singleton && (scope.kind != Scope::Kind::kTop || !item.path.names.empty())) {
      owner = &world_.singleton(*owner);
    }
    item.method = &declare_code(world_, *owner, item.name, *item.code);
    item.method->is_private = item.is_private;
    if (const Annotation* annotation = item.code->annotation;
        annotation != nullptr && item.method->declared.empty()) {
      for (const rbs::MethodType& overload : annotation->overloads)
        item.method->declared.push_back({&overload, &world_.names_of(scope)});
    }
    item.code->checks_returns = !item.method->declared.empty();
  }

  World& world_;
};

}  // namespace

Method& declare_code(World& world, Module& owner, Symbol name, Code& code) {
  Method& method = define(world, owner, {.kind = Method::Kind::kCode, .name = name, .code = &code});
  if (code.method == nullptr) code.method = &method;
  if (name.text() == "initialize") owner.initialised.insert(code.initialised.begin(), code.initialised.end());
  return method;
}

Method& declare_attribute(World& world, Module& owner, Symbol name, bool writes) {
  return define(world, owner,
                {.kind = writes ? Method::Kind::kWriter : Method::Kind::kReader,
                 .name = writes ? prefixed("", name, "=") : name,
                 .target = prefixed("@", name)});
}

Method& declare_alias(World& world, Module& owner, Symbol name, Symbol target) {
  return define(world, owner,
                {.kind = Method::Kind::kAlias,
                 .name = name,
                 .target = target,
                 .original = world.find_method(owner, target)});
}

void declare(World& world, std::span<SourceFile* const> files) {
  std::vector<Scope*> scopes;
  for (SourceFile* file : files) {
    for (Scope& scope : file->scopes) scopes.push_back(&scope);
    world.tested_variables.insert(file->tested.begin(), file->tested.end());
  }
  Declarer declarer(world);
  declarer.declare_modules(scopes);
  for (Scope* scope : scopes) declarer.declare_constants(*scope);
  for (Scope* scope : scopes) declarer.declare_superclass(*scope);
  for (Scope* scope : scopes) declarer.declare_mixins(*scope);
  for (SourceFile* file : files) {
    if (!file->scopes.empty()) declarer.declare_methods(file->scopes.front());
  }
}

}  // namespace vennet::ruby
