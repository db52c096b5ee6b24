#pragma once

#include <functional>

#include "ruby/model/module.h"

namespace vennet::ruby {

// All classes and modules: making them, and looking up their constants and methods.
class World {
 public:
  explicit World(profile::Heap& heap);

  Module& object() const { return *object_; }
  // A top-level class, made if nothing has declared it.
  Module& core(std::string_view name);
  Module& ensure_module(Module& outer, Symbol name);
  Constant& ensure_constant(Module& owner, Symbol name);
  Module& anonymous_module();
  Module& singleton(Module& module);
  std::deque<Module>& modules() { return modules_; }

  void set_superclass(Module& module, Module& superclass);
  void mix_in(Module& module, Module& mixin, bool prepends = false);
  const std::vector<profile::Class*>& ancestors(Module& module);
  bool inherits(Module& module, const Module& ancestor);
  // All below it, itself not included.
  std::vector<Module*> descendants(Module& module);
  Module* superclass_of(Module& module);
  // Whether it or an ancestor may have methods that we cannot see.
  bool is_open(Module& module);

  Method& add_method(Module& owner, Method method);
  // Running code runs again when a name that it missed gets a definition; while loading, any name.
  Method* find_method(Module& module, Symbol name);
  Method* find_super_method(Module& module, const Module& owner, Symbol name);
  const std::vector<Method*>& methods_named(Symbol name) { return by_name_[name]; }

  void count_fallback(std::string_view cause, const void* place) { heap_.count_fallback(cause, place); }

  // For inline RBS.
  const Namespace& names_of(const Scope& scope);
  Constant* find_member(Module& module, Symbol name);
  Constant* find_lexical(const Scope* scope, Symbol name);
  // Through constants that are plain aliases, too.
  Module* resolve(const Scope* scope, const ConstantPath& path, size_t depth = 0);

  // Loads the standard library that a missing top-level constant names, and says whether there is one.
  std::function<bool(Symbol)> load_library_of;
  absl::flat_hash_map<Symbol, DeclaredType> declared_globals;
  absl::flat_hash_set<Symbol> made_public;       // The names given to any `public`.
  absl::flat_hash_set<Symbol> tested_variables;  // Of all files.
  // The program loads or inherits from code that we do not have, which may add methods anywhere.
  bool has_unseen_code = false;
  bool is_loading = true;
  // The user's rbs gem reads `private def`, as those from 2.2 on do.
  bool has_member_visibility = true;

 private:
  void linearise(Module& module);
  void invalidate(Module& module);
  void forget_lookups(Symbol name);
  void announce_changes();
  Method* search(Module& module, Symbol name);
  Method* find_from(std::span<profile::Class* const> ancestors, Symbol name);

  profile::Heap& heap_;
  std::deque<Module> modules_;
  std::deque<Method> methods_;
  std::deque<Constant> constants_;
  std::deque<Namespace> namespaces_;
  Module* object_;
  absl::flat_hash_map<Symbol, std::vector<Method*>> by_name_;
  struct Lookups {
    profile::Cell* changes = nullptr;
    std::vector<Module*> askers;  // Those that have it among their `lookups`.
  };
  absl::flat_hash_map<Symbol, Lookups> lookups_;
  std::vector<std::pair<Symbol, profile::Cell*>> stale_lookups_;
};

// Enters what the files evidently declare, after all RBS is loaded.
void declare(World& world, std::span<SourceFile* const> files);
// These serve declarations made by running code too.
Method& declare_attribute(World& world, Module& owner, Symbol name, bool writes);
Method& declare_alias(World& world, Module& owner, Symbol name, Symbol target);
Method& declare_code(World& world, Module& owner, Symbol name, Code& code);

}  // namespace vennet::ruby
