#include "calculus/derivation.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

namespace vennet::calculus {
namespace {

void write_tree(const Derivation& step, const std::string& lead, const std::string& indent,
                std::string& text) {
  text += fmt::format("{}{}[{}] {}\n", lead, step.holds ? "" : "✗ ", step.rule, step.conclusion);
  for (const Derivation& premise : step.premises) {
    const bool is_last = &premise == &step.premises.back();
    write_tree(premise, indent + (is_last ? "└─ " : "├─ "), indent + (is_last ? "   " : "│  "), text);
  }
}

// The entry's own text stays text.
std::string typeset(const std::string& judgement) {
  const std::string escaped = absl::StrReplaceAll(judgement, {{"\\", "\\textbackslash{}"},
                                                              {"{", "\\{"},
                                                              {"}", "\\}"},
                                                              {"_", "\\_"},
                                                              {"#", "\\#"},
                                                              {"$", "\\$"},
                                                              {"%", "\\%"},
                                                              {"&", "\\&"},
                                                              {"^", "\\^{}"},
                                                              {"~", "\\~{}"},
                                                              {"⊢", "$\\vdash$"},
                                                              {"τ", "$\\tau$"},
                                                              {"…", "\\ldots{}"},
                                                              {"->", "$\\to$"}});
  return fmt::format("\\texttt{{{}}}", escaped);
}

void write_latex(const Derivation& step, const std::string& indent, std::string& text) {
  text += indent + "\\dfrac{";
  for (const Derivation& premise : step.premises) {
    text += &premise == &step.premises.front() ? "\n" : indent + "  \\quad\n";
    write_latex(premise, indent + "  ", text);
  }
  text += fmt::format("{}}}{{{}}}\\;\\text{{{}{}}}\n", step.premises.empty() ? "" : indent,
                      typeset(step.conclusion), step.rule, step.holds ? "" : " fails");
}

}  // namespace

std::string render(const Derivation& derivation, Layout layout) {
  std::string text;
  if (layout == Layout::kTree) {
    write_tree(derivation, "", "", text);
    return text;
  }
  write_latex(derivation, "", text);
  return "\\[\n" + text + "\\]\n";
}

}  // namespace vennet::calculus
