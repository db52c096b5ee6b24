#include <algorithm>

#include "base/text.h"
#include "python/lower/lowering.h"

namespace vennet::python {
namespace {

// Literals are kept to serve as keys, modes and indices; longer or larger ones never do.
constexpr size_t kMaxLiteralLength = 40;
constexpr int64_t kMaxLiteralInteger = 32;

constexpr std::pair<std::string_view, std::string_view> kComparisons[] = {
    {"==", "__eq__"}, {"!=", "__eq__"}, {"<", "__lt__"}, {"<=", "__le__"}, {">", "__gt__"}, {">=", "__ge__"}};

Symbol comparison_method(std::string_view mark) {
  for (const auto& [known, method] : kComparisons) {
    if (known == mark) return Symbol(method);
  }
  return Symbol("__contains__");
}

// The `visit_` of "visit_", "visit_%s" and f"visit_{kind}": how the names of a family of methods start.
Symbol name_prefix(Node string) {
  if (!is(string, Syntax::kString) || is_bytes(string)) return {};
  const Node content = string.named_children()[1];
  const std::string_view text = content.text().substr(0, content.text().find('%'));
  const bool is_prefix = is(content, Syntax::kStringContent) && text.ends_with('_') &&
                         text.find_first_not_of('_') != std::string_view::npos &&
                         std::ranges::all_of(text, is_word_byte);
  return is_prefix ? Symbol(text) : Symbol();
}

CallShape::Argument shape_of(Node argument) {
  using Passing = CallShape::Passing;
  if (is(argument, Syntax::kKeywordArgument)) return {Passing::kKeyword, symbol_of(argument.first())};
  if (is(argument, Syntax::kDictionarySplat)) return {Passing::kDoubleStar};
  return {is_starred(argument) ? Passing::kStar : Passing::kPositional};
}

}  // namespace

const Expr* Lowering::expression(Node node) {
  switch (syntax_of(node)) {
    case Syntax::kIdentifier:
      return load(node);
    case Syntax::kNone:
      return none();
    case Syntax::kTrue:
    case Syntax::kFalse:
      return constant(Constant::kBool, symbol_of(node));
    case Syntax::kEllipsis:
      return constant(Constant::kEllipsis);
    case Syntax::kInteger:
    case Syntax::kFloat:
      return number(node);
    case Syntax::kString:
    case Syntax::kConcatenatedString:
      return string(node);
    case Syntax::kAttribute:
      return attribute(node);
    case Syntax::kSubscript:
      return subscript(node);
    case Syntax::kCall:
      return call(node);
    case Syntax::kBinaryOperator: {
      const Node mark = part(node, Part::kOperator);
      const Expr* left = expression(part(node, Part::kLeft));
      const Expr* result = binary(mark, mark.text(), left, expression(part(node, Part::kRight)));
      const Symbol prefix = name_prefix(part(node, Part::kLeft));
      return prefix ? sequence({result, constant(Constant::kPrefixed, prefix)}) : result;
    }
    case Syntax::kUnaryOperator:
      return unary(node);
    case Syntax::kComparisonOperator:
      return comparison(node);
    case Syntax::kNotOperator:
      return make(Op::kNot, node, {condition(node.first())});
    case Syntax::kBooleanOperator:
      return make(part(node, Part::kOperator).text() == "and" ? Op::kAnd : Op::kOr, node,
                  {subject(part(node, Part::kLeft)), subject(part(node, Part::kRight))});
    case Syntax::kConditionalExpression: {
      const syntax::Children children = node.named_children();
      return make(Op::kIf, node, {condition(children[1]), expression(children[0]), expression(children[2])});
    }
    case Syntax::kNamedExpression:
    case Syntax::kAsPattern:
      return is(node, Syntax::kAsPattern) ? assign_to(part(node, Part::kAlias), expression(node.first()))
                                          : assign_to(node.first(), expression(part(node, Part::kValue)));
    case Syntax::kAssignment:
      return assignment(node);
    case Syntax::kAugmentedAssignment:
      return augmented_assignment(node);
    case Syntax::kLambda:
      return function(node);
    case Syntax::kAwait:
      return primitive(Primitive::kAwait, node, {expression(node.first())});
    case Syntax::kYield:
      return yield(node);
    case Syntax::kTuple:
    case Syntax::kExpressionList:
    case Syntax::kPatternList:
      return display(Collection::kTuple, node);
    case Syntax::kList:
      return display(Collection::kList, node);
    case Syntax::kSet:
      return display(Collection::kSet, node);
    case Syntax::kDictionary:
      return dictionary(node);
    case Syntax::kListComprehension:
      return comprehension(Collection::kList, node);
    case Syntax::kSetComprehension:
      return comprehension(Collection::kSet, node);
    case Syntax::kDictionaryComprehension:
      return comprehension(Collection::kDict, node);
    case Syntax::kGeneratorExpression:
      return comprehension(has_token(child_of(node, Syntax::kForInClause), "async")
                               ? Collection::kAsyncGenerator
                               : Collection::kGenerator,
                           node);
    case Syntax::kKeywordArgument:
      return expression(part(node, Part::kValue));
    case Syntax::kParenthesizedExpression:
    case Syntax::kParenthesizedListSplat:
    case Syntax::kListSplat:
    case Syntax::kListSplatPattern:
    case Syntax::kDictionarySplat:
      return expression(node.first());
    case Syntax::kSlice: {
      Exprs steps;
      for (const Node bound : node.named_children()) steps.push_back(expression(bound));
      steps.push_back(constant(Constant::kSlice));
      return sequence(steps);
    }
    default:
      return constant(Constant::kUnknown);
  }
}

// Only here are literals known to be true or false. Elsewhere a signature must hold for any bool.
const Expr* Lowering::condition(Node node) {
  if (is(node, Syntax::kTrue) || node.text() == "1") return constant(Constant::kAlways);
  if (is(node, Syntax::kFalse) || node.text() == "0") return constant(Constant::kNever);
  for (const profile::Parameter& parameter : unit_->function.parameters) {
    if (parameter.default_value == nullptr || parameter.name.text() != node.text()) continue;
    const Node fallback = node_of(*parameter.default_value);
    unit_->tests_flag |= is(fallback, Syntax::kTrue) || is(fallback, Syntax::kFalse);
  }
  return subject(node);
}

const Expr* Lowering::number(Node node) {
  if (node.text().ends_with('j') || node.text().ends_with('J')) return constant(Constant::kComplex);
  if (is(node, Syntax::kFloat)) return constant(Constant::kFloat);
  const std::optional<int64_t> value = integer_value(node);
  const bool is_small = value && *value <= kMaxLiteralInteger && *value >= -kMaxLiteralInteger;
  return constant(Constant::kInt, is_small ? symbol_of(node) : Symbol());
}

const Expr* Lowering::string(Node node) {
  if (const auto text = string_value(node); text && text->size() <= kMaxLiteralLength) {
    return constant(Constant::kStr, Symbol(*text));
  }
  Exprs steps;
  for (const Node child : node.named_children()) {
    if (is(child, Syntax::kString)) steps.push_back(string(child));
    if (is(child, Syntax::kInterpolation)) steps.push_back(expression(child.first()));
  }
  const Symbol prefix = name_prefix(node);
  steps.push_back(prefix ? constant(Constant::kPrefixed, prefix)
                         : constant(is_bytes(node) ? Constant::kBytes : Constant::kStr));
  return sequence(steps);
}

const Expr* Lowering::attribute(Node node) {
  const Node name = part(node, Part::kAttribute);
  Expr* read = primitive(Primitive::kAttribute, name, {expression(node.first())}, symbol_of(name));
  if (is_receiver(node.first())) read->flags |= kOnReceiver;
  return through_path(Op::kPath, node, read);
}

const Expr* Lowering::index(Node subscript) {
  Exprs indices;
  for (const Node key : parts(subscript, Part::kSubscript)) {
    note_key(key);
    indices.push_back(expression(key));
  }
  if (indices.size() == 1 && !has_token(subscript, ",")) return indices[0];
  return primitive(Primitive::kSequence, subscript, indices);
}

const Expr* Lowering::subscript(Node node) {
  const Node key = part(node, Part::kSubscript);
  const Exprs operands = {expression(node.first()), index(node)};
  if (is(key, Syntax::kSlice) && !has_token(node, ",")) return primitive(Primitive::kSlice, key, operands);
  Expr* read = primitive(Primitive::kSubscript, node, operands);
  read->position = key.position();
  return through_path(Op::kPath, node, read);
}

Expr* Lowering::binary(Node node, std::string_view mark, const Expr* left, const Expr* right) {
  Expr* expr = primitive(Primitive::kBinary, node, {left, right});
  expr->slot = std::ranges::find(kOperators, mark, &Operator::mark) - std::begin(kOperators);
  return expr;
}

const Expr* Lowering::unary(Node node) {
  if (integer_value(node)) return number(node);
  const Node mark = part(node, Part::kOperator);
  const char* method = mark.text() == "-" ? "__neg__" : mark.text() == "+" ? "__pos__" : "__invert__";
  return primitive(Primitive::kUnary, mark, {expression(node.first())}, Symbol(method));
}

const Expr* Lowering::comparison(Node node) {
  const std::vector<Node> operands = node.named_children().to_vector();
  const std::vector<Node> marks = parts(node, Part::kOperators).to_vector();
  if (marks.size() == 1) return compare(marks[0], operands[0], operands[1]);
  Exprs steps;
  const Expr* left = keep(expression(operands[0]), steps);
  for (size_t next = 1; next < operands.size(); ++next) {
    const Node mark = marks[next - 1];
    const Expr* right = keep(expression(operands[next]), steps);
    if (mark.text().starts_with('<') || mark.text().starts_with('>')) {
      steps.push_back(primitive(Primitive::kCompare, mark, {left, right}, comparison_method(mark.text())));
    }
    left = right;
  }
  steps.push_back(maybe());
  return sequence(steps);
}

const Expr* Lowering::compare(Node mark, Node left, Node right) {
  const std::string_view text = mark.text();
  const bool is_identity = text.starts_with("is");
  const bool is_equality = text == "==" || text == "!=";
  if (!is_identity && !is_equality && !text.ends_with("in")) {
    return primitive(Primitive::kCompare, mark, {expression(left), expression(right)},
                     comparison_method(text));
  }
  if (is(left, Syntax::kNone) && (is_identity || is_equality)) std::swap(left, right);
  const syntax::Children type_arguments = part(left, Part::kArguments).named_children();
  const Expr* positive = nullptr;
  if (!text.ends_with("in") && left.first().text() == "type" && type_arguments.size() == 1) {
    positive = test(Test::kHasType, mark, {subject(type_arguments[0]), expression(right)});
  } else if (is_identity || (is_equality && is(right, Syntax::kNone))) {
    positive = test(Test::kIs, mark, {subject(left), expression(right)});
  } else {
    positive = test(is_equality ? Test::kEquals : Test::kIn, mark, {expression(left), expression(right)});
  }
  const bool is_negated = text == "!=" || text.find("not") != std::string_view::npos;
  return is_negated ? make(Op::kNot, mark, {positive}) : positive;
}

const Expr* Lowering::call(Node node) {
  const Node callee = node.first();
  const Node list = part(node, Part::kArguments);
  const std::vector<Node> arguments =
      is(list, Syntax::kArgumentList) ? list.named_children().to_vector() : std::vector{list};
  if (const Expr* special = builtin_call(node, arguments)) return special;

  const std::string_view name = last_name(callee);
  if (name.ends_with("attr") || name == "open" || name == "get") {
    for (const Node argument : arguments) note_key(argument);
  }
  Exprs operands = {expression(callee)};
  absl::InlinedVector<CallShape::Argument, 4> shapes;
  for (const Node argument : arguments) {
    shapes.push_back(shape_of(argument));
    operands.push_back(expression(argument));
  }
  Expr* expr = primitive(Primitive::kCall,
                         is(callee, Syntax::kAttribute) ? part(callee, Part::kAttribute) : callee, operands);
  expr->data = lowered_.arena.make<CallShape>(node, lowered_.arena.copy(shapes));
  return expr;
}

// The calls that narrow, or that depend on where they stand. Null for any other.
const Expr* Lowering::builtin_call(Node node, const std::vector<Node>& arguments) {
  const Node callee = node.first();
  const std::string_view name = last_name(callee);
  if (name == "reveal_type" && arguments.size() == 1) {
    const Expr* record = make(Op::kRecord, node, {expression(arguments[0])});
    lowered_.revelations.push_back({node, unit_->function.scope, record});
    return record;
  }
  if (module_.is_test && callee.text() == "pytest.param") {
    Exprs values;
    for (const Node argument : arguments) {
      if (!is(argument, Syntax::kKeywordArgument)) values.push_back(expression(argument));
    }
    return values.size() == 1 ? values[0] : primitive(Primitive::kSequence, node, values);
  }
  if (std::ranges::any_of(arguments, is_starred) || !is_builtin(callee)) return nullptr;
  if ((name == "isinstance" || name == "hasattr") && arguments.size() == 2) {
    return test(name == "hasattr" ? Test::kHasAttribute : Test::kIsInstance, node,
                {subject(arguments[0]), expression(arguments[1])});
  }
  if (name == "callable" && arguments.size() == 1)
    return test(Test::kIsCallable, node, {subject(arguments[0])});
  const PyFunction& method = unit_->function;
  if (name != "super" || !arguments.empty() || !method.is_method() || method.parameters.empty())
    return nullptr;
  Expr* super = primitive(Primitive::kSuper, node, {local(method.parameters[0].slot)});
  super->data = method.scope->parent;
  return super;
}

const Expr* Lowering::yield(Node node) {
  const Expr* value = node.first() ? expression(node.first()) : none();
  return primitive(has_token(node, "from") ? Primitive::kDelegate : Primitive::kYield, node, {value});
}

}  // namespace vennet::python
