#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "check/analysis.h"
#include "config/config.h"
#include "driver/request.h"
#include "report/formats.h"

namespace vennet::cli {

enum class Command : uint8_t { kCheck, kInfer, kRepl, kExplain, kLsp, kImportDialyxir, kGenerate };
enum class Colour : uint8_t { kAuto, kAlways, kNever };

struct CheckOptions {
  std::vector<report::Format> formats;
  std::optional<config::FailOn> fail_on;
  bool list_unused_filters = false;
  bool update_baseline = false;
  bool no_baseline = false;
  bool watch = false;
  std::string dump;
};

struct InferOptions {
  std::vector<std::string> only;  // Modules and functions.
  check::SignatureStyle style = check::SignatureStyle::kSpec;
  bool json = false;
  bool write = false;
  bool witnesses = false;
  std::string output;  // The folder for RBS and stubs.
};

// For the manual and the shell completions.
struct OptionHelp {
  std::string short_name;  // Without dashes. It may be empty, and so may the long name of a positional.
  std::string long_name;
  std::string value;  // A placeholder; empty for a flag.
  std::vector<std::string> choices;
  std::string description;
};

struct CommandHelp {
  std::string name;
  std::string description;
  std::vector<OptionHelp> options;
};

struct Options {
  Command command = Command::kCheck;
  driver::Request request;
  int threads = 0;  // 0 is all cores.
  Colour colour = Colour::kAuto;
  bool stats = false;
  bool quiet = false;
  CheckOptions check;
  InferOptions infer;
  std::vector<std::string> entries;  // For the repl.
  std::string argument;              // The one that repl, explain, import-dialyxir and generate each take.
};

// Gives an exit status instead if it has answered by itself, with help or a complaint.
std::variant<Options, int> parse_options(int count, const char* const* arguments);

std::vector<CommandHelp> command_help();

}  // namespace vennet::cli
