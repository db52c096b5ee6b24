#pragma once

// Classes, modules and their members, whether code or RBS declares them.

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include "profile/heap.h"
#include "profile/signature.h"
#include "ruby/source.h"

namespace vennet::ruby {

class Machine;
struct Invocation;

// C++ for what RBS cannot say. Without a result, the method's signature applies.
using Native = std::optional<profile::Value> (*)(Machine&, const Invocation&);

// Where the names in a piece of RBS are looked up.
struct Namespace {
  const Namespace* outer = nullptr;
  Module* module = nullptr;
  std::vector<const rbs::Declaration*> uses;
  std::span<const rbs::TypeParameter> parameters;  // As this declaration of the module names them.
  bool is_library = false;                         // Else the project's own, and so checked.
  bool is_core = false;
};

struct DeclaredType {
  const rbs::Type* syntax = nullptr;
  const Namespace* names = nullptr;
};

struct DeclaredOverload {
  const rbs::MethodType* syntax = nullptr;
  const Namespace* names = nullptr;
  std::string_view unparsed;  // Without `syntax`: any number of overloads of a library.
};

struct Method {
  enum class Kind : uint8_t { kDeclared, kCode, kReader, kWriter, kAlias, kDelegate, kFields, kUndefined };

  Kind kind = Kind::kDeclared;
  Symbol name;
  Module* owner = nullptr;
  Symbol target;               // The variable of an attribute; the method behind an alias or a delegation.
  Symbol accessor;             // Of a delegation.
  Method* original = nullptr;  // What an alias named when it was made, if that was known.
  Code* code = nullptr;
  profile::Value closures;        // From `define_method`; else `code` is what runs.
  const Scope* record = nullptr;  // For kFields: the initialiser of a Struct or a Data.
  Native native = nullptr;
  std::vector<DeclaredOverload> declared;
  std::vector<const profile::Signature*> signatures;  // Lazy.
  bool is_library = false;
  bool redefines_library = false;
  bool is_private = false;
  bool is_module_function = false;
  // What a declared method does beyond its signatures. Set with those.
  bool stores_arguments = false;
  bool reorders = false;
  bool takes_keywords = false;
  bool may_return_void = false;
  profile::Value forwarded_result;  // Of the calls of an alias or a delegation.
};

struct Lookup {
  Method* method = nullptr;
  profile::Cell* changes = nullptr;  // Its readers run again when the name gets a new definition.
};

struct Constant {
  Module* module = nullptr;  // If it names one from the start.
  profile::Cell* cell = nullptr;
  DeclaredType declared;
  SourceFile* source = nullptr;  // Of its first assignment.
  const Item* item = nullptr;
  const Scope* scope = nullptr;
};

struct TypeAlias {
  const rbs::Declaration* syntax = nullptr;
  const Namespace* names = nullptr;
  profile::Alias resolved;
};

struct Module : profile::Class {
  bool is_module = false;
  bool is_library = false;      // Ruby or a gem declares it in RBS.
  bool is_core = false;         // Signatures of other libraries have too many gaps to report from.
  bool is_placeholder = false;  // Only named, as the `A` of `class A::B`.
  bool is_open = false;         // It may have methods that we cannot see.
  bool is_declared = false;     // In any RBS.
  bool has_code = false;        // A source file that is no test opens it.
  bool is_instantiated = false;
  bool is_stale = false;  // Its ancestors have changed.
  Module* outer = nullptr;
  Module* superclass = nullptr;
  Module* attached = nullptr;  // Of a singleton class.
  Module* singleton = nullptr;
  std::vector<Module*> includes;
  std::vector<Module*> prepends;
  std::vector<Module*> self_types;
  std::vector<Module*> children;  // What inherits from it or mixes it in.
  const Scope* record = nullptr;  // If it is a Struct or a Data with known fields.
  std::string_view type_parameters_text;
  std::string_view library;  // The standard library that declares it, outside the core.
  std::vector<DeclaredType> declared_bases;

  absl::flat_hash_map<Symbol, Method*> methods;
  std::vector<Method*> defined_at_run_time;
  absl::flat_hash_map<Symbol, Lookup> lookups;  // The World's own.
  absl::flat_hash_map<Symbol, Constant*> constants;
  absl::flat_hash_map<Symbol, TypeAlias*> type_aliases;
  absl::flat_hash_map<Symbol, DeclaredType> declared_variables;
  absl::flat_hash_set<Symbol> initialised;  // The instance variables that `initialize` surely sets.
  absl::flat_hash_set<Symbol> set_early;    // Those that it, what it calls, or the class body may set.
  // The variables that its own code assigns, each with its cells: one for each class of `self`.
  std::vector<std::pair<Symbol, std::vector<profile::Cell*>>> variables;

  // Whether signatures may name it.
  bool is_published() const { return name && (has_code || is_declared); }
};

inline Module& as_module(profile::Class& type) {
  return static_cast<Module&>(type);
}

inline const Module& as_module(const profile::Class& type) {
  return static_cast<const Module&>(type);
}

}  // namespace vennet::ruby
