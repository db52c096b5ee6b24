#include "driver/beam_checker.h"

#include <algorithm>
#include <charconv>

#include "base/files.h"
#include "config/dialyzer_kinds.h"
#include "core/names.h"

namespace vennet::driver {

BeamChecker::BeamChecker(std::vector<std::string> paths, project::Options options)
    : workspace_(std::move(paths), std::move(options)) {}

void BeamChecker::refresh() {
  workspace_.refresh([&](std::span<const Symbol> changed) {
    if (analysis_ != nullptr) analysis_->invalidate(changed);
  });
}

Findings BeamChecker::check(const config::Config& config) {
  configure(config);
  check::Findings found = analysis_->run();
  Findings findings{.diagnostics = std::move(found.diagnostics), .statistics = std::move(found.statistics)};
  for (const core::Module* module : targets()) {
    if (module->facts().file) findings.files.emplace(module->facts().file.text());
  }
  findings.add({.failures = workspace_.failures(), .notes = workspace_.notes()});
  findings.add({.failures = std::move(found.failures)});
  return findings;
}

void BeamChecker::configure(const config::Config& config) {
  check::Options options;
  std::vector<std::string> settings = config.strict;
  for (const std::string& path : config.signature_files) {
    options.signature_files.push_back({path, read_text(path)});
    settings.insert(settings.end(), {path, options.signature_files.back().text});
  }
  if (analysis_ != nullptr && settings == settings_) return;
  if (!config.strict.empty()) {
    options.is_strict = [patterns = config.strict](Symbol module) {
      return std::ranges::any_of(patterns, [&](const std::string& pattern) {
        return config::matches_pattern(pattern, std::string(written_name(module)));
      });
    };
  }
  analysis_ = std::make_unique<check::Analysis>(program(), options);
  options_ = std::move(options);
  settings_ = std::move(settings);
}

std::vector<const core::Module*> BeamChecker::targets() const {
  std::vector<const core::Module*> modules;
  for (const Symbol name : program().targets()) {
    if (const core::Module* module = program().find(name)) modules.push_back(module);
  }
  return modules;
}

const core::Module* BeamChecker::find_module(std::string_view name) const {
  if (name.starts_with(':')) return program().find(Symbol(name.substr(1)));
  const core::Module* module = program().find(Symbol(std::string(core::kElixirPrefix).append(name)));
  return module != nullptr ? module : program().find(Symbol(name));
}

bool BeamChecker::is_silenced(const report::Diagnostic& diagnostic) const {
  const std::vector<std::string_view> options = config::dialyzer_options_for(diagnostic.code);
  const core::Module* module = options.empty() ? nullptr : find_module(diagnostic.module);
  return module != nullptr && std::ranges::any_of(options, [&](std::string_view option) {
           return module->silences(parse_function(diagnostic.function), Symbol(option));
         });
}

core::FunctionName parse_function(std::string_view text) {
  const size_t slash = std::min(text.rfind('/'), text.size());
  core::FunctionName function{Symbol(text.substr(0, slash))};
  if (slash < text.size()) std::from_chars(text.begin() + slash + 1, text.end(), function.arity);
  return function;
}

std::string_view written_name(Symbol module) {
  return core::without_elixir_prefix(module.text());
}

std::pair<std::string_view, uint32_t> written_name(core::FunctionName function) {
  const std::string_view name = function.name.text();
  if (!name.starts_with(core::kMacroPrefix)) return {name, function.arity};
  return {name.substr(core::kMacroPrefix.size()), function.arity - 1};
}

}  // namespace vennet::driver
