#include "repl/line_editor.h"

#include <histedit.h>

#include <clocale>

#include "base/text.h"

namespace vennet::repl {
namespace {

constexpr int kHistoryLength = 1000;

}  // namespace

LineEditor::LineEditor(std::string prompt) : prompt_(std::move(prompt)) {
  std::setlocale(LC_CTYPE, "");
  HistEvent event;
  history_ = history_init();
  history(history_, &event, H_SETSIZE, kHistoryLength);
  history(history_, &event, H_SETUNIQUE, 1);
  editor_ = el_init("vennet", stdin, stdout, stderr);
  el_set(editor_, EL_CLIENTDATA, this);
  el_set(editor_, EL_PROMPT, &prompt_of);
  el_set(editor_, EL_EDITOR, "emacs");
  el_set(editor_, EL_HIST, &history, history_);
  // As a signal, Ctrl-C would end the process with the terminal still raw. As a key, it drops the line.
  el_set(editor_, EL_SETTY, "-d", "-intr", nullptr);
  el_set(editor_, EL_BIND, "^C", "em-kill-line", nullptr);
  el_set(editor_, EL_BIND, "^R", "em-inc-search-prev", nullptr);
  el_source(editor_, nullptr);
}

LineEditor::~LineEditor() {
  el_end(editor_);
  history_end(history_);
}

char* LineEditor::prompt_of(editline* editor) {
  void* self = nullptr;
  el_get(editor, EL_CLIENTDATA, &self);
  return static_cast<LineEditor*>(self)->prompt_.data();
}

std::optional<std::string> LineEditor::read() {
  int length = 0;
  const char* line = el_gets(editor_, &length);
  if (line == nullptr || length <= 0) return std::nullopt;
  std::string text(line);
  if (text.ends_with('\n')) text.pop_back();
  HistEvent event;
  if (!trim(text).empty()) history(history_, &event, H_ENTER, text.c_str());
  return text;
}

}  // namespace vennet::repl
