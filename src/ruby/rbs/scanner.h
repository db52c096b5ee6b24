#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace vennet::ruby::rbs {

// RBS has no fixed tokens (`[]=` is a method's name or three marks), so the parser asks for what it wants.
// The scanner always rests on something that is neither space nor comment. It is cheap to copy.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) { skip_space(); }

  bool at_end() const { return offset_ == text_.size(); }
  char peek(size_t ahead = 0) const { return offset_ + ahead < text_.size() ? text_[offset_ + ahead] : '\0'; }
  uint32_t line() const { return line_; }
  size_t offset() const { return offset_; }
  // From `start` to the end of what was last taken.
  std::string_view text_since(size_t start) const { return text_.substr(start, taken_end_ - start); }
  bool is_on_same_line() const { return line_ == taken_line_; }

  bool accept(std::string_view marks);
  void expect(std::string_view marks);
  std::string_view peek_word() const;
  bool accept_word(std::string_view word);
  // Whether `name:` comes next.
  bool at_keyword() const;

  std::string_view word();
  std::string_view keyword();  // Takes the colon too.
  std::string_view qualified_name();
  std::string_view method_name();
  std::string_view variable_name();  // With its `@` or `$`.
  std::string_view quoted();
  std::string_view integer();
  std::string_view annotation();
  // The rest of this line, and the lines after it that are indented further or start with a mark.
  std::string_view indented_lines();

  [[noreturn]] void fail(std::string_view expected) const;

 private:
  std::string_view take(size_t length);
  size_t word_end(size_t ahead) const;
  size_t keyword_length() const;
  void skip_space();

  std::string_view text_;
  size_t offset_ = 0;
  size_t taken_end_ = 0;
  uint32_t line_ = 1;
  uint32_t taken_line_ = 1;
};

}  // namespace vennet::ruby::rbs
