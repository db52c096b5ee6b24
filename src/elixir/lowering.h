#pragma once

#include <absl/container/flat_hash_map.h>

#include "beam/builder.h"
#include "beam/limits.h"
#include "elixir/ast.h"

namespace vennet::elixir {

// What lowering needs to know of the place of a function.
struct Surroundings {
  Symbol module;
  bool has_columns = false;  // Then code without one is a macro's.
  bool is_macro = false;
  std::string_view file;  // As in DefinitionMeta.
};

// Lowers one function. docs/core.md describes the result.
class Lowering {
 public:
  Lowering(const Surroundings& surroundings, const core::FunctionHead& head, Arena& arena)
      : surroundings_(surroundings), head_(head), build_(arena) {}

  // The reader stands at the list of clauses.
  const core::Body* function(beam::Reader clauses);

 private:
  using Expr = core::Expr;
  using Nodes = std::span<const Node>;

  struct Binding {
    const Expr* meaning = nullptr;  // The variable where it is bound, or the expression that it stands for.
    uint32_t head = 0;              // Which head or match bound it.
  };

  [[nodiscard]] beam::SiteScope enter(const Node& node) { return {depth_, site_, site_of(node)}; }

  // sites.cc
  beam::Site site_of(const Node& node) const;
  bool is_generated(const Node& node) const;
  bool has_macro_clause(Nodes clauses) const;

  // lowering.cc
  core::Clause function_clause(const ClauseNodes& nodes);
  const Expr* expr(const Node& node);
  const Expr* literal(const Node& node);
  const Expr* form(const Node& node);
  const Expr* variable(const Node& node);
  const Expr* block(Nodes steps);
  bool try_alias(const Node& step);
  void alias(const Node& variable, const Expr* meaning);
  const Expr* match(const Node& node);
  core::ExprSlice exprs(Nodes nodes);

  // data.cc: the forms that patterns and expressions share. `part` lowers what they hold.
  using Part = const Expr* (Lowering::*)(const Node&);
  const Expr* data(const Node& node, Part part);
  core::ExprSlice parts(Nodes nodes, Part part);
  const Expr* list(Nodes elements, Part part);
  const Expr* map(const Node& node, const Node* struct_name, Part part);
  const Expr* map_update(const Node& update, const Node* struct_name);
  void add_pairs(Nodes pairs, Part part, beam::ExprList& operands);
  const Expr* binary(const Node& node, Part part);
  const Expr* segment(const Node& node, Part part);
  void add_specifiers(const Node& node, beam::SegmentSpec& spec);
  const Expr* new_pattern(const Node& node);
  const Expr* pattern(const Node& node);
  const Expr* bind(const Node& variable);
  const Expr* pin(const Expr* value);

  // calls.cc
  const Expr* call(const Node& node);
  const Expr* local_call(const Node& node);
  const Expr* remote_call(std::string_view module, std::string_view name, Nodes arguments);
  const Expr* erlang_call(std::string_view name, Nodes arguments);
  const Expr* or_else(Nodes sides);
  const Expr* capture(const Node& node);

  // control.cc
  struct Head {
    Nodes patterns;
    const Node* guard = nullptr;
  };
  static Head split_head(Nodes head);
  core::ExprSlice guards(const Node* guard);
  core::Clause clause(const Node& arrow);
  const Expr* with_clauses(core::Form form, core::Exprs operands, const Node* arrows);
  const Expr* case_of(const Node& node);
  const Expr* truth_test(const Node& subject, Nodes clauses);
  const Expr* boolean_test(const Node& subject, Nodes clauses);
  const Expr* cond(Nodes clauses);
  const Expr* binder(core::Form form, const Node& arrow);
  const Expr* with(const Node& node);
  const Expr* comprehension(const Node& node);
  const Expr* qualifier(const Node& node);
  const Expr* receive(const Node& blocks);
  const Expr* try_of(const Node& blocks);
  core::Clause handler(const Node& arrow, bool is_rescue);
  const Expr* rescued(const Node& node);
  const Expr* stack_trace();

  const Surroundings& surroundings_;
  const core::FunctionHead& head_;
  beam::Builder build_;
  beam::Site site_;
  bool in_other_file_ = false;  // The clause's lines are not those of the function's file.
  absl::flat_hash_map<std::pair<std::string_view, uint32_t>, Binding> bindings_;
  uint32_t current_head_ = 0;
  const Expr* caller_ = nullptr;  // A macro's __CALLER__.
  Expr* stack_ = nullptr;         // The pattern that __STACKTRACE__ refers to.
  int depth_ = 0;
};

// "MACRO-name".
Symbol macro_name(std::string_view name);

}  // namespace vennet::elixir
