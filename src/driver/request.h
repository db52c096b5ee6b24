#pragma once

#include <string>
#include <vector>

#include "project/workspace.h"

namespace vennet::driver {

struct Request {
  std::vector<std::string> paths;  // Without any, the configuration's, or else the current folder.
  std::string config_file;         // Without one, it is looked for.
  std::string baseline;
  bool strict = false;
  project::Options project;
};

}  // namespace vennet::driver
