#pragma once

#include <filesystem>
#include <string>

#include "base/files.h"
#include "base/temporary.h"

namespace vennet::testing {

// A temporary folder that is the current one while it lives.
class Scratch {
 public:
  Scratch() { std::filesystem::current_path(folder_.path()); }
  ~Scratch() { std::filesystem::current_path(previous_); }

  // Gives the absolute path.
  static std::string write(const std::string& name, std::string_view text) {
    const std::filesystem::path path = absolute_path(name);
    std::filesystem::create_directories(path.parent_path());
    write_atomically(path, text);
    return path;
  }

 private:
  std::filesystem::path previous_ = std::filesystem::current_path();
  TemporaryPath folder_{TemporaryPath::make_folder()};
};

}  // namespace vennet::testing
