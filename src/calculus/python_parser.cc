#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "base/input_error.h"
#include "base/text.h"
#include "calculus/term.h"
#include "syntax/tree.h"

namespace vennet::calculus {
namespace {

using Form = Term::Form;
using syntax::Node;

// Operands of one chain, each of which is a level of the syntax tree.
constexpr uint32_t kLongestChain = 20'000;

class Lowering {
 public:
  explicit Lowering(Arena& arena) : arena_(arena) {}

  const Term* module(Node root) {
    if (const Node error = root.first_error()) throw Rejection{error.text(), "this is not valid Python"};
    std::vector<const Term*> statements;
    for (const Node node : root.named_children()) statements.push_back(statement(node));
    if (statements.empty()) throw Rejection{{}, "expected an expression"};
    return statements.size() == 1 ? statements.front() : make(Form::kSequence, root, statements);
  }

 private:
  std::string_view kind(Node node) const { return grammar_.kind_name(node.kind()); }

  [[noreturn]] void refuse(Node node) const {
    std::string name(kind(node));
    std::ranges::replace(name, '_', ' ');
    throw Rejection{node.text(), fmt::format("the small Python has no {}", name)};
  }

  Term* make(Form form, Node node, const std::vector<const Term*>& operands = {}) {
    return arena_.make<Term>(form, node.text(), arena_.copy(operands));
  }

  Node only_child(Node parent, Node blamed, std::string_view complaint) const {
    if (parent.named_children().size() != 1) throw Rejection{blamed.text(), std::string(complaint)};
    return parent.first();
  }

  Symbol plain_name(Node node) const {
    if (kind(node) != "identifier") refuse(node);
    return Symbol(node.text());
  }

  const Term* statement(Node node) {
    if (kind(node) == "expression_statement") node = only_child(node, node, "the small Python has no tuple");
    if (kind(node) != "assignment") return expression(node);
    if (const Node annotation = node.child(grammar_.field("type"))) {
      throw Rejection{annotation.text(), "the small Python has no annotation"};
    }
    Term* result = make(Form::kAssignment, node, {expression(node.child(right_))});
    result->name = plain_name(node.child(left_));
    return result;
  }

  const Term* expression(Node node) {
    if (++depth_ > kDeepestNesting) throw nested_too_deeply(node.text());
    const Term* result = lower(node);
    --depth_;
    return result;
  }

  const Term* lower(Node node) {
    const std::string_view name = kind(node);
    if (name == "integer" && !node.text().ends_with('j')) return make(Form::kInteger, node);
    if (name == "true" || name == "false") return make(Form::kBoolean, node);
    if (name == "parenthesized_expression") return expression(node.first());
    if (name == "binary_operator") return arithmetic(node);
    if (name == "comparison_operator") return make(Form::kComparison, node, operands(node));
    if (name == "lambda") return lambda(node);
    if (name == "call") return call(node);
    if (name == "conditional_expression") {
      std::vector<const Term*> parts = operands(node);
      std::swap(parts[0], parts[1]);
      return make(Form::kIf, node, parts);
    }
    Term* variable = make(Form::kVariable, node);
    variable->name = plain_name(node);
    return variable;
  }

  std::vector<const Term*> operands(Node node) {
    std::vector<const Term*> terms;
    for (const Node child : node.named_children()) terms.push_back(expression(child));
    return terms;
  }

  // A chain such as a + b - c nests to the left, but becomes one term.
  const Term* arithmetic(Node chain) {
    std::vector<Node> links;
    for (Node node = chain; kind(node) == "binary_operator"; node = node.child(left_)) links.push_back(node);
    std::vector<const Term*> terms{expression(links.back().child(left_))};
    for (; !links.empty(); links.pop_back()) {
      const std::string_view sign = links.back().child(operator_).text();
      if (sign.size() != 1 || !contains("+-*/", sign)) {
        throw Rejection{sign, fmt::format("the small Python has no operator {}; it has +, -, * and /", sign)};
      }
      terms.push_back(expression(links.back().child(right_)));
    }
    return make(Form::kArithmetic, chain, terms);
  }

  const Term* lambda(Node node) {
    const Symbol name =
        plain_name(only_child(node.child(parameters_), node, "a lambda takes exactly one parameter"));
    Term* result = make(Form::kFunction, node, {expression(node.child(body_))});
    result->name = name;
    return result;
  }

  const Term* call(Node node) {
    const Node arguments = node.child(arguments_);
    if (kind(arguments) != "argument_list") refuse(arguments);
    const Node argument = only_child(arguments, arguments, "a call passes exactly one argument");
    return make(Form::kApplication, node, {expression(node.first()), expression(argument)});
  }

  Arena& arena_;
  size_t depth_ = 0;
  syntax::Grammar grammar_ = syntax::Grammar::python();
  syntax::Field left_ = grammar_.field("left");
  syntax::Field right_ = grammar_.field("right");
  syntax::Field operator_ = grammar_.field("operator");
  syntax::Field parameters_ = grammar_.field("parameters");
  syntax::Field body_ = grammar_.field("body");
  syntax::Field arguments_ = grammar_.field("arguments");
};

}  // namespace

Entry parse_python(std::string_view text, Arena& arena) {
  try {
    const syntax::Tree tree(syntax::Grammar::python(), trim(text), "the entry", kLongestChain);
    return {.term = Lowering(arena).module(tree.root())};
  } catch (const InputError&) {
    throw nested_too_deeply({});
  }
}

}  // namespace vennet::calculus
