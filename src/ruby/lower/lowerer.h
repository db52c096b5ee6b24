#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>

#include "ruby/lower/nodes.h"
#include "ruby/lower/parsed.h"
#include "ruby/source.h"

namespace vennet::ruby {

// Turns one file's syntax tree into IR, and notes its declarations on the way.
class Lowerer {
 public:
  Lowerer(SourceFile& file, const Parsed& parsed)
      : file_(file), parsed_(parsed), text_(parsed.text()), field_(fields()) {}

  void lower_file(Scope outermost);

 private:
  using Node = syntax::Node;
  using Expr = profile::Expr;
  using Op = profile::Op;
  using Exprs = absl::InlinedVector<const Expr*, 6>;
  using Operands = absl::Span<const Expr* const>;

  // The function being lowered.
  struct Builder {
    Code* code = nullptr;
    Builder* outer = nullptr;  // Whose variables it sees; null in a method or a class body.
    absl::flat_hash_map<std::string_view, uint32_t> variables;
    absl::flat_hash_map<std::pair<uint32_t, Symbol>, uint32_t> paths;
    absl::flat_hash_map<std::string_view, Node> flags;  // Assignments such as `is_text = a.is_a?(String)`.
    uint32_t loop_depth = 0;
    uint32_t branch_depth = 0;
    bool is_private = false;  // What a class body's next `def` is.
    bool is_module_function = false;
  };
  struct Call {
    Exprs operands;
    absl::InlinedVector<ArgumentShape, 6> shapes;

    void add(const Expr* operand, ArgumentShape shape = {}) {
      operands.push_back(operand);
      shapes.push_back(shape);
    }
  };
  // Something that can be read and then assigned, with its parts evaluated once.
  struct Target {
    Node node;
    Exprs setup;
    const Expr* receiver = nullptr;
    Call index;
  };

  // builder.cc
  Expr* make(Op op, Node at, Operands operands = {});
  Expr* primitive(Primitive code, Node at, Operands operands, Symbol name = {});
  Expr* test(Test code, Node at, Operands operands);
  const Expr* case_equals(Node at, const Expr* subject, const Expr* pattern);
  const Expr* literal(Literal code, Node at, std::string_view name = {});
  const Expr* sequence(Node at, const Exprs& items);
  const Expr* load(uint32_t slot, Node at);
  const Expr* store(uint32_t slot, Node at, const Expr* value);
  const Expr* self(Node at);
  const Expr* block_variable(Node at);
  const Expr* stable(const Expr* value, Node at, Exprs& setup);
  Expr* shaped(Primitive code, Node at, const Expr* first, const Call& call, Symbol name = {});
  uint32_t new_slot() { return builder_->code->slot_count++; }
  uint32_t declare(std::string_view name);
  uint32_t find_variable(Builder& builder, std::string_view name);
  const Expr* assign_variable(std::string_view name, Node at, const Expr* value);
  uint32_t path_slot(const Expr& read, bool create);
  const Expr* through_path(const Expr* read, Node at);
  const Expr* narrowable(const Expr* subject, Node at);

  Code& function(Code::Kind kind, Node at, Symbol name, bool sees_outer,
                 absl::FunctionRef<const Expr*()> body);
  const Expr* closure(Code& code, Node at);
  void note_error(Position position, std::string_view consequence);

  // expressions.cc
  const Expr* expression(Node node);
  const Expr* expression_or_nil(Node node, Node at);
  const Expr* exact(Node node);
  const Expr* statements(Node node);
  const Expr* identifier(Node node);
  const Expr* variable(Node node);
  const Expr* constant(Node node);
  const Expr* text(Node node, bool is_symbol, bool is_exact);
  const Expr* opaque_text(Node node, std::string_view type);
  const Expr* regexp(Node node);
  const Expr* array(Node node);
  const Expr* hash(Node at, std::span<const Node> pairs);
  const Expr* pair_value(Node pair);
  const Expr* binary(Node node);
  const Expr* regexp_match(Node node);
  const Expr* unary(Node node);
  const Expr* defined(Node node);
  const Expr* recover(Node node);

