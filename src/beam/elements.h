#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "beam/reader.h"

namespace vennet::beam {

// Passes over a proper list, and gives the bytes of each element. The format has no sizes, and walking all
// terms costs nearly as much as inflating them. So `openings` lists how the elements can begin, in two bytes
// or more. If those occur just as often as there are elements, then that is where the elements are.
std::vector<std::string_view> take_elements(Reader& reader, std::span<const std::string_view> openings);

}  // namespace vennet::beam
