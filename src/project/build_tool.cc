#include "project/build_tool.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <ctime>

#include "base/files.h"
#include "base/input_error.h"
#include "project/inputs.h"
#include "project/loading.h"

namespace vennet::project {
namespace {

constexpr int64_t kSecond = 1'000'000'000;
// Deeper than any tree of sources; it ends a circle of symbolic links.
constexpr int kDeepestFolder = 24;

bool is_compiler_input(std::string_view folder, std::string_view name) {
  if (name.ends_with(".exs")) return name_of(folder) == "config" && name != "runtime.exs";
  constexpr std::string_view kEndings[] = {".ex", "eex", ".erl", ".hrl", ".xrl", ".yrl", ".app.src"};
  return std::ranges::any_of(kEndings, [&](std::string_view ending) { return name.ends_with(ending); });
}

// When a source last changed.
int64_t newest_source(const std::string& path, int depth = 0) {
  if (!is_folder(path)) return stamp_of(path).modified;
  const Listing listing = list_folder(path);
  int64_t newest = 0;
  for (const std::string& name : listing.files) {
    if (is_compiler_input(path, name)) newest = std::max(newest, stamp_of(join(path, name)).modified);
  }
  for (const std::string& name : listing.folders) {
    if (depth == kDeepestFolder || is_skipped_folder(name)) continue;
    newest = std::max(newest, newest_source(join(path, name), depth + 1));
  }
  return newest;
}

// Mix dates its output back to the whole second in which it began.
int64_t time_of_writing(const std::string& path) {
  const Stamp stamp = stamp_of(path);
  if (stamp.modified == 0 || stamp.modified % kSecond != 0) return stamp.modified;
  return std::clamp(stamp.touched, stamp.modified, stamp.modified + kSecond - 1);
}

std::string output_of(const Project& project, const Application& application) {
  return join(project.build_folder, application.name);
}

bool is_built(const Project& project, const Application& application) {
  return is_file(fmt::format("{}/ebin/{}.app", output_of(project, application), application.name));
}

// A compile with nothing to do writes nothing, as after a file was merely touched. This file's time stands
// in for it, so that the next check need not ask again.
std::string idle_compile_mark(const Project& project) {
  return join(output_of(project, project.applications.front()),
              ".vennet-" + std::string(name_of(project.root)));
}

void mark_idle_compile(const Project& project, const timespec& began) {
  const std::string mark = idle_compile_mark(project);
  close(open(mark.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, DEFFILEMODE));
  const std::array times{began, began};
  utimensat(AT_FDCWD, mark.c_str(), times.data(), 0);
}

int64_t newest_output(const Project& project) {
  int64_t newest = stamp_of(idle_compile_mark(project)).modified;
  for (const Application& application : project.applications) {
    for (const std::string_view part : {".mix", "ebin"}) {
      const std::string folder = join(output_of(project, application), part);
      for (const std::string& name : list_folder(folder).files) {
        newest = std::max(newest, time_of_writing(join(folder, name)));
      }
    }
  }
  return newest;
}

// Whether a module outlives its source, or a source that is older than the build was moved into it.
bool has_moved_sources(const Project& project, int64_t built) {
  const std::function<bool(const std::string&, int)> changed = [&](const std::string& folder, int depth) {
    if (stamp_of(folder).modified > built) return true;
    return depth < kDeepestFolder &&
           std::ranges::any_of(list_folder(folder).folders, [&](const std::string& name) {
             return changed(join(folder, name), depth + 1);
           });
  };
  return std::ranges::any_of(project.applications, [&](const Application& application) {
    return changed(join(application.root, "lib"), 0) || changed(join(application.root, "src"), 0);
  });
}

bool is_stale(const Project& project) {
  const auto built = [&](const Application& application) { return is_built(project, application); };
  if (project.applications.empty() || !std::ranges::all_of(project.applications, built)) return true;
  const int64_t output = newest_output(project);
  const auto is_newer = [&](const std::string& path) { return newest_source(path) > output; };
  return std::ranges::any_of(project.watched, is_newer) || has_moved_sources(project, output);
}

// For a mix.exs that computes its name: the applications that were compiled from the project's own files.
void find_applications_by_source(Project& project) {
  if (project.applications.size() != 1 || is_built(project, project.applications[0])) return;
  const std::string root = real_path(project.root);
  for (const std::string& name : list_folder(project.build_folder).folders) {
    const std::vector<Target> modules = targets_in(join(join(project.build_folder, name), "ebin"), {}, false);
    const std::string source = modules.empty() ? std::string() : source_of(modules.front());
    if (is_within(source, root) && !is_within(source, join(root, "deps")))
      project.applications[0].name = name;
  }
}

void bring_up_to_date(Project& project, const Options& options, Layout& layout) {
  find_applications_by_source(project);
  if (!is_stale(project)) return;
  const std::string& tool = project.compile.arguments.front();
  const std::string_view name = name_of(project.root);
  if (!options.compile) {
    layout.notes.push_back(
        fmt::format("{} has changed since it was compiled; `{} compile` brings it up to date", name, tool));
    return;
  }
  announce(options, fmt::format("Compiling {} with {}", name, tool));
  timespec began{};
  clock_gettime(CLOCK_REALTIME, &began);
  run_compiler(project.compile, fmt::format("`{} compile` failed in {}", tool, project.root));
  find_applications_by_source(project);
  if (!project.applications.empty() && is_stale(project)) mark_idle_compile(project, began);
}

void keep_within(const Paths& parts, std::vector<Target>& targets) {
  std::erase_if(targets, [&](const Target& target) {
    const std::string source = real_path(source_of(target));
    return std::ranges::none_of(parts,
                                [&](const std::string& part) { return is_within(source, real_path(part)); });
  });
}

}  // namespace

Project read_project(const std::string& root) {
  return is_file(join(root, "mix.exs")) ? read_mix_project(root) : read_rebar_project(root);
}

void add_project(const std::string& root, const Paths& parts, const Options& options, Layout& layout) {
  Project project = read_project(root);
  bring_up_to_date(project, options, layout);
  std::vector<Target> targets;
  for (const Application& application : project.applications) {
    append(targets, targets_in(join(output_of(project, application), "ebin"), application.root, true));
  }
  if (targets.empty()) {
    throw InputError(fmt::format("{} has no compiled modules in {}; run `{} compile` there", root,
                                 display_path(project.build_folder), project.compile.arguments.front()));
  }
  if (std::ranges::find(parts, root) == parts.end()) keep_within(parts, targets);
  if (targets.empty()) {
    throw InputError(
        fmt::format("{} defines no module that its project compiles", display_path(parts.front())));
  }
  append(layout.targets, std::move(targets));
  append(layout.libraries, ebin_folders_in(project.build_folder));
  append(layout.libraries, ebin_folders_in(join(parent_of(project.build_folder), "checkouts")));
}

}  // namespace vennet::project
