#include "ruby/lower/parsed.h"

#include "base/text.h"
#include "ruby/comments.h"
#include "ruby/lower/nodes.h"

namespace vennet::ruby {
namespace {

// Of the body of one endless `def`.
constexpr size_t kMaxEndlessLines = 20;

bool are_comments(syntax::Node root, std::string_view text, const std::vector<size_t>& offsets) {
  auto next = offsets.begin();
  for (const syntax::Node node : root.descendants()) {
    if (next == offsets.end()) break;
    if (node.is_extra() && node.text() == "#" && node.text().data() == &text[*next]) ++next;
  }
  return next == offsets.end();
}

// The grammar ends an `=begin` comment at an `=end` anywhere in a line. Says whether there was one.
bool blank_block_comments(std::string& text) {
  bool has_any = false;
  for (size_t start = text.find("\n=begin"); start != std::string::npos;
       start = text.find("\n=begin", start)) {
    const size_t last_line = text.find("\n=end", start);
    if (last_line == std::string::npos) break;
    const size_t end = std::min(text.find('\n', last_line + 1), text.size());
    for (; start < end; ++start) text[start] = text[start] == '\n' ? '\n' : ' ';
    has_any = true;
  }
  return has_any;
}

// The `=` of `def name(parameters) = body`, in a line that starts after the `def `. Else npos.
size_t find_endless_sign(std::string_view line) {
  size_t at = line.find_first_of(" (");
  for (int depth = 0; at < line.size() && (depth > 0 || line[at] == '(' || line[at] == ' '); ++at)
    depth += line[at] == '(' ? 1 : line[at] == ')' ? -1 : 0;
  return at < line.size() && line[at] == '=' ? at : std::string_view::npos;
}

// The length of the statement that `text` starts with, or npos.
size_t statement_length(std::string_view text, std::string_view file) {
  size_t end = 0;
  for (size_t lines = 0; lines < kMaxEndlessLines && end < text.size(); ++lines) {
    end = std::min(text.find('\n', end), text.size() - 1) + 1;
    const syntax::Tree tree(syntax::Grammar::ruby(), text.substr(0, end), file);
    const std::string_view first = tree.root().first().text();
    const bool goes_on = trim_start(text.substr(end)).starts_with('.');
    if (!tree.root().has_error() && !first.empty() && !goes_on) return first.end() - text.begin();
  }
  return std::string_view::npos;
}

// The grammar lacks endless definitions whose call has no parentheses, as in `def say = puts "a"`. This makes
// ordinary definitions of all endless ones.
void end_endless_definitions(std::string& text, std::string_view file) {
  constexpr std::string_view kDef = "def ";
  const std::string_view whole = text;
  std::string mended;
  size_t copied = 0;
  for (size_t at = whole.find(kDef); at != std::string_view::npos;
       at = whole.find(kDef, std::max(at + 1, copied))) {
    const size_t name = at + kDef.size();
    const size_t line = whole.rfind('\n', at) + 1;
    const size_t sign = find_endless_sign(whole.substr(name, whole.find('\n', at) - name));
    if (sign == std::string_view::npos || contains(whole.substr(line, at - line), '#')) continue;
    const size_t body = name + sign + 1;
    const size_t length = statement_length(whole.substr(body), file);
    if (length == std::string_view::npos) continue;
    mended.append(whole.substr(copied, body - 1 - copied))
        .append(";")
        .append(whole.substr(body, length))
        .append(";end");
    copied = body + length;
  }
  text = mended.append(whole.substr(copied));
}

// With their line feeds.
std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (; !text.empty(); text.remove_prefix(lines.back().size()))
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
  return lines;
}

// The line up to the end of the method's name, if it starts a definition.
std::string_view definition_head(std::string_view line) {
  const std::string_view code = trim_start(line);
  if (!code.starts_with("def ") && !code.starts_with("private def ")) return {};
  return line.substr(0, line.find_first_of(" (;\r\n", line.find("def ") + 4));
}

// The line after the method that starts on the line `first`.
size_t end_of_method(const std::vector<std::string_view>& lines, size_t first) {
  const auto indentation = [&](size_t line) { return lines[line].find_first_not_of(" \t"); };
  size_t end = first + 1;
  for (size_t line = end; line < lines.size(); ++line) {
    const std::string_view code = trim_start(lines[line]);
    if (code.empty() || code.starts_with('#')) continue;
    const bool closes = code.starts_with("end") && (code.size() == 3 || !is_word_byte(code[3]));
    if (closes && indentation(line) == indentation(first)) return line + 1;
    if (indentation(line) > indentation(first)) {
      end = line + 1;
    } else if (closes || !definition_head(lines[line]).empty() || code.starts_with("class ") ||
               code.starts_with("module ")) {
      break;
    }
  }
  return end;
}

}  // namespace

Parsed::Parsed(std::string text, std::string_view file) {
  Abridged abridged = abridge_comments(text, true);
  text_ = std::move(abridged.text);
  parse(file);
  if (!abridged.stubs.empty() && (root().has_error() || !are_comments(root(), text_, abridged.stubs))) {
    text_ = std::move(text);
    parse(file);
  }
  if (root().has_error() && blank_block_comments(text_)) parse(file);
  if (root().has_error()) {
    end_endless_definitions(text_, file);
    parse(file);
  }
  if (root().has_error()) {
    empty_broken_methods(file);
    parse(file);
  }
}

std::optional<Position> Parsed::fault_in_method(uint32_t line) const {
  const auto found = faults_.find(line);
  return found != faults_.end() ? std::optional(found->second) : std::nullopt;
}

// The parser's own recovery is apt to lose the class around a fault. Indentation keeps it to one method.
void Parsed::empty_broken_methods(std::string_view file) {
  const std::vector<std::string_view> lines = lines_of(text_);
  std::string mended;
  for (size_t first = 0; first < lines.size();) {
    const std::string_view head = definition_head(lines[first]);
    const size_t end = head.empty() ? first + 1 : end_of_method(lines, first);
    const std::string_view text(lines[first].begin(), lines[end - 1].end());
    const Position fault =
        head.empty() ? Position()
                     : syntax::Tree(syntax::Grammar::ruby(), text, file).root().first_error().position();
    if (fault == Position()) {
      mended += text;
    } else {
      faults_[first + 1] = {static_cast<uint32_t>(first) + fault.line, fault.column};
      mended.append(head).append("(*);end").append(end - first, '\n');
    }
    first = end;
  }
  text_ = std::move(mended);
}

void Parsed::parse(std::string_view file) {
  tree_.emplace(syntax::Grammar::ruby(), text_, file);
}

}  // namespace vennet::ruby
