#pragma once

#include <string>

#include "ruby/rbs/syntax.h"

namespace vennet::ruby::rbs {

struct SyntaxError {
  uint32_t line = 0;
  std::string message;
};

// These read the syntax of rbs 2.0 to 4.0, and throw SyntaxError. The text must outlive the result.
std::vector<Declaration> parse_declarations(std::string_view text);
// Leaves most methods' types unparsed, going by indentation. Only for the rbs gem's own, well laid out files.
std::vector<Declaration> skim_declarations(std::string_view text);
std::vector<MethodType> parse_overloads(std::string_view text);
Type parse_type(std::string_view text);

}  // namespace vennet::ruby::rbs
