#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vennet::lsp {

// Cuts a stream of bytes into the bodies of its messages. It finds its way back after a damaged header.
class MessageSplitter {
 public:
  void feed(std::string_view bytes) { pending_.append(bytes); }
  // An oversized message comes out as an empty one.
  std::optional<std::string> next();

 private:
  bool read_header();

  std::string pending_;
  std::optional<size_t> body_size_;
  size_t bytes_to_drop_ = 0;
};

std::string frame(std::string_view body);

}  // namespace vennet::lsp
