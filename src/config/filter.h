#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "config/config.h"
#include "report/sources.h"

namespace vennet::config {

struct FilterOptions {
  // Whether a `@dialyzer` attribute turns the report off.
  std::function<bool(const report::Diagnostic&)> is_silenced;
  // Only a check without failures can tell that an ignore has nothing to hide.
  bool is_complete = true;
  bool list_unused = false;
  bool use_baseline = true;
};

struct Filtered {
  std::vector<report::Diagnostic> diagnostics;  // Sorted, with the severities that the user chose.
  size_t ignored = 0;
  size_t in_baseline = 0;
};

// Applies all that users write to control reports: comments, attributes, vennet.toml and the baseline.
Filtered filter(std::vector<report::Diagnostic> diagnostics, const std::set<std::string>& checked_files,
                const Config& config, const FilterOptions& options, report::Sources& sources);

bool is_excluded(const std::string& file, const Config& config);

}  // namespace vennet::config
