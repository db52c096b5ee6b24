#pragma once

#include <set>
#include <string>
#include <vector>

#include "check/analysis.h"
#include "report/diagnostic.h"

namespace vennet::driver {

// What the analyses of all languages found, before the user's filters.
struct Findings {
  std::vector<report::Diagnostic> diagnostics;
  std::set<std::string> files;        // The sources that were checked.
  std::vector<std::string> failures;  // What could not be checked, and why.
  std::vector<std::string> notes;
  check::Statistics statistics;

  void add(Findings more);
};

}  // namespace vennet::driver
