#include <fmt/format.h>

#include "base/input_error.h"
#include "base/line_index.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "report/codes.h"

namespace vennet::cli {
namespace {

std::string as_plain_text(std::string_view markdown) {
  const LineIndex lines(markdown);
  std::string text;
  bool in_example = false;
  for (uint32_t number = 1; number < lines.line_count(); ++number) {
    std::string_view line = lines.line(number);
    if (line.starts_with("```")) {
      in_example = !in_example;
      continue;
    }
    if (!in_example && line.starts_with("# ")) line.remove_prefix(2);
    text += fmt::format("{}{}\n", in_example && !line.empty() ? "    " : "", line);
  }
  return text;
}

}  // namespace

int run_explain(const Options& options) {
  if (options.argument.empty()) {
    for (const report::Code code : report::all_codes())
      print(fmt::format("{:<24}{}\n", name_of(code), summary(code)));
    return kClean;
  }
  const std::optional<report::Code> code = report::find_code(options.argument);
  if (!code) throw InputError(report::unknown_code_message(options.argument));
  print(as_plain_text(explanation(*code)));
  return kClean;
}

}  // namespace vennet::cli
