#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/position.h"

namespace vennet {

enum class SourceSyntax : uint8_t { kElixir, kErlang };

// A `$` signature or type definition, as it stands in a source file.
struct AnnotationText {
  // What follows the `$`. Later lines begin at column 1, with their comment signs blanked.
  std::string text;
  Position start;  // Of the text's first character.
  uint32_t last_line = 0;
  bool bare = false;  // Written without a comment sign.
};

// The annotations of a source text without a byte order mark, in order. One takes a line of its own and
// the further-indented lines after it. In a comment it holds `->` or begins with `type`, `opaque` or
// `abstract`. Strings, sigils and heredocs hold none, and Erlang has no bare ones.
std::vector<AnnotationText> find_annotations(std::string_view source, SourceSyntax syntax);

// Elixir source with each line of a bare annotation turned into a comment. All else keeps its place.
std::string comment_out_bare_annotations(std::string_view source);

}  // namespace vennet
