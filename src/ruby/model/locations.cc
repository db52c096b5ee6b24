#include "ruby/model/locations.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "base/input_error.h"

namespace vennet::ruby {
namespace {

namespace fs = std::filesystem;

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::error_code ignored;
  return {fs::directory_iterator(folder, ignored), fs::directory_iterator()};
}

std::vector<int> version_of(const fs::path& path) {
  const std::string name = path.filename();
  std::vector<int> numbers;
  for (const absl::string_view part : absl::StrSplit(name, absl::ByAnyChar("-."))) {
    if (int number = 0; absl::SimpleAtoi(part, &number)) numbers.push_back(number);
  }
  return numbers;
}

fs::path newest(const std::vector<fs::path>& paths) {
  const auto is_older = [](const fs::path& left, const fs::path& right) {
    return version_of(left) < version_of(right);
  };
  return paths.empty() ? fs::path() : *std::max_element(paths.begin(), paths.end(), is_older);
}

void add_rbs_gems(const fs::path& gem_home, std::vector<fs::path>& found) {
  for (const fs::path& gem : entries_of(gem_home / "gems")) {
    if (gem.filename().string().starts_with("rbs-") && is_there(gem / "core")) found.push_back(gem);
  }
}

// Where the `ruby` in `bin` is installed. A version manager's shim stands for its newest Ruby.
fs::path prefix_of(const fs::path& bin) {
  if (bin.filename() != "shims") return fs::canonical(bin / "ruby").parent_path().parent_path();
  const fs::path versions = bin.parent_path() / "versions";
  return newest(entries_of(is_there(versions) ? versions : bin.parent_path() / "installs/ruby"));
}

bool is_project_root(const fs::path& folder) {
  return is_there(folder / "Gemfile") || is_there(folder / ".git") || is_there(folder / "sig");
}

}  // namespace

std::string find_rbs_gem() {
  if (const std::string named = environment("VENNET_RBS"); !named.empty()) {
    if (!is_there(fs::path(named) / "core"))
      throw InputError("VENNET_RBS names " + named + ", which has no core/ folder");
    return named;
  }
  std::vector<fs::path> found;
  const std::string search_path = environment("PATH");
  for (const absl::string_view bin : absl::StrSplit(search_path, ':', absl::SkipEmpty())) {
    if (!is_there(fs::path(std::string(bin)) / "ruby")) continue;
    const fs::path prefix = prefix_of(std::string(bin));
    for (const fs::path& home : entries_of(prefix / "lib/ruby/gems")) add_rbs_gems(home, found);
    add_rbs_gems(prefix / "share/gems", found);
    break;
  }
  if (const std::string home = environment("GEM_HOME"); !home.empty()) add_rbs_gems(home, found);
  if (found.empty()) {
    throw InputError(
        "cannot find the rbs gem, which describes Ruby's core library; put Ruby 3.1 or later on PATH, or set "
        "VENNET_RBS to the folder that `gem contents rbs` lists");
  }
  return newest(found);
}

std::vector<std::string> signature_files_in(const std::string& folder) {
  std::vector<std::string> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error),
       end;
       !error && entry != end; entry.increment(error)) {
    // By the convention of rbs, such folders are private to their library.
    if (entry->path().filename().string().starts_with('_')) entry.disable_recursion_pending();
    if (entry->path().extension() == ".rbs") files.push_back(entry->path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

ProjectSignatures find_project_signatures(std::span<const std::string> roots) {
  ProjectSignatures found;
  const auto add = [](std::vector<std::string>& list, const fs::path& folder) {
    for (std::string& file : signature_files_in(folder)) list.push_back(std::move(file));
  };
  for (const fs::path root : roots) {
    const fs::path beside = fs::path(root).replace_extension(".rbs");
    if (root.extension() == ".rb" && is_there(beside)) found.own.push_back(beside);
    for (const fs::path& entry : entries_of(root)) {
      if (entry.extension() == ".rbs") found.own.push_back(entry);
    }
    fs::path folder = root;
    while (!is_project_root(folder) && folder.has_relative_path()) folder = folder.parent_path();
    add(found.own, folder / "sig");
    add(found.collection, folder / ".gem_rbs_collection");
  }
  for (std::vector<std::string>* list : {&found.own, &found.collection}) {
    std::sort(list->begin(), list->end());
    list->erase(std::unique(list->begin(), list->end()), list->end());
  }
  return found;
}

std::string find_required_file(const std::string& source, const std::string& feature, bool is_relative) {
  const std::string name = feature.ends_with(".rb") ? feature : feature + ".rb";
  fs::path folder = fs::path(source).parent_path();
  if (is_relative || feature.starts_with("./")) {
    const fs::path path = (folder / name).lexically_normal();
    return is_there(path) ? path.string() : "";
  }
  // The nearest lib/ is on the load path.
  for (; folder.has_relative_path(); folder = folder.parent_path()) {
    if (is_there(folder / "lib" / name)) return (folder / "lib" / name).lexically_normal();
    if (is_project_root(folder) || is_there(folder / "lib")) break;
  }
  return "";
}

bool is_test_file(const std::string& path, std::span<const std::string> roots) {
  const std::string name = fs::path(path).filename();
  if (name.ends_with("_test.rb") || name.ends_with("_spec.rb")) return true;
  return std::any_of(roots.begin(), roots.end(), [&](const std::string& root) {
    if (!path.starts_with(root)) return false;
    const fs::path start = fs::path(root).parent_path();
    const std::string below = path.substr((path == root ? start.parent_path() : start).string().size());
    const size_t folder = std::min({below.find("/test/"), below.find("/spec/"), below.find("/tests/")});
    // lib/test/ is a library for testing.
    return folder != std::string::npos && !std::string_view(below).substr(0, folder).ends_with("/lib");
  });
}

}  // namespace vennet::ruby
