#include "project/disk.h"

#include <dirent.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <sstream>

#include "base/files.h"

namespace vennet::project {
namespace {

mode_t type_of(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 ? status.st_mode & S_IFMT : 0;
}

int64_t nanoseconds(const timespec& time) {
  return int64_t{time.tv_sec} * 1'000'000'000 + time.tv_nsec;
}

}  // namespace

std::string join(std::string_view folder, std::string_view name) {
  if (name.starts_with('/')) return std::string(name);
  std::string path(folder);
  if (!path.ends_with('/')) path += '/';
  return path.append(name);
}

std::string parent_of(std::string_view path) {
  return std::string(path.substr(0, std::max<size_t>(path.rfind('/'), 1)));
}

std::string_view name_of(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

bool is_within(std::string_view path, std::string_view folder) {
  return path.starts_with(folder) &&
         (path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/');
}

std::string real_path(const std::string& path) {
  const std::unique_ptr<char, void (*)(void*)> resolved(realpath(path.c_str(), nullptr), std::free);
  return resolved ? resolved.get() : path;
}

bool is_file(const std::string& path) {
  return type_of(path) == S_IFREG;
}

bool is_folder(const std::string& path) {
  return type_of(path) == S_IFDIR;
}

Stamp stamp_of(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return {};
  return {nanoseconds(status.st_mtim), nanoseconds(status.st_ctim), status.st_size};
}

Listing list_folder(const std::string& folder) {
  Listing listing;
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(opendir(folder.c_str()), closedir);
  while (const dirent* entry = stream ? readdir(stream.get()) : nullptr) {
    if (entry->d_name[0] == '.') continue;
    const bool is_told = entry->d_type != DT_LNK && entry->d_type != DT_UNKNOWN;
    const mode_t type = is_told ? DTTOIF(entry->d_type) : type_of(join(folder, entry->d_name));
    if (type == S_IFREG) listing.files.emplace_back(entry->d_name);
    if (type == S_IFDIR) listing.folders.emplace_back(entry->d_name);
  }
  std::ranges::sort(listing.files);
  std::ranges::sort(listing.folders);
  return listing;
}

Paths ebin_folders_in(const std::string& folder) {
  Paths folders = list_folder(folder).folders;
  for (std::string& name : folders) name = join(join(folder, name), "ebin");
  return folders;
}

std::optional<std::string> find_upward(std::string folder,
                                       const std::function<bool(const std::string&)>& accept) {
  while (!accept(folder)) {
    if (folder.size() <= 1) return std::nullopt;
    folder = parent_of(folder);
  }
  return folder;
}

std::string environment(const char* name, std::string_view otherwise) {
  const char* value = std::getenv(name);
  return std::string(value != nullptr && *value != '\0' ? value : otherwise);
}

Paths search_path(const char* name) {
  Paths entries;
  std::istringstream text(environment(name));
  for (std::string entry; std::getline(text, entry, ':');) {
    if (!entry.empty()) entries.push_back(absolute_path(entry));
  }
  return entries;
}

}  // namespace vennet::project
