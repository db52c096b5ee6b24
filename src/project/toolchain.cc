#include "project/toolchain.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "base/files.h"
#include "base/input_error.h"
#include "project/process.h"

namespace vennet::project {
namespace {

struct Tool {
  std::string_view title;
  std::string_view plugin;  // Its name in asdf and mise.
  const char* asdf_variable;
  const char* mise_variable;
  std::string_view nested_libraries;  // Where they are if it was installed under a prefix.
  bool (*holds_libraries)(const std::string&);
  Paths question;  // A command that prints their folder.
};

// From `elixir 1.17.3-otp-27` in .tool-versions, or `elixir = "1.17"` in mise's TOML.
std::string version_in(const std::string& file, std::string_view plugin) {
  if (!is_file(file)) return {};
  std::string text = read_text(file);
  std::ranges::replace_if(
      text, [](char letter) { return letter == '=' || letter == '"' || letter == '\''; }, ' ');
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    std::string name;
    std::string version;
    std::istringstream(line) >> name >> version;
    if (name == plugin) return version;
  }
  return {};
}

std::string chosen_version(const Tool& tool, const std::string& folder, bool is_mise) {
  std::string version = environment(is_mise ? tool.mise_variable : tool.asdf_variable);
  const Paths files = is_mise ? Paths{"mise.local.toml", ".mise.local.toml",         "mise.toml",
                                      ".mise.toml",      ".config/mise/config.toml", ".tool-versions"}
                              : Paths{".tool-versions"};
  const auto chooses = [&](const std::string& place) {
    for (const std::string& file : files) {
      if (version.empty()) version = version_in(join(place, file), tool.plugin);
    }
    return !version.empty();
  };
  if (!find_upward(folder, chooses)) chooses(environment("HOME", "/"));
  return version;
}

// The program that a shim of asdf or mise would start, or the program itself.
std::string behind_shim(const Tool& tool, const std::string& program, const std::string& folder) {
  const std::string shims = parent_of(program);
  if (name_of(shims) != "shims") return program;
  const bool is_mise = name_of(real_path(program)) == "mise" || name_of(parent_of(shims)) == "mise";
  const std::string version = chosen_version(tool, folder, is_mise);
  if (version.empty()) return program;
  return fmt::format("{}/installs/{}/{}/bin/{}", parent_of(shims), tool.plugin, version, name_of(program));
}

std::string find_libraries(const Tool& tool, const std::string& folder) {
  const std::string& name = tool.question.front();
  const std::optional<std::string> program = find_program(name);
  if (!program) {
    throw InputError(
        fmt::format("cannot find {}'s libraries: `{}` is not on PATH; install {}, or add its folder to PATH",
                    tool.title, name, tool.title));
  }
  const std::string home = parent_of(parent_of(real_path(behind_shim(tool, *program, folder))));
  for (const std::string_view place : {std::string_view("lib"), tool.nested_libraries}) {
    if (tool.holds_libraries(join(home, place))) return join(home, place);
  }
  const Outcome outcome = run({tool.question, folder});
  const std::string answer = outcome.output.substr(outcome.output.rfind('\n') + 1);
  if (outcome.succeeded && tool.holds_libraries(answer)) return absolute_path(answer);
  throw InputError(fmt::format("cannot find {}'s libraries; make sure that {} runs in {}:\n{}", tool.title,
                               *program, folder, outcome.output));
}

int rank_of(std::string_view ebin) {
  const std::string application = parent_of(ebin);
  int rank = 0;
  for (const std::string_view common : {"erts-", "stdlib-", "kernel-", "crypto-"}) {
    if (name_of(application).starts_with(common)) break;
    ++rank;
  }
  return rank;
}

}  // namespace

bool holds_elixir(const std::string& libraries) {
  return is_file(join(libraries, "elixir/ebin/Elixir.Kernel.beam"));
}

bool holds_otp(const std::string& libraries) {
  // An installation's `lib` is beside its `releases`; a prefix such as /usr has a `lib` too, and a large one.
  return is_folder(join(libraries, "../releases")) &&
         std::ranges::any_of(list_folder(libraries).folders,
                             [](const auto& name) { return name.starts_with("stdlib"); });
}

std::string find_elixir_libraries(const std::string& folder) {
  return find_libraries({"Elixir",
                         "elixir",
                         "ASDF_ELIXIR_VERSION",
                         "MISE_ELIXIR_VERSION",
                         "lib/elixir/lib",
                         holds_elixir,
                         {"elixir", "-e", "IO.puts(Path.dirname(Path.expand(:code.lib_dir(:elixir))))"}},
                        folder);
}

std::string find_otp_libraries(const std::string& folder) {
  return find_libraries({"Erlang",
                         "erlang",
                         "ASDF_ERLANG_VERSION",
                         "MISE_ERLANG_VERSION",
                         "lib/erlang/lib",
                         holds_otp,
                         {"erl", "-noshell", "-eval", R"(io:format("~ts~n", [code:lib_dir()]), halt().)"}},
                        folder);
}

Paths otp_folders(const std::string& libraries) {
  Paths folders = ebin_folders_in(libraries);
  std::ranges::stable_sort(folders, {}, rank_of);
  return folders;
}

}  // namespace vennet::project
