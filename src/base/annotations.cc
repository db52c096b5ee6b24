#include "base/annotations.h"

#include <algorithm>
#include <cctype>
#include <optional>

#include "base/literal_scanner.h"

namespace vennet {
namespace {

constexpr std::string_view kBlanks = " \t";
constexpr size_t kNone = std::string_view::npos;

struct Line {
  std::string_view text;  // Without its LF or CRLF.
  size_t next = 0;        // The offset of the line after it.
};

Line line_at(std::string_view source, size_t start) {
  const size_t end = std::min(source.find('\n', start), source.size());
  std::string_view text = source.substr(start, end - start);
  if (text.ends_with('\r')) text.remove_suffix(1);
  return {text, std::min(end + 1, source.size())};
}

// A line's indentation, comment signs and the blanks after those.
struct Margin {
  size_t indentation = 0;
  size_t width = 0;
  bool commented = false;
};

Margin margin_of(std::string_view line, char comment_sign) {
  const size_t indentation = std::min(line.find_first_not_of(kBlanks), line.size());
  const size_t after_signs = std::min(line.find_first_not_of(comment_sign, indentation), line.size());
  return {indentation, std::min(line.find_first_not_of(kBlanks, after_signs), line.size()),
          after_signs > indentation};
}

bool reads_as_annotation(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  const std::string_view first = text.substr(0, text.find_first_of(kBlanks));
  if (first != "type" && first != "opaque" && first != "abstract") return text.find("->") != kNone;
  // `$ type erl` is a shell line too.
  return text.find_first_of("(=") != kNone || first != "type";
}

// Where an annotation stands in the source.
struct Extent {
  size_t start = 0;  // Of its first line.
  size_t end = 0;
  AnnotationText annotation;
};

std::optional<Extent> read_annotation(std::string_view source, size_t start, char comment_sign) {
  Line line = line_at(source, start);
  const Margin first = margin_of(line.text, comment_sign);
  Extent extent{start, line.next, {std::string(line.text.substr(first.width + 1))}};
  while (extent.end < source.size()) {
    line = line_at(source, extent.end);
    const Margin margin = margin_of(line.text, comment_sign);
    if (margin.commented != first.commented || margin.width <= first.width ||
        margin.width == line.text.size())
      break;
    if (line.text[margin.width] == '$') break;
    extent.annotation.text.append("\n").append(margin.width, ' ').append(line.text.substr(margin.width));
    extent.end = line.next;
  }
  if (first.commented && !reads_as_annotation(extent.annotation.text)) return std::nullopt;
  extent.annotation.start.column = static_cast<uint32_t>(first.width + 2);
  extent.annotation.bare = !first.commented;
  return extent;
}

// The start of the line, if the `$` at `dollar` is the first thing after its margin.
std::optional<size_t> line_led_by(std::string_view source, size_t dollar, char comment_sign,
                                  bool may_be_bare) {
  size_t start = dollar;
  while (start > 0 && (source[start - 1] == comment_sign || kBlanks.find(source[start - 1]) != kNone))
    --start;
  if (start > 0 && source[start - 1] != '\n') return std::nullopt;
  const Margin margin = margin_of(source.substr(start, dollar + 1 - start), comment_sign);
  if (start + margin.width != dollar || (!margin.commented && !may_be_bare)) return std::nullopt;
  // In a comment, `$HOME` and `$1` are prose.
  const char after = dollar + 1 < source.size() ? source[dollar + 1] : '\n';
  if (margin.commented && after != ' ' && after != '\t' && after != '(') return std::nullopt;
  return start;
}

std::vector<Extent> find_extents(std::string_view source, SourceSyntax syntax) {
  const bool is_elixir = syntax == SourceSyntax::kElixir;
  const char comment_sign = is_elixir ? '#' : '%';
  std::vector<Extent> extents;
  LiteralScanner scanner(source, syntax);
  size_t counted = 0;
  uint32_t line = 1;
  for (size_t dollar = source.find('$'); dollar != kNone;
       dollar = source.find('$', std::max(dollar + 1, counted))) {
    const std::optional<size_t> start = line_led_by(source, dollar, comment_sign, is_elixir);
    std::optional<Extent> extent = start ? read_annotation(source, *start, comment_sign) : std::nullopt;
    if (!extent || scanner.is_in_literal(extent->start)) continue;
    scanner.resume_at(extent->end);
    AnnotationText& annotation = extent->annotation;
    annotation.start.line =
        line + static_cast<uint32_t>(std::ranges::count(source.substr(counted, *start - counted), '\n'));
    annotation.last_line =
        annotation.start.line + static_cast<uint32_t>(std::ranges::count(annotation.text, '\n'));
    line = annotation.last_line + 1;
    counted = extent->end;
    extents.push_back(std::move(*extent));
  }
  return extents;
}

}  // namespace

std::vector<AnnotationText> find_annotations(std::string_view source, SourceSyntax syntax) {
  std::vector<AnnotationText> annotations;
  for (Extent& extent : find_extents(source, syntax)) annotations.push_back(std::move(extent.annotation));
  return annotations;
}

std::string comment_out_bare_annotations(std::string_view source) {
  std::string text(source);
  for (const Extent& extent : find_extents(source, SourceSyntax::kElixir)) {
    if (!extent.annotation.bare) continue;
    for (size_t start = extent.start; start < extent.end; start = line_at(source, start).next)
      text[start] = '#';
  }
  return text;
}

}  // namespace vennet
