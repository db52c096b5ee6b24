#include <algorithm>

#include "python/lower/lowering.h"

namespace vennet::python {

const Expr* Lowering::collection(Collection kind, Node node) {
  Expr* expr = primitive(Primitive::kCollection, node);
  expr->slot = static_cast<uint32_t>(kind);
  return expr;
}

const Expr* Lowering::display(Collection kind, Node node) {
  const std::vector<Node> elements = node.named_children().to_vector();
  Exprs steps;
  if (std::ranges::none_of(elements, is_starred)) {
    for (const Node element : elements) steps.push_back(expression(element));
    Expr* expr = primitive(Primitive::kSequence, node, steps);
    expr->slot = static_cast<uint32_t>(kind);
    return expr;
  }
  const Expr* result = keep(collection(kind, node), steps);
  for (const Node element : elements) {
    Expr* add = primitive(Primitive::kAdd, element, {result, expression(element)});
    if (is_starred(element)) add->flags |= kStarred;
    steps.push_back(add);
  }
  steps.push_back(result);
  return sequence(steps);
}

const Expr* Lowering::dictionary(Node node) {
  Exprs pairs;
  Exprs mappings;
  for (const Node entry : node.named_children()) {
    if (is(entry, Syntax::kPair)) {
      pairs.push_back(expression(part(entry, Part::kKey)));
      pairs.push_back(expression(part(entry, Part::kValue)));
    } else {
      mappings.push_back(expression(entry));
    }
  }
  const Expr* result = primitive(Primitive::kTable, node, pairs);
  for (const Expr* mapping : mappings) result = primitive(Primitive::kAddPairs, node, {result, mapping});
  return result;
}

const Expr* Lowering::comprehension(Collection kind, Node node) {
  const std::vector<Node> children = node.named_children().to_vector();
  Exprs steps;
  const Expr* result = keep(collection(kind, node), steps);
  Block names{block_, unit_, nullptr};
  block_ = &names;
  steps.push_back(clauses(std::span(children).subspan(1), children[0], result));
  block_ = names.outer;
  steps.push_back(result);
  return sequence(steps);
}

const Expr* Lowering::clauses(std::span<const Node> rest, Node body, const Expr* result) {
  if (rest.empty() && is(body, Syntax::kPair)) {
    return primitive(Primitive::kAddPair, body,
                     {result, expression(part(body, Part::kKey)), expression(part(body, Part::kValue))});
  }
  if (rest.empty()) return primitive(Primitive::kAdd, body, {result, expression(body)});
  const Node clause = rest[0];
  if (is(clause, Syntax::kIfClause)) {
    return make(Op::kIf, clause, {condition(clause.first()), clauses(rest.subspan(1), body, result), none()});
  }
  const Expr* element = element_of(clause, expression(part(clause, Part::kRight)));
  const Node target = part(clause, Part::kLeft);
  for (const Node name : target.descendants()) {
    if (is(name, Syntax::kIdentifier)) block_->slots.try_emplace(symbol_of(name), new_slot());
  }
  // Each round starts afresh, so one stands for all.
  const Expr* round = sequence({assign_to(target, element), clauses(rest.subspan(1), body, result)});
  return make(Op::kIf, clause, {maybe(), round, none()});
}

const Expr* Lowering::element_of(Node clause, const Expr* iterable) {
  Expr* element = primitive(Primitive::kElement, part(clause, Part::kRight), {iterable});
  if (has_token(clause, "async")) element->flags |= kAsync;
  return element;
}

}  // namespace vennet::python
