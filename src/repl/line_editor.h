#pragma once

#include <optional>
#include <string>

struct editline;
struct history;

namespace vennet::repl {

// Reads lines from a terminal, with editing and the session's history.
class LineEditor {
 public:
  explicit LineEditor(std::string prompt);
  ~LineEditor();
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;

  // Nothing at the end of the input.
  std::optional<std::string> read();

 private:
  static char* prompt_of(editline* editor);

  std::string prompt_;
  editline* editor_ = nullptr;
  struct history* history_ = nullptr;
};

}  // namespace vennet::repl
