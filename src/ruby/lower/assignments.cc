// Lowering of assignments.

#include "ruby/lower/lowerer.h"

namespace vennet::ruby {

using profile::Expr;
using enum NodeKind;

const Expr* Lowerer::assignment(Node node) {
  const Node left = node.child(field_.left);
  const Node right = node.child(field_.right);
  if (const Expr* definition = class_from_call(left, right)) return definition;
  // A lambda may call itself through the variable.
  if (kind_of(left) == kIdentifier && find_variable(*builder_, left.text()) == profile::kNoSlot)
    declare(left.text());
  const Expr* value = expression(right);
  if (const Annotation* annotation = type_after(node)) {
    Expr* asserted = primitive(Primitive::kAssert, right, {value});
    asserted->data = annotation;
    value = asserted;
  }
  const Expr* assigned = assign(left, value);
  if (kind_of(right) == kCall) note_flag(node);
  if (kind_of(left) == kConstant) scope_->items.back().path = constant_path(right);
  return assigned;
}

const Expr* Lowerer::assign(Node target, const Expr* value) {
  switch (kind_of(target)) {
    case kLeftList:
    case kDestructuredLeft:
    case kDestructuredParameter:
      return destructure(target, value);
    case kInstanceVariable:
      if (const Node statement = target.parent();
          kind_of(statement.parent().parent()) == kMethod || kind_of(statement.parent()) == kMethod) {
        builder_->code->initialised.emplace_back(target.text());
      }
      [[fallthrough]];
    default: {
      Target prepared = prepare(target);
      prepared.setup.push_back(write(prepared, value));
      return sequence(target, prepared.setup);
    }
  }
}

const Expr* Lowerer::destructure(Node targets, const Expr* value) {
  const uint32_t whole = new_slot();
  Exprs items{store(whole, targets, value)};
  const std::vector<Node> parts = targets.named_children().to_vector();
  const auto is_splat = [](Node part) {
    return kind_of(part) == kRestAssignment || kind_of(part) == kSplatParameter;
  };
  Place place{.count = static_cast<uint32_t>(parts.size())};
  for (uint32_t index = 0; index < parts.size(); ++index) {
    if (is_splat(parts[index])) place.splat = index;
  }
  for (const Node part : parts) {
    Expr* element =
        primitive(is_splat(part) ? Primitive::kElements : Primitive::kElement, part, {load(whole, part)});
    element->data = file_.arena.make<Place>(place);
    ++place.index;
    const Node target = is_splat(part) ? part.first() : part;
    if (kind_of(targets) == kDestructuredParameter && kind_of(target) == kIdentifier) declare(target.text());
    if (target) items.push_back(assign(target, element));
  }
  items.push_back(load(whole, targets));
  return sequence(targets, items);
}

Lowerer::Target Lowerer::prepare(Node node) {
  Target target{.node = node};
  if (kind_of(node) != kCall && kind_of(node) != kElementReference) return target;
  const Node receiver = node.child(kind_of(node) == kCall ? field_.receiver : field_.object);
  note_called(receiver, kind_of(node) == kCall ? std::string(node.child(field_.method).text()) + "=" : "[]=");
  target.receiver = stable(narrowable(expression(receiver), receiver), receiver, target.setup);
  if (kind_of(node) == kElementReference) {
    target.index = arguments(node, receiver, true);
    for (const Expr*& operand : target.index.operands) operand = stable(operand, node, target.setup);
  }
  return target;
}

const Expr* Lowerer::read(const Target& target) {
  const Node node = target.node;
  switch (kind_of(node)) {
    case kCall:
      return send(node.child(field_.method), target.receiver, node.child(field_.method).text());
    case kElementReference:
      return send(node, target.receiver, "[]", target.index);
    case kIdentifier:
      if (find_variable(*builder_, node.text()) == profile::kNoSlot) declare(node.text());
      return expression(node);
    case kConstant:
    case kScopeResolution:
      return literal(Literal::kLooseNil, node);
    default:
      return expression(node);
  }
}

const Expr* Lowerer::write(const Target& target, const Expr* value) {
  const Node node = target.node;
  const Expr* written = nullptr;
  switch (kind_of(node)) {
    case kIdentifier:
      if (ParameterUse* use = use_of(node);
          use != nullptr && node.parent().child(field_.operation).text() != "||=") {
        use->is_reassigned = true;
        use->is_replaced |= kind_of(node.parent().parent().parent()) == kMethod ||
                            kind_of(node.parent().parent().parent()) == kSingletonMethod;
      }
      return assign_variable(node.text(), node, value);
    case kConstant:
    case kScopeResolution:
      return assign_constant(node, value);
    case kCall:
    case kElementReference: {
      Exprs items;
      Call call = target.index;
      const uint32_t slot = new_slot();
      items.push_back(store(slot, node, value));
      call.add(load(slot, node));
      const Node method = node.child(field_.method);
      const Expr* sent = method ? send(method, target.receiver, std::string(method.text()) + "=", call)
                                : send(node, target.receiver, "[]=", call);
      if (node.child(field_.operation).text() == "&.") {
        sent = make(Op::kIf, node,
                    {test(Test::kIsNil, node, {target.receiver}), literal(Literal::kNil, node), sent});
      }
      items.push_back(sent);
      items.push_back(load(slot, node));
      written = sequence(node, items);
      break;
    }
    case kInstanceVariable:
    case kClassVariable:
    case kGlobalVariable:
      written = primitive(Primitive::kSetVariable, node, {self(node), value}, Symbol(node.text()));
      break;
    default:
      return primitive(Primitive::kUnsupported, node, {value});
  }
  const Expr* place = read(target);
  if (kind_of(node) == kInstanceVariable) place = narrowable(place, node);
  if (place->op != Op::kPath) return written;
  Expr* narrowed = make(Op::kAssignPath, node, {written});
  narrowed->slot = place->slot;
  return narrowed;
}

const Expr* Lowerer::assign_constant(Node target, const Expr* value) {
  if (kind_of(target) == kConstant) {
    const Symbol name(target.text());
    add_item({.kind = Item::Kind::kConstant, .name = name});
    return primitive(Primitive::kSetConstant, target, {value}, name);
  }
  const Node scope = target.child(field_.scope);
  const Expr* owner =
      scope ? expression(scope) : primitive(Primitive::kGetConstant, target, {}, Symbol("Object"));
  return primitive(Primitive::kSetConstant, target, {value, owner}, Symbol(target.child(field_.name).text()));
}

const Expr* Lowerer::operator_assignment(Node node) {
  const Node operation = node.child(field_.operation);
  std::string_view name = operation.text();
  name.remove_suffix(name.empty() ? 0 : 1);
  Target target = prepare(node.child(field_.left));
  const Expr* current = read(target);
  if (name == "||" || name == "&&") {
    note_tested(target.node);
    current = narrowable(current, node);
    const Expr* written = write(target, alike(target.node, expression(node.child(field_.right))));
    target.setup.push_back(make(name == "||" ? Op::kOr : Op::kAnd, node, {current, written}));
  } else {
    Call argument;
    argument.add(expression(node.child(field_.right)));
    target.setup.push_back(write(target, send(operation, current, name, argument)));
  }
  return sequence(node, target.setup);
}

}  // namespace vennet::ruby
