#pragma once

#include <set>
#include <string>
#include <vector>

#include "report/diagnostic.h"
#include "report/sources.h"

namespace vennet::config {

// Takes out the reports that `# vennet:ignore CODE` comments in these files hide, and gives a report for each
// code in such a comment that hides none. After code, a comment covers its own line; on a line of its own,
// it reaches down to the next line of code.
std::vector<report::Diagnostic> apply_ignore_comments(std::vector<report::Diagnostic>& diagnostics,
                                                      const std::set<std::string>& files,
                                                      report::Sources& sources);

}  // namespace vennet::config
