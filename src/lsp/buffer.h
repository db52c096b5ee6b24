#pragma once

#include <optional>
#include <string_view>

#include "base/line_index.h"

namespace vennet::lsp {

// We analyse files as they are saved, while the editor's buffer may have moved on. This matches up the lines
// above the first edit and below the last, and those in between that stand exactly once in both.
class LineMap {
 public:
  // Both must outlive it.
  LineMap(const LineIndex& saved, const LineIndex& buffer);

  // Nothing for a line that was edited.
  std::optional<uint32_t> to_buffer(uint32_t saved_line) const {
    return translate(saved_, buffer_, saved_line);
  }
  std::optional<uint32_t> to_saved(uint32_t buffer_line) const {
    return translate(buffer_, saved_, buffer_line);
  }

 private:
  std::optional<uint32_t> translate(const LineIndex& from, const LineIndex& to, uint32_t line) const;

  const LineIndex& saved_;
  const LineIndex& buffer_;
  uint32_t same_above_ = 0;
  uint32_t same_below_ = 0;
};

// The protocol counts columns in UTF-16 code units.
uint32_t utf16_length(std::string_view text);
size_t offset_of_utf16_column(std::string_view line, size_t column);

// The name that covers the byte, or ends just before it.
std::string_view word_at(std::string_view line, size_t offset);

}  // namespace vennet::lsp
