#include "project/inputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/files.h"
#include "base/input_error.h"
#include "project/workspace.h"

namespace vennet::project {
namespace {

bool is_source(std::string_view name) {
  return name.ends_with(".ex") || name.ends_with(".exs") || name.ends_with(".erl");
}

bool is_beam(std::string_view name) {
  return name.ends_with(".beam");
}

bool holds_beams(const std::string& folder) {
  return std::ranges::any_of(list_folder(folder).files, is_beam);
}

// The project whose own build compiles this file or folder, if there is one.
std::optional<std::string> compiling_project(const std::string& path) {
  if (path.ends_with(".exs")) return std::nullopt;
  const std::optional<std::string> root = find_upward(parent_of(path), is_project);
  if (!root) return std::nullopt;
  const auto is_in = [&](std::string_view name) { return is_within(path, join(*root, name)); };
  return is_in("lib") || is_in("src") || is_in("apps") ? root : std::nullopt;
}

class Search {
 public:
  explicit Search(Inputs& inputs) : inputs_(inputs) {}

  // These tell whether they found anything.
  bool add_path(const std::string& path) {
    const bool folder = is_folder(path);
    if (!folder && is_beam(path)) return add(inputs_.beams, path);
    if (!folder && (name_of(path) == "mix.exs" || name_of(path) == "rebar.config"))
      return add_folder(parent_of(path));
    if (!folder && !is_source(path)) return false;
    if (!folder || (!is_project(path) && !holds_beams(path))) {
      if (const std::optional<std::string> root = compiling_project(path))
        return add(inputs_.projects[*root], path);
    }
    return folder ? add_folder(path) : add(inputs_.sources, path);
  }

 private:
  bool add_folder(const std::string& folder) {
    // Symbolic links can lead in a circle.
    if (!visited_.insert(real_path(folder)).second) return !inputs_.empty();
    if (is_project(folder)) return add(inputs_.projects[folder], folder);
    const Listing listing = list_folder(folder);
    if (std::ranges::any_of(listing.files, is_beam) && std::ranges::none_of(listing.files, is_source)) {
      return add(inputs_.ebin_folders, folder);
    }
    if (holds_beams(join(folder, "ebin"))) return add(inputs_.ebin_folders, join(folder, "ebin"));
    bool found = false;
    for (const std::string& name : listing.files) {
      if (is_source(name)) found = add(inputs_.sources, join(folder, name));
    }
    for (const std::string& name : listing.folders) {
      if (!is_skipped_folder(name)) found |= add_folder(join(folder, name));
    }
    return found;
  }

  bool add(Paths& paths, const std::string& path) {
    if (added_.insert(real_path(path)).second) paths.push_back(path);
    return true;
  }

  Inputs& inputs_;
  std::set<std::string> visited_;
  std::set<std::string> added_;
};

}  // namespace

bool is_project(const std::string& folder) {
  return is_file(join(folder, "mix.exs")) || is_file(join(folder, "rebar.config"));
}

bool is_skipped_folder(std::string_view name) {
  return name == "_build" || name == "deps" || name == "node_modules" || name == "_checkouts";
}

bool holds_beam_code(const std::string& path) {
  Inputs inputs;
  return Search(inputs).add_path(absolute_path(path));
}

Inputs classify(const Paths& paths) {
  Inputs inputs;
  Search search(inputs);
  for (const std::string& given : paths) {
    const std::string path = absolute_path(given);
    if (!is_file(path) && !is_folder(path))
      throw InputError(fmt::format("cannot read {}: no such file or folder", given));
    // A pattern such as lib/*/ebin also takes in applications that have no modules.
    if (search.add_path(path) || (name_of(path) == "ebin" && paths.size() > 1)) continue;
    throw InputError(
        fmt::format("found no Elixir or Erlang in {}; name a Mix or rebar3 project, an ebin folder, or "
                    ".beam, .ex, .exs or .erl files",
                    given));
  }
  if (inputs.empty()) throw InputError(fmt::format("found no modules in {}", paths.front()));
  return inputs;
}

}  // namespace vennet::project
