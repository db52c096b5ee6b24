#include "ruby/model/world.h"

#include <absl/algorithm/container.h>

namespace vennet::ruby {
namespace {

// Constants that are aliases of aliases. It ends a cycle.
constexpr size_t kMaxAliasDepth = 8;

}  // namespace

World::World(profile::Heap& heap) : heap_(heap), object_(&modules_.emplace_back()) {
  object_->name = Symbol("Object");
  ensure_constant(*object_, object_->name).module = object_;
}

Module& World::core(std::string_view name) {
  return ensure_module(*object_, Symbol(name));
}

Constant& World::ensure_constant(Module& owner, Symbol name) {
  Constant*& constant = owner.constants[name];
  if (constant == nullptr) constant = &constants_.emplace_back(Constant{.cell = &heap_.make_cell()});
  return *constant;
}

Module& World::ensure_module(Module& outer, Symbol name) {
  Constant& constant = ensure_constant(outer, name);
  if (constant.module != nullptr) return *constant.module;
  Module& module = modules_.emplace_back();
  module.name =
      &outer == object_ ? name : Symbol(std::string(outer.name.text()) + "::" + std::string(name.text()));
  module.outer = &outer;
  module.is_placeholder = true;
  constant.module = &module;
  return module;
}

Module& World::anonymous_module() {
  Module& module = modules_.emplace_back();
  module.is_module = true;
  module.is_open = true;
  return module;
}

Module& World::singleton(Module& module) {
  if (module.singleton == nullptr) {
    module.singleton = &modules_.emplace_back();
    module.singleton->name = module.name;
    module.singleton->attached = &module;
    module.singleton->is_library = module.is_library;
    module.singleton->is_core = module.is_core;
  }
  return *module.singleton;
}

void World::set_superclass(Module& module, Module& superclass) {
  if (module.superclass != nullptr || inherits(superclass, module)) return;
  module.superclass = &superclass;
  superclass.children.push_back(&module);
  invalidate(module);
}

void World::mix_in(Module& module, Module& mixin, bool prepends) {
  std::vector<Module*>& mixins = prepends ? module.prepends : module.includes;
  if (absl::c_linear_search(mixins, &mixin) || inherits(mixin, module)) return;
  mixins.push_back(&mixin);
  mixin.children.push_back(&module);
  invalidate(module);
  for (profile::Class* ancestor : ancestors(mixin)) {
    for (const auto& [name, method] : as_module(*ancestor).methods) forget_lookups(name);
  }
  announce_changes();
}

// Ancestors are found again when they are next asked for.
void World::invalidate(Module& module) {
  if (module.ancestors.empty() && module.singleton == nullptr) return;
  const auto mark = [](Module& stale) {
    for (Module* each = &stale; each != nullptr; each = each->singleton) {
      each->is_stale = true;
      each->is_complete = false;
    }
  };
  // What has no declared superclass is not among the children of its implicit one.
  const Module& root = module.attached != nullptr ? *module.attached : module;
  if (inherits(core("Class"), root)) {
    for (Module& each : modules_) mark(each);
  }
  mark(module);
  for (Module* descendant : descendants(module)) mark(*descendant);
}

const std::vector<profile::Class*>& World::ancestors(Module& module) {
  if (module.ancestors.empty() || module.is_stale) linearise(module);
  return module.ancestors;
}

Module* World::superclass_of(Module& module) {
  if (Module* attached = module.attached) {
    if (attached->is_module) return &core("Module");
    Module* above = attached->attached == nullptr ? superclass_of(*attached) : nullptr;
    return above != nullptr ? &singleton(*above) : &core("Class");
  }
  if (module.superclass != nullptr || module.is_module || module.name.text() == "BasicObject")
    return module.superclass;
  return &module != object_ ? object_ : &core("BasicObject");
}

void World::linearise(Module& module) {
  module.is_stale = false;
  module.ancestors.assign(1, &module);
  Module* superclass = superclass_of(module);
  const std::vector<profile::Class*> inherited =
      superclass != nullptr ? ancestors(*superclass) : std::vector<profile::Class*>();
  std::vector<profile::Class*> own;
  const auto add_all = [&](const std::vector<Module*>& mixins) {
    for (auto mixin = mixins.rbegin(); mixin != mixins.rend(); ++mixin) {
      for (profile::Class* ancestor : ancestors(**mixin)) {
        if (!absl::c_linear_search(own, ancestor) && !absl::c_linear_search(inherited, ancestor))
          own.push_back(ancestor);
      }
    }
  };
  add_all(module.prepends);
  own.push_back(&module);
  add_all(module.includes);
  own.insert(own.end(), inherited.begin(), inherited.end());
  module.ancestors = std::move(own);
}

bool World::inherits(Module& module, const Module& ancestor) {
  return absl::c_linear_search(ancestors(module), &ancestor);
}

std::vector<Module*> World::descendants(Module& module) {
  if (module.attached != nullptr) {
    std::vector<Module*> found =
        module.attached->is_module ? std::vector<Module*>() : descendants(*module.attached);
    for (Module*& each : found) each = &singleton(*each);
    return found;
  }
  std::vector<Module*> found = module.children;
  absl::flat_hash_set<Module*> seen(found.begin(), found.end());
  for (size_t next = 0; next < found.size(); ++next) {
    for (Module* child : found[next]->children) {
      if (seen.insert(child).second) found.push_back(child);
    }
  }
  return found;
}

bool World::is_open(Module& module) {
  if (module.attached != nullptr && is_open(*module.attached)) return true;
  return absl::c_any_of(ancestors(module), [](const profile::Class* ancestor) {
    return as_module(*ancestor).is_open || as_module(*ancestor).is_placeholder;
  });
}

Method& World::add_method(Module& owner, Method method) {
  method.owner = &owner;
  Method& added = methods_.emplace_back(std::move(method));
  owner.methods[added.name] = &added;
  by_name_[added.name].push_back(&added);
  forget_lookups(added.name);
  announce_changes();
  return added;
}

void World::forget_lookups(Symbol name) {
  const auto lookups = lookups_.find(name);
  if (lookups == lookups_.end()) return;
  for (Module* asker : std::exchange(lookups->second.askers, {})) asker->lookups.erase(name);
  stale_lookups_.emplace_back(name, lookups->second.changes);
}

// By name, since the order of a hash table must not decide the order of runs.
void World::announce_changes() {
  absl::c_sort(stale_lookups_, [](const auto& left, const auto& right) { return left.first < right.first; });
  for (const auto& [name, changes] : std::exchange(stale_lookups_, {})) heap_.notify(*changes);
}

Method* World::find_from(std::span<profile::Class* const> ancestors, Symbol name) {
  for (profile::Class* ancestor : ancestors) {
    const auto& methods = as_module(*ancestor).methods;
    if (const auto found = methods.find(name); found != methods.end()) {
      return found->second->kind == Method::Kind::kUndefined ? nullptr : found->second;
    }
  }
  return nullptr;
}

Method* World::find_method(Module& module, Symbol name) {
  auto known = module.lookups.find(name);
  if (known == module.lookups.end()) {
    Lookups& lookups = lookups_[name];
    if (lookups.changes == nullptr) lookups.changes = &heap_.make_cell();
    lookups.askers.push_back(&module);
    known = module.lookups.emplace(name, Lookup{search(module, name), lookups.changes}).first;
  }
  const Lookup found = known->second;
  if (is_loading || found.method == nullptr) heap_.watch(*found.changes);
  return found.method;
}

Method* World::search(Module& module, Symbol name) {
  Method* method = find_from(ancestors(module), name);
  for (Module* self_type : module.self_types) {
    if (method == nullptr) method = find_from(ancestors(*self_type), name);
  }
  // Whatever has a module's methods is an object.
  if (method == nullptr && module.is_module) method = find_from(ancestors(*object_), name);
  return method;
}

Method* World::find_super_method(Module& module, const Module& owner, Symbol name) {
  find_method(module, name);
  const std::span<profile::Class* const> all = ancestors(module);
  const auto position = absl::c_find(all, &owner);
  return position == all.end() ? nullptr : find_from({position + 1, all.end()}, name);
}

const Namespace& World::names_of(const Scope& scope) {
  const Namespace* outer = scope.parent != nullptr ? &names_of(*scope.parent) : nullptr;
  return namespaces_.emplace_back(Namespace{.outer = outer, .module = scope.module});
}

Constant* World::find_member(Module& module, Symbol name) {
  for (profile::Class* ancestor : ancestors(module)) {
    const auto& constants = as_module(*ancestor).constants;
    if (const auto found = constants.find(name); found != constants.end()) return found->second;
  }
  return module.attached != nullptr ? find_member(*module.attached, name) : nullptr;
}

Constant* World::find_lexical(const Scope* scope, Symbol name) {
  Module* innermost = nullptr;
  for (; scope != nullptr && scope->kind != Scope::Kind::kTop; scope = scope->parent) {
    if (scope->hides_constants || scope->module == nullptr) continue;
    if (innermost == nullptr) innermost = scope->module;
    if (const auto found = scope->module->constants.find(name); found != scope->module->constants.end())
      return found->second;
  }
  Constant* inherited = innermost != nullptr ? find_member(*innermost, name) : nullptr;
  return inherited != nullptr ? inherited : find_member(*object_, name);
}

Module* World::resolve(const Scope* scope, const ConstantPath& path, size_t depth) {
  Module* module = nullptr;
  for (const Symbol name : path.names) {
    Constant* constant = module != nullptr ? find_member(*module, name)
                                           : find_lexical(path.is_absolute ? nullptr : scope, name);
    if (constant == nullptr && module == nullptr && load_library_of(name))
      constant = find_member(*object_, name);
    if (constant == nullptr) return nullptr;
    module = constant->module;
    if (module == nullptr && constant->item != nullptr && depth < kMaxAliasDepth) {
      module = resolve(constant->scope, constant->item->path, depth + 1);
    }
    if (module == nullptr) return nullptr;
  }
  return module;
}

}  // namespace vennet::ruby
