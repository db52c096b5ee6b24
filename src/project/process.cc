#include "project/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>

#include "base/input_error.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): POSIX has it in no header.

namespace vennet::project {
namespace {

// A compiler's errors come last, after any number of warnings.
constexpr size_t kKeptOutputBytes = size_t{16} << 10;

std::vector<char*> pointers_to(Paths& texts) {
  std::vector<char*> pointers;
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

Paths environment_with(const Paths& settings) {
  Paths all = settings;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::string_view name = text.substr(0, text.find('=') + 1);
    if (std::ranges::none_of(settings, [&](const std::string& own) { return own.starts_with(name); })) {
      all.emplace_back(text);
    }
  }
  return all;
}

// Returns an errno.
int spawn(const std::string& program, const Command& command, int output, pid_t& child) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  if (!command.folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());

  // Our threads block the signals that end a program, and the child must not inherit that.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

  Paths arguments = command.arguments;
  arguments[0] = program;
  Paths settings = environment_with(command.settings);
  const int error = posix_spawn(&child, program.c_str(), &actions, &attributes, pointers_to(arguments).data(),
                                pointers_to(settings).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

std::string read_end_of(int descriptor) {
  std::string output;
  std::array<char, 4096> block{};
  while (const ssize_t count = read(descriptor, block.data(), block.size())) {
    if (count < 0 && errno != EINTR) break;
    if (count > 0) output.append(block.data(), static_cast<size_t>(count));
    if (output.size() > 2 * kKeptOutputBytes) {
      const size_t cut = output.size() - kKeptOutputBytes;
      output.replace(0, std::min(output.find('\n', cut), cut + block.size()), "...");
    }
  }
  output.erase(output.find_last_not_of(" \r\n") + 1);
  return output.erase(0, output.find_first_not_of("\r\n"));
}

}  // namespace

std::optional<std::string> find_program(std::string_view name) {
  for (const std::string& folder : search_path("PATH")) {
    std::string path = join(folder, name);
    if (access(path.c_str(), X_OK) == 0 && is_file(path)) return path;
  }
  return std::nullopt;
}

Paths vm_settings() {
  // Ctrl-C would open the VM's menu, and idle schedulers spin unless told not to.
  return {"ERL_AFLAGS=+Bd +sbwt none +sbwtdcpu none +sbwtdio none " + environment("ERL_AFLAGS"),
          "ERL_CRASH_DUMP_SECONDS=0", "REBAR_COLOR=none"};
}

Outcome run(const Command& command) {
  const std::string& name = command.arguments.front();
  const std::optional<std::string> program = find_program(name);
  if (!program)
    throw InputError(fmt::format("cannot find `{}` on PATH; install it, or add its folder to PATH", name));
  std::array<int, 2> ends{-1, -1};
  pid_t child = 0;
  int error = pipe(ends.data()) != 0 ? errno : 0;
  if (error == 0) {
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    error = spawn(*program, command, ends[1], child);
    close(ends[1]);
  }
  Outcome outcome;
  if (error == 0) outcome.output = read_end_of(ends[0]);
  close(ends[0]);
  if (error != 0)
    throw InputError(fmt::format("cannot start {}: {}", *program, std::generic_category().message(error)));
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  outcome.succeeded = WIFEXITED(status) && WEXITSTATUS(status) == 0;
  return outcome;
}

void run_compiler(const Command& command, std::string_view failure) {
  const Outcome outcome = run(command);
  if (!outcome.succeeded) throw InputError(fmt::format("{}:\n{}", failure, outcome.output));
}

}  // namespace vennet::project
