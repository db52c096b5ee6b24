#include "report/formats.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "base/files.h"
#include "report/codes.h"
#include "report/json.h"
#include "report/snippet.h"

namespace vennet::report {
namespace {

auto identity(const Diagnostic& diagnostic) {
  return std::tie(diagnostic.primary.file, diagnostic.primary.position, diagnostic.code, diagnostic.title,
                  diagnostic.primary.token, diagnostic.primary.text);
}

std::string on_one_line(std::string_view text) {
  std::string line = printable(text);
  std::ranges::replace(line, '\n', ' ');
  return line;
}

std::string place_of(const Diagnostic& diagnostic, Sources& sources) {
  const Label& label = diagnostic.primary;
  return on_one_line(fmt::format("{}:{}:{}", display_path(label.file), label.position.line,
                                 sources.locate(label).first_column));
}

std::string escape_for_github(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char byte : text) {
    if (special.find(byte) == std::string_view::npos) {
      escaped += byte;
    } else {
      escaped += fmt::format("%{:02X}", byte);
    }
  }
  return escaped;
}

std::string github_annotation(const Diagnostic& diagnostic, Sources& sources) {
  const Label& label = diagnostic.primary;
  return fmt::format("::{} file={},line={},col={},title={}::{}", name_of(diagnostic.severity),
                     escape_for_github(display_path(label.file), "%\r\n:,"), label.position.line,
                     sources.locate(label).first_column, name_of(diagnostic.code),
                     escape_for_github(full_message(diagnostic), "%\r\n"));
}

std::string render_one(const Diagnostic& diagnostic, Format format, Sources& sources, bool in_colour) {
  switch (format) {
    case Format::kShort:
      return fmt::format("{}:{} {}", place_of(diagnostic, sources), name_of(diagnostic.code),
                         on_one_line(diagnostic.title));
    case Format::kDialyzer:
      return fmt::format("{}: {}", place_of(diagnostic, sources),
                         on_one_line(full_message(diagnostic, "; ")));
    case Format::kGithub:
      return github_annotation(diagnostic, sources);
    case Format::kJson:
      return render_json(diagnostic, sources);
    default:
      return render_snippet(diagnostic, sources, in_colour);
  }
}

}  // namespace

void sort_and_merge(std::vector<Diagnostic>& diagnostics) {
  std::ranges::stable_sort(diagnostics, {}, [](const Diagnostic& diagnostic) {
    const bool is_warning = diagnostic.severity == Severity::kWarning;
    return std::tuple_cat(identity(diagnostic), std::make_tuple(is_warning),
                          std::tie(diagnostic.module, diagnostic.function, diagnostic.notes));
  });
  const auto repeats = std::ranges::unique(diagnostics, {}, identity);
  diagnostics.erase(repeats.begin(), repeats.end());
}

std::string full_message(const Diagnostic& diagnostic, std::string_view separator) {
  std::string message = diagnostic.title;
  if (!diagnostic.primary.text.empty()) message += fmt::format("{}{}", separator, diagnostic.primary.text);
  for (const Label& label : diagnostic.related) {
    if (label.text.empty()) continue;
    message +=
        fmt::format("{}{}:{}: {}", separator, display_path(label.file), label.position.line, label.text);
  }
  for (const std::string& note : diagnostic.notes) message += fmt::format("{}{}", separator, note);
  return message;
}

std::string render(std::span<const Diagnostic> diagnostics, Format format, Sources& sources, bool in_colour) {
  if (format == Format::kSarif) return render_sarif(diagnostics, sources) + '\n';
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics)
    text += render_one(diagnostic, format, sources, in_colour) + '\n';
  return text;
}

}  // namespace vennet::report
