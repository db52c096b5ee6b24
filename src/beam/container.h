#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/module.h"

namespace vennet::beam {

// Bytes that are not zeroed before they are written.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(size_t size) : bytes_(std::make_unique_for_overwrite<char[]>(size)), size_(size) {}

  char* data() { return bytes_.get(); }
  std::string_view view() const { return {bytes_.get(), size_}; }

 private:
  std::unique_ptr<char[]> bytes_;
  size_t size_ = 0;
};

// The one term that a chunk holds, inflated and ready for a Reader. Empty for an empty chunk.
Buffer unpack_term(std::string_view chunk);

// The chunks of a .beam file, gzipped or not. All of it throws Malformed.
class Container {
 public:
  // The bytes must outlive it.
  explicit Container(std::string_view file);

  // Empty if it is not there.
  std::string_view chunk(std::string_view id) const;
  Buffer term_chunk(std::string_view id) const { return unpack_term(chunk(id)); }

  Symbol module_name() const;
  std::vector<core::FunctionName> exports() const;
  // The source file that the compiler noted, or nothing.
  std::string source() const;

 private:
  std::vector<std::string_view> atoms(size_t most) const;

  Buffer unzipped_;
  std::vector<std::pair<std::string_view, std::string_view>> chunks_;
};

}  // namespace vennet::beam
