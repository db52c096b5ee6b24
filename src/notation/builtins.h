#pragma once

#include <initializer_list>
#include <string_view>

#include "base/arena.h"
#include "notation/syntax.h"

namespace vennet::notation {

using TypeExprs = std::span<const TypeExpr* const>;

// Makes syntax nodes in an arena, all at one position.
class TypeExprBuilder {
 public:
  explicit TypeExprBuilder(Arena& arena, Position position = {}) : arena_(arena), position_(position) {}

  // The parts are copied.
  TypeExpr* node(TypeExpr::Form form, TypeExprs parts = {}) const;
  TypeExpr* node(TypeExpr::Form form, std::initializer_list<const TypeExpr*> parts) const;
  const TypeExpr* constant(types::Type type) const;
  // <<_::size, _::_*unit>>: exact for "", else rounded outward to binary() or bitstring().
  const TypeExpr* bits(int64_t size, int64_t unit) const;

  // The built-in type `name(arguments)` of Erlang's or Elixir's typespecs, or null if there is none.
  // Bare containers hold kTerm. As in typespecs, string() is a list of characters.
  const TypeExpr* builtin(std::string_view name, TypeExprs arguments = {}) const;

 private:
  Arena& arena_;
  Position position_;
};

// iolist(), the one built-in type that is recursive.
types::Type iolist_type();

}  // namespace vennet::notation
