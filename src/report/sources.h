#pragma once

#include <map>
#include <memory>
#include <string>

#include "base/line_index.h"
#include "report/diagnostic.h"

namespace vennet::report {

// Where a label points, in bytes of one source line.
struct Span {
  std::string_view line;  // Empty where the source is missing.
  size_t begin = 0;
  size_t end = 0;
  // In code points from 1. Without the source both are the label's own column, or 1.
  uint32_t first_column = 1;
  uint32_t end_column = 1;
};

// Source texts, each read once. A file that cannot be read is empty. Not thread-safe.
class Sources {
 public:
  std::string_view text(const std::string& file) { return load(file).text; }
  const LineIndex& lines(const std::string& file) { return load(file).lines; }
  Span locate(const Label& label);
  // Does not keep the text, so it suits a search of all of a project's files.
  bool mentions(const std::string& file, std::string_view word) const;

 private:
  struct File {
    std::string text;
    LineIndex lines{text};
  };

  const File& load(const std::string& file);

  std::map<std::string, std::unique_ptr<File>> files_;
};

}  // namespace vennet::report
