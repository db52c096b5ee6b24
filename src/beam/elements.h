#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "beam/reader.h"

namespace vennet::beam {

// The ways in which the elements of a list begin, each of five bytes or more.
using Openings = std::array<std::string_view, 2>;

// Passes over a proper list, and gives the bytes of each element. The format has no sizes, and walking all
// terms costs nearly as much as inflating them. So it searches for the openings, and walks only if they do
// not occur once for each element. The last element may begin otherwise.
std::vector<std::string_view> take_elements(Reader& reader, const Openings& openings);

}  // namespace vennet::beam
