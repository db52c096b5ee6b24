#include "config/config.h"

#include <fmt/format.h>
#include <fnmatch.h>
#include <toml++/toml.h>

#include <algorithm>
#include <filesystem>

#include "base/files.h"
#include "base/input_error.h"
#include "base/spelling.h"
#include "report/codes.h"

namespace vennet::config {
namespace {

namespace fs = std::filesystem;

using Names = std::initializer_list<std::string_view>;

Config defaults_in(const fs::path& folder) {
  return {.root = folder, .file = folder / kConfigName, .baseline = folder / kBaselineName};
}

class ConfigReader {
 public:
  explicit ConfigReader(const std::string& file) : config_(defaults_in(fs::path(file).parent_path())) {
    config_.file = file;
  }

  Config read() && {
    try {
      const toml::table table = toml::parse(read_text(config_.file));
      for (const auto& [key, value] : table) read_setting(key, value);
    } catch (const toml::parse_error& error) {
      fail(error.source(), error.description());
    }
    return std::move(config_);
  }

 private:
  [[noreturn]] void fail(const toml::source_region& region, std::string_view cause) const {
    throw InputError(fmt::format("{}:{}:{}: {}", display_path(config_.file), region.begin.line,
                                 region.begin.column, cause));
  }

  void expect_one_of(Names names, std::string_view name, std::string_view kind,
                     const toml::source_region& region) const {
    if (std::ranges::find(names, name) != names.end()) return;
    if (const auto meant = nearest_name(name, names)) {
      fail(region, fmt::format("unknown {} `{}`; did you mean `{}`?", kind, name, *meant));
    }
    fail(region, fmt::format("unknown {} `{}`; expected one of {}", kind, name, fmt::join(names, ", ")));
  }

  std::string text(const toml::node& node) const {
    if (!node.is_string() || node.as_string()->get().empty())
      fail(node.source(), "expected a non-empty string");
    return node.as_string()->get();
  }

  std::string choice(const toml::node& node, Names names) const {
    expect_one_of(names, text(node), "value", node.source());
    return text(node);
  }

  std::string path(const toml::node& node) const {
    return absolute_path((fs::path(config_.root) / text(node)).string());
  }

  std::string pattern(const toml::node& node) const {
    std::string normal = fs::path(text(node)).lexically_normal();
    if (normal.ends_with('/')) normal.pop_back();
    return normal;
  }

  report::Code code_named(std::string_view name, const toml::source_region& region) const {
    const std::optional<report::Code> code = report::find_code(name);
    if (!code) fail(region, report::unknown_code_message(name));
    return *code;
  }

  report::Code code(const toml::node& node) const { return code_named(text(node), node.source()); }

  const toml::table& table(const toml::node& node) const {
    if (!node.is_table()) fail(node.source(), "expected a table");
    return *node.as_table();
  }

  // One item stands for a list of one.
  template <typename Item>
  std::vector<Item> list(const toml::node& node,
                         Item (ConfigReader::*read_item)(const toml::node&) const) const {
    if (!node.is_array()) return {(this->*read_item)(node)};
    std::vector<Item> items;
    for (const toml::node& item : *node.as_array()) items.push_back((this->*read_item)(item));
    return items;
  }

  void read_setting(const toml::key& key, const toml::node& value) {
    expect_one_of({"paths", "exclude", "strict", "signatures", "baseline", "fail-on", "severity", "ignore"},
                  key.str(), "key", key.source());
    if (key == "paths") config_.paths = list(value, &ConfigReader::path);
    if (key == "exclude") config_.exclude = list(value, &ConfigReader::pattern);
    if (key == "strict") config_.strict = strict_modules(value);
    if (key == "signatures") config_.signature_files = list(value, &ConfigReader::path);
    if (key == "baseline") config_.baseline = path(value);
    if (key == "fail-on") config_.fail_on = fail_on(value);
    if (key == "severity") read_severities(table(value));
    if (key == "ignore") config_.ignores = list(value, &ConfigReader::ignore_rule);
  }

  std::vector<std::string> strict_modules(const toml::node& node) const {
    if (!node.is_boolean()) return list(node, &ConfigReader::text);
    if (node.as_boolean()->get()) return {"*"};
    return {};
  }

  FailOn fail_on(const toml::node& node) const {
    const std::string name = choice(node, {"warning", "error", "never"});
    if (name == "never") return FailOn::kNever;
    return name == "error" ? FailOn::kError : FailOn::kWarning;
  }

  void read_severities(const toml::table& severities) {
    for (const auto& [key, value] : severities) {
      std::optional<report::Severity>& severity = config_.severities[code_named(key.str(), key.source())];
      const std::string name = choice(value, {"off", "warning", "error"});
      if (name != "off") severity = name == "error" ? report::Severity::kError : report::Severity::kWarning;
    }
  }

  uint32_t line(const toml::node& node) const {
    const uint32_t number = node.is_integer() ? node.value_or(0U) : 0;
    if (number == 0) fail(node.source(), "expected a line number");
    return number;
  }

  IgnoreRule ignore_rule(const toml::node& node) const {
    IgnoreRule rule{.written_at = {node.source().begin.line, node.source().begin.column}};
    for (const auto& [key, value] : table(node)) {
      expect_one_of({"file", "code", "line", "message"}, key.str(), "key", key.source());
      if (key == "file") rule.file = pattern(value);
      if (key == "code") rule.codes = list(value, &ConfigReader::code);
      if (key == "line") rule.line = line(value);
      if (key == "message") rule.message = text(value);
    }
    if (rule.file.empty() && rule.codes.empty() && rule.message.empty()) {
      fail(node.source(), "an ignore needs a `file`, a `code` or a `message`");
    }
    return rule;
  }

  Config config_;
};

bool holds(const fs::path& folder, std::string_view name) {
  std::error_code unreadable;
  return fs::exists(folder / name, unreadable);
}

}  // namespace

Config load_config(const std::string& file) {
  return ConfigReader(absolute_path(file)).read();
}

Config find_config(const std::string& path) {
  fs::path start = absolute_path(path);
  std::error_code unreadable;
  if (!fs::is_directory(start, unreadable)) start = start.parent_path();
  for (fs::path folder = start;; folder = folder.parent_path()) {
    if (holds(folder, kConfigName)) return load_config(folder / kConfigName);
    if (holds(folder, kBaselineName)) return defaults_in(folder);
    if (holds(folder, ".git") || folder == folder.root_path()) break;
  }
  const bool is_below_here = !display_path(start.string()).starts_with('/');
  return defaults_in(is_below_here ? fs::current_path() : start);
}

bool matches_pattern(const std::string& pattern, const std::string& text) {
  if (pattern == text || fnmatch(pattern.c_str(), text.c_str(), FNM_LEADING_DIR) == 0) return true;
  // `**/` also stands for no folder at all.
  constexpr std::string_view kAnyFolders = "**/";
  const size_t found = pattern.find(kAnyFolders);
  return found != std::string::npos &&
         matches_pattern(std::string(pattern).erase(found, kAnyFolders.size()), text);
}

std::string relative_to(const std::string& folder, const std::string& path) {
  return fs::path(path).lexically_proximate(folder);
}

}  // namespace vennet::config