  // assignments.cc
  const Expr* assignment(Node node);
  const Expr* operator_assignment(Node node);
  const Expr* assign(Node target, const Expr* value);
  const Expr* destructure(Node targets, const Expr* value);
  Target prepare(Node node);
  const Expr* read(const Target& target);
  const Expr* write(const Target& target, const Expr* value);
  const Expr* assign_constant(Node target, const Expr* value);

  // calls.cc
  const Expr* call(Node node);
  const Expr* plain_call(Node node, const Expr* receiver, std::string_view name);
  bool is_own_block(Node variable);
  const Expr* special_call(Node node, std::string_view name);
  const Expr* predicate(Node node, const Expr* receiver, std::string_view name);
  const Expr* send(Node at, const Expr* receiver, std::string_view name, const Call& call = {});
  const Expr* super_call(Node node, Node arguments, Node block);
  const Expr* yield(Node node);
  const Expr* element_reference(Node node);
  Call arguments(Node list, Node skipped = {}, bool is_exact = false);
  void add_argument(Node node, Call& call, bool is_exact);
  const Expr* forwarded(Node node, std::string_view name);
  const Expr* block(Node node, Code::Kind kind, Node parameters);
  void parameters(Node list, Exprs& prologue);
  void parameter(Node node, Exprs& prologue);
  void add_parameter(std::string_view name, profile::ParameterKind kind, Node default_value = {});
  void implicit_parameters(Node body);

  // control.cc
  const Expr* condition(Node node);
  const Expr* conditional(Node node, Node then, Node otherwise, bool is_negated);
  const Expr* loop(Node node, const Expr* condition, Node body);
  const Expr* while_loop(Node node, bool is_negated);
  const Expr* for_loop(Node node);
  const Expr* case_when(Node node);
  const Expr* body(Node node);
  const Expr* rescue(Node clause, const Expr* otherwise);
  const Expr* guarded(Node node);
  const Expr* jump(Node node, Literal nil = Literal::kNil);
  bool is_given(Node subject);

  // patterns.cc
  const Expr* case_in(Node node);
  const Expr* one_line_pattern(Node node);
  const Expr* pattern(Node node, const Expr* subject);
  const Expr* array_pattern(Node node, const Expr* subject);
  const Expr* hash_pattern(Node node, const Expr* subject);
  const Expr* match_value(Node node, const Expr* value);
  const Expr* bind(std::string_view name, Node at, const Expr* value);
  const Expr* both(Node at, const Expr* left, const Expr* right);

  // definitions.cc
  const Expr* method(Node node);
  const Expr* method_body(Node node);
  const Expr* module(Node node);
  const Expr* singleton_class(Node node);
  const Expr* class_from_call(Node name, Node value);
  bool read_superclass(Node node, Scope& scope);
  const Expr* class_body(Node node, Scope& scope, Node body, bool sees_outer);
  Scope& open_scope(Scope::Kind kind);
  const Expr* declaration_call(Node node, std::string_view name);
  const Expr* visibility(Node node, std::string_view name);
  void attributes(Node node, std::string_view name, const std::vector<Symbol>& names);
  void delegators(std::string_view name, const std::vector<Symbol>& names);
  void note_require(Node node, std::string_view name);
  const Expr* alias(Node node);
  Item& add_item(Item item);
  bool is_declarative() const;
  ConstantPath constant_path(Node node) const;
  std::optional<std::string_view> literal_name(Node node) const;

  // uses.cc
  ParameterUse* use_of(Node variable);
  void note_read(Node variable);
  void note_called(Node receiver, std::string_view method);
  void note_tested(Node subject);
  const Expr* alike(Node variable, const Expr* other);

  // flags.cc
  void note_flag(Node assignment);
  Node test_behind(Node variable) const;

  // templates.cc
  const Expr* evaluation(Node call, const Expr* receiver);

  // annotations.cc
  const Annotation* signature_above(Node node);
  const Annotation* type_after(Node node);

  SourceFile& file_;
  const Parsed& parsed_;
  std::string_view text_;
  const Fields& field_;
  Builder* builder_ = nullptr;
  Scope* scope_ = nullptr;
  uint32_t guard_depth_ = 0;
  absl::flat_hash_map<const char*, Node> heredocs_;  // Each body, by the text of its beginning.
};

}  // namespace vennet::ruby
