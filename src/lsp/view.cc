#include "lsp/view.h"

#include <fmt/format.h>

#include "base/uri.h"
#include "report/codes.h"

namespace vennet::lsp {
namespace {

constexpr int kErrorSeverity = 1;
constexpr int kWarningSeverity = 2;

Json position_at(uint32_t line, uint32_t character) {
  return {{"line", line}, {"character", character}};
}

Json range_on(uint32_t line, uint32_t first, uint32_t end) {
  return {{"start", position_at(line, first)}, {"end", position_at(line, end)}};
}

// `line` counts from 1, as ours do.
Json range_of(const report::Span& span, uint32_t line) {
  return range_on(std::max(line, 1U) - 1, utf16_length(span.line.substr(0, span.begin)),
                  utf16_length(span.line.substr(0, span.end)));
}

bool covers(const Json& range, uint32_t line) {
  return range.at("start").at("line") <= line && range.at("end").at("line") >= line;
}

std::string on_one_line(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  return text;
}

}  // namespace

View::View(Project& project, std::string file, std::string uri, const std::string* buffer)
    : project_(project),
      file_(std::move(file)),
      uri_(std::move(uri)),
      saved_lines_(project.sources().lines(file_)),
      buffer_lines_(buffer != nullptr ? LineIndex(*buffer) : saved_lines_),
      map_(saved_lines_, buffer_lines_) {}

std::optional<Json> View::diagnostic(const report::Diagnostic& diagnostic) {
  const std::optional<uint32_t> line = map_.to_buffer(diagnostic.primary.position.line);
  if (!line) return std::nullopt;
  std::string message = diagnostic.title;
  if (!diagnostic.primary.text.empty()) message += '\n' + diagnostic.primary.text;
  for (const std::string& note : diagnostic.notes) message += '\n' + note;

  Json related = Json::array();
  for (const report::Label& label : diagnostic.related) {
    const bool is_here = label.file == file_;
    const uint32_t label_line =
        is_here ? map_.to_buffer(label.position.line).value_or(*line) : label.position.line;
    const Json location = {{"uri", is_here ? uri_ : uri_of(label.file)},
                           {"range", range_of(project_.sources().locate(label), label_line)}};
    related.push_back({{"location", location}, {"message", label.text}});
  }
  return Json{
      {"range", range_of(project_.sources().locate(diagnostic.primary), *line)},
      {"severity", diagnostic.severity == report::Severity::kError ? kErrorSeverity : kWarningSeverity},
      {"code", name_of(diagnostic.code)},
      {"source", "vennet"},
      {"message", message},
      {"relatedInformation", related}};
}

Json View::hover(const Json& position) {
  const auto line = position.at("line").get<uint32_t>() + 1;
  const std::optional<uint32_t> saved_line = map_.to_saved(line);
  const std::string_view text = buffer_lines_.line(line);
  const std::string_view word = word_at(text, offset_of_utf16_column(text, position.at("character")));
  if (!saved_line || word.empty()) return nullptr;

  const auto begin = static_cast<size_t>(word.data() - text.data());
  const auto column = static_cast<uint32_t>(count_code_points(text.substr(0, begin)) + 1);
  const std::optional<std::string> type = project_.describe(file_, {*saved_line, column}, word);
  if (!type) return nullptr;
  return {{"contents", {{"kind", "markdown"}, {"value", fmt::format("```elixir\n{}\n```", *type)}}},
          {"range", range_of({text, begin, begin + word.size()}, line)}};
}

std::vector<View::Offer> View::offers(check::SignatureStyle style) {
  std::vector<Offer> offers;
  for (const driver::Insertion& insertion : project_.missing_signatures(file_, style)) {
    const driver::Signature& signature = insertion.signature;
    const std::optional<uint32_t> line = map_.to_buffer(signature.position.line);
    const std::optional<uint32_t> before = map_.to_buffer(insertion.before_line);
    // New text just above may be the very signature, inserted but not yet saved.
    if (!line || !before || buffer_lines_.line(*before - 1) != saved_lines_.line(insertion.before_line - 1))
      continue;
    Json edit;
    edit["changes"][uri_].push_back({{"range", range_on(*before - 1, 0, 0)}, {"newText", insertion.text()}});
    offers.push_back({*line - 1, on_one_line(signature.text),
                      fmt::format("{}/{}", signature.name, signature.arity), std::move(edit)});
  }
  return offers;
}

Json View::code_lenses(check::SignatureStyle style) {
  Json lenses = Json::array();
  for (const Offer& offer : offers(style)) {
    const Json command = {{"title", offer.signature},
                          {"command", kInsertCommand},
                          {"arguments", Json::array({uri_, offer.line})}};
    lenses.push_back({{"range", range_on(offer.line, 0, 0)}, {"command", command}});
  }
  return lenses;
}

Json View::inlay_hints(check::SignatureStyle style, const Json& range) {
  Json hints = Json::array();
  for (const Offer& offer : offers(style)) {
    if (!covers(range, offer.line)) continue;
    hints.push_back({{"position", position_at(offer.line, utf16_length(buffer_lines_.line(offer.line + 1)))},
                     {"label", offer.signature},
                     {"paddingLeft", true}});
  }
  return hints;
}

Json View::code_actions(check::SignatureStyle style, const Json& range) {
  Json actions = Json::array();
  for (const Offer& offer : offers(style)) {
    if (!covers(range, offer.line)) continue;
    actions.push_back({{"title", "Insert the signature of " + offer.function},
                       {"kind", "refactor.rewrite"},
                       {"edit", offer.edit}});
  }
  return actions;
}

}  // namespace vennet::lsp
