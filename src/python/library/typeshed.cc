#include "python/library/typeshed.h"

#include <libdeflate.h>

#include <cstdlib>
#include <memory>
#include <stdexcept>

// cmake/PackTypeshed.cmake writes both files. Their pages are not touched until Python is analysed.
asm(R"(
  .pushsection .rodata
vennet_typeshed_index:
  .incbin "typeshed.index"
  .byte 0
vennet_typeshed_data:
  .incbin "typeshed.data"
  .popsection
)");
extern "C" __attribute__((visibility("hidden"))) const char vennet_typeshed_index[], vennet_typeshed_data[];

namespace vennet::python {

std::optional<std::string> read_typeshed(std::string_view path) {
  static const std::string_view index = vennet_typeshed_index;
  const std::string key = "\n" + std::string(path) + " ";
  const size_t entry = index.find(key);
  if (entry == std::string_view::npos) return std::nullopt;

  char* rest = nullptr;
  const size_t offset = std::strtoul(index.data() + entry + key.size(), &rest, 10);
  const size_t packed_size = std::strtoul(rest, &rest, 10);
  std::string text(std::strtoul(rest, &rest, 10), '\0');
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (libdeflate_gzip_decompress(decompressor.get(), vennet_typeshed_data + offset, packed_size, text.data(),
                                 text.size(), nullptr) != LIBDEFLATE_SUCCESS) {
    throw std::logic_error("the built-in stub " + std::string(path) + " is damaged");
  }
  return text;
}

}  // namespace vennet::python
