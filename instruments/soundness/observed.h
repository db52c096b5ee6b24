#pragma once

#include "beam/reader.h"
#include "types/engine.h"

namespace vennet::soundness {

// Reads one value, and gives the least type that holds it, short of listing a long list's elements in order.
types::Type read_observed(beam::Reader& reader, types::Engine& engine);

}  // namespace vennet::soundness
