#include <fmt/core.h>

#include "base/files.h"
#include "python/lower/lowering.h"

namespace vennet::python {

std::unique_ptr<LoweredModule> lower(Module& module, bool records_assignments) {
  auto lowered = std::make_unique<LoweredModule>();
  Lowering(module, *lowered, records_assignments).lower_module();
  return lowered;
}

Lowering::Lowering(Module& module, LoweredModule& lowered, bool records_assignments)
    : module_(module), lowered_(lowered), records_assignments_(records_assignments) {}

void Lowering::lower_module() {
  Unit unit{add_function(module_.top()), nullptr};
  Block names{nullptr, &unit, &module_.top()};
  unit_ = &unit;
  block_ = &names;
  const Node root = module_.tree.root();
  unit.function.body = root.is_error() ? unreadable(root) : block(root, Op::kStatements);
  // What did not parse may have bound any name.
  module_.top().is_open |= unit.is_broken;
  unit_ = nullptr;
  block_ = nullptr;
}

Expr* Lowering::make(Op op, Node node, const Exprs& operands) {
  ++unit_->function.size;
  return lowered_.arena.make<Expr>(Expr{.op = op,
                                        .flags = is_foreign_ ? uint8_t{kExpectsFailure} : unit_->flags,
                                        .position = node.position(),
                                        .operands = lowered_.arena.copy(operands),
                                        .data = node.data()});
}

Expr* Lowering::constant(Constant constant, Symbol text) {
  Expr* expr = make(Op::kConstant, {});
  expr->code = static_cast<uint16_t>(constant);
  expr->name = text;
  return expr;
}

Expr* Lowering::primitive(Primitive code, Node node, const Exprs& operands, Symbol name) {
  Expr* expr = make(Op::kPrimitive, node, operands);
  expr->code = static_cast<uint16_t>(code);
  expr->name = name;
  if (code == Primitive::kGlobal || code == Primitive::kAttribute) lowered_.used_names.insert(name);
  return expr;
}

Expr* Lowering::test(Test code, Node node, const Exprs& operands) {
  Expr* expr = make(Op::kTest, node, operands);
  expr->code = static_cast<uint16_t>(code);
  return expr;
}

const Expr* Lowering::sequence(const Exprs& operands) {
  return operands.size() == 1 ? operands[0] : make(Op::kSequence, {}, operands);
}

const Expr* Lowering::local(uint32_t slot) {
  Expr* expr = make(Op::kLocal, {});
  expr->slot = slot;
  return expr;
}

const Expr* Lowering::assign(uint32_t slot, const Expr* value) {
  if (value->op == Op::kConstant && static_cast<Constant>(value->code) == Constant::kNone)
    unit_->function.slots_given_none.insert(slot);
  Expr* expr = make(Op::kAssign, {}, {value});
  expr->slot = slot;
  return expr;
}

const Expr* Lowering::keep(const Expr* value, Exprs& steps) {
  const uint32_t slot = new_slot();
  steps.push_back(assign(slot, value));
  return local(slot);
}

const Expr* Lowering::unreadable(Node node) {
  if (!std::exchange(unit_->is_broken, true)) {
    const Position position = node.first_error().position();
    lowered_.problems.push_back(fmt::format("{}:{}:{}: this does not parse as Python, so it is left out",
                                            display_path(module_.path), position.line, position.column));
  }
  if (block_->scope != nullptr && block_->scope->is_class()) block_->scope->is_open = true;
  return constant(Constant::kUnknown);
}

}  // namespace vennet::python
