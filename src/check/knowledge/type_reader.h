#pragma once

#include "check/knowledge/knowledge.h"

namespace vennet::check {

// What the variables of a signature stand for in one call or one body.
class Bindings {
 public:
  const Value* find(Symbol variable) const;
  // A variable that is new is bound to the value that never arrives.
  Value& operator[](Symbol variable);
  // Keeps references to values valid until there are more variables than this.
  void reserve(size_t count) { entries_.reserve(count); }

 private:
  absl::InlinedVector<std::pair<Symbol, Value>, 4> entries_;
};

// Calls `visit` with the name of each type variable and row variable, repeats included.
void for_each_variable(const notation::TypeExpr& expr, absl::FunctionRef<void(Symbol)> visit);
bool has_variables(const notation::TypeExpr& expr);

// Reads declared types as values.
class TypeReader {
 public:
  TypeReader(Knowledge& knowledge, Engine& engine, const Contract& contract)
      : knowledge_(knowledge),
        engine_(engine),
        trust_(contract.trust),
        author_(contract.author),
        is_presumed_(contract.is_presumed) {}

  Knowledge& knowledge() const { return knowledge_; }

  // The value that `expr` promises. A variable without a binding is dynamic(). It is never static.
  Value read(const notation::TypeExpr& expr, const Bindings& bindings = {});
  // All that `expr` allows, with each variable at term().
  Type outline(const notation::TypeExpr& expr);
  // Whether a value of `expr` can be static: nothing in it reads as dynamic().
  bool is_fully_known(const notation::TypeExpr& expr, const Bindings& bindings = {});

 private:
  Values read_parts(const notation::TypeExpr& expr, const Bindings& bindings);
  Value read_intersection(const notation::TypeExpr& expr, const Bindings& bindings);
  Value read_named(const notation::TypeExpr& expr, const Bindings& bindings);
  Value read_typespec(const notation::TypeExpr& expr, const Bindings& bindings);
  Value read_whole(const notation::TypeExpr& expr, const Bindings& bindings);
  bool has_unknown(const notation::TypeExpr& expr, std::vector<const notation::TypeDefinition*>& seen);

  Knowledge& knowledge_;
  Engine& engine_;
  Trust trust_;
  Symbol author_;
  bool is_presumed_;
};

}  // namespace vennet::check
