#include "base/uri.h"

#include <fmt/format.h>

#include <charconv>

namespace vennet {
namespace {

constexpr std::string_view kScheme = "file://";
constexpr std::string_view kUnreservedMarks = "/-._~";

}  // namespace

std::string uri_of(std::string_view path) {
  std::string uri(path.starts_with('/') ? kScheme : "");
  for (const char byte : path) {
    const auto value = static_cast<unsigned char>(byte);
    if (std::isalnum(value) != 0 || kUnreservedMarks.find(byte) != std::string_view::npos) {
      uri += byte;
    } else {
      uri += fmt::format("%{:02X}", value);
    }
  }
  return uri;
}

std::optional<std::string> path_of(std::string_view uri) {
  if (!uri.starts_with(kScheme) || !uri.substr(kScheme.size()).starts_with('/')) return std::nullopt;
  std::string path;
  for (size_t offset = kScheme.size(); offset < uri.size(); ++offset) {
    auto value = static_cast<unsigned char>(uri[offset]);
    if (value == '%') {
      const std::string_view digits = uri.substr(offset + 1, 2);
      const char* end = std::from_chars(digits.begin(), digits.end(), value, 16).ptr;
      if (end - digits.begin() != 2) return std::nullopt;
      offset += 2;
    }
    path += static_cast<char>(value);
  }
  return path;
}

}  // namespace vennet
