#pragma once

#include <span>
#include <string_view>

namespace vennet {

// A file built into the binary by vennet_embed (cmake/Embed.cmake).
struct EmbeddedFile {
  std::string_view name;  // Without folder and extension.
  std::string_view text;
};

}  // namespace vennet
