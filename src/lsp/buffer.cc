#include "lsp/buffer.h"

#include "base/text.h"

namespace vennet::lsp {
namespace {

// What takes four bytes in UTF-8 takes two units in UTF-16.
uint32_t utf16_units_started_by(char byte) {
  const auto value = static_cast<unsigned char>(byte);
  if ((value & 0xC0) == 0x80) return 0;
  return value >= 0xF0 ? 2 : 1;
}

}  // namespace

LineMap::LineMap(const LineIndex& saved, const LineIndex& buffer) : saved_(saved), buffer_(buffer) {
  const uint32_t shorter = std::min(saved.line_count(), buffer.line_count());
  while (same_above_ < shorter && saved.line(same_above_ + 1) == buffer.line(same_above_ + 1)) ++same_above_;
  while (same_above_ + same_below_ < shorter &&
         saved.line(saved.line_count() - same_below_) == buffer.line(buffer.line_count() - same_below_)) {
    ++same_below_;
  }
}

std::optional<uint32_t> LineMap::translate(const LineIndex& from, const LineIndex& to, uint32_t line) const {
  if (line > from.line_count()) return std::nullopt;
  if (line <= same_above_) return line;
  if (line + same_below_ > from.line_count()) return line + to.line_count() - from.line_count();
  const auto only_twin_in = [&](const LineIndex& lines) -> std::optional<uint32_t> {
    std::optional<uint32_t> twin;
    for (uint32_t number = same_above_ + 1; number + same_below_ <= lines.line_count(); ++number) {
      if (lines.line(number) != from.line(line)) continue;
      if (twin) return std::nullopt;
      twin = number;
    }
    return twin;
  };
  return only_twin_in(from) ? only_twin_in(to) : std::nullopt;
}

uint32_t utf16_length(std::string_view text) {
  uint32_t length = 0;
  for (const char byte : text) length += utf16_units_started_by(byte);
  return length;
}

size_t offset_of_utf16_column(std::string_view line, size_t column) {
  size_t units = 0;
  for (size_t offset = 0; offset < line.size(); ++offset) {
    units += utf16_units_started_by(line[offset]);
    if (units > column) return offset;
  }
  return line.size();
}

std::string_view word_at(std::string_view line, size_t offset) {
  size_t begin = offset;
  size_t end = offset;
  while (begin > 0 && is_word_byte(line[begin - 1])) --begin;
  while (end < line.size() && is_word_byte(line[end])) ++end;
  if (begin < end && end < line.size() && contains("?!", line[end]) && !line.substr(end).starts_with("!="))
    ++end;
  return line.substr(begin, end - begin);
}

}  // namespace vennet::lsp
