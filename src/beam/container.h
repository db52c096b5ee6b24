#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/module.h"

namespace vennet::beam {

// Room for inflated bytes. It is not zeroed, so only the pages that are used cost memory.
class Buffer {
 public:
  // What it held is lost.
  char* make_room(size_t size) {
    if (size > capacity_ || bytes_ == nullptr) {
      bytes_ = std::make_unique_for_overwrite<char[]>(size);
      capacity_ = size;
    }
    return bytes_.get();
  }

 private:
  std::unique_ptr<char[]> bytes_;
  size_t capacity_ = 0;
};

// The one term that a chunk holds, ready for a Reader: a part of the chunk, or else inflated into `buffer`.
// Empty for an empty chunk.
std::string_view unpack_term(std::string_view chunk, Buffer& buffer);

// The chunks of a .beam file, gzipped or not. All of it throws Malformed.
class Container {
 public:
  // The bytes must outlive it.
  explicit Container(std::string_view file);

  // Empty if it is not there.
  std::string_view chunk(std::string_view id) const;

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
