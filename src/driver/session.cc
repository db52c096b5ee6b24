#include "driver/session.h"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <system_error>

#include "base/files.h"
#include "base/input_error.h"

namespace vennet::driver {
namespace {

bool exists(const std::string& path) {
  return access(path.c_str(), F_OK) == 0;
}

Findings analyse_scripts(ScriptProgram& program, profile::Request::Job job) {
  const auto start = std::chrono::steady_clock::now();
  const std::set<std::string> files(program.request.files.begin(), program.request.files.end());
  program.request.files.assign(files.begin(), files.end());
  program.request.job = job;
  program.outcome = program.language->analyse(program.request);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  return {.diagnostics = std::move(program.outcome.diagnostics),
          .files = files,
          .failures = program.outcome.problems,
          .statistics = {.modules = files.size(),
                         .functions = program.outcome.functions,
                         .steps = program.outcome.steps,
                         .fallbacks = program.outcome.fallbacks,
                         .seconds = {{std::string(program.language->interpreter), time.count()}}}};
}

}  // namespace

void Session::load() {
  read_config();
  std::vector<std::string> beam_paths;
  scripts_.clear();
  for (const std::string& path : paths_) {
    if (!exists(path)) {
      const std::string cause = std::generic_category().message(errno);
      throw InputError(fmt::format("cannot read {}: {}", display_path(path), cause));
    }
    const bool holds_beam_code = project::holds_beam_code(path);
    if (holds_beam_code) beam_paths.push_back(path);
    // The odd script in such a project is not what its owner asks about.
    if (holds_beam_code && project::is_project(path)) continue;
    if (!collect_scripts(path, scripts_) && !holds_beam_code) {
      throw InputError(fmt::format("found no Elixir, Erlang, Ruby or Python code in {}",
                                   path == "." ? "the current folder" : display_path(path)));
    }
  }
  load_beam_code(std::move(beam_paths));
}

const config::Config& Session::read_config() {
  const std::string first_path = request_.paths.empty() ? "." : request_.paths.front();
  config_ = request_.config_file.empty() ? config::find_config(first_path)
                                         : config::load_config(request_.config_file);
  if (request_.strict) config_.strict = {"*"};
  if (!request_.baseline.empty()) config_.baseline = absolute_path(request_.baseline);
  paths_ = request_.paths.empty() ? config_.paths : request_.paths;
  if (paths_.empty()) paths_ = {first_path};
  return config_;
}

void Session::load_beam_code(std::vector<std::string> paths) {
  if (beam_ != nullptr && paths == beam_paths_) return beam_->refresh();
  beam_ = paths.empty() ? nullptr : std::make_unique<BeamChecker>(paths, request_.project);
  beam_paths_ = std::move(paths);
}

Findings Session::analyse(profile::Request::Job script_job) {
  Findings findings = beam_ != nullptr ? beam_->check(config_) : Findings();
  for (ScriptProgram& program : scripts_) findings.add(analyse_scripts(program, script_job));
  return findings;
}

config::Filtered Session::filter(const Findings& findings, config::FilterOptions options,
                                 report::Sources& sources) const {
  options.is_complete = findings.failures.empty();
  if (beam_ != nullptr) {
    options.is_silenced = [&](const report::Diagnostic& diagnostic) {
      return beam_->is_silenced(diagnostic);
    };
  }
  return config::filter(findings.diagnostics, findings.files, config_, options, sources);
}

}  // namespace vennet::driver
