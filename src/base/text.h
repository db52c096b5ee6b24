#pragma once

#include <algorithm>
#include <cctype>
#include <string_view>

namespace vennet {

inline constexpr std::string_view kBlanks = " \t\r\n";

inline std::string_view trim_start(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(kBlanks), text.size()));
}

inline std::string_view trim(std::string_view text) {
  return trim_start(text.substr(0, text.find_last_not_of(kBlanks) + 1));
}

inline bool contains(std::string_view text, char byte) {
  return text.find(byte) != std::string_view::npos;
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// Whether the byte can be part of a name. All that is not ASCII can.
inline bool is_word_byte(char byte) {
  const auto value = static_cast<unsigned char>(byte);
  return value >= 0x80 || std::isalnum(value) != 0 || byte == '_';
}

}  // namespace vennet
