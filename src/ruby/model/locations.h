#pragma once

// Where things are on disk. No Ruby is started to ask, since that alone takes longer than most runs.

#include <span>
#include <string>
#include <vector>

namespace vennet::ruby {

// The folder of the newest rbs gem of the `ruby` on PATH, or what VENNET_RBS names. Throws InputError.
std::string find_rbs_gem();

// Sorted. Empty if there is no such folder.
std::vector<std::string> signature_files_in(const std::string& folder);

struct ProjectSignatures {
  std::vector<std::string> own;
  std::vector<std::string> collection;
};
ProjectSignatures find_project_signatures(std::span<const std::string> roots);

// The file that `require` or `require_relative` in `source` loads, if it is near. Else empty.
std::string find_required_file(const std::string& source, const std::string& feature, bool is_relative);

// Whether it is a test by its name, or by a folder at or below one of the roots.
bool is_test_file(const std::string& path, std::span<const std::string> roots);

}  // namespace vennet::ruby
