#include "base/literal_scanner.h"

#include <algorithm>
#include <cctype>

namespace vennet {
namespace {

constexpr size_t kHeredocQuotes = 3;
constexpr std::string_view kSigilOpeners = "([{</|`#";
constexpr std::string_view kSigilClosers = ")]}>/|`#";

bool is_alphanumeric(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0;
}

bool is_name_letter(char letter) {
  return is_alphanumeric(letter) || letter == '_' || static_cast<unsigned char>(letter) >= 0x80;
}

}  // namespace

bool LiteralScanner::is_in_literal(size_t offset) {
  while (next_ < offset) {
    if (open_.empty() || open_.back().closer.empty()) {
      step_in_code();
    } else {
      step_in_literal(Open(open_.back()));
    }
  }
  return !open_.empty();
}

void LiteralScanner::step_in_code() {
  const char letter = peek();
  if (letter == '"' || letter == '\'') return open_quote(true);
  if (letter == '~') return open_sigil();
  if (letter == (is_elixir_ ? '#' : '%')) {
    next_ = std::min(source_.find('\n', next_), source_.size());
    return;
  }
  // In Elixir a name may end in `?`.
  const bool is_character =
      is_elixir_ ? letter == '?' && (next_ == 0 || !is_name_letter(source_[next_ - 1])) : letter == '$';
  if (is_character) return skip_character();
  if (letter == '{' && !open_.empty()) open_.emplace_back();
  if (letter == '}' && !open_.empty()) open_.pop_back();
  ++next_;
}

void LiteralScanner::skip_character() {
  if (peek(1) != '\\') {
    next_ += 2;
  } else {
    next_ += !is_elixir_ && peek(2) == '^' ? 4 : 3;
  }
}

void LiteralScanner::open_sigil() {
  const size_t name = ++next_;
  const bool is_raw = std::isupper(static_cast<unsigned char>(peek())) != 0;
  while (is_alphanumeric(peek())) ++next_;
  if (is_elixir_ && next_ == name) return;  // An operator.
  if (peek() == '"' || peek() == '\'') return open_quote(!is_raw);
  const size_t kind = kSigilOpeners.find(peek());
  if (kind == std::string_view::npos) return;
  ++next_;
  open_.push_back({kSigilClosers.substr(kind, 1), is_elixir_ || !is_raw, is_elixir_ && !is_raw});
}

void LiteralScanner::open_quote(bool escapes) {
  size_t count = 1;
  while (peek(count) == peek() && (!is_elixir_ || count < kHeredocQuotes)) ++count;
  const bool is_heredoc = count >= kHeredocQuotes && (is_elixir_ || peek() == '"');
  const std::string_view closer = source_.substr(next_, is_heredoc ? count : 1);
  next_ += closer.size();
  // Even a raw Elixir sigil lets its closer be escaped. Erlang's heredocs are raw.
  open_.push_back({closer, is_elixir_ || (escapes && !is_heredoc), is_elixir_ && escapes});
}

void LiteralScanner::step_in_literal(const Open& literal) {
  if (peek() == '\\' && literal.escapes) {
    next_ += 2;
  } else if (peek() == '#' && peek(1) == '{' && literal.interpolates) {
    next_ += 2;
    open_.emplace_back();
  } else if (peek() == literal.closer[0] && source_.substr(next_).starts_with(literal.closer)) {
    const bool leads_line = source_[source_.find_last_not_of(" \t", next_ - 1)] == '\n';
    if (literal.closer.size() == 1 || leads_line) open_.pop_back();
    next_ += literal.closer.size();
  } else {
    ++next_;
  }
}

}  // namespace vennet
