#pragma once

#include <compare>
#include <cstdint>

namespace vennet {

// Both count from 1, the column in code points. Zero means that it is not known.
struct Position {
  uint32_t line = 0;
  uint32_t column = 0;

  auto operator<=>(const Position&) const = default;
};

}  // namespace vennet
