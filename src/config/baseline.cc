#include "config/baseline.h"

#include <fmt/format.h>

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/input_error.h"
#include "base/text.h"
#include "config/config.h"
#include "report/codes.h"

namespace vennet::config {
namespace {

namespace fs = std::filesystem;

using Entry = Baseline::Entry;
using Json = nlohmann::json;

constexpr int kFormatVersion = 1;
constexpr const char* kVersionKey = "vennet-baseline";
constexpr size_t kFieldCount = 4;
// Enough to tell lines apart; generated ones can be of any length.
constexpr size_t kMaxSourceLength = 200;

std::string dump(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// The text as it will read back: JSON holds only valid UTF-8.
std::string storable(std::string_view text) {
  return Json::parse(dump(text));
}

bool is_entry(const Json& row) {
  return row.is_array() && row.size() == kFieldCount &&
         std::all_of(row.begin(), row.end(), [](const Json& field) { return field.is_string(); });
}

std::vector<Entry> read_entries(const std::string& file) {
  const std::string text = read_text(file);
  const LineIndex lines(text);
  std::vector<Entry> entries;
  bool has_version = false;
  for (uint32_t number = 1; number <= lines.line_count(); ++number) {
    const auto fail = [&](std::string_view cause) {
      throw InputError(fmt::format("{}:{}: {}", display_path(file), number, cause));
    };
    const std::string_view line = trim(lines.line(number));
    if (line.empty()) continue;
    const Json row = Json::parse(line, nullptr, false);
    if (row.is_object() && row.contains(kVersionKey) && row[kVersionKey].is_number_integer()) {
      if (row[kVersionKey] > kFormatVersion) fail("this baseline has a newer format; upgrade vennet");
      has_version = true;
    } else if (line.starts_with("<<<<<<<")) {
      fail("unresolved merge conflict; keep the lines of both sides");
    } else if (!has_version) {
      fail(R"(this is not a vennet baseline: it does not begin with {"vennet-baseline":1})");
    } else if (!is_entry(row)) {
      fail("expected [file, code, function, source line]");
    } else {
      entries.push_back({row[0], row[1], row[2], row[3], number});
    }
  }
  return entries;
}

// Spacing is left out, so that reformatting a line does not bring its report back.
std::string key_of(const Entry& entry, bool with_function) {
  std::string source = entry.source;
  std::erase_if(source, [](char byte) { return contains(kBlanks, byte); });
  return fmt::format("{}\n{}\n{}\n{}", entry.file, entry.code, source,
                     with_function || source.empty() ? entry.function : "");
}

}  // namespace

Baseline::Baseline(std::string file) : file_(std::move(file)), folder_(fs::path(file_).parent_path()) {
  std::error_code unreadable;
  if (fs::exists(file_, unreadable) || unreadable) entries_ = read_entries(file_);
}

std::vector<report::Diagnostic> Baseline::remove_accepted(std::vector<report::Diagnostic>& diagnostics,
                                                          const std::set<std::string>& checked_files,
                                                          report::Sources& sources) const {
  if (entries_.empty()) return {};
  std::vector<Entry> unmatched = entries_;
  // The second pass lets a line move to another function, or its function be renamed.
  for (const bool with_function : {true, false}) {
    std::multimap<std::string, Entry> by_key;
    for (Entry& entry : unmatched) by_key.emplace(key_of(entry, with_function), std::move(entry));
    std::erase_if(diagnostics, [&](const report::Diagnostic& diagnostic) {
      return !by_key.extract(key_of(entry_for(diagnostic, sources), with_function)).empty();
    });
    unmatched.clear();
    for (auto& [key, entry] : by_key) unmatched.push_back(std::move(entry));
  }

  std::vector<report::Diagnostic> unused;
  for (const Entry& entry : unmatched) {
    if (!covers(checked_files, entry)) continue;
    unused.push_back({.severity = report::Severity::kWarning,
                      .code = report::Code::kUnusedIgnore,
                      .title = "this entry of the baseline hides no report",
                      .primary = {.file = file_, .position = {.line = entry.written_on}},
                      .notes = {"`vennet check --update-baseline` removes it"}});
  }
  return unused;
}

void Baseline::update(std::span<const report::Diagnostic> diagnostics,
                      const std::set<std::string>& checked_files, report::Sources& sources) const {
  std::vector<Entry> entries = entries_;
  std::erase_if(entries, [&](const Entry& entry) { return covers(checked_files, entry); });
  for (const report::Diagnostic& diagnostic : diagnostics) entries.push_back(entry_for(diagnostic, sources));
  std::ranges::sort(entries);

  std::string text = dump({{kVersionKey, kFormatVersion}}) + '\n';
  for (const Entry& entry : entries)
    text += dump({entry.file, entry.code, entry.function, entry.source}) + '\n';
  write_atomically(file_, text);
}

Entry Baseline::entry_for(const report::Diagnostic& diagnostic, report::Sources& sources) const {
  const report::Label& label = diagnostic.primary;
  const std::string_view line = trim(sources.lines(label.file).line(label.position.line));
  const bool has_both = !diagnostic.module.empty() && !diagnostic.function.empty();
  return {.file = storable(relative_to(folder_, label.file)),
          .code = std::string(name_of(diagnostic.code)),
          .function = storable(diagnostic.module + (has_both ? "." : "") + diagnostic.function),
          .source = storable(line.substr(0, skip_code_points(line, kMaxSourceLength)))};
}

bool Baseline::covers(const std::set<std::string>& checked_files, const Entry& entry) const {
  const std::string path = (fs::path(folder_) / entry.file).lexically_normal();
  std::error_code unreadable;
  return checked_files.contains(path) || !fs::exists(path, unreadable);
}

}  // namespace vennet::config
