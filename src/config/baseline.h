#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "report/diagnostic.h"
#include "report/sources.h"

namespace vennet::config {

// The reports that a project has accepted for now. An entry holds the text of the faulty line and not its
// number, so it follows the line around; it holds no wording of ours, so it outlives a release.
class Baseline {
 public:
  struct Entry {
    std::string file;  // Relative to the baseline's folder.
    std::string code;
    std::string function;
    std::string source;
    uint32_t written_on = 0;

    auto operator<=>(const Entry&) const = default;
  };

  // A missing file is an empty baseline. Throws InputError for a damaged one.
  explicit Baseline(std::string file);

  // Takes the accepted reports out, and gives a report for each entry of the checked files that is left over.
  std::vector<report::Diagnostic> remove_accepted(std::vector<report::Diagnostic>& diagnostics,
                                                  const std::set<std::string>& checked_files,
                                                  report::Sources& sources) const;

  // Writes these reports as the accepted ones. Entries of files that exist but were not checked are kept.
  void update(std::span<const report::Diagnostic> diagnostics, const std::set<std::string>& checked_files,
              report::Sources& sources) const;

 private:
  Entry entry_for(const report::Diagnostic& diagnostic, report::Sources& sources) const;
  bool covers(const std::set<std::string>& checked_files, const Entry& entry) const;

  std::string file_;
  std::string folder_;
  std::vector<Entry> entries_;
};

}  // namespace vennet::config
