#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace vennet::ruby {

// Ruby or RBS in which each run of comment lines is one `#` and empty lines. Documentation is most of many
// files, and costs the parsers as much as code.
struct Abridged {
  std::string text;
  std::vector<size_t> stubs;  // Where those `#` are. Only a parse can tell that none is within a string.
};

// Runs that may hold inline RBS or an interpolation are kept, if `keeps_annotations`.
Abridged abridge_comments(std::string_view text, bool keeps_annotations);

}  // namespace vennet::ruby
