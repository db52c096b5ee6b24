#pragma once

#include <string_view>

namespace vennet::core {

// What Elixir's compiler puts before the name of a module, and of a macro.
inline constexpr std::string_view kElixirPrefix = "Elixir.";
inline constexpr std::string_view kMacroPrefix = "MACRO-";

inline bool is_elixir_module(std::string_view name) {
  return name.starts_with(kElixirPrefix);
}

inline std::string_view without_elixir_prefix(std::string_view module) {
  return module.substr(is_elixir_module(module) ? kElixirPrefix.size() : 0);
}

}  // namespace vennet::core
