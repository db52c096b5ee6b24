#include "cli/terminal.h"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <system_error>

#include "base/input_error.h"
#include "cli/process.h"

namespace vennet::cli {
namespace {

bool write_to(FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

void print(std::string_view text) {
  if (text.empty() || write_to(stdout, text)) return;
  if (errno == EPIPE) end_by_signal(SIGPIPE);
  throw InputError("cannot write to standard output: " + std::generic_category().message(errno));
}

void print_lines(std::span<const std::string> lines) {
  if (!lines.empty()) print(fmt::format("{}\n", fmt::join(lines, "\n")));
}

void print_error(std::string_view text) {
  write_to(stderr, text);
}

void complain(std::string_view message) {
  print_error(fmt::format("vennet: {}\n", message));
}

bool output_takes_colour() {
  return isatty(STDOUT_FILENO) != 0 && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace vennet::cli
