#pragma once

#include <span>

#include "driver/signatures.h"

namespace vennet::driver {

// Rewrites each `@spec` as `mix format` would have it at its place. Only the user's own formatter knows how
// that is, so this starts Elixir, once. Throws InputError.
void lay_out_specs(std::span<Insertion* const> specs);

}  // namespace vennet::driver
