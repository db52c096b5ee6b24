#pragma once

#include <string_view>
#include <vector>

#include "base/annotations.h"

namespace vennet {

// Follows strings, sigils and heredocs through Elixir or Erlang source, only as far as it is asked to.
class LiteralScanner {
 public:
  LiteralScanner(std::string_view source, SourceSyntax syntax)
      : source_(source), is_elixir_(syntax == SourceSyntax::kElixir) {}

  // Offsets must be the starts of lines, and must not decrease.
  bool is_in_literal(size_t offset);
  // Passes over text that is no code.
  void resume_at(size_t offset) { next_ = offset; }

 private:
  // An open literal, or with no `closer` an interpolation or a brace inside one.
  struct Open {
    std::string_view closer;
    bool escapes = false;
    bool interpolates = false;
  };

  void step_in_code();
  void step_in_literal(const Open& literal);
  void open_sigil();
  void open_quote(bool escapes);
  void skip_character();
  char peek(size_t ahead = 0) const { return next_ + ahead < source_.size() ? source_[next_ + ahead] : '\0'; }

  std::string_view source_;
  bool is_elixir_;
  size_t next_ = 0;
  std::vector<Open> open_;
};

}  // namespace vennet
