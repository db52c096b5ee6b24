#include <algorithm>

#include "python/lower/lowering.h"

namespace vennet::python {

const Expr* Lowering::recorded(Node target, const Expr* value) {
  if (!records_assignments_) return value;
  const Block* named = block_;
  while (named->scope == nullptr) named = named->outer;
  const Expr* record = make(Op::kRecord, target, {value});
  lowered_.assignments.push_back({target, named->scope, record});
  return record;
}

// Yields the value.
const Expr* Lowering::assign_to(Node target, const Expr* value) {
  switch (syntax_of(target)) {
    case Syntax::kIdentifier:
      return store(target, recorded(target, value));
    case Syntax::kAttribute: {
      const Node name = part(target, Part::kAttribute);
      Expr* write = primitive(Primitive::kSetAttribute, name,
                              {recorded(target, value), expression(target.first())}, symbol_of(name));
      return through_path(Op::kAssignPath, target, write);
    }
    case Syntax::kSubscript: {
      Exprs steps;
      const Expr* kept = keep(recorded(target, value), steps);
      const Exprs operands = {kept, expression(target.first()), index(target)};
      path_slot(target, true);
      steps.push_back(
          through_path(Op::kAssignPath, target, primitive(Primitive::kSetItem, target, operands)));
      steps.push_back(kept);
      return sequence(steps);
    }
    case Syntax::kAsPatternTarget:
    case Syntax::kParenthesizedExpression:
    case Syntax::kListSplat:
    case Syntax::kListSplatPattern:
      return assign_to(target.first(), value);
    case Syntax::kTuplePattern:
      if (!has_token(target, ",") && target.first()) return assign_to(target.first(), value);
      [[fallthrough]];
    default:
      return unpack_to(target, value);
  }
}

const Expr* Lowering::unpack_to(Node targets, const Expr* value) {
  const std::vector<Node> nodes = targets.named_children().to_vector();
  const Node source =
      is(targets.parent(), Syntax::kAssignment) ? part(targets.parent(), Part::kRight) : Node();
  Unpacking unpacking{.count = static_cast<uint32_t>(nodes.size()),
                      .is_direct = is(source, Syntax::kCall) || is(source, Syntax::kExpressionList)};
  if (const auto star = std::ranges::find_if(nodes, is_starred); star != nodes.end()) {
    unpacking.star = star - nodes.begin();
  }
  Exprs steps;
  const Expr* whole = keep(value, steps);
  for (const Node target : nodes) {
    Expr* element = primitive(Primitive::kUnpack, targets, {whole});
    element->data = lowered_.arena.make<Unpacking>(unpacking);
    steps.push_back(assign_to(target, element));
    ++unpacking.index;
  }
  steps.push_back(whole);
  return sequence(steps);
}

const Expr* Lowering::assignment(Node node) {
  const Node right = part(node, Part::kRight);
  if (!right) return none();
  const Expr* value = expression(right);
  if (const Node annotation = part(node, Part::kType)) {
    Expr* annotated = primitive(Primitive::kAnnotated, annotation, {value});
    annotated->position = right.position();
    value = annotated;
  }
  return assign_to(part(node, Part::kLeft), value);
}

const Expr* Lowering::augmented_assignment(Node node) {
  const Node target = part(node, Part::kLeft);
  const Node mark = part(node, Part::kOperator);
  const Expr* left = expression(target);
  Expr* result =
      binary(mark, mark.text().substr(0, mark.text().size() - 1), left, expression(part(node, Part::kRight)));
  result->flags |= kInPlace;
  return assign_to(target, result);
}

const Expr* Lowering::deletion(Node target) {
  if (is(target, Syntax::kSubscript)) {
    return primitive(Primitive::kDeleteItem, target, {expression(target.first()), index(target)});
  }
  if (is(target, Syntax::kAttribute)) return expression(target.first());
  Exprs steps;
  for (const Node element : target.named_children()) steps.push_back(deletion(element));
  return sequence(steps);
}

}  // namespace vennet::python
