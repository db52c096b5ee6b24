#pragma once

#include <string>

#include "types/engine.h"

namespace vennet::notation {

enum class Dialect : uint8_t {
  kSignature,   // Our notation: exact.
  kElixirSpec,  // Typespecs have no negation, so these two print the nearest superset.
  kErlangSpec,
};

struct Alias {
  std::string text;  // As it is to be printed: "String.t()".
  types::Type type;
};

struct PrintOptions {
  Dialect dialect = Dialect::kSignature;
  std::span<const Alias> aliases;
  size_t width = 0;  // Parts are elided to come near this many characters; 0 elides nothing.
};

// A variable's name is printed up to its first '#', so that fresh ones can share a spelling.
std::string print(types::Engine& engine, types::Type type, const PrintOptions& options = {});

// One value of an inhabited type, as source text: Erlang's for kErlangSpec, else Elixir's.
std::string print_example(types::Engine& engine, types::Type type, Dialect dialect = Dialect::kSignature);

// "Elixir.String" as String, "lists" as :lists; in Erlang, 'Elixir.String' and lists.
std::string print_atom(Symbol atom, Dialect dialect = Dialect::kSignature);

}  // namespace vennet::notation
