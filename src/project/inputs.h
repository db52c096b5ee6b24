#pragma once

#include <map>
#include <string>

#include "project/disk.h"

namespace vennet::project {

// What the user's paths turn out to be. All paths are absolute.
struct Inputs {
  // By the root of a Mix or rebar3 project, the files and folders of it to check. The root stands for all.
  std::map<std::string, Paths> projects;
  Paths ebin_folders;
  Paths beams;
  Paths sources;

  bool empty() const { return projects.empty() && ebin_folders.empty() && beams.empty() && sources.empty(); }
};

// Throws InputError for a path that is missing, or has no Elixir or Erlang.
Inputs classify(const Paths& paths);

// Build output and other people's code, which no search for sources enters.
bool is_skipped_folder(std::string_view name);

}  // namespace vennet::project
