#include "driver/spec_layout.h"

namespace vennet::driver {

void lay_out_specs(std::span<Insertion* const>) {}

}  // namespace vennet::driver
