#pragma once

// What the command line asks of a profiled language, and what it gets back.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "report/diagnostic.h"

namespace vennet::profile {

struct Request {
  enum class Job : uint8_t { kCheck, kInfer, kInferJson, kDumpIr };

  Job job = Job::kCheck;
  std::vector<std::string> roots;  // The paths that the user named, absolute.
  std::vector<std::string> files;  // The sources at or below them, absolute and sorted.
};

struct SignatureFile {
  std::string source;  // Absolute.
  std::string name;    // Where it belongs under the output folder, such as "rake/task.rbs".
  std::string text;
};

// What `p x` or `reveal_type(x)` shows. It is no fault.
struct Revelation {
  std::string file;  // Absolute.
  Position position;
  std::string type;
};

struct Outcome {
  std::vector<report::Diagnostic> diagnostics;  // For kCheck.
  std::vector<Revelation> revelations;          // For kCheck.
  std::vector<SignatureFile> signatures;        // For kInfer.
  std::vector<std::string> lines;               // For kInferJson (one object each) and kDumpIr.
  // Input that could not be read, each with its file and cause. The rest was still analysed.
  std::vector<std::string> problems;
  size_t functions = 0;
  uint64_t steps = 0;
  std::map<std::string, size_t> fallbacks;  // How often each cause made a type unknown or coarser.
};

}  // namespace vennet::profile
