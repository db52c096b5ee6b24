#include "lsp/project.h"

#include <algorithm>
#include <filesystem>

namespace vennet::lsp {
namespace {

namespace fs = std::filesystem;

bool is_one_of(const fs::path& name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name.native()) != names.end();
}

std::optional<std::string> beam_project_of(const fs::path& file) {
  for (fs::path folder = file.parent_path(); folder != folder.root_path(); folder = folder.parent_path()) {
    if (!project::is_project(folder)) continue;
    // An umbrella's application or a dependency is built by the project above it.
    const fs::path above = folder.parent_path().parent_path();
    const bool is_part =
        is_one_of(folder.parent_path().filename(), {"apps", "deps"}) && project::is_project(above);
    return is_part ? above : folder;
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> Project::recheck() {
  try {
    session_.load();
    is_analysed_ = false;
    driver::Findings findings = session_.analyse();
    is_analysed_ = true;
    sources_ = report::Sources();
    diagnostics_ = session_.filter(findings, {}, sources_).diagnostics;
    return std::move(findings.failures);
  } catch (const std::exception& error) {
    return {error.what()};
  }
}

std::optional<std::string> Project::describe(const std::string& file, Position position,
                                             std::string_view name) {
  if (!can_answer()) return std::nullopt;
  return session_.beam()->analysis()->describe(Symbol(file), position, name);
}

std::vector<driver::Insertion> Project::missing_signatures(const std::string& file,
                                                           check::SignatureStyle style) {
  if (!can_answer()) return {};
  std::vector<driver::Signature> signatures;
  for (const core::Module* module : session_.beam()->targets()) {
    if (module->facts().file.text() != file) continue;
    for (driver::Signature& signature : infer_signatures(*session_.beam(), *module, style)) {
      if (signature.file == file) signatures.push_back(std::move(signature));
    }
  }
  return driver::plan_insertions(sources_.text(file), signatures);
}

std::optional<std::string> root_of(const std::string& file, const std::vector<std::string>& editor_folders) {
  const fs::path extension = fs::path(file).extension();
  if (driver::is_script(file)) {
    const auto folder = std::ranges::find_if(
        editor_folders, [&](const std::string& each) { return file.starts_with(each + '/'); });
    return folder != editor_folders.end() && !project::is_project(*folder) ? *folder : file;
  }
  if (std::optional<std::string> project = beam_project_of(file)) return project;
  // Compiling a script runs it, which merely opening one must not do.
  return is_one_of(extension, {".ex", ".erl"}) ? std::optional(file) : std::nullopt;
}

}  // namespace vennet::lsp
