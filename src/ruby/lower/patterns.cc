// Lowering of pattern matching. A pattern becomes a condition that assigns its variables.

#include "ruby/lower/lowerer.h"

namespace vennet::ruby {

using profile::Expr;
using enum NodeKind;

const Expr* Lowerer::case_in(Node node) {
  Exprs items;
  const Node value = node.child(field_.value);
  if (ParameterUse* use = use_of(value)) use->is_tested = true;
  const Expr* subject = stable(narrowable(expression(value), value), value, items);
  std::vector<std::pair<const Expr*, const Expr*>> clauses;
  for (const Node clause : node.children(field_.clauses)) {
    const Expr* matches = pattern(clause.child(field_.pattern), subject);
    if (const Node guard = clause.child(field_.guard)) {
      const Expr* holds = condition(guard.child(field_.condition));
      matches = both(guard, matches, kind_of(guard) == kIfGuard ? holds : make(Op::kNot, guard, {holds}));
    }
    clauses.emplace_back(matches, expression_or_nil(clause.child(field_.body), clause));
  }
  const Node last = node.child(field_.otherwise);
  const Expr* otherwise = last ? expression(last) : make(Op::kRaise, node);
  for (auto clause = clauses.rbegin(); clause != clauses.rend(); ++clause) {
    otherwise = make(Op::kIf, node, {clause->first, clause->second, otherwise});
  }
  items.push_back(otherwise);
  return sequence(node, items);
}

const Expr* Lowerer::one_line_pattern(Node node) {
  Exprs items;
  const Node value = node.child(field_.value);
  const Expr* subject = stable(narrowable(expression(value), value), value, items);
  const Expr* matches = pattern(node.child(field_.pattern), subject);
  if (kind_of(node) == kMatchPattern)
    matches = make(Op::kIf, node, {matches, literal(Literal::kNil, node), make(Op::kRaise, node)});
  items.push_back(matches);
  return sequence(node, items);
}

const Expr* Lowerer::both(Node at, const Expr* left, const Expr* right) {
  return left == nullptr ? right : make(Op::kAnd, at, {left, right});
}

const Expr* Lowerer::bind(std::string_view name, Node at, const Expr* value) {
  return sequence(at, {assign_variable(name, at, value), literal(Literal::kTrue, at)});
}

const Expr* Lowerer::match_value(Node node, const Expr* value) {
  Exprs items;
  const Expr* subject = stable(value, node, items);
  items.push_back(pattern(node, subject));
  return sequence(node, items);
}

const Expr* Lowerer::pattern(Node node, const Expr* subject) {
  switch (kind_of(node)) {
    case kIdentifier:
      return bind(node.text(), node, subject);
    case kParenthesizedPattern:
      return pattern(node.first(), subject);
    case kAsPattern: {
      const Expr* matches = pattern(node.child(field_.value), subject);
      return both(node, matches, bind(node.child(field_.name).text(), node, subject));
    }
    case kAlternativePattern: {
      const Expr* matches = nullptr;
      for (const Node choice : node.named_children()) {
        const Expr* one = pattern(choice, subject);
        matches = matches != nullptr ? make(Op::kOr, node, {matches, one}) : one;
      }
      return matches;
    }
    case kArrayPattern:
    case kFindPattern:
      return array_pattern(node, subject);
    case kHashPattern:
      return hash_pattern(node, subject);
    case kVariablePattern:
    case kExpressionPattern:
      return test(Test::kCaseEquals, node, {subject, expression(node.first())});
    default:
      return test(Test::kCaseEquals, node, {subject, expression(node)});
  }
}

const Expr* Lowerer::array_pattern(Node node, const Expr* subject) {
  const Node type = node.child(field_.type);
  const Expr* matches = type ? test(Test::kCaseEquals, node, {subject, expression(type)}) : nullptr;
  std::vector<Node> parts = node.named_children().to_vector();
  std::erase(parts, type);
  Place place{.count = static_cast<uint32_t>(parts.size())};
  for (uint32_t index = 0; index < parts.size(); ++index) {
    if (kind_of(parts[index]) == kSplatParameter) place.splat = index;
  }
  if (node.text().ends_with(',')) place.splat = place.count++;
  if (kind_of(node) == kFindPattern) place = {.count = 1, .splat = 0};
  Expr* has_length = test(Test::kHasLength, node, {subject});
  has_length->data = file_.arena.make<Place>(place);
  if (kind_of(node) == kArrayPattern && !parts.empty() && kind_of(parts[0]) == kSimpleSymbol) {
    matches = both(
        node, matches,
        test(Test::kHasTag, node, {subject, literal(Literal::kInteger, node, "0"), expression(parts[0])}));
  }
  const uint32_t whole = new_slot();
  const Expr* deconstructed = store(whole, node, primitive(Primitive::kDeconstruct, node, {subject}));
  matches = both(node, both(node, matches, has_length),
                 sequence(node, {deconstructed, literal(Literal::kTrue, node)}));
  for (const Node part : parts) {
    const bool is_splat = kind_of(part) == kSplatParameter;
    Expr* element =
        primitive(is_splat ? Primitive::kElements : Primitive::kElement, part, {load(whole, part)});
    element->data = file_.arena.make<Place>(place);
    if (kind_of(node) != kFindPattern) ++place.index;
    if (!is_splat) {
      matches = both(part, matches, match_value(part, primitive(Primitive::kPresent, part, {element})));
    } else if (part.first()) {
      matches = both(part, matches, bind(part.first().text(), part, element));
    }
  }
  return matches;
}

const Expr* Lowerer::hash_pattern(Node node, const Expr* subject) {
  const Node type = node.child(field_.type);
  const Expr* matches = type ? test(Test::kCaseEquals, node, {subject, expression(type)}) : nullptr;
  for (const Node part : node.named_children()) {
    if (kind_of(part) == kHashSplatParameter && part.first())
      matches = both(part, matches, bind(part.first().text(), part, subject));
    const auto name = kind_of(part) == kKeywordPattern ? literal_name(part.child(field_.key)) : std::nullopt;
    if (!name) continue;
    matches =
        both(part, matches, test(Test::kHasKey, part, {subject, literal(Literal::kSymbol, part, *name)}));
    const Expr* value = primitive(Primitive::kPatternKey, part, {subject}, Symbol(*name));
    const Node wanted = part.child(field_.value);
    if (kind_of(wanted) == kSimpleSymbol) {
      matches = both(
          part, matches,
          test(Test::kHasTag, part, {subject, literal(Literal::kSymbol, part, *name), expression(wanted)}));
    }
    matches = both(part, matches, wanted ? match_value(wanted, value) : bind(*name, part, value));
  }
  return matches != nullptr ? matches : literal(Literal::kBoolean, node);
}

}  // namespace vennet::ruby
