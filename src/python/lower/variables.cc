// Where a name lives. A function's variables have slots. Those of a module or a class are cells that other
// code reads, and have a slot as well where the order of several assignments matters.

#include "python/lower/lowering.h"

namespace vennet::python {
namespace {

using profile::kNoSlot;

bool is_predicate_name(std::string_view name) {
  name.remove_prefix(std::min(name.find_first_not_of('_'), name.size()));
  return name.starts_with("is") || name.starts_with("has");
}

bool needs_slot(const Scope* scope, Symbol name) {
  if (scope == nullptr || scope->is_function()) return true;
  const Declaration* declaration = scope->names.find(name);
  return declaration != nullptr && declaration->bindings > 1 && !declaration->is_shared;
}

}  // namespace

// The module's block if no other has the name.
Lowering::Block* Lowering::find_block(Symbol name) {
  Block* block = block_;
  for (; block->outer != nullptr; block = block->outer) {
    if (block->scope == nullptr) {
      if (block->slots.contains(name)) return block;
    } else if (block->scope->is_class()) {
      if (block->unit == unit_ && block->bound.contains(name)) return block;
    } else if (block->scope->names.find(name) != nullptr) {
      return block;
    } else if (block->scope->globals.contains(name)) {
      break;
    }
  }
  while (block->outer != nullptr) block = block->outer;
  return block;
}

uint32_t Lowering::slot_of(Block& block, Symbol name, bool is_assigned) {
  const auto [entry, is_new] = block.slots.try_emplace(name);
  if (is_new) entry->second = block.unit->function.slot_count++;
  return capture(*unit_, *block.unit, entry->second, is_assigned);
}

uint32_t Lowering::capture(Unit& unit, Unit& owner, uint32_t slot, bool is_assigned) {
  if (&unit == &owner) return slot;
  const uint32_t outer_slot = capture(*unit.outer, owner, slot, is_assigned);
  for (profile::Capture& known : unit.function.captures) {
    if (known.outer_slot != outer_slot) continue;
    known.is_assigned |= is_assigned;
    return known.slot;
  }
  unit.function.captures.push_back({outer_slot, unit.function.slot_count, is_assigned});
  return unit.function.slot_count++;
}

const Expr* Lowering::load(Node identifier) {
  const Symbol name = symbol_of(identifier);
  Block& block = *find_block(name);
  const bool is_global = block.outer == nullptr;
  const bool is_bound_here = block.unit == unit_ && block.bound.contains(name);
  if (needs_slot(block.scope, name) && (!is_global || is_bound_here))
    return local(slot_of(block, name, false));
  Expr* read = primitive(is_global ? Primitive::kGlobal : Primitive::kMember, identifier, {}, name);
  if (!is_global) read->data = block.scope;
  if (block.unit == unit_ && !is_bound_here) read->flags |= kBeforeBinding;
  return through_path(Op::kPath, identifier, read);
}

const Expr* Lowering::store(Node identifier, const Expr* value) {
  const Symbol name = symbol_of(identifier);
  if (block_->scope != nullptr && block_->scope->is_class() && block_->scope->names.find(name) != nullptr) {
    block_->bound.insert(name);
  }
  Block& block = *find_block(name);
  const bool is_global = block.outer == nullptr;
  const bool has_slot = needs_slot(block.scope, name) && (!is_global || block.unit == unit_);
  // Others see only the last of a class body's assignments.
  if (has_slot && !is_global) return assign(slot_of(block, name, true), value);
  if (block.unit == unit_) block.bound.insert(name);
  Expr* definition = primitive(Primitive::kDefine, identifier, {value}, name);
  definition->data = block.scope;
  return has_slot ? assign(slot_of(block, name, true), definition)
                  : through_path(Op::kAssignPath, identifier, definition);
}

bool Lowering::is_builtin(Node identifier) {
  if (!is(identifier, Syntax::kIdentifier)) return false;
  const Symbol name = symbol_of(identifier);
  return find_block(name)->outer == nullptr && module_.top().names.find(name) == nullptr;
}

bool Lowering::is_receiver(Node node) {
  for (const Unit* unit = unit_; unit != nullptr; unit = unit->outer) {
    const PyFunction& function = unit->function;
    if (function.is_method())
      return !function.parameters.empty() && function.parameters[0].name.text() == node.text();
  }
  return false;
}

void Lowering::note_key(Node node) {
  PyFunction& function = unit_->function;
  for (const profile::Parameter& parameter : function.parameters) {
    function.keeps_literals |= parameter.name.text() == node.text();
  }
}

// For `a.b["c"]`, the slot of `a`; kNoSlot if that is in a cell. Nothing for what is no such place.
std::optional<uint32_t> Lowering::root_slot(Node place) {
  if (is(place, Syntax::kAttribute)) return root_slot(place.first());
  if (is(place, Syntax::kSubscript)) {
    const Node key = part(place, Part::kSubscript);
    return string_value(key) || integer_value(key) ? root_slot(place.first()) : std::nullopt;
  }
  if (!is(place, Syntax::kIdentifier)) return std::nullopt;
  Block& block = *find_block(symbol_of(place));
  const bool has_slot =
      needs_slot(block.scope, symbol_of(place)) && (block.outer != nullptr || block.unit == unit_);
  return has_slot ? slot_of(block, symbol_of(place), false) : kNoSlot;
}

// A place has a slot from its first test on, since no earlier use could be narrowed.
uint32_t Lowering::path_slot(Node place, bool creates) {
  if (!creates && unit_->paths.empty()) return kNoSlot;
  const std::optional<uint32_t> root = root_slot(place);
  if (!root || (is(place, Syntax::kIdentifier) && *root != kNoSlot)) return kNoSlot;
  if (const auto found = unit_->paths.find({*root, place.text()}); found != unit_->paths.end())
    return found->second;
  if (!creates) return kNoSlot;
  const uint32_t outer = is(place, Syntax::kIdentifier) ? kNoSlot : path_slot(place.first(), true);
  const uint32_t slot = new_slot();
  unit_->function.paths.push_back({slot, outer != kNoSlot ? outer : *root});
  return unit_->paths[{*root, place.text()}] = slot;
}

const Expr* Lowering::through_path(Op op, Node place, const Expr* access) {
  const uint32_t slot = path_slot(place, false);
  if (slot == kNoSlot) return access;
  Expr* path = make(op, place, {access});
  path->slot = slot;
  return path;
}

// An expression that a test may narrow.
const Expr* Lowering::subject(Node node) {
  node = unwrapped(node);
  path_slot(is(node, Syntax::kNamedExpression) ? node.first() : node, true);
  const Expr* value = expression(node);
  const Node argument = is(node, Syntax::kCall) ? part(node, Part::kArguments).first() : Node();
  const bool is_predicate = value->op == Op::kPrimitive &&
                            (is(argument, Syntax::kIdentifier) || is(argument, Syntax::kAttribute)) &&
                            is_predicate_name(last_name(node));
  if (!is_predicate) return value;
  Exprs steps;
  const Expr* answer = keep(value, steps);
  steps.push_back(test(Test::kPassesPredicate, node, {subject(argument)}));
  steps.push_back(answer);
  return sequence(steps);
}

}  // namespace vennet::python
