// A pattern becomes a condition that narrows its subject and assigns its captures.

#include <algorithm>

#include "python/lower/lowering.h"

namespace vennet::python {

const Expr* Lowering::match_statement(Node node) {
  Exprs steps;
  Exprs subjects;
  for (const Node matched : parts(node, Part::kSubject)) subjects.push_back(subject(matched));
  const Expr* value = has_token(node, ",") ? primitive(Primitive::kSequence, node, subjects) : subjects[0];
  if (value->op != Op::kLocal && value->op != Op::kPath) value = keep(value, steps);

  std::vector<std::pair<const Expr*, const Expr*>> cases;
  for (const Node clause : part(node, Part::kBody).named_children()) {
    if (!is(clause, Syntax::kCaseClause) || clause.first().has_error()) return unreadable(clause);
    const Expr* matches =
        has_token(clause, ",") ? sequence_pattern(clause, value) : pattern(clause.first(), value);
    if (const Node guard = part(clause, Part::kGuard))
      matches = make(Op::kAnd, guard, {matches, condition(guard.first())});
    cases.emplace_back(matches, block(part(clause, Part::kConsequence)));
  }
  const Expr* rest = none();
  for (size_t index = cases.size(); index-- > 0;)
    rest = make(Op::kIf, node, {cases[index].first, cases[index].second, rest});
  steps.push_back(rest);
  return sequence(steps);
}

const Expr* Lowering::pattern(Node node, const Expr* subject) {
  switch (syntax_of(node)) {
    case Syntax::kCasePattern:
      return node.first() ? pattern(node.first(), subject) : constant(Constant::kAlways);
    case Syntax::kAsPattern:
      return make(Op::kAnd, node,
                  {pattern(node.first(), subject), capture_pattern(node.named_children()[1], subject)});
    case Syntax::kUnionPattern: {
      Exprs alternatives;
      for (const Node alternative : node.named_children())
        alternatives.push_back(pattern(alternative, subject));
      if (has_token(node, "_")) alternatives.push_back(constant(Constant::kAlways));
      return chain(Op::kOr, alternatives);
    }
    case Syntax::kSplatPattern:
      return node.first() ? capture_pattern(node.first(), subject) : constant(Constant::kAlways);
    case Syntax::kDottedName:
      if (node.named_children().size() == 1) return capture_pattern(node.first(), subject);
      return test(Test::kEquals, node, {subject, dotted(node)});
    case Syntax::kClassPattern:
      return class_pattern(node, subject);
    case Syntax::kTuplePattern:
      if (node.first() && !has_token(node, ",")) return pattern(node.first(), subject);
      [[fallthrough]];
    case Syntax::kListPattern:
      return sequence_pattern(node, subject);
    case Syntax::kDictPattern:
      return mapping_pattern(node, subject);
    case Syntax::kNone:
      return test(Test::kIs, node, {subject, none()});
    default:
      return test(Test::kEquals, node, {subject, expression(node)});
  }
}

const Expr* Lowering::capture_pattern(Node name, const Expr* value) {
  return sequence({assign_to(name, value), constant(Constant::kAlways)});
}

const Expr* Lowering::nested_pattern(Node node, const Expr* value) {
  Exprs steps;
  const Expr* kept = keep(value, steps);
  steps.push_back(node ? pattern(node, kept) : constant(Constant::kAlways));
  return sequence(steps);
}

const Expr* Lowering::class_pattern(Node node, const Expr* subject) {
  const Expr* type = dotted(node.first());
  Exprs conditions = {test(Test::kIsInstance, node, {subject, type})};
  uint32_t position = 0;
  for (const Node argument : node.named_children()) {
    if (!is(argument, Syntax::kCasePattern)) continue;
    // The grammar reads `x=P as y` as `(x=P) as y`.
    const bool is_named = is(argument.first(), Syntax::kAsPattern);
    const Node keyword = is_named ? argument.first().first().first() : argument.first();
    if (is(keyword, Syntax::kKeywordPattern)) {
      Expr* value = primitive(Primitive::kAttribute, keyword, {subject}, symbol_of(keyword.first()));
      value->flags |= kExpectsFailure;
      conditions.push_back(nested_pattern(keyword.named_children()[1], value));
      if (is_named) conditions.push_back(capture_pattern(argument.first().named_children()[1], value));
    } else {
      Expr* value = primitive(Primitive::kMatchArgument, argument, {subject, type});
      value->slot = position++;
      conditions.push_back(nested_pattern(argument, value));
    }
  }
  return chain(Op::kAnd, conditions);
}

const Expr* Lowering::sequence_pattern(Node node, const Expr* subject) {
  std::vector<Node> elements = node.named_children().to_vector();
  std::erase_if(elements, [](Node element) { return !is(element, Syntax::kCasePattern); });
  Unpacking unpacking{.count = static_cast<uint32_t>(elements.size())};
  Expr* is_sequence = test(Test::kIsSequence, node, {subject});
  is_sequence->slot = unpacking.count;
  if (const auto star = std::ranges::find_if(elements, is_starred); star != elements.end()) {
    unpacking.star = star - elements.begin();
    is_sequence->flags |= kStarred;
    --is_sequence->slot;
  }
  Exprs conditions = {is_sequence};
  for (const Node element : elements) {
    Expr* value = primitive(Primitive::kUnpack, element, {subject});
    value->data = lowered_.arena.make<Unpacking>(unpacking);
    value->flags |= kExpectsFailure;
    conditions.push_back(nested_pattern(element, value));
    ++unpacking.index;
  }
  return chain(Op::kAnd, conditions);
}

const Expr* Lowering::mapping_pattern(Node node, const Expr* subject) {
  Exprs conditions = {test(Test::kIsMapping, node, {subject})};
  Node key;
  for (const Node child : node.named_children()) {
    if (is(child, Syntax::kSplatPattern)) {
      conditions.push_back(pattern(child, subject));
    } else if (is(child, Syntax::kCasePattern)) {
      const Expr* index = is(key, Syntax::kDottedName) ? dotted(key) : expression(key);
      Expr* value = primitive(Primitive::kSubscript, child, {subject, index});
      value->flags |= kExpectsFailure;
      conditions.push_back(nested_pattern(child, value));
    }
    key = child;
  }
  return chain(Op::kAnd, conditions);
}

const Expr* Lowering::dotted(Node name) {
  const Expr* value = nullptr;
  for (const Node piece : name.named_children()) {
    value =
        value == nullptr ? load(piece) : primitive(Primitive::kAttribute, piece, {value}, symbol_of(piece));
  }
  return value;
}

// Balanced, so that a long pattern does not nest deeply.
const Expr* Lowering::chain(Op op, std::span<const Expr* const> conditions) {
  if (conditions.size() == 1) return conditions[0];
  const size_t half = conditions.size() / 2;
  return make(op, {}, {chain(op, conditions.first(half)), chain(op, conditions.subspan(half))});
}

}  // namespace vennet::python
