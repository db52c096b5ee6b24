#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "check/analysis.h"
#include "config/config.h"
#include "driver/findings.h"
#include "project/workspace.h"

namespace vennet::driver {

// The Elixir and Erlang code under some paths, kept in memory between checks.
class BeamChecker {
 public:
  BeamChecker(std::vector<std::string> paths, project::Options options);

  // Compiles what has changed on disk, and forgets what rests on it.
  void refresh();
  Findings check(const config::Config& config);

  const core::Program& program() const { return workspace_.program(); }
  std::vector<const core::Module*> targets() const;
  std::vector<std::string> failures() const { return workspace_.failures(); }
  // Null before the first check.
  check::Analysis* analysis() const { return analysis_.get(); }
  const check::Options& options() const { return options_; }

  // The module that users call `name`: `Shop.Cart`, `:lists` or `lists`.
  const core::Module* find_module(std::string_view name) const;
  // Whether a `@dialyzer` attribute turns the report off.
  bool is_silenced(const report::Diagnostic& diagnostic) const;

 private:
  void configure(const config::Config& config);

  project::Workspace workspace_;
  std::unique_ptr<check::Analysis> analysis_;
  check::Options options_;
  std::vector<std::string> settings_;  // All of the configuration that the analysis was made with.
};

// From name/arity.
core::FunctionName parse_function(std::string_view text);
// Without Elixir's prefix.
std::string_view written_name(Symbol module);
// Without a macro's prefix and hidden parameter.
std::pair<std::string_view, uint32_t> written_name(core::FunctionName function);

}  // namespace vennet::driver
