#include "notation/lexer.h"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <charconv>
#include <limits>

namespace vennet::notation {
namespace {

using Form = Token::Form;

// The longer of two that begin alike comes first.
constexpr std::string_view kSigns[] = {"...", "..", "->", "=>", "<:", "::", "<<", ">>", "(", ")",
                                       "[",   "]",  "{",  "}",  ",",  ".",  "%",  "|",  "=", "*"};
constexpr std::string_view kOperatorBytes = "+-*/<>=!&|^~.@\\";

bool is_beyond_ascii(char byte) {
  return !absl::ascii_isascii(byte);
}

bool is_name_byte(char byte) {
  return absl::ascii_isalnum(byte) || byte == '_' || is_beyond_ascii(byte);
}

class Lexer {
 public:
  explicit Lexer(const Source& source) : rest_(source.text), position_(source.start) {}

  Token next() {
    skip_blanks();
    Token token{.position = position_};
    const char first = peek();
    if (rest_.empty()) return token;
    if (absl::ascii_isdigit(first) || (first == '-' && absl::ascii_isdigit(peek(1)))) {
      read_integer(token);
    } else if (is_name_byte(first)) {
      token.text = read_name();
      token.form = take_key_colon() ? Form::kKey : (absl::ascii_isupper(first) ? Form::kAlias : Form::kWord);
    } else if (first == '"') {
      token.text = read_quoted();
      token.form = take_key_colon() ? Form::kKey : Form::kString;
    } else if (first == ':' && peek(1) != ':') {
      read_atom(token);
    } else {
      read_sign(token);
    }
    return token;
  }

 private:
  char peek(size_t ahead = 0) const { return ahead < rest_.size() ? rest_[ahead] : '\0'; }

  std::string_view take(size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    for (const char byte : taken) {
      if (byte == '\n') {
        position_ = {position_.line + 1, 1};
      } else if ((byte & 0xC0) != 0x80) {
        ++position_.column;
      }
    }
    return taken;
  }

  template <typename Test>
  std::string_view take_while(Test test) {
    size_t count = 0;
    while (count < rest_.size() && test(rest_[count])) ++count;
    return take(count);
  }

  void skip_blanks() {
    for (take_while(absl::ascii_isspace); peek() == '#'; take_while(absl::ascii_isspace))
      take(rest_.find('\n'));
  }

  bool take_key_colon() { return peek() == ':' && peek(1) != ':' && !take(1).empty(); }

  std::string read_name() {
    std::string name(take_while([](char byte) { return is_name_byte(byte) || byte == '@'; }));
    if (peek() == '?' || peek() == '!') name += take(1);
    return name;
  }

  void read_integer(Token& token) {
    token.form = Form::kInteger;
    if (peek() == '-') token.text = take(1);
    const bool is_hex = rest_.starts_with("0x");
    if (is_hex) take(2);
    for (const char byte : take_while(is_name_byte)) {
      if (byte != '_') token.text += byte;
    }
    if (peek() == '.' && absl::ascii_isdigit(peek(1))) {
      throw SyntaxError{token.position, "a float cannot be a type of its own; write float()"};
    }
    const char* end = token.text.data() + token.text.size();
    const auto [stop, error] = std::from_chars(token.text.data(), end, token.integer, is_hex ? 16 : 10);
    if (stop != end || error == std::errc::invalid_argument)
      throw SyntaxError{token.position, "this is not an integer"};
    if (error == std::errc::result_out_of_range) {
      using Limits = std::numeric_limits<int64_t>;
      token.integer = token.text.front() == '-' ? Limits::min() : Limits::max();
    }
  }

  char read_escape() {
    const Position start = position_;
    const char letter = peek(1);
    take(2);
    if (letter == 'x') {
      const std::string_view digits = take(2);
      uint8_t byte = 0;
      if (digits.size() != 2 ||
          std::from_chars(digits.data(), digits.data() + 2, byte, 16).ptr != digits.data() + 2) {
        throw SyntaxError{start, "\\x needs two hexadecimal digits"};
      }
      return static_cast<char>(byte);
    }
    constexpr std::string_view kLetters = "nrtes0";
    const size_t index = kLetters.find(letter);
    return index == std::string_view::npos ? letter : "\n\r\t\x1b "[index];
  }

  std::string read_quoted() {
    const Position start = position_;
    std::string text;
    for (take(1); peek() != '"';) {
      if (rest_.empty()) throw SyntaxError{start, "this quotation mark is never closed"};
      text += peek() == '\\' ? read_escape() : take(1).front();
    }
    take(1);
    return text;
  }

  void read_atom(Token& token) {
    take(1);
    token.form = Form::kAtom;
    if (peek() == '"') {
      token.text = read_quoted();
      return;
    }
    token.text = is_name_byte(peek()) ? read_name() : take_while([](char byte) {
      return kOperatorBytes.find(byte) != std::string_view::npos;
    });
    if (token.text.empty()) throw SyntaxError{token.position, "expected an atom's name after the colon"};
  }

  void read_sign(Token& token) {
    for (const std::string_view sign : kSigns) {
      if (!rest_.starts_with(sign)) continue;
      token.form = Form::kSign;
      token.text = take(sign.size());
      return;
    }
    throw SyntaxError{position_, absl::ascii_isgraph(peek())
                                     ? fmt::format("`{}` has no meaning in a type", peek())
                                     : "a control character has no meaning in a type"};
  }

  std::string_view rest_;
  Position position_;
};

}  // namespace

std::vector<Token> tokenise(const Source& source) {
  Lexer lexer(source);
  std::vector<Token> tokens;
  do {
    tokens.push_back(lexer.next());
  } while (tokens.back().form != Form::kEnd);
  return tokens;
}

}  // namespace vennet::notation
