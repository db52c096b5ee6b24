#include "repl/repl.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "base/text.h"
#include "repl/language.h"
#include "repl/line_editor.h"

namespace vennet::repl {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr std::string_view kCommandHelp = R"(
  :why                   explain the last answer
  :why latex             the same, for slides
  :help                  show this
  :quit                  leave (or Ctrl-D)
)";

constexpr std::string_view kFunSubHelp = R"(Enter a term to get its type, or A <: B to compare two types.

  Types   Int   Bool   Top   (A -> B)   { a: A, b: B }   forall X <: A. B   exists X <: A. B
  Terms   1 + 2   true   { a = 1 }   r.a   t :: A   f x   let x = t in u   if c then t else u
          fn x :: (A -> B) => t      fn X <: A => t      f [A]
          pack A, t as exists X. B   open t as X, x in u
)";

constexpr std::string_view kPythonHelp =
    R"(Enter an expression of the small Python to get its most general type.

  42   True   x * 5   x == 0   x if c else y   lambda x: 2 * x   f(x)   x = 1; x + 1
)";

class Calculus : public Language {
 public:
  explicit Calculus(calculus::Language language) : language_(language) {}

  Answer answer(std::string_view entry) override { return calculus::answer(language_, entry); }
  std::string explain(std::string_view entry, Layout layout) override {
    return calculus::explain(language_, entry, layout);
  }
  std::string_view help() const override {
    return language_ == calculus::Language::kPython ? kPythonHelp : kFunSubHelp;
  }

 private:
  calculus::Language language_;
};

std::unique_ptr<Language> make_language(std::string_view name) {
  if (name == "funsub") return std::make_unique<Calculus>(calculus::Language::kFunSub);
  if (name == "python") return std::make_unique<Calculus>(calculus::Language::kPython);
  return make_types_language();
}

class Session {
 public:
  // With a `margin`, the width of the prompt, a caret points at each fault in the line above.
  Session(std::string_view language, const Print& print, std::optional<size_t> margin = std::nullopt)
      : language_(make_language(language)), print_(print), margin_(margin) {}

  // False if the session is over.
  bool take(std::string_view line) {
    const std::string_view command = trim(line);
    if (command.empty() || command.starts_with('#')) return true;
    if (command == ":quit") return false;
    if (command == ":help") {
      print_(fmt::format("{}{}", language_->help(), kCommandHelp));
    } else if (command == ":why" || command == ":why latex") {
      print_(last_entry_.empty()
                 ? "fail: there is no entry to explain yet\n"
                 : language_->explain(last_entry_, command == ":why" ? Layout::kTree : Layout::kLatex));
    } else {
      last_entry_ = line.substr(0, line.find_last_not_of(kBlanks) + 1);
      show(language_->answer(last_entry_));
    }
    return true;
  }

  bool has_rejected() const { return has_rejected_; }

 private:
  void show(const Answer& answer) {
    has_rejected_ |= answer.rejected;
    if (!answer.rejected) return print_(answer.text + "\n");
    if (answer.column == 0) return print_(fmt::format("fail: {}\n", answer.text));
    if (margin_) print_(std::string(*margin_ + answer.column - 1, ' ') + "^\n");
    print_(fmt::format("fail: column {}: {}\n", answer.column, answer.text));
  }

  std::unique_ptr<Language> language_;
  const Print& print_;
  std::optional<size_t> margin_;
  std::string last_entry_;
  bool has_rejected_ = false;
};

void converse(std::string_view language, const Print& print) {
  const std::string prompt = fmt::format("{}> ", language.empty() ? "types" : language);
  print("Type :help for help, and Ctrl-D to leave.\n");
  Session session(language, print, prompt.size());
  LineEditor editor(prompt);
  while (const std::optional<std::string> line = editor.read()) {
    if (!session.take(*line)) return;
  }
  print("\n");
}

void answer_piped(Session& session) {
  char* buffer = nullptr;
  size_t capacity = 0;
  for (ssize_t length = 0; (length = getline(&buffer, &capacity, stdin)) >= 0;) {
    std::string_view line(buffer, length);
    if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
    if (!session.take(line)) break;
  }
  std::free(buffer);
}

}  // namespace

bool run(std::string_view language, std::span<const std::string> entries, const Print& print) {
  if (entries.empty() && isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0) {
    converse(language, print);
    return true;
  }
  Session session(language, print);
  if (entries.empty()) answer_piped(session);
  for (const std::string& entry : entries) {
    if (!session.take(entry)) break;
  }
  return entries.empty() || !session.has_rejected();
}

}  // namespace vennet::repl
