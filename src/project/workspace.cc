#include "project/workspace.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/files.h"
#include "core/names.h"
#include "project/build_tool.h"
#include "project/disk_program.h"
#include "project/inputs.h"
#include "project/loading.h"
#include "project/loose.h"
#include "project/toolchain.h"

namespace vennet::project {
namespace {

// Compiled code comes without a list of what it needs, so we take what lies beside it.
void add_neighbours(const std::string& folder, Layout& layout) {
  layout.complete = false;
  layout.libraries.push_back(folder);
  const std::string applications = parent_of(parent_of(folder));
  if (name_of(folder) != "ebin") return;
  if (!holds_otp(applications)) {
    append(layout.libraries, ebin_folders_in(applications));
  } else if (layout.otp_libraries.empty()) {
    layout.otp_libraries = otp_folders(applications);
  }
}

void add_beam(const std::string& beam, Layout& layout) {
  const Symbol name = module_name_in(beam);
  layout.targets.push_back({name ? name : Symbol(beam), beam, parent_of(parent_of(beam))});
  add_neighbours(parent_of(beam), layout);
}

// Tests and scripts use what their project has built.
void add_surrounding_projects(const Paths& sources, Layout& layout) {
  std::set<std::string> folders;
  for (const std::string& source : sources) folders.insert(parent_of(source));
  std::set<std::string> roots;
  for (const std::string& folder : folders) {
    if (const std::optional<std::string> root = find_upward(folder, is_project)) roots.insert(*root);
  }
  for (const std::string& root : roots) {
    append(layout.libraries, ebin_folders_in(read_project(root).build_folder));
    layout.complete = false;
  }
}

void remove_repeats(Paths& paths) {
  std::set<std::string> seen;
  std::erase_if(paths, [&](const std::string& path) { return !seen.insert(path).second; });
}

void add_elixir(const std::string& libraries, const Target& sample, Layout& layout) {
  append(layout.libraries, ebin_folders_in(libraries));
  const std::string used = elixir_generation_of(sample.beam);
  if (used.empty() || used == elixir_generation_of(join(libraries, "elixir/ebin/Elixir.Bitwise.beam")))
    return;
  layout.complete = false;
  layout.notes.push_back(
      fmt::format("{} was compiled by another version of Elixir than the one on PATH, in {}; "
                  "reports on calls of Elixir's library may be wrong",
                  display_path(parent_of(sample.beam)), parent_of(libraries)));
}

// The applications of an Elixir installation go with that Elixir, and with the OTP installed beside it.
void add_toolchain(const std::string& folder, Layout& layout) {
  const auto own_elixir = std::ranges::find_if(layout.libraries, [](const std::string& ebin) {
    return ebin.ends_with("/elixir/ebin") && holds_elixir(parent_of(parent_of(ebin)));
  });
  const auto is_elixir = [](const Target& target) { return core::is_elixir_module(target.name.text()); };
  if (own_elixir != layout.libraries.end()) {
    const std::string otp = absolute_path(join(*own_elixir, "../../../../erlang/lib"));
    if (layout.otp_libraries.empty() && holds_otp(otp)) layout.otp_libraries = otp_folders(otp);
  } else if (const auto sample = std::ranges::find_if(layout.targets, is_elixir);
             sample != layout.targets.end()) {
    add_elixir(find_elixir_libraries(folder), *sample, layout);
  }
  if (layout.otp_libraries.empty()) layout.otp_libraries = otp_folders(find_otp_libraries(folder));
}

}  // namespace

struct Workspace::State {
  // `build` is that of the last time, and is replaced if it is out of date.
  Layout survey(std::shared_ptr<const LooseBuild>& build) const {
    const Inputs inputs = classify(paths);
    Layout layout;
    for (const auto& [root, parts] : inputs.projects) add_project(root, parts, options, layout);
    for (const std::string& folder : inputs.ebin_folders) {
      append(layout.targets, targets_in(folder, parent_of(folder), false));
      add_neighbours(folder, layout);
    }
    for (const std::string& beam : inputs.beams) add_beam(beam, layout);
    add_surrounding_projects(inputs.sources, layout);
    for (const std::string& folder : search_path("ERL_LIBS"))
      append(layout.libraries, ebin_folders_in(folder));
    remove_repeats(layout.libraries);
    if (!inputs.sources.empty()) {
      if (!build || !build->is_current(inputs.sources)) {
        build = std::make_shared<LooseBuild>(inputs.sources, layout.libraries, options);
      }
      build->add_to(layout);
    }
    add_toolchain(inputs.projects.empty() ? absolute_path(".") : inputs.projects.begin()->first, layout);
    return layout;
  }

  Paths paths;
  Options options;
  std::shared_ptr<const LooseBuild> loose;
  std::optional<DiskProgram> program;
};

Workspace::Workspace(std::vector<std::string> paths, Options options) : state_(std::make_unique<State>()) {
  state_->paths = paths.empty() ? Paths{"."} : std::move(paths);
  state_->options = std::move(options);
  state_->program.emplace(state_->survey(state_->loose));
}

Workspace::~Workspace() = default;

const core::Program& Workspace::program() const {
  return *state_->program;
}

std::vector<std::string> Workspace::failures() const {
  return state_->program->failures();
}

std::vector<std::string> Workspace::notes() const {
  return state_->program->layout().notes;
}

void Workspace::refresh(const std::function<void(std::span<const Symbol>)>& before_change) {
  std::shared_ptr<const LooseBuild> build = state_->loose;
  state_->program->replace(state_->survey(build), before_change);
  state_->loose = build;
}

}  // namespace vennet::project
