#pragma once

// The state of lowering one module. Class bodies and comprehensions run within the function around them.

#include <absl/functional/function_ref.h>

#include "python/lower/program.h"
#include "python/parse/definitions.h"

namespace vennet::python {

using profile::Op;
using Exprs = absl::InlinedVector<const Expr*, 4>;

class Lowering {
 public:
  Lowering(Module& module, LoweredModule& lowered, bool records_assignments);

  void lower_module();

 private:
  // A function that is being built.
  struct Unit {
    PyFunction& function;
    Unit* outer;
    absl::flat_hash_map<std::pair<uint32_t, std::string_view>, uint32_t> paths;  // By root slot and text.
    uint8_t flags = 0;  // For each of its primitives.
    bool is_broken = false;
    bool tests_flag =
        false;  // It has tested a parameter such as `strict=True`, which may decide whether it gives None.
    absl::flat_hash_set<std::string_view> returned;  // The text after each `return`.
  };

  // The names of a scope, or of a comprehension, which has no Scope.
  struct Block {
    Block* outer;
    Unit* unit;
    Scope* scope;
    absl::flat_hash_map<Symbol, uint32_t> slots;
    absl::flat_hash_set<Symbol> bound;  // So far, in a module or a class.
  };

  // builder.cc
  Expr* make(Op op, Node node, const Exprs& operands = {});
  Expr* constant(Constant constant, Symbol text = {});
  Expr* primitive(Primitive code, Node node, const Exprs& operands = {}, Symbol name = {});
  Expr* test(Test code, Node node, const Exprs& operands);
  const Expr* none() { return constant(Constant::kNone); }
  const Expr* maybe() { return constant(Constant::kBool); }
  const Expr* sequence(const Exprs& operands);
  const Expr* local(uint32_t slot);
  const Expr* assign(uint32_t slot, const Expr* value);
  uint32_t new_slot() { return unit_->function.slot_count++; }
  // Adds a step that keeps `value` in a new slot, and gives what reads it.
  const Expr* keep(const Expr* value, Exprs& steps);
  const Expr* unreadable(Node node);

  // variables.cc
  Block* find_block(Symbol name);
  uint32_t slot_of(Block& block, Symbol name, bool is_assigned);
  uint32_t capture(Unit& unit, Unit& owner, uint32_t slot, bool is_assigned);
  const Expr* load(Node identifier);
  const Expr* store(Node identifier, const Expr* value);
  bool is_builtin(Node identifier);
  bool is_receiver(Node node);
  void note_key(Node node);
  std::optional<uint32_t> root_slot(Node place);
  uint32_t path_slot(Node place, bool creates);
  const Expr* through_path(Op op, Node place, const Expr* access);
  const Expr* subject(Node node);

  // targets.cc
  const Expr* assign_to(Node target, const Expr* value);
  const Expr* unpack_to(Node targets, const Expr* value);
  const Expr* recorded(Node target, const Expr* value);
  const Expr* assignment(Node node);
  const Expr* augmented_assignment(Node node);
  const Expr* deletion(Node target);

  // expressions.cc
  const Expr* expression(Node node);
  const Expr* condition(Node node);
  const Expr* number(Node node);
  const Expr* string(Node node);
  const Expr* attribute(Node node);
  const Expr* index(Node subscript);
  const Expr* subscript(Node node);
  Expr* binary(Node node, std::string_view mark, const Expr* left, const Expr* right);
  const Expr* unary(Node node);
  const Expr* comparison(Node node);
  const Expr* compare(Node mark, Node left, Node right);
  const Expr* call(Node node);
  const Expr* builtin_call(Node node, const std::vector<Node>& arguments);
  const Expr* yield(Node node);

  // collections.cc
  const Expr* collection(Collection kind, Node node);
  const Expr* display(Collection kind, Node node);
  const Expr* dictionary(Node node);
  const Expr* comprehension(Collection kind, Node node);
  const Expr* clauses(std::span<const Node> rest, Node body, const Expr* result);
  const Expr* element_of(Node clause, const Expr* iterable);

  // statements.cc
  const Expr* block(Node node, Op op = Op::kSequence);
  const Expr* statement(Node node);
  const Expr* if_statement(Node clause, std::span<const Node> alternatives);
  const Expr* loop(Node node);
  const Expr* try_statement(Node node);
  const Expr* handlers(std::span<const Node> clauses);
  const Expr* with_statement(Node node);
  const Expr* import(Node node);

  // definitions.cc
  const Expr* definition(Node node);
  const Expr* function(Node node);
  const Expr* function_body(Node node, const std::vector<ParameterSyntax>& parameters);
  const Expr* class_definition(Node node);
  PyFunction& add_function(Scope& scope);

  // pytest.cc
  bool is_run_by_tests(Node function) const;
  const Expr* parametrize(Node decorator, Node function);

  // patterns.cc
  const Expr* match_statement(Node node);
  const Expr* pattern(Node node, const Expr* subject);
  const Expr* nested_pattern(Node node, const Expr* value);
  const Expr* class_pattern(Node node, const Expr* subject);
  const Expr* sequence_pattern(Node node, const Expr* subject);
  const Expr* mapping_pattern(Node node, const Expr* subject);
  const Expr* dotted(Node name);
  const Expr* capture_pattern(Node name, const Expr* value);
  const Expr* chain(Op op, std::span<const Expr* const> conditions);

  Module& module_;
  LoweredModule& lowered_;
  bool records_assignments_;
  bool is_foreign_ = false;  // The code may be for another platform or version than the stubs are.
  Unit* unit_ = nullptr;
  Block* block_ = nullptr;
};

// The grammar binds a leading `*` too tightly, so only the text tells.
inline bool is_starred(Node node) {
  return node.text().starts_with('*');
}

}  // namespace vennet::python
