#include "config/dialyxir.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <charconv>
#include <filesystem>
#include <sstream>

#include "base/files.h"
#include "base/input_error.h"
#include "base/line_index.h"
#include "base/text.h"
#include "config/dialyzer_kinds.h"
#include "report/codes.h"

namespace vennet::config {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

// Thrown with the reason why one entry is not carried over.
struct LeftOut {
  std::string reason;
};

// The length of the string, sigil or comment that starts the text; 0 if none does.
size_t literal_length(std::string_view text) {
  if (text.starts_with('#')) return std::min(text.find('\n'), text.size());
  const size_t opening = text.starts_with('~') ? 2 : 0;
  constexpr std::string_view kOpening = "\"'/|([{<";
  constexpr std::string_view kClosing = "\"'/|)]}>";
  const size_t kind = opening < text.size() ? kOpening.find(text[opening]) : kNowhere;
  if (kind == kNowhere || (opening == 0 && !contains("\"'", text.front()))) return 0;
  size_t end = opening + 1;
  while (end < text.size() && text[end] != kClosing[kind]) end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

std::string_view skip_comments(std::string_view text) {
  for (text = trim_start(text); text.starts_with('#');) text = trim_start(text.substr(literal_length(text)));
  return text;
}

// The items of the list or tuple that is the whole text; nothing if it is something else.
std::optional<std::vector<std::string_view>> items_of(std::string_view text, char opening) {
  text = skip_comments(text);
  if (!text.starts_with(opening)) return std::nullopt;
  std::vector<std::string_view> items;
  size_t depth = 0;
  size_t start = 1;
  size_t end = 1;  // Of the item so far, short of any comment.
  for (size_t offset = 1; offset < text.size();) {
    const char byte = text[offset];
    const bool is_closing = contains(")]}", byte);
    if (depth == 0 && (byte == ',' || is_closing)) {
      if (end > start) items.push_back(skip_comments(text.substr(start, end - start)));
      start = offset + 1;
      if (is_closing) return skip_comments(text.substr(start)).empty() ? std::optional(items) : std::nullopt;
    }
    if (contains("([{", byte)) ++depth;
    if (is_closing) --depth;
    offset += std::max<size_t>(literal_length(text.substr(offset)), 1);
    if (byte != '#' && !contains(kBlanks, byte)) end = offset;
  }
  return std::nullopt;
}

std::string string_value(std::string_view text) {
  if (!text.starts_with('"') || literal_length(text) != text.size() || contains(text, "#{")) {
    throw LeftOut{"it is computed, and this file is not run"};
  }
  std::string value;
  for (size_t offset = 1; offset + 1 < text.size(); ++offset)
    value += text[offset += text[offset] == '\\' ? 1 : 0];
  return value;
}

// Takes a number off the front; 0 if there is none.
uint32_t take_number(std::string_view& text) {
  uint32_t number = 0;
  text = {std::from_chars(text.begin(), text.end(), number).ptr, text.end()};
  return number;
}

std::vector<report::Code> codes_for(std::string_view kind) {
  const std::optional<std::vector<report::Code>> codes = codes_for_dialyxir_kind(kind);
  if (!codes) throw LeftOut{fmt::format("`{}` is no kind of warning that vennet knows", kind)};
  if (codes->empty()) throw LeftOut{fmt::format("it is not needed: vennet has no report like `{}`", kind)};
  return *codes;
}

// A file's name, or a warning in the short form: `file:line[:column]:kind message`.
IgnoreRule rule_from_description(std::string_view text) {
  IgnoreRule rule{.file = std::string(text.substr(0, text.find(':')))};
  text.remove_prefix(rule.file.size());
  while (text.starts_with(':')) {
    text.remove_prefix(1);
    const uint32_t number = take_number(text);
    if (rule.line == 0) rule.line = number;
  }
  if (!text.empty() && is_word_byte(text.front())) rule.codes = codes_for(text.substr(0, text.find(' ')));
  const bool is_path = contains(rule.file, '/') || rule.file.ends_with(".ex") || rule.file.ends_with(".erl");
  if (!is_path || contains(rule.file, ". ")) throw LeftOut{"it names no file"};
  if (!text.empty() && rule.line == 0 && rule.codes.empty()) throw LeftOut{"it matches Dialyzer's wording"};
  return rule;
}

// Only an expression that spells out part of a path means the same to us.
IgnoreRule rule_from_regex(std::string_view sigil) {
  if (sigil.size() < 4 || literal_length(sigil) != sigil.size()) throw LeftOut{"it has regex modifiers"};
  std::string_view regex = sigil.substr(3, sigil.size() - 4);
  std::string pattern = regex.starts_with('^') ? "" : "*";
  if (regex.starts_with('^')) regex.remove_prefix(1);
  while (!regex.empty()) {
    if (regex.starts_with(".*") || regex.starts_with("\\/") || regex.starts_with("\\.")) {
      regex.remove_prefix(1);
    } else if (!is_word_byte(regex.front()) && !contains("/.-", regex.front())) {
      throw LeftOut{"its regular expression is more than a path"};
    }
    if (regex.front() != '*' || !pattern.ends_with('*')) pattern += regex.front();
    regex.remove_prefix(1);
  }
  const size_t extension = pattern.rfind(".ex");
  const bool goes_on = extension != kNowhere && pattern.find_first_not_of("s*", extension + 3) != kNowhere;
  if (goes_on || (!contains(pattern, '/') && extension == kNowhere)) {
    throw LeftOut{"its regular expression is more than a path"};
  }
  return {.file = pattern.ends_with('*') ? pattern : pattern + '*'};
}

IgnoreRule rule_from_entry(std::string_view entry) {
  if (entry.starts_with("~r") || entry.starts_with("~R")) return rule_from_regex(entry);
  const std::vector<std::string_view> parts = items_of(entry, '{').value_or(std::vector{entry});
  if (parts.empty()) throw LeftOut{"it is empty"};
  IgnoreRule rule = rule_from_description(string_value(parts[0]));
  if (parts.size() > 1) {
    if (!parts[1].starts_with(':')) throw LeftOut{"it matches Dialyzer's wording"};
    rule.codes = codes_for(parts[1].substr(1));
  }
  if (parts.size() > 2) {
    std::string_view location = trim_start(parts[2].substr(parts[2].starts_with('{') ? 1 : 0));
    rule.line = take_number(location);
  }
  return rule;
}

std::vector<std::string_view> entries_of(std::string_view text, const std::string& file) {
  if (file.ends_with(".exs")) {
    if (auto items = items_of(text, '[')) return *items;
    throw InputError(
        fmt::format("{}: expected one list of filters; this file is read, not run", display_path(file)));
  }
  const LineIndex lines(text);
  std::vector<std::string_view> entries;
  for (uint32_t number = 1; number <= lines.line_count(); ++number) {
    if (!skip_comments(lines.line(number)).empty()) entries.push_back(trim(lines.line(number)));
  }
  return entries;
}

std::string to_toml(const IgnoreRule& rule) {
  toml::table table{{"file", rule.file}};
  toml::array codes;
  for (const report::Code code : rule.codes) codes.push_back(name_of(code));
  if (!codes.empty()) table.insert("code", codes);
  if (rule.line != 0) table.insert("line", rule.line);
  std::ostringstream text;
  text << "\n[[ignore]]\n" << toml::toml_formatter(table, toml::format_flags::allow_unicode_strings) << '\n';
  return text.str();
}

void append_to_config(const std::string& file, const std::string& rules) {
  const std::string text = std::filesystem::exists(file) ? read_bytes(file) + rules : rules.substr(1);
  try {
    std::ignore = toml::parse(text);
  } catch (const toml::parse_error&) {
    throw InputError(fmt::format("cannot add to {}: write its `ignore` list as [[ignore]] tables first",
                                 display_path(file)));
  }
  write_atomically(file, text);
}

}  // namespace

DialyxirImport import_dialyxir_ignores(const std::string& ignore_file, const Config& config) {
  const std::string text = read_text(ignore_file);
  const LineIndex lines(text);
  DialyxirImport result;
  std::vector<IgnoreRule> known = config.ignores;
  std::string added;
  for (const std::string_view entry : entries_of(text, ignore_file)) {
    try {
      const IgnoreRule rule =
          ignore_file.ends_with(".exs") ? rule_from_entry(entry) : rule_from_description(entry);
      if (std::ranges::any_of(known,
                              [&](const IgnoreRule& other) { return rule.hides_the_same_as(other); })) {
        ++result.already_there;
        continue;
      }
      known.push_back(rule);
      added += to_toml(rule);
      ++result.added;
    } catch (const LeftOut& left_out) {
      const Position position = lines.position(static_cast<size_t>(entry.data() - text.data()));
      result.left_out.push_back(fmt::format("{}:{}: {}\n  left out: {}", display_path(ignore_file),
                                            position.line, entry, left_out.reason));
    }
  }
  if (!added.empty()) append_to_config(config.file, added);
  return result;
}

}  // namespace vennet::config
