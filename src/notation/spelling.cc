#include "notation/spelling.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>

namespace vennet::notation {
namespace {

constexpr std::string_view kElixirPrefix = "Elixir.";
constexpr std::string_view kErlangKeywords[] = {
    "after", "and",   "andalso", "band",   "begin",   "bnot", "bor", "bsl",  "bsr", "bxor",
    "case",  "catch", "cond",    "div",    "else",    "end",  "fun", "if",   "let", "maybe",
    "not",   "of",    "or",      "orelse", "receive", "rem",  "try", "when", "xor"};

bool is_word(std::string_view text) {
  return !text.empty() &&
         std::ranges::all_of(text, [](char byte) { return absl::ascii_isalnum(byte) || byte == '_'; });
}

bool is_elixir_name(std::string_view text) {
  if (text.ends_with('?') || text.ends_with('!')) text.remove_suffix(1);
  return is_word(text) && !absl::ascii_isdigit(text.front());
}

// The length of the UTF-8 sequence that the text begins with, or 0 if it begins with none.
size_t sequence_length(std::string_view text) {
  const size_t length = std::countl_one(static_cast<uint8_t>(text.front()));
  if (length < 2 || length > 4 || length > text.size()) return 0;
  return std::ranges::all_of(text.substr(1, length - 1), [](char byte) { return (byte & 0xC0) == 0x80; })
             ? length
             : 0;
}

std::string quote(std::string_view text, char mark) {
  constexpr std::string_view kControls = "\n\r\t";
  std::string quoted(1, mark);
  while (!text.empty()) {
    const char byte = text.front();
    const size_t length = sequence_length(text);
    if (length > 0) {
      quoted += text.substr(0, length);
    } else if (const size_t index = kControls.find(byte); index != std::string_view::npos) {
      quoted += {'\\', "nrt"[index]};
    } else if (!absl::ascii_isprint(byte)) {
      quoted += fmt::format("\\x{:02X}", static_cast<uint8_t>(byte));
    } else {
      if (byte == mark || byte == '\\' || text.starts_with("#{")) quoted += '\\';
      quoted += byte;
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return quoted + mark;
}

}  // namespace

bool is_module_alias(Symbol atom) {
  if (!atom.text().starts_with(kElixirPrefix) || atom.text().starts_with("Elixir.Elixir")) return false;
  for (const absl::string_view segment :
       absl::StrSplit(absl::string_view(atom.text().data(), atom.text().size()), '.')) {
    if (!is_word({segment.data(), segment.size()}) || !absl::ascii_isupper(segment.front())) return false;
  }
  return true;
}

std::string print_atom(Symbol atom, Dialect dialect) {
  const std::string_view name = atom.text();
  if (dialect == Dialect::kErlangSpec) {
    const bool is_bare = is_word(name) && absl::ascii_islower(name.front()) &&
                         std::ranges::find(kErlangKeywords, name) == std::end(kErlangKeywords);
    return is_bare ? std::string(name) : quote(name, '\'');
  }
  if (name == "nil" || name == "true" || name == "false") return std::string(name);
  if (is_module_alias(atom)) return std::string(name.substr(kElixirPrefix.size()));
  return fmt::format(":{}", is_elixir_name(name) ? std::string(name) : quote(name, '"'));
}

std::string print_key(Symbol atom) {
  return (is_elixir_name(atom.text()) ? std::string(atom.text()) : quote(atom.text(), '"')) + ":";
}

std::string print_string(std::string_view text, Dialect dialect) {
  if (dialect != Dialect::kErlangSpec) return quote(text, '"');
  return fmt::format("<<{}{}>>", quote(text, '"'),
                     std::ranges::all_of(text, absl::ascii_isascii) ? "" : "/utf8");
}

}  // namespace vennet::notation
