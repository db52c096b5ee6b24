#include "report/codes.h"

#include <fmt/format.h>

#include "base/embedded_file.h"
#include "base/spelling.h"

namespace vennet::report {

std::span<const EmbeddedFile> code_pages();

std::string_view name_of(Severity severity) {
  return severity == Severity::kError ? "error" : "warning";
}

std::string_view name_of(Code code) {
  switch (code) {
    case Code::kBadArgument:
      return "bad-argument";
    case Code::kUnhandledValue:
      return "unhandled-value";
    case Code::kBadReturn:
      return "bad-return";
    case Code::kMissingClause:
      return "missing-clause";
    case Code::kDeadClause:
      return "dead-clause";
    case Code::kBadMatch:
      return "bad-match";
    case Code::kMissingKey:
      return "missing-key";
    case Code::kBadCall:
      return "bad-call";
    case Code::kUndefinedFunction:
      return "undefined-function";
    case Code::kMissingCallback:
      return "missing-callback";
    case Code::kMissingImplementation:
      return "missing-implementation";
    case Code::kOpaqueViolation:
      return "opaque-violation";
    case Code::kUnhandledMessage:
      return "unhandled-message";
    case Code::kBadSignature:
      return "bad-signature";
    case Code::kBadField:
      return "bad-field";
    case Code::kUnusedIgnore:
      return "unused-ignore";
  }
  return {};
}

std::vector<Code> all_codes() {
  std::vector<Code> codes;
  while (!name_of(static_cast<Code>(codes.size())).empty()) codes.push_back(static_cast<Code>(codes.size()));
  return codes;
}

std::optional<Code> find_code(std::string_view name) {
  for (const Code code : all_codes()) {
    if (name_of(code) == name) return code;
  }
  return std::nullopt;
}

std::string unknown_code_message(std::string_view name) {
  NearestName nearest(name);
  for (const Code code : all_codes()) nearest.consider(name_of(code));
  if (nearest.result())
    return fmt::format("there is no code `{}`; did you mean `{}`?", name, *nearest.result());
  return fmt::format("there is no code `{}`; `vennet explain` lists them", name);
}

std::string_view explanation(Code code) {
  for (const EmbeddedFile& page : code_pages()) {
    if (page.name == name_of(code)) return page.text;
  }
  return {};
}

std::string_view summary(Code code) {
  std::string_view text = explanation(code);
  text.remove_prefix(std::min(text.find_first_not_of('\n', text.find('\n')), text.size()));
  return text.substr(0, text.find('\n'));
}

}  // namespace vennet::report
