#include "base/temporary.h"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <vector>

#include "base/input_error.h"

namespace vennet {
namespace {

struct Registry {
  std::mutex mutex;
  std::vector<const TemporaryPath*> paths;
};

Registry& registry() {
  static auto& registry = *new Registry();
  return registry;
}

void remove_quietly(const std::string& path) {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

}  // namespace

TemporaryPath::TemporaryPath(std::string path) : path_(std::move(path)) {
  const std::lock_guard lock(registry().mutex);
  registry().paths.push_back(this);
}

TemporaryPath::~TemporaryPath() {
  const std::lock_guard lock(registry().mutex);
  remove_quietly(path_);
  std::erase(registry().paths, this);
}

std::string TemporaryPath::make_folder() {
  std::error_code error;
  std::string path = std::filesystem::temp_directory_path(error) / "vennet-XXXXXX";
  if (!error && mkdtemp(path.data()) != nullptr) return path;
  throw InputError(fmt::format("cannot make a temporary folder: {}; set TMPDIR to a folder with room",
                               error ? error.message() : std::generic_category().message(errno)));
}

void remove_temporary_paths() {
  registry().mutex.lock();
  for (const TemporaryPath* temporary : registry().paths) remove_quietly(temporary->path());
}

}  // namespace vennet
