#pragma once

#include <span>
#include <string_view>

#include "base/arena.h"
#include "base/position.h"
#include "beam/reader.h"

namespace vennet::elixir {

// Whose quote a variable or call came from.
enum class Author : uint8_t { kUser, kKernel, kMacro };

// The little that we use of a node's metadata, which is most of the bytes of debug info.
struct Meta {
  Position position;
  uint32_t version = 0;  // Tells apart the variables of one name.
  Author author = Author::kUser;
  bool generated = false;
  bool no_parens = false;
  bool optimize_boolean = false;
  bool calls_macro = false;  // On `super`.
};

// Expanded Elixir code. It points into the bytes and the arena that it was read with.
struct Node {
  enum class Kind : uint8_t {
    kAtom,
    kInteger,
    kBigInteger,
    kFloat,
    kString,
    kForeign,
    kList,
    kPair,
    kVariable,
    kForm,   // text(arguments): a special form or a local call.
    kSuper,  // A local call of `text`, from default arguments or an overriding function.
    kCall,   // callee(arguments), where the callee is a `.` form.
  };

  bool is(Kind wanted) const { return kind == wanted; }
  bool is_atom(std::string_view name) const { return kind == Kind::kAtom && text == name; }
  bool is_form(std::string_view name) const { return kind == Kind::kForm && text == name; }
  bool is_variable(std::string_view name, Author author) const {
    return kind == Kind::kVariable && meta.author == author && text == name;
  }
  bool is_call(std::string_view module, std::string_view name) const {
    return kind == Kind::kCall && callee->arguments.size() == 2 && (*callee)[1].is_atom(name) &&
           (*callee)[0].is_atom(module);
  }
  const Node& operator[](size_t index) const {
    if (index >= arguments.size()) beam::damaged("a form lacks an argument");
    return arguments[index];
  }
  const Node& last() const { return (*this)[arguments.size() - 1]; }
  // The value under a key of a keyword list, or null.
  const Node* find(std::string_view key) const;

  Kind kind = Kind::kForeign;
  // These two hold for a variable itself, and for anything around one.
  bool has_user_variable = false;
  bool has_macro_variable = false;
  Meta meta;
  std::string_view text;
  union {
    int64_t integer = 0;
    const Node* callee;
  };
  std::span<const Node> arguments;
};

// The metadata of a definition.
struct DefinitionMeta : Meta {
  std::string_view file;  // Set if the lines inside are those of another file than the module's.
  uint32_t line_in_file = 0;
  uint32_t defaults = 0;
};

DefinitionMeta read_definition_meta(beam::Reader& reader);

// One clause of a definition.
struct ClauseNodes {
  DefinitionMeta meta;
  Node patterns;
  Node guards;
  Node body;
};

ClauseNodes read_clause(beam::Reader& reader, Arena& arena);

}  // namespace vennet::elixir
