#pragma once

#include "profile/request.h"
#include "ruby/model/library.h"

namespace vennet::ruby {

// The sources that the user named, and those nearby that they require.
class Program {
 public:
  explicit Program(const profile::Request& request);

  // Loads the signatures of the libraries that the sources require.
  void require_libraries(Library& library, World& world) const;

  // The inputs in order of name, then the rest.
  const std::vector<SourceFile*>& files() const { return files_; }

 private:
  void add(const std::string& path, bool is_input);
  std::string locate(const SourceFile& file, const Require& required) const;

  const profile::Request& request_;
  std::deque<SourceFile> store_;
  std::vector<SourceFile*> files_;
  absl::flat_hash_set<std::string> paths_;
  std::vector<std::string> features_;  // Required, and not among the files.
  bool misses_file_ = false;
};

}  // namespace vennet::ruby
