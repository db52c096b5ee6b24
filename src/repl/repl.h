#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace vennet::repl {

using Print = std::function<void(std::string_view)>;

// Answers `entries`, or without any the lines of standard input. `language` is "types" (also if it is
// empty), "funsub" or "python". False if one of `entries` was rejected.
bool run(std::string_view language, std::span<const std::string> entries, const Print& print);

}  // namespace vennet::repl
