#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "report/diagnostic.h"

namespace vennet::config {

inline constexpr std::string_view kConfigName = "vennet.toml";
inline constexpr std::string_view kBaselineName = "vennet-baseline.jsonl";

enum class FailOn : uint8_t { kWarning, kError, kNever };

// Hides the reports that agree with all of its parts that are set.
struct IgnoreRule {
  std::string file;  // A pattern, relative to the root.
  std::vector<report::Code> codes;
  uint32_t line = 0;
  std::string message;  // Any part of the full message.
  Position written_at;

  bool hides_the_same_as(const IgnoreRule& other) const {
    return file == other.file && codes == other.codes && line == other.line && message == other.message;
  }
};

// What vennet.toml says, or the defaults. Paths are absolute; patterns are relative to the root.
struct Config {
  std::string root;
  std::string file;  // It may not exist, and nor may the baseline.
  std::string baseline;
  std::vector<std::string> paths;
  std::vector<std::string> exclude;
  std::vector<std::string> strict;  // Patterns of module names.
  std::vector<std::string> signature_files;
  FailOn fail_on = FailOn::kWarning;
  std::map<report::Code, std::optional<report::Severity>> severities;  // Nothing turns a code off.
  std::vector<IgnoreRule> ignores;
};

// These throw an InputError that gives the position of the mistake.
Config load_config(const std::string& file);
// Looks in `path`'s folder and those above it, up to the top of the git repository.
Config find_config(const std::string& path);

// `*` stands for any text, slashes included, and a folder matches all that is in it.
bool matches_pattern(const std::string& pattern, const std::string& text);
std::string relative_to(const std::string& folder, const std::string& path);

}  // namespace vennet::config
