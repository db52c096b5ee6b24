#include "lsp/transport.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/text.h"

namespace vennet::lsp {
namespace {

constexpr std::string_view kLengthField = "content-length:";
constexpr std::string_view kHeaderEnd = "\r\n\r\n";
// A message holds at most one source file.
constexpr size_t kMaxBodyBytes = size_t{64} << 20;
// Real headers take under a hundred bytes.
constexpr size_t kMaxHeaderBytes = 4096;

std::optional<size_t> content_length(std::string header) {
  std::ranges::transform(header, header.begin(), [](unsigned char byte) { return std::tolower(byte); });
  const size_t field = header.rfind(kLengthField);
  if (field == std::string::npos) return std::nullopt;
  const std::string_view digits = trim_start(std::string_view(header).substr(field + kLengthField.size()));
  size_t length = 0;
  if (std::from_chars(digits.begin(), digits.end(), length).ec != std::errc()) return std::nullopt;
  return length;
}

}  // namespace

bool MessageSplitter::read_header() {
  while (!body_size_) {
    const size_t end = pending_.find(kHeaderEnd);
    if (end == std::string::npos) {
      if (pending_.size() > kMaxHeaderBytes) pending_.erase(0, pending_.size() - kMaxHeaderBytes);
      return false;
    }
    body_size_ = content_length(pending_.substr(0, end));
    pending_.erase(0, end + kHeaderEnd.size());
  }
  return true;
}

std::optional<std::string> MessageSplitter::next() {
  const size_t dropped = std::min(bytes_to_drop_, pending_.size());
  pending_.erase(0, dropped);
  bytes_to_drop_ -= dropped;
  if (!read_header()) return std::nullopt;
  if (*body_size_ > kMaxBodyBytes) {
    bytes_to_drop_ = *body_size_;
    body_size_ = 0;
  }
  if (pending_.size() < *body_size_) return std::nullopt;
  std::string body = pending_.substr(0, *body_size_);
  pending_.erase(0, *body_size_);
  body_size_.reset();
  return body;
}

std::string frame(std::string_view body) {
  return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

}  // namespace vennet::lsp
