#pragma once

#include "ruby/eval/machine.h"

namespace vennet::ruby {

using NativeResult = std::optional<Value>;

// `owner` is a core class, with "." after it for its singleton; `names` are parted by spaces.
void install(World& world, std::string_view owner, std::string_view names, Native native);
void install_collection_natives(World& world);
void install_flow_natives(World& world);
void install_module_natives(World& world);

// The texts of a value that is all literals.
std::optional<std::vector<Symbol>> literal_names(Value value);

inline Arguments without_first(Arguments arguments) {
  arguments.positional.erase(arguments.positional.begin());
  return arguments;
}

}  // namespace vennet::ruby
