#pragma once

#include <chrono>
#include <string>

#include "cli/options.h"
#include "driver/session.h"

namespace vennet::cli {

// What `check` and `infer` share: a session that tells the user how it fares.
class Batch {
 public:
  // The batch lives until the process ends, which spares taking it apart.
  static Batch& start(const Options& options);

  driver::Session& session() { return session_; }
  driver::Findings analyse(profile::Request::Job script_job = profile::Request::Job::kCheck);
  // Prints notes, failures, statistics if they are wanted, and last the summary.
  void finish(const driver::Findings& findings, const std::string& summary);

 private:
  using Clock = std::chrono::steady_clock;

  Batch(Options options, driver::Request request);
  // Seconds since the last call.
  double lap();
  void print_statistics(const check::Statistics& statistics);

  Options options_;
  driver::Session session_;
  Clock::time_point lap_start_;
  double load_seconds_ = 0;
};

}  // namespace vennet::cli
