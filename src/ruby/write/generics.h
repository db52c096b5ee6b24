#pragma once

// Type variables, for a method whose result is made only of what it was given.

#include "ruby/eval/spelling.h"

namespace vennet::ruby {

// The expressions whose values a method returns. A null one stands for a `return` within a block.
std::vector<const profile::Expr*> result_expressions(const Code& code);

// The classes of a value, with one for both booleans and null for the unknown.
std::vector<const Module*> classes_of(Machine& machine, Value value);

struct Generic {
  std::vector<std::string_view> variables;
  std::vector<std::string> parameters;  // Empty where it has no variable. For a block, its result.
  std::string result;
};

// Nothing unless some part of the result may be anything. `parameters` has what each was given.
std::optional<Generic> generalise(Machine& machine, Speller& speller, const Code& code,
                                  std::span<const Value> parameters);

}  // namespace vennet::ruby
