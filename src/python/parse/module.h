#pragma once

// What can be told of a source or a stub without running it: the names that each scope binds.

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/container/inlined_vector.h>

#include <deque>
#include <memory>

#include "python/parse/nodes.h"

namespace vennet::python {

struct Module;
struct Scope;

// A name of a scope. Its first binding decides its kind.
struct Declaration {
  enum class Kind : uint8_t { kVariable, kFunction, kClass, kModule, kImported, kTypeParameter };

  Kind kind = Kind::kVariable;
  Symbol name;
  Scope* scope = nullptr;
  // The class, or the function with its overloads and accessors.
  absl::InlinedVector<Node, 1> definitions;
  Node annotation;
  Node value;     // Of the first plain assignment.
  Symbol module;  // Absolute. For kModule and kImported.
  Symbol member;  // For kImported.
  uint32_t bindings = 0;
  bool is_shared = false;    // A function assigns it through `global`.
  bool is_fallback = false;  // A stub has it only for another version or platform.
};

// Declarations in the order of the source.
class Declarations {
 public:
  Declaration* find(Symbol name) const;
  Declaration& add(Symbol name, Scope& scope);
  auto begin() const { return ordered_.begin(); }
  auto end() const { return ordered_.end(); }

 private:
  std::vector<std::unique_ptr<Declaration>> ordered_;
  absl::flat_hash_map<Symbol, Declaration*> index_;
};

// A module, a class, a function or a lambda.
struct Scope {
  Module* module = nullptr;
  Scope* parent = nullptr;
  Node node;
  Symbol name;  // Dotted, within the module. Absent for the module itself.
  Declarations names;
  // For a class: what its methods assign to `self`. Lowering the methods fills it.
  Declarations attributes;
  std::vector<Symbol> star_imports;
  absl::flat_hash_set<Symbol> globals;
  absl::flat_hash_set<Symbol> nonlocals;
  bool yields = false;
  bool is_open = false;  // It reaches for its own dictionary, and so may have any name.

  bool is_module() const { return parent == nullptr; }
  bool is_class() const { return is(node, Syntax::kClassDefinition); }
  bool is_function() const { return !is_module() && !is_class(); }
  // Whether some function encloses it.
  bool is_local() const { return parent != nullptr && (parent->is_function() || parent->is_local()); }
};

struct Module {
  enum class Origin : uint8_t {
    kSource,     // It is run.
    kStub,       // A .pyi file.
    kInstalled,  // A source of an installed package: only its declarations are read.
    kTypeshed,
  };

  // Throws InputError.
  Module(Symbol name, std::string path, std::string text, Origin origin);

  bool is_source() const { return origin == Origin::kSource; }
  bool is_package() const;
  Scope& top() { return scope(tree.root()); }
  // Of the root, a class, a function or a lambda.
  Scope& scope(Node definition);
  // The scope in which the node is evaluated.
  Scope& scope_around(Node node);
  // The absolute name of a `dotted_name` or a `relative_import`.
  Symbol imported_name(Node node) const;

  Symbol name;
  std::string path;
  std::string text;
  Origin origin;
  syntax::Tree tree;
  // A source and the .pyi beside it point to each other.
  Module* stub = nullptr;
  Module* source = nullptr;
  std::string folder;  // The one that holds its top package.
  Symbol public_name;  // As others import it, which within a namespace package is longer than `name`.
  bool is_input = false;
  bool is_test = false;
  // The attributes that it assigns on anything but `self`.
  absl::flat_hash_set<Symbol> foreign_attributes;

 private:
  absl::flat_hash_map<const void*, std::unique_ptr<Scope>> scopes_;
};

// Fills in a scope whose module, parent and node are set.
void index_scope(Scope& scope);

}  // namespace vennet::python
