// Tells the user's code from the output of macros. Few macros mark theirs, so it goes by the traces that
// quoting leaves: a context on variables and calls, the line of the macro's call, and no column.

#include <algorithm>

#include "elixir/lowering.h"

namespace vennet::elixir {
namespace {

using Kind = Node::Kind;

bool is_macro_variable(const Node& node) {
  return node.is(Kind::kVariable) && node.meta.author == Author::kMacro;
}

// The calls that interpolation, `in`, `..`, `raise`, sigils and `put_in` expand to. They mean just what the
// user wrote.
bool is_kernel_call(const Node& call) {
  if (call.callee->arguments.size() != 2) return true;
  const std::string_view module = (*call.callee)[0].text;
  const std::string_view name = (*call.callee)[1].text;
  constexpr std::string_view kModules[] = {"erlang",       "Elixir.String.Chars", "Elixir.List.Chars",
                                           "Elixir.Range", "Elixir.Access",       "Elixir.Kernel"};
  constexpr std::string_view kNames[] = {"member?",     "member",   "__in__",  "exception",
                                         "to_charlist", "compile!", "update!", "get_and_update!"};
  return std::ranges::find(kModules, module) != std::end(kModules) ||
         std::ranges::find(kNames, name) != std::end(kNames);
}

// Whether Kernel's own macros make nodes like this one. A `case` is settled once its clauses are known.
bool may_be_kernels(const Node& node) {
  if (node.is(Kind::kCall)) return is_kernel_call(node);
  if (!node.is(Kind::kForm)) return true;
  constexpr std::string_view kForms[] = {"__block__", "case", "->",  "=", "::", "<<>>", "%{}",
                                         "%",         "{}",   "try", "^", "fn", "in"};
  return std::ranges::find(kForms, node.text) != std::end(kForms);
}

}  // namespace

beam::Site Lowering::site_of(const Node& node) const {
  const bool has_position = node.meta.position.line != 0 && !in_other_file_;
  return {has_position ? node.meta.position : site_.position, is_generated(node)};
}

bool Lowering::is_generated(const Node& node) const {
  const Meta& meta = node.meta;
  if (meta.generated || meta.author == Author::kMacro || in_other_file_) return true;
  if (meta.position.column != 0) return false;
  if (node.is(Kind::kVariable) && meta.author == Author::kUser && !surroundings_.has_columns) return false;
  if (node.has_macro_variable && !node.is_form("__block__") &&
      std::ranges::any_of(node.arguments, is_macro_variable)) {
    return true;
  }
  if (head_.generated && !surroundings_.file.empty()) return true;
  const bool continues_macro =
      site_.generated && (meta.position.line == 0 || meta.position.line == site_.position.line);
  if (surroundings_.has_columns) return continues_macro || !may_be_kernels(node);
  return continues_macro && !node.has_user_variable;
}

// Whether a macro wrote any of these `->` clauses, and so the construct that they are in.
bool Lowering::has_macro_clause(Nodes clauses) const {
  return std::ranges::any_of(clauses, [&](const Node& arrow) {
    if (arrow.meta.generated) return true;
    return surroundings_.has_columns ? arrow.meta.position.column == 0 : arrow[0].has_macro_variable;
  });
}

}  // namespace vennet::elixir
