#pragma once

#include <stdexcept>

namespace vennet {

// Input that vennet cannot work on. The message is for the user: it names the file, the cause and,
// where there is one, the mend. It ends in exit status 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace vennet
