#pragma once

#include <absl/container/inlined_vector.h>

#include "notation/elaborator.h"

namespace vennet::notation {

inline Bounds dynamic_bounds() {
  return {types::none(), types::term()};
}

// Turns one expression into both of its bounds. What a definition means is for the subclass to say.
class Evaluator {
 public:
  struct Variable {
    Symbol name;
    Bounds value;
  };
  using Arguments = absl::InlinedVector<Bounds, 4>;

  Evaluator(const Scope& scope, types::Engine& engine, Reading reading)
      : scope_(scope), engine_(engine), reading_(reading) {}
  virtual ~Evaluator() = default;

  // Of two variables with one name, the later hides the earlier.
  void bind(Symbol name, Bounds value) { variables_.push_back({name, value}); }
  Bounds evaluate(const TypeExpr& expr);
  Bounds evaluate_body(const TypeDefinition& definition, std::span<const Bounds> arguments);

 protected:
  virtual Bounds apply(const TypeDefinition& definition, std::span<const Bounds> arguments) = 0;

  types::Engine& engine() const { return engine_; }
  Reading reading() const { return reading_; }

 private:
  Arguments evaluate_all(std::span<const TypeExpr* const> exprs);
  Bounds variable(Symbol name) const;
  Bounds named(const TypeExpr& expr);
  Bounds recursion(const TypeExpr& expr);
  Bounds structure(const TypeExpr& expr);
  types::Type construct(const TypeExpr& expr, types::TypeSpan parts);
  types::Type construct_map(const TypeExpr& expr, types::TypeSpan parts);

  const Scope& scope_;
  types::Engine& engine_;
  Reading reading_;
  absl::InlinedVector<Variable, 4> variables_;
};

}  // namespace vennet::notation
