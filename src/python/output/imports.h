#pragma once

#include <map>
#include <set>

#include "python/run/spelling.h"

namespace vennet::python {

// Names types as one module's stub can, and keeps the imports that this takes.
class Imports final : public Speller {
 public:
  Imports(Runtime& runtime, Module& module);

  // A piece of the source or of its stub, on one line. The names that it uses are imported as they are there.
  std::string copy(Node node);
  // The name of a type variable of the stub's own.
  std::string type_variable();
  // The statements, each on a line.
  std::string text() const;

  PyClass* nameable(PyClass& type) override;
  std::string class_name(PyClass& type) override;
  std::string library_name(std::string_view module, std::string_view name) override;
  std::string unknown() override { return library_name("_typeshed", "Incomplete"); }

  // The class body in which names will be read, where its members hide others.
  const Scope* scope = nullptr;

 private:
  bool is_hidden_by_member(Symbol name) const;
  std::string qualified(std::string_view module, std::string_view name);
  void keep_import(const Declaration& declaration, bool is_exported);

  Module& module_;
  std::set<std::string> plain_;                        // "a.b" or "a.b as c"
  std::map<std::string, std::set<std::string>> from_;  // By module: "a" or "a as b"
  absl::flat_hash_map<Symbol, std::string> added_;     // The module of each name that the source lacks.
  absl::flat_hash_set<Symbol> kept_;
  std::string variable_definition_;
};

}  // namespace vennet::python
