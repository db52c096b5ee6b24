#pragma once

#include <stdexcept>

namespace vennet::beam {

// Bytes that are not what a compiler writes, or that pass a limit. The message is the cause alone:
// whoever knows the file turns it into an InputError.
class Malformed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// For bytes that make no sense. `detail` says which.
[[noreturn]] void damaged(const char* detail);

}  // namespace vennet::beam
