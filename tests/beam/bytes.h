#pragma once

#include <string>
#include <string_view>

// Writes terms and .beam files by hand.
namespace vennet::bytes {

inline std::string u32(size_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
          static_cast<char>(value)};
}

inline std::string chunk(std::string_view id, const std::string& data) {
  return std::string(id) + u32(data.size()) + data + std::string(-data.size() % 4, '\0');
}

// The module `m`, without exports. `debug_info` begins with the version byte.
inline std::string beam_with(const std::string& debug_info) {
  const std::string form =
      "BEAM" + chunk("AtU8", u32(1) + "\1m") + chunk("ExpT", u32(0)) + chunk("Dbgi", debug_info);
  return "FOR1" + u32(form.size()) + form;
}

}  // namespace vennet::bytes
