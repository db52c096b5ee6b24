#pragma once

// Declared knowledge, read lazily from stubs and annotations: what names refer to, the classes with their
// ancestors, and types and signatures in the profiler's terms.

#include "profile/signature.h"
#include "profile/universe.h"
#include "python/library/loader.h"
#include "python/parse/definitions.h"

namespace vennet::python {

using profile::Signature;
using profile::TypeExpr;

// Of a dataclass or a named tuple.
struct Field {
  Symbol name;
  bool has_default = false;
  bool is_keyword_only = false;
  Declaration* declaration = nullptr;
};

struct PyClass : profile::Class {
  Module* module = nullptr;
  Scope* scope = nullptr;            // Null for one that a call made, such as namedtuple(...).
  Symbol local_name;                 // Within its module.
  std::vector<PyClass*> subclasses;  // The direct ones that are complete.
  // What running the class statement gave for each base; null where that was no single class.
  std::vector<PyClass*> evaluated_bases;

  // Lazy, as in Class.
  std::vector<PyClass*> bases;
  PyClass* metaclass = nullptr;
  std::vector<Field> fields;             // Those that its constructor takes, if that is generated.
  const TypeExpr* tuple_base = nullptr;  // As in `class stat_result(tuple[int, int])`.
  bool has_unknown_base = false;
  bool is_decorated = false;  // It or an ancestor is a source class with a decorator.
  bool is_enum = false;
  bool is_dataclass = false;
  bool is_named_tuple = false;
  bool is_typed_dict = false;

  bool is_constructed = false;  // Some call makes an instance of exactly this class.

  uint32_t sites = 0;  // The calls whose instances are told apart.

  bool is_source() const { return scope == nullptr || module->is_source(); }
  Declaration* find(Symbol member) const { return scope != nullptr ? scope->names.find(member) : nullptr; }
};

inline PyClass& py(profile::Class* type) {
  return *static_cast<PyClass*>(type);
}

// The class and all below it, the nearest first.
std::vector<PyClass*> family_of(PyClass& type);

// What a name refers to, past all imports: a module, a declaration, or nothing known.
struct Target {
  Module* module = nullptr;
  Declaration* declaration = nullptr;

  explicit operator bool() const { return module != nullptr || declaration != nullptr; }
};

// The signatures of a method leave out its receiver.
struct DeclaredFunction {
  Symbol name;  // Qualified.
  MethodKind kind = MethodKind::kStatic;
  PyClass* owner = nullptr;
  std::vector<const Signature*> overloads;
};

class Library {
 public:
  Library(Loader& loader, profile::Universe& universe);

  Loader& loader() { return loader_; }
  Module& builtins() { return builtins_; }

  // names.cc
  Target member(Module& module, Symbol name);
  Module* submodule(Module& package, Symbol name);
  // Where users import the class from: `io` for what `_io` defines.
  std::string_view public_module(PyClass& type);
  // A name or a dotted name, as an annotation or a base class in `scope` would mean it.
  Target resolve(Scope& scope, Node expression);
  // The same declaration in the .pyi file beside its source, if there is one.
  static Declaration* in_stub(const Declaration& declaration);
  static Scope* in_stub(const Scope& scope);

  // classes.cc
  PyClass& class_of(Scope& scope);
  // Null if the target is neither a class nor a plain alias of one.
  PyClass* class_of(Target target);
  PyClass& typeshed_class(std::string_view module, std::string_view name);
  // A class without a class statement, the same one for each `site`.
  PyClass& made_class(const void* site, Module& module, Symbol name, PyClass& base);
  PyClass& completed(PyClass& type);
  void complete(PyClass& type);
  // The source classes so far.
  const std::vector<PyClass*>& source_classes() const { return source_classes_; }

  // annotations.cc
  const TypeExpr* type(Scope& scope, Node annotation);
  // By its annotation in a stub or else in the source. Null where that gives no type.
  const TypeExpr* declared_type(Declaration& variable);
  const TypeExpr* instance_type(PyClass& type, std::vector<const TypeExpr*> arguments = {});
  const TypeExpr* variable_type(Symbol name, const TypeExpr* bound = nullptr);

  // signatures.cc
  const Signature* signature(Module& module, Node definition, bool has_receiver);
  const DeclaredFunction& function(Declaration& declaration);
  // For a class of a stub: functions that return an instance. Empty if any arguments will do.
  const std::vector<const Signature*>& constructor(PyClass& type);

 private:
  class Reader;

  Target follow(Declaration* declaration);
  Target lookup(Scope& scope, Symbol name);
  void add_base(PyClass& type, Node base, size_t index);
  void inherit(PyClass& type);
  void collect_fields(PyClass& type);
  const Signature* constructor_overload(PyClass& type, PyClass& owner, const Signature& declared,
                                        bool is_new);
  const TypeExpr* make(TypeExpr type) { return &types_.emplace_back(std::move(type)); }

  Loader& loader_;
  profile::Universe& universe_;
  Module& builtins_;
  uint32_t depth_ = 0;  // Of imports and aliases being followed, which may form a cycle.
  std::vector<std::pair<const Module*, Symbol>> star_searches_;
  absl::flat_hash_map<const void*, std::unique_ptr<PyClass>> classes_;
  std::vector<PyClass*> source_classes_;
  std::deque<TypeExpr> types_;
  std::deque<Signature> signatures_;
  std::deque<profile::Alias> aliases_;
  std::deque<syntax::Tree> quoted_;  // Annotations written as strings.
  absl::flat_hash_map<const void*, const TypeExpr*> known_types_;
  absl::flat_hash_map<const Declaration*, std::unique_ptr<DeclaredFunction>> functions_;
  absl::flat_hash_map<const PyClass*, std::unique_ptr<std::vector<const Signature*>>> constructors_;
};

// "module.Class.member"
std::string qualified_name(const Declaration& declaration);
// Adds the type variables that `type` mentions, in order and once each.
void collect_variables(const TypeExpr& type, std::vector<Symbol>& variables);

}  // namespace vennet::python
