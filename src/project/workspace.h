#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/module.h"

namespace vennet::project {

struct Options {
  // Whether the user's compiler may run when sources are newer than their beams.
  bool compile = true;
  // Called with one line, such as "Compiling shop with mix", before work that takes a while.
  std::function<void(std::string_view)> progress;
};

// Whether it is the root of a Mix or rebar3 project.
bool is_project(const std::string& folder);
// Whether `path` is, or is a folder that holds, Elixir or Erlang: a project, sources or beams.
bool holds_beam_code(const std::string& path);

// The program that the user's paths name: Mix and rebar3 projects, ebin folders, beams, and loose
// sources or folders of them. It owns the temporary folder of what it had to compile.
class Workspace {
 public:
  // Compiles what is stale. Throws InputError if there is nothing to check: a missing path or
  // toolchain, or a failed compile.
  Workspace(std::vector<std::string> paths, Options options);
  ~Workspace();

  // The same object for the whole life of the workspace.
  const core::Program& program() const;

  // One message, sorted, for each module that has been asked for and could not be read, and for each
  // target without debug info. Ask after the check: modules are read on first use.
  std::vector<std::string> failures() const;
  // Remarks that do not change the exit status, such as beams left stale by `compile = false`.
  std::vector<std::string> notes() const;

  // Compiles what is stale and looks at the files again. If any modules are new, changed or gone, it
  // calls `before_change` with their names while the old ones are still alive, and then replaces them.
  // No other thread may use the program meanwhile. After an InputError the program is as it was.
  void refresh(const std::function<void(std::span<const Symbol>)>& before_change);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace vennet::project
