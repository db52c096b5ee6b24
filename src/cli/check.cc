#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "base/files.h"
#include "base/input_error.h"
#include "cli/batch.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "config/baseline.h"
#include "core/dump.h"
#include "driver/watcher.h"

namespace vennet::cli {
namespace {

constexpr std::string_view kClearScreen = "\x1b[H\x1b[2J";

size_t count_errors(const config::Filtered& reports) {
  return static_cast<size_t>(
      std::ranges::count(reports.diagnostics, report::Severity::kError, &report::Diagnostic::severity));
}

std::string summarise(const config::Filtered& reports, const driver::Findings& findings) {
  const size_t errors = count_errors(reports);
  const size_t warnings = reports.diagnostics.size() - errors;
  std::vector<std::string> counts;
  if (errors > 0) counts.push_back(counted(errors, "error"));
  if (warnings > 0) counts.push_back(counted(warnings, "warning"));
  if (counts.empty()) counts.emplace_back("No reports");
  std::string summary =
      fmt::format("{} in {}", fmt::join(counts, " and "), counted(findings.files.size(), "file"));
  if (reports.ignored > 0) summary += fmt::format("; {} ignored", reports.ignored);
  if (reports.in_baseline > 0) summary += fmt::format("; {} in the baseline", reports.in_baseline);
  if (!findings.failures.empty()) summary += "; the check is incomplete";
  return summary + '.';
}

bool fails(const config::Filtered& reports, config::FailOn fail_on) {
  if (fail_on == config::FailOn::kError) return count_errors(reports) > 0;
  return fail_on == config::FailOn::kWarning && !reports.diagnostics.empty();
}

std::string revelations_of(const driver::Session& session) {
  std::string text;
  for (const driver::ScriptProgram& program : session.scripts()) {
    for (const auto& [file, position, type] : program.outcome.revelations) {
      text +=
          fmt::format("{}:{}:{}: revealed: {}\n", display_path(file), position.line, position.column, type);
    }
  }
  return text;
}

int check_once(Batch& batch, const Options& options) {
  const driver::Findings findings = batch.analyse();
  report::Sources sources;
  const config::Filtered reports = batch.session().filter(
      findings,
      {.list_unused = options.check.list_unused_filters, .use_baseline = !options.check.no_baseline},
      sources);

  const bool in_colour =
      options.colour == Colour::kAuto ? output_takes_colour() : options.colour == Colour::kAlways;
  std::vector<report::Format> formats = options.check.formats;
  if (formats.empty()) formats.push_back(report::Format::kText);
  for (const report::Format format : formats)
    print(report::render(reports.diagnostics, format, sources, in_colour));
  (formats == std::vector{report::Format::kText} ? print : print_error)(revelations_of(batch.session()));
  batch.finish(findings, summarise(reports, findings));

  if (!findings.failures.empty()) return kFailed;
  return fails(reports, options.check.fail_on.value_or(batch.session().config().fail_on)) ? kReported
                                                                                          : kClean;
}

int update_baseline(Batch& batch) {
  const driver::Findings findings = batch.analyse();
  const std::string& file = batch.session().config().baseline;
  if (!findings.failures.empty()) {
    batch.finish(findings, "");
    throw InputError(fmt::format("left {} as it was, since the check is incomplete", display_path(file)));
  }
  report::Sources sources;
  const config::Filtered reports = batch.session().filter(findings, {.use_baseline = false}, sources);
  config::Baseline(file).update(reports.diagnostics, findings.files, sources);
  batch.finish(findings, fmt::format("Accepted {} into {}.", counted(reports.diagnostics.size(), "report"),
                                     display_path(file)));
  return kClean;
}

int dump_core(driver::Session& session) {
  session.load();
  if (session.beam() == nullptr) throw InputError("only Elixir and Erlang have a core stage; try --dump ir");
  for (const core::Module* module : session.beam()->targets()) print(core::dump(*module));
  const std::vector<std::string> failures = session.beam()->failures();
  std::ranges::for_each(failures, complain);
  return failures.empty() ? kClean : kFailed;
}

int dump_ir(Batch& batch) {
  const driver::Findings findings = batch.analyse(profile::Request::Job::kDumpIr);
  if (batch.session().scripts().empty())
    throw InputError("only Ruby and Python have an IR stage; try --dump core");
  for (const driver::ScriptProgram& program : batch.session().scripts()) print_lines(program.outcome.lines);
  batch.finish(findings, "");
  return findings.failures.empty() ? kClean : kFailed;
}

[[noreturn]] void watch(Batch& batch, const Options& options) {
  const config::Config config = batch.session().read_config();
  driver::Watcher watcher(!options.request.project.compile);
  watcher.watch(config.file);
  for (const std::string& path : batch.session().paths()) watcher.watch(path);
  while (true) {
    if (output_takes_colour()) print(kClearScreen);
    if (!options.quiet) print_error("Checking.\n");
    try {
      check_once(batch, options);
    } catch (const InputError& error) {
      complain(error.what());
    }
    if (!options.quiet) print_error("Waiting for changes.\n");
    watcher.wait_for_changes();
  }
}

}  // namespace

int run_check(const Options& options) {
  const std::string& baseline = options.request.baseline;
  if (!baseline.empty() && !options.check.update_baseline && access(baseline.c_str(), F_OK) != 0) {
    throw InputError(fmt::format("there is no baseline {}; --update-baseline makes it", baseline));
  }
  Batch& batch = Batch::start(options);
  if (options.check.dump == "core") return dump_core(batch.session());
  if (options.check.dump == "ir") return dump_ir(batch);
  if (options.check.update_baseline) return update_baseline(batch);
  if (options.check.watch) watch(batch, options);
  return check_once(batch, options);
}

}  // namespace vennet::cli
