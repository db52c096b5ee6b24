#pragma once

// How literals are written in Elixir and in Erlang.

#include <string>

#include "notation/printer.h"

namespace vennet::notation {

// In double quotes, or as an Erlang binary.
std::string print_string(std::string_view text, Dialect dialect);
// `name:` in Elixir's keyword syntax.
std::string print_key(Symbol atom);
// Whether Elixir writes the atom as an alias, such as String.Chars.
bool is_module_alias(Symbol atom);

}  // namespace vennet::notation
