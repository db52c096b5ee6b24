#pragma once

#include <string>
#include <vector>

#include "project/layout.h"
#include "project/process.h"

namespace vennet::project {

struct Application {
  std::string name;
  std::string root;
};

// A Mix or rebar3 project, as far as its files tell without being run.
struct Project {
  std::string root;
  Command compile;
  std::string build_folder;  // It holds `<application>/ebin`, for dependencies too.
  std::vector<Application> applications;
  Paths watched;  // The files and folders whose change calls for a compile.
};

Project read_mix_project(const std::string& root);
Project read_rebar_project(const std::string& root);
Project read_project(const std::string& root);

// Compiles the project if it is stale, and adds the modules whose sources lie within `parts`.
void add_project(const std::string& root, const Paths& parts, const Options& options, Layout& layout);

}  // namespace vennet::project
