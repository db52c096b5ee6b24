#include "report/sources.h"

#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "base/files.h"
#include "base/input_error.h"
#include "base/text.h"

namespace vennet::report {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

bool splits_word(std::string_view line, size_t offset) {
  return offset > 0 && offset < line.size() && is_word_byte(line[offset - 1]) && is_word_byte(line[offset]);
}

size_t find_token(std::string_view line, std::string_view token, size_t from) {
  size_t found = line.find(token, from);
  while (found != kNowhere && (splits_word(line, found) || splits_word(line, found + token.size()))) {
    found = line.find(token, found + 1);
  }
  return found;
}

size_t skip_string(std::string_view line, size_t quote) {
  size_t offset = quote + 1;
  while (offset < line.size() && line[offset] != line[quote]) offset += line[offset] == '\\' ? 2 : 1;
  return std::min(offset + 1, line.size());
}

// Compilers give no ends, so this takes names, strings and bracketed groups up to the first gap.
size_t end_of_expression(std::string_view line, size_t begin) {
  size_t offset = begin;
  size_t depth = 0;
  while (offset < line.size()) {
    const char byte = line[offset];
    if (contains("\"'", byte)) {
      offset = skip_string(line, offset);
      continue;
    }
    if (contains("([{", byte)) ++depth;
    if (depth == 0 && contains(")]},; \t", byte)) break;
    if (contains(")]}", byte)) --depth;
    ++offset;
  }
  return offset;
}

// The position of `Module.function(...)` is that of the function's name.
size_t start_of_qualified_name(std::string_view line, size_t offset) {
  if (offset == 0 || offset == line.size() || (line[offset - 1] != '.' && line[offset] != '.')) return offset;
  while (offset > 0 && (is_word_byte(line[offset - 1]) || contains(".:@", line[offset - 1]))) --offset;
  return offset;
}

std::pair<size_t, size_t> find_extent(std::string_view line, const Label& label) {
  const size_t at = skip_code_points(line, std::max(label.position.column, 1U) - 1);
  if (!label.token.empty()) {
    const std::string_view token = std::string_view(label.token).substr(0, label.token.find_first_of("\r\n"));
    // A token that covers the position comes first, then the next one, then any.
    size_t found = find_token(line, token, at + 1 > token.size() ? at + 1 - token.size() : 0);
    if (line.substr(at).starts_with(token) && label.position.column != 0) found = at;
    if (found == kNowhere) found = find_token(line, token, 0);
    if (found != kNowhere) return {found, found + token.size()};
  }
  if (label.position.column != 0 && at < line.size()) {
    return {start_of_qualified_name(line, at), end_of_expression(line, at)};
  }
  const size_t first = line.find_first_not_of(kBlanks);
  if (first == kNowhere) return {0, 0};
  return {first, line.find_last_not_of(kBlanks) + 1};
}

std::string text_or_nothing(const std::string& file) {
  // An installed library has no sources at all, and a first exception costs a millisecond.
  if (access(file.c_str(), R_OK) != 0) return {};
  try {
    return read_text(file);
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

Span Sources::locate(const Label& label) {
  const std::string_view line = lines(label.file).line(label.position.line);
  if (line.empty()) {
    const uint32_t column = std::max(label.position.column, 1U);
    return {.first_column = column, .end_column = column};
  }
  const auto [begin, end] = find_extent(line, label);
  const auto column_of = [&](size_t offset) {
    return static_cast<uint32_t>(count_code_points(line.substr(0, offset)) + 1);
  };
  return {line, begin, end, column_of(begin), column_of(end)};
}

bool Sources::mentions(const std::string& file, std::string_view word) const {
  const std::string text = text_or_nothing(file);
  return memmem(text.data(), text.size(), word.data(), word.size()) != nullptr;
}

const Sources::File& Sources::load(const std::string& file) {
  std::unique_ptr<File>& loaded = files_[file];
  if (loaded == nullptr) loaded = std::make_unique<File>(text_or_nothing(file));
  return *loaded;
}

}  // namespace vennet::report
