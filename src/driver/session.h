#pragma once

#include <memory>
#include <string>
#include <vector>

#include "config/config.h"
#include "config/filter.h"
#include "driver/beam_checker.h"
#include "driver/request.h"
#include "driver/scripts.h"

namespace vennet::driver {

// One set of paths in any languages, analysed as often as it changes. Every command works through one.
// Methods throw InputError where nothing can be done; the session stays usable.
class Session {
 public:
  explicit Session(Request request) : request_(std::move(request)) {}

  // Also settles the paths.
  const config::Config& read_config();
  // Reads the configuration, sorts the paths by language, and compiles what is stale.
  void load();
  // After load(). Elixir and Erlang that has not changed since the last call is not analysed again.
  Findings analyse(profile::Request::Job script_job = profile::Request::Job::kCheck);
  // The reports that the user wants to see.
  config::Filtered filter(const Findings& findings, config::FilterOptions options,
                          report::Sources& sources) const;

  const config::Config& config() const { return config_; }
  const std::vector<std::string>& paths() const { return paths_; }
  // Null if the paths hold no Elixir or Erlang.
  BeamChecker* beam() const { return beam_.get(); }
  const std::vector<ScriptProgram>& scripts() const { return scripts_; }

 private:
  void load_beam_code(std::vector<std::string> paths);

  Request request_;
  config::Config config_;
  std::vector<std::string> paths_;
  std::vector<std::string> beam_paths_;
  std::unique_ptr<BeamChecker> beam_;
  std::vector<ScriptProgram> scripts_;
};

}  // namespace vennet::driver
