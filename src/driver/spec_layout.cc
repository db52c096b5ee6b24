#include "driver/spec_layout.h"

#include <fmt/format.h>

#include <charconv>
#include <filesystem>

#include "base/embedded_file.h"
#include "base/files.h"
#include "base/temporary.h"
#include "base/text.h"
#include "project/process.h"

namespace vennet::driver {

std::span<const EmbeddedFile> formatter_script();

namespace {

namespace fs = std::filesystem;

constexpr size_t kDefaultLineLength = 98;
constexpr std::string_view kLineLengthKey = "line_length:";

// The nearest .formatter.exs is read and not run.
size_t line_length_for(const fs::path& source) {
  size_t length = kDefaultLineLength;
  for (fs::path folder = source.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (!fs::exists(folder / ".formatter.exs")) continue;
    const std::string text = read_text(folder / ".formatter.exs");
    if (const size_t key = text.find(kLineLengthKey); key != std::string::npos) {
      const std::string_view digits = trim_start(std::string_view(text).substr(key + kLineLengthKey.size()));
      std::from_chars(digits.begin(), digits.end(), length);
    }
    break;
  }
  return length;
}

}  // namespace

void lay_out_specs(std::span<Insertion* const> specs) {
  if (specs.empty()) return;
  std::string records;
  for (const Insertion* spec : specs) {
    const size_t length = line_length_for(spec->signature.file);
    records += fmt::format("{} {}{}", length - std::min(length, spec->indentation.size()),
                           spec->signature.text, '\0');
  }

  const TemporaryPath folder(TemporaryPath::make_folder());
  const std::string input = folder.path() + "/specs";
  const std::string output = folder.path() + "/formatted";
  write_atomically(input, records);
  // In the project's folder, a version manager picks the project's Elixir.
  project::run_compiler(
      {.arguments = {"elixir", "-e", std::string(formatter_script().front().text), "--", input, output},
       .folder = fs::path(specs.front()->signature.file).parent_path()},
      "Elixir could not format the new specs, so none was written");

  const std::string formatted = read_bytes(output);
  size_t start = 0;
  for (Insertion* spec : specs) {
    const size_t end = formatted.find('\0', start);
    spec->signature.text = formatted.substr(start, end - start);
    start = end + 1;
  }
}

}  // namespace vennet::driver
