#include "config/ignore_comments.h"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "base/text.h"
#include "report/codes.h"

namespace vennet::config {
namespace {

constexpr std::string_view kMarker = "vennet:ignore";
constexpr size_t kNowhere = std::string_view::npos;

struct Ignore {
  std::string_view code;  // Empty if the comment names none.
  Position position;
  uint32_t last_line = 0;
  bool used = false;
};

char comment_sign_of(std::string_view file) {
  return file.ends_with(".erl") || file.ends_with(".hrl") ? '%' : '#';
}

// Documentation may well show an ignore comment. Quotes that open and close on one line, and triple quotes,
// tell nearly all strings in each of our languages.
class CommentFinder {
 public:
  explicit CommentFinder(char sign) : sign_(sign) {}

  // Where the comment starts in the next line of the file.
  size_t find_in_next(std::string_view line) {
    for (size_t offset = 0; offset < line.size(); ++offset) {
      const std::string_view rest = line.substr(offset);
      if (rest.front() == '\\') {
        ++offset;
      } else if (!open_quotes_.empty()) {
        if (!rest.starts_with(open_quotes_)) continue;
        offset += std::exchange(open_quotes_, {}).size() - 1;
      } else if (rest.starts_with(R"(""")") || rest.starts_with("'''")) {
        open_quotes_ = rest.substr(0, 3);
        offset += 2;
      } else if (contains("\"'", rest.front()) && contains(rest.substr(1), rest.front())) {
        open_quotes_ = rest.substr(0, 1);
      } else if (rest.front() == sign_) {
        return offset;
      }
    }
    if (open_quotes_.size() == 1) open_quotes_ = {};
    return kNowhere;
  }

 private:
  char sign_;
  std::string_view open_quotes_;
};

// Codes are parted by commas. What follows the last is the author's reason.
std::vector<std::string_view> codes_in(std::string_view text) {
  std::vector<std::string_view> codes;
  while (true) {
    text = trim_start(text);
    const auto end = std::ranges::find_if(text, [](char byte) { return !is_word_byte(byte) && byte != '-'; });
    codes.emplace_back(text.begin(), end);
    text = trim_start({end, text.end()});
    if (!text.starts_with(',')) return codes;
    text.remove_prefix(1);
  }
}

size_t find_marker(std::string_view line, size_t comment, char sign) {
  const size_t marker = line.find(kMarker, comment);
  const bool follows_sign = marker != kNowhere && trim(line.substr(0, marker)).ends_with(sign);
  return follows_sign ? marker : kNowhere;
}

std::vector<Ignore> find_ignores(const LineIndex& lines, char sign) {
  std::vector<Ignore> ignores;
  size_t first_waiting = 0;  // These have not reached their line of code.
  CommentFinder finder(sign);
  for (uint32_t number = 1; number <= lines.line_count(); ++number) {
    const std::string_view line = lines.line(number);
    const size_t comment = finder.find_in_next(line);
    if (const size_t marker = find_marker(line, comment, sign); marker != kNowhere) {
      for (const std::string_view code : codes_in(line.substr(marker + kMarker.size()))) {
        const auto offset = code.empty() ? marker : static_cast<size_t>(code.data() - line.data());
        const auto column = static_cast<uint32_t>(count_code_points(line.substr(0, offset)) + 1);
        ignores.push_back({.code = code, .position = {number, column}, .last_line = number});
      }
    }
    if (trim(line.substr(0, comment)).empty()) continue;
    for (; first_waiting < ignores.size(); ++first_waiting) ignores[first_waiting].last_line = number;
  }
  return ignores;
}

// The ignores are in order of their lines, first and last.
bool hide(const report::Diagnostic& diagnostic, std::vector<Ignore>& ignores) {
  const uint32_t line = diagnostic.primary.position.line;
  auto ignore = std::ranges::lower_bound(ignores, line, {}, &Ignore::last_line);
  for (; ignore != ignores.end() && ignore->position.line <= line; ++ignore) {
    if (ignore->code != name_of(diagnostic.code)) continue;
    ignore->used = true;
    return true;
  }
  return false;
}

std::string complaint_about(const Ignore& ignore) {
  if (ignore.code.empty()) return fmt::format("{} needs the code of the report to hide", kMarker);
  if (!report::find_code(ignore.code)) return report::unknown_code_message(ignore.code);
  return fmt::format("there is no {} report to ignore here", ignore.code);
}

}  // namespace

std::vector<report::Diagnostic> apply_ignore_comments(std::vector<report::Diagnostic>& diagnostics,
                                                      const std::set<std::string>& files,
                                                      report::Sources& sources) {
  std::map<std::string, std::vector<Ignore>> by_file;
  for (const std::string& file : files) {
    if (!sources.mentions(file, kMarker)) continue;
    by_file[file] = find_ignores(sources.lines(file), comment_sign_of(file));
  }
  std::erase_if(diagnostics, [&](const report::Diagnostic& diagnostic) {
    const auto found = by_file.find(diagnostic.primary.file);
    return found != by_file.end() && hide(diagnostic, found->second);
  });

  std::vector<report::Diagnostic> unused;
  for (const auto& [file, ignores] : by_file) {
    for (const Ignore& ignore : ignores) {
      if (ignore.used) continue;
      unused.push_back({.severity = report::Severity::kWarning,
                        .code = report::Code::kUnusedIgnore,
                        .title = complaint_about(ignore),
                        .primary = {file, ignore.position, std::string(ignore.code)}});
    }
  }
  return unused;
}

}  // namespace vennet::config
