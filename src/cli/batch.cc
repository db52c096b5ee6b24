#include "cli/batch.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <utility>

#include "cli/terminal.h"

namespace vennet::cli {
namespace {

constexpr double kMillisecondsPerSecond = 1e3;
constexpr double kMicrosecondsPerSecond = 1e6;
constexpr double kKilobytesPerMegabyte = 1024;

double seconds_of(const timeval& time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / kMicrosecondsPerSecond;
}

std::string count_row(std::string_view name, uint64_t count) {
  return fmt::format("{:<44}{:>10}\n", name, count);
}

std::string time_row(std::string_view name, double seconds) {
  return fmt::format("{:<44}{:>10.1f} ms\n", name, seconds * kMillisecondsPerSecond);
}

}  // namespace

Batch& Batch::start(const Options& options) {
  driver::Request request = options.request;
  if (!options.quiet)
    request.project.progress = [](std::string_view line) { print_error(fmt::format("{}\n", line)); };
  return *new Batch(options, std::move(request));
}

Batch::Batch(Options options, driver::Request request)
    : options_(std::move(options)), session_(std::move(request)) {}

driver::Findings Batch::analyse(profile::Request::Job script_job) {
  lap();
  session_.load();
  load_seconds_ = lap();
  driver::Findings findings = session_.analyse(script_job);
  lap();
  return findings;
}

void Batch::finish(const driver::Findings& findings, const std::string& summary) {
  for (const std::string& note : findings.notes) complain("note: " + note);
  for (const std::string& failure : findings.failures) complain(failure);
  if (options_.stats) print_statistics(findings.statistics);
  if (!options_.quiet && !summary.empty()) print_error(summary + '\n');
}

double Batch::lap() {
  const Clock::time_point start = std::exchange(lap_start_, Clock::now());
  return std::chrono::duration<double>(lap_start_ - start).count();
}

void Batch::print_statistics(const check::Statistics& statistics) {
  std::string text = count_row("modules", statistics.modules) + count_row("functions", statistics.functions) +
                     count_row("library functions inferred", statistics.library_functions) +
                     count_row("steps", statistics.steps);
  for (const auto& [cause, count] : statistics.fallbacks) text += count_row("fallback: " + cause, count);
  text += time_row("time: find and compile", load_seconds_);
  for (const auto& [stage, seconds] : statistics.seconds) text += time_row("time: " + stage, seconds);
  text += time_row("time: filter and print", lap());

  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  text += time_row("CPU time", seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime));
  text += fmt::format("{:<44}{:>10.1f} MB\n", "peak memory",
                      static_cast<double>(usage.ru_maxrss) / kKilobytesPerMegabyte);
  print_error(text);
}

}  // namespace vennet::cli
