#include "base/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "base/input_error.h"
#include "base/temporary.h"

namespace vennet {
namespace {

namespace fs = std::filesystem;

// Far above any real source or .beam file; it stops a read of a disk image or of /dev/zero.
constexpr size_t kMaxFileMegabytes = 256;
constexpr size_t kMaxFileBytes = kMaxFileMegabytes << 20;
constexpr size_t kSmallestRead = 4096;
constexpr mode_t kNewFileMode = 0666;
constexpr mode_t kPermissionBits = 07777;

[[noreturn]] void fail(std::string_view action, const std::string& path) {
  const std::string cause = std::generic_category().message(errno);
  throw InputError(fmt::format("cannot {} {}: {}", action, display_path(path), cause));
}

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  int get() const { return number_; }

 private:
  int number_;
};

void refuse_if_huge(size_t size, const std::string& path) {
  if (size <= kMaxFileBytes) return;
  throw InputError(fmt::format("cannot read {}: it is larger than the limit of {} MB", display_path(path),
                               kMaxFileMegabytes));
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0) return false;
    bytes.remove_prefix(static_cast<size_t>(count));
  }
  return true;
}

}  // namespace

std::string read_bytes(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (file.get() < 0 || fstat(file.get(), &status) != 0) fail("read", path);
  refuse_if_huge(static_cast<size_t>(status.st_size), path);

  // The size is only a hint: pipes have none.
  std::string bytes(std::max(static_cast<size_t>(status.st_size) + 1, kSmallestRead), '\0');
  size_t filled = 0;
  while (const ssize_t count = read(file.get(), bytes.data() + filled, bytes.size() - filled)) {
    if (count < 0) fail("read", path);
    filled += static_cast<size_t>(count);
    refuse_if_huge(filled, path);
    if (filled == bytes.size()) bytes.resize(2 * filled);
  }
  bytes.resize(filled);
  return bytes;
}

std::string read_text(const std::string& path) {
  std::string text = read_bytes(path);
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return text;
}

void write_atomically(const std::string& path, std::string_view bytes) {
  std::error_code unresolved;
  const std::string target = fs::weakly_canonical(path, unresolved);
  errno = unresolved.value();
  if (unresolved) fail("write", path);

  struct stat status {};
  const bool exists = stat(target.c_str(), &status) == 0;
  if (exists && !S_ISREG(status.st_mode)) {
    throw InputError(fmt::format("cannot write {}: it is not a regular file", display_path(path)));
  }
  // A rename would get round the file's own permissions.
  if (exists && access(target.c_str(), W_OK) != 0) fail("write", path);

  const TemporaryPath draft(fmt::format("{}.vennet-{}", target, getpid()));
  const Descriptor file(open(draft.path().c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, kNewFileMode));
  if (file.get() < 0) fail("write", path);
  if (exists) {
    // Only root may give a file away; for anyone else the draft stays their own.
    std::ignore = fchown(file.get(), status.st_uid, status.st_gid);
    if (fchmod(file.get(), status.st_mode & kPermissionBits) != 0) fail("write", path);
  }
  if (!write_all(file.get(), bytes) || fsync(file.get()) != 0) fail("write", path);
  if (rename(draft.path().c_str(), target.c_str()) != 0) fail("write", path);
}

std::string display_path(std::string_view absolute_path) {
  std::error_code unknown;
  std::string folder = fs::current_path(unknown);
  if (!folder.ends_with('/')) folder += '/';
  const bool is_below = !unknown && absolute_path.size() > folder.size() && absolute_path.starts_with(folder);
  return std::string(is_below ? absolute_path.substr(folder.size()) : absolute_path);
}

std::string absolute_path(std::string_view path) {
  std::string normal = fs::absolute(path.empty() ? "." : path).lexically_normal();
  if (normal.size() > 1 && normal.ends_with('/')) normal.pop_back();
  return normal;
}

}  // namespace vennet
