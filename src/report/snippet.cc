#include "report/snippet.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "base/files.h"
#include "report/codes.h"

namespace vennet::report {
namespace {

// Generated code can have lines of any length; this much is shown around a label.
constexpr size_t kMaxShownColumns = 160;
constexpr size_t kColumnsBeforeLabel = 40;
constexpr std::string_view kTab = "    ";

constexpr std::string_view kBold = "\x1b[1m";
constexpr std::string_view kRed = "\x1b[1;31m";
constexpr std::string_view kYellow = "\x1b[1;33m";
constexpr std::string_view kBlue = "\x1b[34m";
constexpr std::string_view kCyan = "\x1b[36m";
constexpr std::string_view kPlain = "\x1b[0m";

// In terminal cells. Padding is the one way in which fmt tells the width that it measures.
size_t width_of(std::string_view text) {
  const size_t padded_width = text.size();
  return padded_width - (fmt::formatted_size("{:{}}", text, padded_width) - text.size());
}

std::string repeat(std::string_view text, size_t count) {
  std::string result;
  for (size_t i = 0; i < count; ++i) result += text;
  return result;
}

// A source line as it is shown, cut around one label.
struct ShownLine {
  std::string before;
  std::string marked;
  std::string after;

  std::string whole() const { return before + marked + after; }
};

ShownLine show(const Span& span) {
  size_t first = 0;
  size_t last = span.line.size();
  if (count_code_points(span.line) > kMaxShownColumns) {
    const size_t skipped = std::max<size_t>(span.first_column - 1, kColumnsBeforeLabel) - kColumnsBeforeLabel;
    first = skip_code_points(span.line, skipped);
    last = skip_code_points(span.line, skipped + kMaxShownColumns);
  }
  const size_t end = std::min(span.end, last);
  const auto part = [&](size_t from, size_t to) { return printable(span.line.substr(from, to - from)); };
  return {(first > 0 ? "…" : "") + part(first, span.begin), part(span.begin, end),
          part(end, last) + (last < span.line.size() ? "…" : "")};
}

struct Mark {
  const Label* label;
  Span span;
  bool is_primary;
};

class SnippetWriter {
 public:
  SnippetWriter(const Diagnostic& diagnostic, Sources& sources, bool in_colour)
      : diagnostic_(diagnostic),
        in_colour_(in_colour),
        accent_(diagnostic.severity == Severity::kError ? kRed : kYellow) {
    marks_.push_back({&diagnostic.primary, sources.locate(diagnostic.primary), true});
    for (const Label& label : diagnostic.related) marks_.push_back({&label, sources.locate(label), false});
    for (const Mark& mark : marks_) {
      gutter_width_ = std::max(gutter_width_, fmt::formatted_size("{}", mark.label->position.line));
    }
  }

  std::string write() && {
    const std::string kind = fmt::format("{}[{}]", name_of(diagnostic_.severity), name_of(diagnostic_.code));
    out_ = paint(accent_, kind) + paint(kBold, ": " + printable(diagnostic_.title)) + '\n';
    for (std::span<Mark> rest = marks_; !rest.empty();) {
      // A label without its source line stands alone, under its own position.
      const Mark first = rest.front();
      const auto others = std::stable_partition(rest.begin() + 1, rest.end(), [&](const Mark& mark) {
        return mark.label->file == first.label->file && !mark.span.line.empty() && !first.span.line.empty();
      });
      write_file({rest.begin(), others});
      rest = {others, rest.end()};
    }
    for (const std::string& note : diagnostic_.notes) write_row("", "=", indented(note, gutter_width_ + 3));
    return std::move(out_);
  }

 private:
  std::string paint(std::string_view colour, std::string_view text) const {
    return in_colour_ ? fmt::format("{}{}{}", colour, text, kPlain) : std::string(text);
  }

  static std::string indented(std::string_view text, size_t indentation) {
    std::string result;
    for (const char byte : printable(text)) {
      result += byte;
      if (byte == '\n') result.append(indentation, ' ');
    }
    return result;
  }

  void write_row(std::string_view number, std::string_view rule, std::string_view text) {
    out_ += paint(kBlue, fmt::format("{:>{}} {}", number, gutter_width_, rule));
    out_ += text.empty() ? "\n" : fmt::format(" {}\n", text);
  }

  void write_file(std::span<Mark> marks) {
    const Mark first = marks.front();
    write_row("", first.is_primary ? "┌─" : "├─",
              fmt::format("{}:{}:{}", printable(display_path(first.label->file)), first.label->position.line,
                          first.span.first_column));
    if (first.span.line.empty()) {
      if (!first.label->text.empty()) write_row("", "│", indented(first.label->text, gutter_width_ + 3));
      return;
    }
    std::ranges::stable_sort(marks, {}, [](const Mark& mark) {
      return Position{mark.label->position.line, mark.span.first_column};
    });
    uint32_t last_number = 0;
    std::string last_text;
    for (const Mark& mark : marks) {
      const uint32_t number = mark.label->position.line;
      const ShownLine line = show(mark.span);
      if (last_number != 0 && number > last_number + 1) write_row("", "┆", "");
      if (number != last_number || line.whole() != last_text)
        write_row(fmt::to_string(number), "│", line.whole());
      write_underline(mark, line);
      last_number = number;
      last_text = line.whole();
    }
  }

  void write_underline(const Mark& mark, const ShownLine& line) {
    const size_t lead = width_of(line.before);
    const size_t width = std::max<size_t>(width_of(line.marked), 1);
    std::string underline = repeat(mark.is_primary ? "^" : "─", width);
    if (!mark.label->text.empty())
      underline += ' ' + indented(mark.label->text, gutter_width_ + lead + width + 4);
    write_row("", "│", std::string(lead, ' ') + paint(mark.is_primary ? accent_ : kCyan, underline));
  }

  const Diagnostic& diagnostic_;
  bool in_colour_;
  std::string_view accent_;
  std::vector<Mark> marks_;
  size_t gutter_width_ = 1;
  std::string out_;
};

}  // namespace

std::string render_snippet(const Diagnostic& diagnostic, Sources& sources, bool in_colour) {
  return SnippetWriter(diagnostic, sources, in_colour).write();
}

std::string printable(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  for (const char byte : text) {
    if (byte == '\t') {
      result += kTab;
    } else if (byte != '\n' && std::iscntrl(static_cast<unsigned char>(byte)) != 0) {
      result += "�";
    } else {
      result += byte;
    }
  }
  return result;
}

}  // namespace vennet::report
