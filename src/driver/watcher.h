#pragma once

#include <map>
#include <string>

namespace vennet::driver {

// Tells when sources, configuration or beams change.
class Watcher {
 public:
  // A build folder is worth watching only if something other than vennet compiles into it. Throws InputError.
  explicit Watcher(bool watch_beams);
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  ~Watcher();

  // A folder with all below it, or the folder of a file. Throws InputError at the system's limit.
  void watch(const std::string& path);

  // Readable when there may be changes.
  int descriptor() const { return descriptor_; }
  // Whether anything has changed since the last call. It waits out a burst of changes, but not for a first.
  bool take_changes();
  void wait_for_changes();

 private:
  bool watch_folder(const std::string& folder);
  bool is_skipped(std::string_view folder_name) const;
  bool read_events();

  bool watch_beams_;
  int descriptor_;
  std::map<int, std::string> folders_;
};

}  // namespace vennet::driver
