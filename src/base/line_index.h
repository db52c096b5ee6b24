#pragma once

#include <string_view>
#include <vector>

#include "base/position.h"

namespace vennet {

// Converts between positions and byte offsets in UTF-8 text, which must outlive it.
class LineIndex {
 public:
  explicit LineIndex(std::string_view text);

  uint32_t line_count() const { return static_cast<uint32_t>(starts_.size()); }
  // Without its LF or CRLF. Empty if there is no such line.
  std::string_view line(uint32_t number) const;
  // Clamped to the line, and to the text. An unknown column is the line's start.
  size_t offset(Position position) const;
  Position position(size_t offset) const;

 private:
  std::string_view text_;
  std::vector<size_t> starts_;
};

size_t count_code_points(std::string_view text);
// The byte offset after `count` code points, or the size of a shorter text.
size_t skip_code_points(std::string_view text, size_t count);

}  // namespace vennet
