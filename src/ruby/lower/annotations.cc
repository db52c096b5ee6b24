// Inline RBS: `#: (Integer) -> String` above a method, and `#: Integer` after an assignment or attribute.

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include "base/files.h"
#include "base/text.h"
#include "ruby/lower/lowerer.h"
#include "ruby/rbs/parser.h"

namespace vennet::ruby {
namespace {

// Removes the last line of `text`, which ends in a line feed, and returns it.
std::string_view take_last_line(std::string_view& text) {
  text.remove_suffix(1);
  const std::string_view line = text.substr(text.rfind('\n') + 1);
  text.remove_suffix(line.size());
  return trim_start(line);
}

// RDoc's directives, such as `#:nodoc:`, start the same way as a signature.
bool starts_method_type(std::string_view text) {
  return text.starts_with('(') || text.starts_with('[') || text.starts_with('{') || text.starts_with("?{") ||
         text.starts_with("->");
}

}  // namespace

const Annotation* Lowerer::signature_above(Node node) {
  std::string_view above = text_.substr(0, node.text().data() - text_.data());
  above = above.substr(0, above.rfind('\n') + 1);
  std::string overloads;
  std::string continued;
  while (!above.empty()) {
    const std::string_view line = take_last_line(above);
    if (!line.starts_with('#')) break;
    if (line.starts_with("#|")) continued.insert(0, std::string(line.substr(2)) + "\n");
    const size_t prefix = line.starts_with("#:") ? 2 : line.starts_with("# @rbs ") ? 7 : 0;
    if (prefix == 0 || !starts_method_type(trim_start(line.substr(prefix)))) continue;
    overloads.insert(0, fmt::format("{}\n{}{}", line.substr(prefix), std::exchange(continued, ""),
                                    overloads.empty() ? "" : "|"));
  }
  if (overloads.empty()) return nullptr;
  Annotation& annotation = file_.annotations.emplace_back(Annotation{std::move(overloads)});
  try {
    annotation.overloads = rbs::parse_overloads(annotation.text);
  } catch (const rbs::SyntaxError& error) {
    file_.problems.push_back(fmt::format("{}:{}: the signature above this method is left out: {}",
                                         display_path(file_.path), node.position().line, error.message));
    return nullptr;
  }
  return &annotation;
}

const Annotation* Lowerer::type_after(Node node) {
  std::string_view after = text_.substr(node.text().data() + node.text().size() - text_.data());
  after = trim_start(after.substr(0, after.find('\n')));
  if (!after.starts_with("#:")) return nullptr;
  Annotation& annotation = file_.annotations.emplace_back(Annotation{std::string(after.substr(2))});
  try {
    annotation.type = rbs::parse_type(annotation.text);
  } catch (const rbs::SyntaxError&) {
    // It is an ordinary comment, or a directive to RDoc.
    return nullptr;
  }
  return &annotation;
}

}  // namespace vennet::ruby
