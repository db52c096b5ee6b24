// Lowering of literals, variables and operators.

#include <absl/strings/ascii.h>

#include "ruby/lower/lowerer.h"

namespace vennet::ruby {

using profile::Expr;
using enum NodeKind;

namespace {

// The `a` of `a.class`, or else the absent node.
syntax::Node variable_with_class(syntax::Node node) {
  const syntax::Node receiver = node.child(fields().receiver);
  return kind_of(receiver) == kIdentifier && node.child(fields().method).text() == "class" ? receiver
                                                                                           : syntax::Node();
}

}  // namespace

const Expr* Lowerer::expression(Node node) {
  if (node.is_error()) return recover(node);
  switch (kind_of(node)) {
    // clang-format off
    case kNil: case kEmptyStatement: case kUninterpreted: return literal(Literal::kNil, node);
    case kTrue: return literal(Literal::kTrue, node);
    case kFalse: return literal(Literal::kFalse, node);
    case kSelf: return self(node);
    case kInteger: case kLine: return literal(Literal::kInstance, node, "Integer");
    case kFloat: return literal(Literal::kInstance, node, "Float");
    case kRational: return literal(Literal::kInstance, node, "Rational");
    case kComplex: return literal(Literal::kInstance, node, "Complex");
    case kEncoding: return literal(Literal::kInstance, node, "Encoding");
    case kCharacter: case kFile: return literal(Literal::kInstance, node, "String");
    case kSimpleSymbol: return literal(Literal::kSymbol, node, node.text().substr(1));
    case kHashKeySymbol: return literal(Literal::kSymbol, node, node.text());
    case kDelimitedSymbol: case kBareSymbol: return text(node, true, true);
    case kString: return text(node, false, false);
    case kBareString: return text(node, false, true);
    case kChainedString: case kSubshell: return opaque_text(node, "String");
    case kHeredocBeginning: return opaque_text(heredocs_[node.text().data()], "String");
    case kRegex: return regexp(node);
    case kArray: case kStringArray: case kSymbolArray: case kRightList: case kSplatArgument: return array(node);
    case kHash: return hash(node, node.named_children().to_vector());
    case kIdentifier: return identifier(node);
    case kInstanceVariable: case kClassVariable: case kGlobalVariable: return variable(node);
    case kConstant: case kScopeResolution: return constant(node);
    case kBinary: return binary(node);
    case kUnary: return unary(node);
    case kAssignment: return assignment(node);
    case kOperatorAssignment: return operator_assignment(node);
    case kCall: return call(node);
    case kSuper: return super_call(node, {}, {});
    case kYield: return yield(node);
    case kElementReference: return element_reference(node);
    case kLambda: return block(node.child(field_.body), Code::Kind::kLambda, node.child(field_.parameters));
    case kParenthesized: case kThen: case kElse: case kDo: case kEnsure: case kBlockBody: case kInterpolation:
    case kBeginBlock: case kEndBlock: return statements(node);
    case kBegin: case kBodyStatement: return body(node);
    case kRescueModifier: return guarded(node);
    case kIf: case kElsif: case kConditional:
      return conditional(node, node.child(field_.consequence), node.child(field_.alternative), false);
    case kUnless: return conditional(node, node.child(field_.consequence), node.child(field_.alternative), true);
    case kIfModifier: return conditional(node, node.child(field_.body), {}, false);
    case kUnlessModifier: return conditional(node, node.child(field_.body), {}, true);
    case kWhile: case kWhileModifier: return while_loop(node, false);
    case kUntil: case kUntilModifier: return while_loop(node, true);
    case kFor: return for_loop(node);
    case kCase: return case_when(node);
    case kCaseMatch: return case_in(node);
    case kMatchPattern: case kTestPattern: return one_line_pattern(node);
    case kReturn: case kBreak: case kNext: case kRedo: case kRetry: return jump(node);
    case kMethod: case kSingletonMethod: return method(node);
    case kClass: case kModule: return module(node);
    case kSingletonClass: return singleton_class(node);
    case kAlias: case kUndef: return alias(node);
    // clang-format on
    case kRange:
      return primitive(Primitive::kRange, node,
                       {expression_or_nil(node.child(field_.begin), node),
                        expression_or_nil(node.child(field_.end), node)});
    default:
      return primitive(Primitive::kUnsupported, node, {});
  }
}

const Expr* Lowerer::expression_or_nil(Node node, Node at) {
  return node ? expression(node) : literal(Literal::kNil, at);
}

// Strings and integers keep their values only where those can matter: as keys, indices and names.
const Expr* Lowerer::exact(Node node) {
  if (kind_of(node) == kString) return text(node, false, true);
  const bool is_negative = kind_of(node) == kUnary && node.text().starts_with('-') &&
                           kind_of(node.child(field_.operand)) == kInteger;
  if (kind_of(node) == kInteger || is_negative) return literal(Literal::kInteger, node, node.text());
  return expression(node);
}

// The definitions within what does not parse still count.
const Expr* Lowerer::recover(Node node) {
  note_error(node.first_error().position(), "that statement is left out");
  Exprs items;
  for (const Node child : node.named_children()) {
    const NodeKind kind = kind_of(child);
    if (kind == kClass || kind == kModule || kind == kMethod || kind == kSingletonMethod)
      items.push_back(expression(child));
  }
  add_item({.kind = Item::Kind::kUnparsed});
  items.push_back(primitive(Primitive::kUnsupported, node, {}));
  return sequence(node, items);
}

const Expr* Lowerer::statements(Node node) {
  if (node.is_error()) return recover(node);
  Exprs items;
  for (const Node child : node.named_children()) {
    const NodeKind kind = kind_of(child);
    if (kind != kRescue && kind != kElse && kind != kEnsure && kind != kEmptyStatement)
      items.push_back(expression(child));
  }
  const NodeKind holder = kind_of(node.parent());
  const bool is_outermost =
      kind_of(node) == kProgram || holder == kClass || holder == kModule || holder == kSingletonClass;
  return is_outermost ? make(Op::kStatements, node, items) : sequence(node, items);
}

const Expr* Lowerer::identifier(Node node) {
  const std::string_view name = node.text();
  if (const uint32_t slot = find_variable(*builder_, name); slot != profile::kNoSlot) {
    note_read(node);
    return load(slot, node);
  }
  if (name == "__FILE__" || name == "__dir__") return literal(Literal::kInstance, node, "String");
  if (name == "__LINE__") return literal(Literal::kInstance, node, "Integer");
  if (name == "__ENCODING__") return literal(Literal::kInstance, node, "Encoding");
  if (const Expr* special = special_call(node, name)) return special;
  return send(node, nullptr, name);
}

const Expr* Lowerer::variable(Node node) {
  return through_path(primitive(Primitive::kGetVariable, node, {self(node)}, Symbol(node.text())), node);
}

const Expr* Lowerer::constant(Node node) {
  if (kind_of(node) == kConstant) return primitive(Primitive::kGetConstant, node, {}, Symbol(node.text()));
  const Symbol name(node.child(field_.name).text());
  if (const Node scope = node.child(field_.scope))
    return primitive(Primitive::kGetConstant, node, {expression(scope)}, name);
  Expr* expr = primitive(Primitive::kGetConstant, node, {}, name);
  expr->flags |= kIsAbsolute;
  return expr;
}

const Expr* Lowerer::text(Node node, bool is_symbol, bool is_exact) {
  if (const auto name = literal_name(node); name && is_exact) {
    return literal(is_symbol ? Literal::kSymbol : Literal::kString, node, *name);
  }
  if (!is_exact) return opaque_text(node, "String");
  Exprs parts;
  for (const Node child : node.named_children()) {
    parts.push_back(kind_of(child) == kInterpolation   ? expression(child)
                    : kind_of(child) == kStringContent ? literal(Literal::kString, child, child.text())
                                                       : literal(Literal::kInstance, child, "String"));
  }
  Expr* expr = primitive(Primitive::kInterpolate, node, parts);
  if (is_symbol) expr->flags |= kMakesSymbol;
  return expr;
}

const Expr* Lowerer::opaque_text(Node node, std::string_view type) {
  Exprs items;
  for (const Node child : node.named_children()) {
    if (kind_of(child) == kInterpolation || kind_of(child) == kString) items.push_back(expression(child));
  }
  items.push_back(literal(Literal::kInstance, node, type));
  return sequence(node, items);
}

// Whether it has groups decides what `scan` gives.
const Expr* Lowerer::regexp(Node node) {
  for (const Node part : node.named_children()) {
    if (kind_of(part) == kInterpolation) return opaque_text(node, "Regexp");
  }
  const std::string_view source =
      node.first() ? node.text().substr(node.first().text().data() - node.text().data()) : "";
  bool is_in_set = false;
  for (size_t index = 0; index < source.size(); ++index) {
    const std::string_view rest = source.substr(index);
    if (rest[0] == '\\') ++index;
    if (rest[0] == '[' || rest[0] == ']') is_in_set = rest[0] == '[';
    const bool is_named = rest.starts_with("(?<") && !rest.starts_with("(?<=") && !rest.starts_with("(?<!");
    if (rest[0] == '(' && !is_in_set && (is_named || !rest.starts_with("(?")))
      return literal(Literal::kRegexp, node, "()");
  }
  return literal(Literal::kRegexp, node);
}

const Expr* Lowerer::array(Node node) {
  Call elements;
  std::vector<Node> pairs;
  if (kind_of(node) == kSplatArgument) {
    add_argument(node, elements, false);
  } else {
    for (const Node child : node.named_children()) {
      if (kind_of(child) == kPair || kind_of(child) == kHashSplatArgument) {
        pairs.push_back(child);
      } else {
        add_argument(child, elements, false);
      }
    }
  }
  if (!pairs.empty()) elements.add(hash(node, pairs));
  return shaped(Primitive::kArray, node, nullptr, elements);
}

const Expr* Lowerer::hash(Node at, std::span<const Node> pairs) {
  Call entries;
  for (const Node pair : pairs) {
    if (kind_of(pair) != kPair) {
      entries.add(forwarded(pair, "**"), {ArgumentShape::Kind::kKeywordSplat});
      continue;
    }
    const Node key = pair.child(field_.key);
    const bool is_quoted_symbol = kind_of(key) == kString && key.next_sibling().text() == ":";
    entries.add(is_quoted_symbol ? text(key, true, true) : exact(key));
    entries.add(pair_value(pair));
  }
  return shaped(Primitive::kHash, at, nullptr, entries);
}

const Expr* Lowerer::pair_value(Node pair) {
  if (const Node value = pair.child(field_.value)) return expression(value);
  const Node key = pair.child(field_.key);
  if (!absl::ascii_isupper(key.text().empty() ? ' ' : key.text()[0])) return identifier(key);
  return primitive(Primitive::kGetConstant, key, {}, Symbol(key.text()));
}

const Expr* Lowerer::binary(Node node) {
  const Node left = node.child(field_.left);
  const Node right = node.child(field_.right);
  const Node operation = node.child(field_.operation);
  const std::string_view name = operation.text();
  const bool is_and = name == "&&" || name == "and";
  if (is_and || name == "||" || name == "or") {
    const Expr* first = condition(left);
    const uint32_t guards = is_and && left.text().starts_with("defined?") ? 1 : 0;
    guard_depth_ += guards;
    const Expr* second =
        is_and || node.field() == field_.condition ? condition(right) : alike(left, condition(right));
    guard_depth_ -= guards;
    return make(is_and ? Op::kAnd : Op::kOr, node, {first, second});
  }
  if (name == "=~" && kind_of(left) == kRegex) return regexp_match(node);
  if (name == "===" &&
      (kind_of(left) == kConstant || kind_of(left) == kScopeResolution || left.text() == "self.class")) {
    if (ParameterUse* use = use_of(right)) use->is_tested = true;
    return test(Test::kCaseEquals, node, {expression(right), expression(left)});
  }
  if ((name == "==" || name == "!=") && (variable_with_class(left) || variable_with_class(right))) {
    const bool is_left = !variable_with_class(right);
    const Expr* subject = expression(variable_with_class(is_left ? left : right));
    const Expr* same = test(Test::kInstanceOf, node, {subject, expression(is_left ? right : left)});
    return name == "==" ? same : make(Op::kNot, node, {same});
  }
  const NodeKind other = kind_of(right);
  if ((name == "==" || name == "!=") &&
      (other == kNil || other == kSimpleSymbol || other == kTrue || other == kFalse)) {
    if (other == kNil) note_tested(left);
    const Expr* equals = case_equals(node, expression(left), alike(left, expression(right)));
    return name == "==" ? equals : make(Op::kNot, node, {equals});
  }
  note_called(left, name);
  const bool is_symmetric = name == "==" || name == "!=" || name == "<" || name == "<=" || name == ">" ||
                            name == ">=" || name == "+" || name == "-";
  const bool is_equality = name == "==" || name == "!=";
  const Expr* receiver = is_equality ? alike(right, expression(left)) : expression(left);
  Call argument;
  argument.add(is_symmetric ? alike(left, expression(right)) : expression(right));
  if (kind_of(right) == kRegex) note_called(left, "match?");
  if (name == "!=") return make(Op::kNot, node, {send(operation, receiver, "==", argument)});
  return send(operation, receiver, name, argument);
}

// Named groups of a literal on the left of `=~` become variables.
const Expr* Lowerer::regexp_match(Node node) {
  const Node left = node.child(field_.left);
  Call argument;
  argument.add(expression(node.child(field_.right)));
  Exprs items;
  for (std::string_view rest = left.text(); rest.find("(?<") != std::string_view::npos;) {
    rest.remove_prefix(rest.find("(?<") + 3);
    const std::string_view name = rest.substr(0, rest.find('>'));
    if (name.empty() || !(absl::ascii_islower(name[0]) || name[0] == '_')) continue;
    const Expr* group = make(Op::kIf, left,
                             {literal(Literal::kBoolean, left), literal(Literal::kInstance, left, "String"),
                              literal(Literal::kLooseNil, left)});
    items.push_back(assign_variable(name, left, group));
  }
  items.push_back(send(node.child(field_.operation), expression(left), "=~", argument));
  return sequence(node, items);
}

const Expr* Lowerer::unary(Node node) {
  const std::string_view name = node.child(field_.operation).text();
  const Node operand = node.child(field_.operand);
  if (name == "!" || name == "not") return make(Op::kNot, node, {condition(operand)});
  if (name == "defined?") return defined(node);
  if (kind_of(operand) == kInteger || kind_of(operand) == kFloat) return expression(operand);
  return send(node, expression(operand), name == "-" ? "-@" : name == "+" ? "+@" : name);
}

const Expr* Lowerer::defined(Node node) {
  Node operand = node.child(field_.operand);
  if (kind_of(operand) == kParenthesized) operand = operand.first();
  const Expr* holds = kind_of(operand) == kYield ? block_variable(node) : literal(Literal::kBoolean, node);
  return make(Op::kIf, node,
              {holds, literal(Literal::kInstance, node, "String"), literal(Literal::kLooseNil, node)});
}

}  // namespace vennet::ruby
