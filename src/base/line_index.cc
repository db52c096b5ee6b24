#include "base/line_index.h"

#include <algorithm>

namespace vennet {
namespace {

bool starts_code_point(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) != 0x80;
}

}  // namespace

LineIndex::LineIndex(std::string_view text) : text_(text), starts_{0} {
  for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', end + 1)) {
    starts_.push_back(end + 1);
  }
}

std::string_view LineIndex::line(uint32_t number) const {
  if (number == 0 || number > line_count()) return {};
  const size_t end = number < line_count() ? starts_[number] - 1 : text_.size();
  std::string_view line = text_.substr(starts_[number - 1], end - starts_[number - 1]);
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

size_t LineIndex::offset(Position position) const {
  if (position.line == 0) return 0;
  if (position.line > line_count()) return text_.size();
  return starts_[position.line - 1] +
         skip_code_points(line(position.line), std::max(position.column, 1U) - 1);
}

Position LineIndex::position(size_t offset) const {
  const auto next_line = std::ranges::upper_bound(starts_, offset);
  const size_t start = *(next_line - 1);
  return {static_cast<uint32_t>(next_line - starts_.begin()),
          static_cast<uint32_t>(count_code_points(text_.substr(start, offset - start)) + 1)};
}

size_t count_code_points(std::string_view text) {
  return static_cast<size_t>(std::ranges::count_if(text, starts_code_point));
}

size_t skip_code_points(std::string_view text, size_t count) {
  for (size_t offset = 0; offset < text.size(); ++offset) {
    if (starts_code_point(text[offset]) && count-- == 0) return offset;
  }
  return text.size();
}

}  // namespace vennet
