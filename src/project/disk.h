#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vennet::project {

using Paths = std::vector<std::string>;

std::string join(std::string_view folder, std::string_view name);
std::string parent_of(std::string_view path);
std::string_view name_of(std::string_view path);
// Whether `path` is `folder` or lies below it.
bool is_within(std::string_view path, std::string_view folder);
// With symbolic links resolved, if it exists.
std::string real_path(const std::string& path);

bool is_file(const std::string& path);
bool is_folder(const std::string& path);

// Enough to tell that a file has changed. All zero for a missing one.
struct Stamp {
  int64_t modified = 0;  // In nanoseconds, as is the next.
  int64_t touched = 0;   // When anything about the file last changed; no program can set it.
  int64_t size = 0;

  bool operator==(const Stamp&) const = default;
};
Stamp stamp_of(const std::string& path);

struct Listing {
  Paths files;  // Names only, sorted, without hidden ones.
  Paths folders;
};
// Empty if there is no such folder.
Listing list_folder(const std::string& folder);
// The `ebin` of each folder in `folder`.
Paths ebin_folders_in(const std::string& folder);

// The nearest of `folder` and those above it that `accept` takes.
std::optional<std::string> find_upward(std::string folder,
                                       const std::function<bool(const std::string&)>& accept);

// The value of an environment variable, or `otherwise` if that is unset or empty.
std::string environment(const char* name, std::string_view otherwise = {});
// The entries of a variable such as PATH.
Paths search_path(const char* name);

}  // namespace vennet::project
