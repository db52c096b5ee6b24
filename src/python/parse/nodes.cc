#include "python/parse/nodes.h"

#include <charconv>
#include <vector>

namespace vennet::python {
namespace {

// In the order of the enumerations.
// clang-format off
constexpr const char* kSyntaxNames[] = {
    "aliased_import", "argument_list", "as_pattern", "as_pattern_target", "assert_statement", "assignment",
    "attribute", "augmented_assignment", "await", "binary_operator", "block", "boolean_operator",
    "break_statement", "call", "case_clause", "case_pattern", "class_definition", "class_pattern",
    "comparison_operator", "complex_pattern", "concatenated_string", "conditional_expression",
    "constrained_type", "continue_statement", "decorated_definition", "decorator", "default_parameter",
    "delete_statement", "dict_pattern", "dictionary", "dictionary_comprehension", "dictionary_splat",
    "dictionary_splat_pattern", "dotted_name", "elif_clause", "ellipsis", "else_clause", "except_clause",
    "expression_list", "expression_statement", "false", "finally_clause", "float", "for_in_clause",
    "for_statement", "format_expression", "function_definition", "generator_expression", "generic_type",
    "global_statement", "identifier", "if_clause", "if_statement", "import_from_statement", "import_prefix",
    "import_statement", "integer", "interpolation", "keyword_argument", "keyword_pattern",
    "keyword_separator", "lambda", "list", "list_comprehension", "list_pattern", "list_splat",
    "list_splat_pattern", "match_statement", "member_type", "named_expression", "none",
    "nonlocal_statement", "not_operator", "pair", "parenthesized_expression", "parenthesized_list_splat",
    "pass_statement", "pattern_list", "positional_separator", "raise_statement", "relative_import",
    "return_statement", "set", "set_comprehension", "slice", "splat_pattern", "splat_type", "string",
    "string_content", "subscript", "true", "try_statement", "tuple", "tuple_pattern", "type",
    "type_alias_statement", "type_parameter", "typed_default_parameter", "typed_parameter",
    "unary_operator", "union_pattern", "union_type", "while_statement", "wildcard_import", "with_clause",
    "with_statement", "yield",
};
constexpr const char* kPartNames[] = {
    "alias", "alternative", "argument", "arguments", "attribute", "body", "cause", "condition",
    "consequence", "definition", "expression", "function", "guard", "key", "left", "module_name", "name",
    "object", "operator", "operators", "parameters", "return_type", "right", "subject", "subscript",
    "superclasses", "type", "type_parameters", "value",
};
// clang-format on
static_assert(std::size(kSyntaxNames) == static_cast<size_t>(Syntax::kOther));
static_assert(std::size(kPartNames) == static_cast<size_t>(Part::kValue) + 1);

struct Tables {
  Tables() {
    const auto grammar = syntax::Grammar::python();
    syntaxes.resize(grammar.kind_count(), Syntax::kOther);
    for (size_t index = 0; index < std::size(kSyntaxNames); ++index) {
      syntaxes[grammar.kind(kSyntaxNames[index])] = static_cast<Syntax>(index);
    }
    for (const char* name : kPartNames) fields.push_back(grammar.field(name));
  }

  std::vector<Syntax> syntaxes;
  std::vector<syntax::Field> fields;
};

const Tables& tables() {
  static const Tables instance;
  return instance;
}

}  // namespace

Syntax syntax_of(Node node) {
  const std::vector<Syntax>& syntaxes = tables().syntaxes;
  return node.kind() < syntaxes.size() ? syntaxes[node.kind()] : Syntax::kOther;
}

Node part(Node node, Part part) {
  return node.child(tables().fields[static_cast<size_t>(part)]);
}

syntax::Children parts(Node node, Part part) {
  return node.children(tables().fields[static_cast<size_t>(part)]);
}

Node child_of(Node node, Syntax syntax) {
  for (const Node child : node.named_children()) {
    if (is(child, syntax)) return child;
  }
  return {};
}

bool has_token(Node node, std::string_view token) {
  for (const Node child : node.children()) {
    if (!child.is_named() && child.text() == token) return true;
  }
  return false;
}

Node unwrapped(Node node) {
  while (is(node, Syntax::kParenthesizedExpression) || is(node, Syntax::kType)) node = node.first();
  return node;
}

std::string_view last_name(Node node) {
  switch (syntax_of(node)) {
    case Syntax::kIdentifier:
      return node.text();
    case Syntax::kAttribute:
      return part(node, Part::kAttribute).text();
    case Syntax::kCall:
    case Syntax::kSubscript:
    case Syntax::kGenericType:
    case Syntax::kType:
    case Syntax::kDecorator:
      return last_name(node.first());
    default:
      return {};
  }
}

std::optional<std::string_view> string_value(Node node) {
  if (!is(node, Syntax::kString) || is_bytes(node) || child_of(node, Syntax::kInterpolation)) return {};
  return child_of(node, Syntax::kStringContent).text();
}

bool is_bytes(Node string) {
  const std::string_view text = string.text();
  return text.substr(0, text.find_first_of("'\"")).find_first_of("bB") != std::string_view::npos;
}

std::optional<int64_t> integer_value(Node node) {
  const std::string_view text = node.text();
  int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return {};
  return value;
}

}  // namespace vennet::python
