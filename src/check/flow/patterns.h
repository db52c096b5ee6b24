#pragma once

#include "check/flow/conditions.h"

namespace vennet::check {

// The values that a pattern can match, or that a literal can be.
struct Accepted {
  Type type;
  bool is_exact = true;  // It matches, or equals, every one of them.
};

// What a clause accepts, by position. This does not depend on what it is matched against.
struct Head {
  Conditions guards;                                         // None if nothing can match.
  std::string_view impossibility = "its guard never holds";  // Why, in that case.
  Types possibly;
  Types surely;  // Empty if nothing is sure.
  // All the argument tuples that it possibly and surely accepts. Only static code needs them.
  Type possible_arguments;
  Type sure_arguments;
};

Head read_head(Frame& frame, const core::Clause& clause);
// The values that `pattern` matches while its variables have the types that they have now.
Type current_type(Frame& frame, const core::Expr& pattern);
Accepted pattern_type(Frame& frame, const core::Expr& pattern);
// The type of a literal, a variable or a structure of those, without evaluating anything.
std::optional<Accepted> literal_type(Frame& frame, const core::Expr& expr);
// Binary or bitstring, as the sizes of the segments tell.
Type binary_type(const core::Expr& binary);

inline bool is_catch_all(const core::Expr& pattern) {
  return pattern.form == core::Form::kVariable || pattern.form == core::Form::kWildcard;
}

}  // namespace vennet::check
