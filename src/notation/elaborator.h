#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "notation/syntax.h"
#include "types/engine.h"

namespace vennet::notation {

// Gives names their meaning. Called from any thread; equal questions get equal answers.
class Scope {
 public:
  virtual ~Scope() = default;

  // Null for an unknown name, which then reads as dynamic().
  virtual const TypeDefinition* find(Symbol module, Symbol name, size_t arity) const = 0;
  // The meaning of a kNamed or kModule node that no definition gives, such as a protocol's t().
  // Asked before find.
  virtual std::optional<types::Type> special(const TypeExpr& /*expr*/, types::Engine& /*engine*/) const {
    return std::nullopt;
  }
  // The fields of a struct, without __struct__. With them, %Name{} is closed and has them all.
  virtual std::optional<std::vector<Symbol>> struct_fields(Symbol /*module*/) const { return std::nullopt; }
};

// A gradual type is the range of static types between its bounds.
enum class Bound : uint8_t { kLower, kUpper };

struct Bounds {
  types::Type lower;
  types::Type upper;

  bool is_static() const { return lower == upper; }
};

// What term() means, in the expression and in the definitions that it names.
enum class Reading : uint8_t { kStatic, kLoose };

// A map with a row variable r is open, holds r under every unlisted key, and requires this key, which
// no program can write, to hold r too. So only a map made from one with that row has the row.
// The key also holds the keys that override the row, so that deleting any other one shows.
types::Type row_key();

// Turns syntax into types, and ties recursive definitions. Thread-safe. It keeps what it makes of each
// definition, works on engines of its own, and so charges nothing to a caller's budget.
class Elaborator {
 public:
  explicit Elaborator(const Scope& scope);
  ~Elaborator();

  // A variable that `bindings` lacks is rigid. A row variable bound to a map type takes its other fields
  // from it, and one bound to term() leaves the map open. An unguarded or non-regular recursion, or a
  // definition past the budget, reads as dynamic().
  types::Type elaborate(const TypeExpr& expr, Bound bound = Bound::kUpper,
                        std::span<const types::Binding> bindings = {}) const;
  // Both bounds, for the price of one.
  Bounds bounds(const TypeExpr& expr, Reading reading = Reading::kStatic,
                std::span<const types::Binding> bindings = {}) const;

  // How many expressions and definitions have been read as dynamic(), being too large or unguarded.
  size_t abandoned() const;

  struct State;

 private:
  std::unique_ptr<State> state_;
};

}  // namespace vennet::notation
