#include "base/files.h"
#include "project/build_tool.h"

namespace vennet::project {
namespace {

void add_application(const std::string& root, Project& project) {
  for (const std::string_view folder : {"src", "ebin"}) {
    for (const std::string& file : list_folder(join(root, folder)).files) {
      if (!file.ends_with(".app.src") && !file.ends_with(".app.src.script") && !file.ends_with(".app"))
        continue;
      project.applications.push_back({file.substr(0, file.find('.')), root});
      append(project.watched, {join(root, "src"), join(root, "include"), join(root, "rebar.config")});
      return;
    }
  }
}

}  // namespace

Project read_rebar_project(const std::string& root) {
  const std::string profile =
      join(environment("REBAR_BASE_DIR", "_build"), environment("REBAR_PROFILE", "default"));
  Project project{
      root, {{"rebar3", "compile"}, root, vm_settings()}, absolute_path(join(join(root, profile), "lib"))};
  project.watched = {join(root, "rebar.config")};
  add_application(root, project);
  for (const std::string& apps : {join(root, "apps"), join(root, "lib")}) {
    for (const std::string& name : list_folder(apps).folders) add_application(join(apps, name), project);
  }
  return project;
}

}  // namespace vennet::project
