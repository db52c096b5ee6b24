#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/arena.h"
#include "notation/syntax.h"

namespace vennet::notation {

struct SyntaxError {
  Position position;
  std::string message;
};

// Text may span lines. Its first character is at `start`, and later lines begin at column 1.
// Elixir's module names get their "Elixir." prefix; `:lists.t()` names an Erlang module's type.
struct Source {
  std::string_view text;
  Position start{1, 1};
  Symbol module;  // Owns the unqualified type names.
};

// These throw SyntaxError.
const TypeExpr* parse_type(const Source& source, Arena& arena);

// What follows a `$`: a signature, `type name(a) = t`, or `abstract name()` with an optional `<: bound`.
// A variable that no `when` lists is quantified without a bound.
using Annotation = std::variant<const Signature*, const TypeDefinition*>;
Annotation parse_annotation(const Source& source, Arena& arena);

}  // namespace vennet::notation
