#include "driver/watcher.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/files.h"
#include "base/input_error.h"
#include "driver/scripts.h"

namespace vennet::driver {
namespace {

namespace fs = std::filesystem;

// An editor's save, or a compiler's writing of beams, is a burst of events with gaps shorter than this.
constexpr int kQuietMilliseconds = 10;
constexpr int kForever = -1;
constexpr size_t kEventBufferBytes = 16384;
constexpr uint32_t kEvents = IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE;

constexpr auto kWatchedEndings =
    std::to_array<std::string_view>({".beam", ".ex", ".exs", ".eex", ".heex", ".erl", ".hrl", ".rb", ".rbs",
                                     ".py", ".pyi", ".toml", ".jsonl", ".vennet", "rebar.config"});

bool is_of_interest(std::string_view file_name) {
  return std::ranges::any_of(kWatchedEndings,
                             [&](std::string_view ending) { return file_name.ends_with(ending); });
}

bool becomes_readable(int descriptor, int milliseconds) {
  pollfd wanted{.fd = descriptor, .events = POLLIN};
  return poll(&wanted, 1, milliseconds) > 0;
}

}  // namespace

Watcher::Watcher(bool watch_beams)
    : watch_beams_(watch_beams), descriptor_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {
  if (descriptor_ < 0) throw InputError("cannot watch files: raise the sysctl fs.inotify.max_user_instances");
}

Watcher::~Watcher() {
  close(descriptor_);
}

void Watcher::watch(const std::string& path) {
  std::error_code gone;
  if (!fs::is_directory(path, gone)) {
    watch_folder(fs::path(absolute_path(path)).parent_path());
    return;
  }
  if (!watch_folder(path)) return;
  for (fs::directory_iterator entry(path, gone); entry != fs::directory_iterator(); entry.increment(gone)) {
    const bool is_folder = entry->is_directory(gone) && !entry->is_symlink(gone);
    if (is_folder && !is_skipped(entry->path().filename().native())) watch(entry->path());
  }
}

bool Watcher::watch_folder(const std::string& folder) {
  const int id = inotify_add_watch(descriptor_, folder.c_str(), kEvents);
  if (id < 0 && errno == ENOSPC) {
    throw InputError(
        fmt::format("cannot watch {}: raise the sysctl fs.inotify.max_user_watches", display_path(folder)));
  }
  if (id >= 0) folders_[id] = folder;
  return id >= 0;
}

bool Watcher::is_skipped(std::string_view folder_name) const {
  return is_foreign_folder(folder_name) || (folder_name == "_build" && !watch_beams_);
}

bool Watcher::read_events() {
  alignas(inotify_event) std::array<char, kEventBufferBytes> buffer{};
  const ssize_t size = read(descriptor_, buffer.data(), buffer.size());
  bool changed = false;
  for (ssize_t offset = 0; offset < size;) {
    const auto& event = *reinterpret_cast<const inotify_event*>(buffer.data() + offset);
    offset += static_cast<ssize_t>(sizeof(inotify_event) + event.len);
    const std::string_view name = event.len > 0 ? event.name : "";
    if ((event.mask & IN_IGNORED) != 0) folders_.erase(event.wd);
    if ((event.mask & IN_ISDIR) == 0) {
      changed = changed || is_of_interest(name) || (event.mask & IN_Q_OVERFLOW) != 0;
    } else if (!is_skipped(name)) {
      if ((event.mask & (IN_CREATE | IN_MOVED_TO)) != 0)
        watch(fmt::format("{}/{}", folders_[event.wd], name));
      changed = true;
    }
  }
  return changed;
}

bool Watcher::take_changes() {
  bool changed = false;
  while (!changed && becomes_readable(descriptor_, 0)) changed = read_events();
  // Only a change of interest prolongs the wait, so a busy log file cannot.
  while (changed && becomes_readable(descriptor_, kQuietMilliseconds) && read_events()) {
  }
  return changed;
}

void Watcher::wait_for_changes() {
  while (!take_changes()) becomes_readable(descriptor_, kForever);
}

}  // namespace vennet::driver
