#pragma once

#include <optional>

#include "beam/term.h"

namespace vennet::beam {

// The value of an abstract form that is arithmetic on integer literals, as types and patterns allow.
// Nothing for any other form, or for a number that does not fit. `depth` is the caller's nesting.
std::optional<int64_t> constant_integer(const Term& form, int depth);

}  // namespace vennet::beam
