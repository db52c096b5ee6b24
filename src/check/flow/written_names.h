#pragma once

#include "core/module.h"

namespace vennet::check {

// The Elixir compiler replaces many calls by calls of Erlang. A report names what the user wrote.
struct WrittenName {
  std::string_view function;  // With its arity.
  std::string_view order;     // For each of Erlang's arguments, its number in Elixir. Empty if the same.
};
const WrittenName* find_written_name(Symbol module, core::FunctionName name);

}  // namespace vennet::check
