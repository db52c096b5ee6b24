#include "ruby/comments.h"

#include "base/text.h"

namespace vennet::ruby {
namespace {

bool starts_comment(std::string_view text, size_t line) {
  while (line < text.size() && text[line] == ' ') ++line;
  return line < text.size() && text[line] == '#';
}

size_t next_line(std::string_view text, size_t line) {
  return std::min(text.find('\n', line), text.size() - 1) + 1;
}

bool is_annotation(std::string_view line) {
  line = trim_start(line);
  return line.starts_with("#:") || line.starts_with("# @rbs") || line.starts_with("#{");
}

}  // namespace

Abridged abridge_comments(std::string_view text, bool keeps_annotations) {
  Abridged abridged;
  size_t copied = 0;
  for (size_t line = 0; line < text.size(); line = next_line(text, line)) {
    const size_t start = line;
    size_t count = 0;
    bool is_kept = false;
    for (; starts_comment(text, line); line = next_line(text, line), ++count)
      is_kept |= keeps_annotations && is_annotation(text.substr(line));
    if (count < 2 || is_kept) continue;
    abridged.text += text.substr(copied, start - copied);
    abridged.stubs.push_back(abridged.text.size());
    abridged.text.append("#").append(count, '\n');
    copied = line;
  }
  abridged.text += text.substr(copied);
  return abridged;
}

}  // namespace vennet::ruby
