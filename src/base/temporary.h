#pragma once

#include <string>

namespace vennet {

// A file or folder that is removed when this object dies, or when the user interrupts vennet.
class TemporaryPath {
 public:
  // Takes charge of a path, which need not exist yet.
  explicit TemporaryPath(std::string path);
  TemporaryPath(const TemporaryPath&) = delete;
  TemporaryPath& operator=(const TemporaryPath&) = delete;
  ~TemporaryPath();

  // A new folder under TMPDIR that only the user can read. Throws InputError.
  static std::string make_folder();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

// Removes every TemporaryPath, for a process that is about to end without running destructors.
// Threads that make or drop one afterwards wait for that end.
void remove_temporary_paths();

}  // namespace vennet
