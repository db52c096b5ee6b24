#include "report/json.h"

#include <nlohmann/json.hpp>

#include "base/files.h"
#include "base/uri.h"
#include "report/codes.h"
#include "report/formats.h"

namespace vennet::report {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kOneLine = -1;
constexpr int kSarifIndentation = 2;

// Sources and file names need not be valid UTF-8, but JSON must be.
std::string dump(const Json& json, int indentation) {
  return json.dump(indentation, ' ', false, Json::error_handler_t::replace);
}

Json place_of(const Label& label, Sources& sources) {
  const Span span = sources.locate(label);
  return {{"file", display_path(label.file)},
          {"line", label.position.line},
          {"column", span.first_column},
          {"end_column", span.end_column}};
}

// SARIF gives braces and square brackets a meaning in messages.
Json sarif_message(std::string_view text) {
  std::string escaped;
  for (const char byte : text) {
    if (byte == '[' || byte == ']') escaped += '\\';
    if (byte == '{' || byte == '}') escaped += byte;
    escaped += byte;
  }
  return {{"text", escaped}};
}

Json sarif_location(const Label& label, Sources& sources) {
  const Span span = sources.locate(label);
  Json location;
  location["physicalLocation"]["artifactLocation"]["uri"] = uri_of(display_path(label.file));
  location["physicalLocation"]["region"] = {{"startLine", std::max(label.position.line, 1U)},
                                            {"startColumn", span.first_column},
                                            {"endColumn", span.end_column}};
  if (!label.text.empty()) location["message"] = sarif_message(label.text);
  return location;
}

Json sarif_result(const Diagnostic& diagnostic, Sources& sources) {
  Json related = Json::array();
  for (const Label& label : diagnostic.related) {
    Json location = sarif_location(label, sources);
    location["id"] = related.size();
    related.push_back(std::move(location));
  }
  return {{"ruleId", name_of(diagnostic.code)},
          {"ruleIndex", static_cast<int>(diagnostic.code)},
          {"level", name_of(diagnostic.severity)},
          {"message", sarif_message(full_message(diagnostic))},
          {"locations", Json::array({sarif_location(diagnostic.primary, sources)})},
          {"relatedLocations", related}};
}

Json sarif_rule(Code code) {
  Json rule = {{"id", name_of(code)}, {"shortDescription", sarif_message(summary(code))}};
  rule["help"] = {{"text", summary(code)}, {"markdown", explanation(code)}};
  return rule;
}

}  // namespace

std::string render_json(const Diagnostic& diagnostic, Sources& sources) {
  Json json = place_of(diagnostic.primary, sources);
  json["severity"] = name_of(diagnostic.severity);
  json["code"] = name_of(diagnostic.code);
  json["message"] = full_message(diagnostic);
  json["title"] = diagnostic.title;
  json["module"] = diagnostic.module;
  json["function"] = diagnostic.function;
  json["related"] = Json::array();
  for (const Label& label : diagnostic.related) {
    Json related = place_of(label, sources);
    related["message"] = label.text;
    json["related"].push_back(std::move(related));
  }
  return dump(json, kOneLine);
}

std::string render_json(std::initializer_list<Field> fields) {
  Json json;
  for (const Field& field : fields) {
    std::visit([&](const auto& value) { json[std::string(field.first)] = value; }, field.second);
  }
  return dump(json, kOneLine);
}

std::string render_sarif(std::span<const Diagnostic> diagnostics, Sources& sources) {
  Json driver = {{"name", "vennet"}, {"version", VENNET_VERSION}};
  for (const Code code : all_codes()) driver["rules"].push_back(sarif_rule(code));
  Json run;
  run["tool"]["driver"] = std::move(driver);
  run["columnKind"] = "unicodeCodePoints";
  run["results"] = Json::array();
  for (const Diagnostic& diagnostic : diagnostics)
    run["results"].push_back(sarif_result(diagnostic, sources));
  const Json log = {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                    {"version", "2.1.0"},
                    {"runs", Json::array({std::move(run)})}};
  return dump(log, kSarifIndentation);
}

}  // namespace vennet::report
