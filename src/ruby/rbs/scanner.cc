#include "ruby/rbs/scanner.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "ruby/rbs/parser.h"

namespace vennet::ruby::rbs {
namespace {

// The longer before its prefixes.
constexpr std::string_view kOperators[] = {"[]=", "[]", "<=>", "===", "==", "=~", "!=", "!~", "!",  "<<",
                                           "<=",  "<",  ">>",  ">=",  ">",  "**", "*",  "+@", "-@", "+",
                                           "-",   "/",  "%",   "&",   "|",  "^",  "~",  "`"};

}  // namespace

void Scanner::skip_space() {
  while (!at_end()) {
    if (peek() == '#') {
      offset_ = std::min(text_.find('\n', offset_), text_.size());
    } else if (absl::ascii_isspace(peek())) {
      line_ += peek() == '\n' ? 1 : 0;
      ++offset_;
    } else {
      break;
    }
  }
}

std::string_view Scanner::take(size_t length) {
  const std::string_view taken = text_.substr(offset_, length);
  line_ += static_cast<uint32_t>(std::count(taken.begin(), taken.end(), '\n'));
  taken_end_ = offset_ += taken.size();
  taken_line_ = line_;
  skip_space();
  return taken;
}

void Scanner::fail(std::string_view expected) const {
  const std::string_view found = peek_word().empty() ? text_.substr(offset_, 1) : peek_word();
  throw SyntaxError{line_, at_end() ? fmt::format("expected {}, found the end", expected)
                                    : fmt::format("expected {}, found `{}`", expected, found)};
}

bool Scanner::accept(std::string_view marks) {
  if (!text_.substr(offset_).starts_with(marks)) return false;
  take(marks.size());
  return true;
}

void Scanner::expect(std::string_view marks) {
  if (!accept(marks)) fail(fmt::format("`{}`", marks));
}

size_t Scanner::word_end(size_t ahead) const {
  while (is_word_byte(peek(ahead))) ++ahead;
  return ahead;
}

std::string_view Scanner::peek_word() const {
  return text_.substr(offset_, word_end(0));
}

bool Scanner::accept_word(std::string_view word) {
  return peek() == word[0] && peek_word() == word && accept(word);
}

size_t Scanner::keyword_length() const {
  size_t length = word_end(0);
  if (length == 0) return 0;
  if (peek(length) == '?' || peek(length) == '!') ++length;
  return peek(length) == ':' && peek(length + 1) != ':' ? length : 0;
}

bool Scanner::at_keyword() const {
  return keyword_length() > 0;
}

std::string_view Scanner::keyword() {
  const std::string_view name = take(keyword_length());
  expect(":");
  return name;
}

std::string_view Scanner::word() {
  if (peek() == '`') return quoted();
  if (word_end(0) == 0) fail("a name");
  return take(word_end(0));
}

std::string_view Scanner::qualified_name() {
  size_t length = word_end(0);
  while (peek(length) == ':' && peek(length + 1) == ':' && is_word_byte(peek(length + 2)))
    length = word_end(length + 2);
  if (length == 0) fail("a type");
  return take(length);
}

std::string_view Scanner::method_name() {
  if (peek() == '`' && peek(1) != ':' && !absl::ascii_isspace(peek(1))) return quoted();
  if (size_t length = word_end(0); length > 0) {
    const char suffix = peek(length);
    if (suffix == '?' || suffix == '!' || (suffix == '=' && peek(length + 1) != '>')) ++length;
    return take(length);
  }
  for (const std::string_view name : kOperators) {
    if (accept(name)) return name;
  }
  fail("a method's name");
}

std::string_view Scanner::variable_name() {
  size_t length = peek(1) == '@' && peek() == '@' ? 2 : 1;
  if (peek() == '$' && peek(1) == '-') length = 2;
  return take(std::max(word_end(length), length + 1));
}

std::string_view Scanner::quoted() {
  const char quote = peek();
  size_t length = 1;
  for (; peek(length) != quote; length += peek(length) == '\\' ? 2 : 1) {
    if (offset_ + length >= text_.size()) fail("a closed quotation");
  }
  return take(length + 1).substr(1, length - 1);
}

std::string_view Scanner::integer() {
  return take(word_end(1));
}

std::string_view Scanner::indented_lines() {
  const size_t line = text_.rfind('\n', offset_) + 1;
  const size_t indentation = text_.find_first_not_of(' ', line) - line;
  size_t end = text_.find('\n', offset_);
  while (end != std::string_view::npos) {
    const size_t first = text_.find_first_not_of(" \r\n", end);
    if (first == std::string_view::npos) break;
    const bool is_deeper =
        first - text_.rfind('\n', first) - 1 > indentation && !text_.substr(first).starts_with("def ");
    if (!is_deeper && !contains("#|)}]-", text_[first])) break;
    end = text_.find('\n', first);
  }
  return take(end - offset_);
}

std::string_view Scanner::annotation() {
  constexpr std::string_view kOpeners = "{([<|";
  constexpr std::string_view kClosers = "})]>|";
  const size_t which = kOpeners.find(peek(2));
  const size_t end = which == std::string_view::npos ? which : text_.find(kClosers[which], offset_ + 3);
  if (end == std::string_view::npos) fail("a closed annotation");
  const std::string_view whole = take(end + 1 - offset_);
  return whole.substr(3, whole.size() - 4);
}

}  // namespace vennet::ruby::rbs
