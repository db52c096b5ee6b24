#include "config/filter.h"

#include "base/append.h"
#include "base/text.h"
#include "config/baseline.h"
#include "config/ignore_comments.h"
#include "report/formats.h"

namespace vennet::config {
namespace {

using report::Diagnostic;
using Diagnostics = std::vector<Diagnostic>;

bool hides(const IgnoreRule& rule, const Diagnostic& diagnostic, const std::string& relative_file) {
  return (rule.codes.empty() || std::ranges::find(rule.codes, diagnostic.code) != rule.codes.end()) &&
         (rule.line == 0 || rule.line == diagnostic.primary.position.line) &&
         (rule.file.empty() || matches_pattern(rule.file, relative_file)) &&
         (rule.message.empty() || contains(full_message(diagnostic), rule.message));
}

// Gives a report for each rule that hides nothing.
Diagnostics apply_rules(Diagnostics& diagnostics, const Config& config) {
  std::vector<bool> used(config.ignores.size());
  std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
    const std::string file = relative_to(config.root, diagnostic.primary.file);
    bool is_hidden = false;
    for (size_t index = 0; index < used.size(); ++index) {
      if (hides(config.ignores[index], diagnostic, file)) used[index] = is_hidden = true;
    }
    return is_hidden;
  });
  Diagnostics unused;
  for (size_t index = 0; index < used.size(); ++index) {
    if (used[index]) continue;
    unused.push_back({.severity = report::Severity::kWarning,
                      .code = report::Code::kUnusedIgnore,
                      .title = "this ignore hides no report",
                      .primary = {config.file, config.ignores[index].written_at}});
  }
  return unused;
}

void apply_severities(Diagnostics& diagnostics, const Config& config) {
  for (const auto& [code, severity] : config.severities) {
    if (!severity)
      std::erase_if(diagnostics, [code = code](const Diagnostic& one) { return one.code == code; });
    for (Diagnostic& diagnostic : diagnostics) {
      if (diagnostic.code == code) diagnostic.severity = *severity;
    }
  }
}

}  // namespace

Filtered filter(Diagnostics diagnostics, const std::set<std::string>& checked_files, const Config& config,
                const FilterOptions& options, report::Sources& sources) {
  report::sort_and_merge(diagnostics);
  Filtered result;
  const size_t found = diagnostics.size();
  const Diagnostics unused_comments = apply_ignore_comments(diagnostics, checked_files, sources);
  if (options.is_silenced) std::erase_if(diagnostics, options.is_silenced);
  Diagnostics unused_filters = apply_rules(diagnostics, config);
  result.ignored = found - diagnostics.size();

  if (options.is_complete) append(diagnostics, unused_comments);
  std::erase_if(diagnostics, [&](const Diagnostic& one) { return is_excluded(one.primary.file, config); });
  apply_severities(diagnostics, config);

  if (options.use_baseline) {
    const size_t before = diagnostics.size();
    append(unused_filters, Baseline(config.baseline).remove_accepted(diagnostics, checked_files, sources));
    result.in_baseline = before - diagnostics.size();
  }
  if (options.list_unused && options.is_complete) {
    apply_severities(unused_filters, config);
    append(diagnostics, unused_filters);
  }
  report::sort_and_merge(diagnostics);
  result.diagnostics = std::move(diagnostics);
  return result;
}

bool is_excluded(const std::string& file, const Config& config) {
  return std::ranges::any_of(config.exclude, [&](const std::string& pattern) {
    return matches_pattern(pattern, relative_to(config.root, file));
  });
}

}  // namespace vennet::config
