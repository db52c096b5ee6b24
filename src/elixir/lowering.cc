#include "elixir/lowering.h"

#include <algorithm>
#include <string>

#include "core/names.h"

namespace vennet::elixir {
namespace {

using core::Expr;
using core::Form;
using Kind = Node::Kind;

bool is_named_variable(const Node& node) {
  return node.is(Kind::kVariable) && !node.text.starts_with('_');
}

// `hidden = x`, by which a macro avoids evaluating its argument twice.
bool is_renaming(const Node& pattern, const Node& value) {
  return is_named_variable(pattern) && pattern.meta.author != Author::kUser && is_named_variable(value);
}

bool is_tuple(const Node& node) {
  return node.is(Kind::kPair) || node.is_form("{}");
}

}  // namespace

Symbol macro_name(std::string_view name) {
  return Symbol(std::string(core::kMacroPrefix).append(name));
}

const core::Body* Lowering::function(beam::Reader clauses) {
  const Slice<core::Clause> lowered = build_.make_clauses(clauses.list());
  for (core::Clause& clause : lowered) {
    Arena scratch;
    clause = function_clause(read_clause(clauses, scratch));
    if (clause.patterns.size() != head_.name.arity) beam::damaged("a clause has the wrong arity");
  }
  return lowered.empty() ? nullptr : build_.finish(lowered);
}

core::Clause Lowering::function_clause(const ClauseNodes& nodes) {
  const DefinitionMeta& meta = nodes.meta;
  in_other_file_ = meta.file != surroundings_.file;
  site_ = {meta.position, meta.generated || meta.author != Author::kUser || in_other_file_};
  if (!surroundings_.file.empty())
    site_.position = in_other_file_ ? head_.position : Position{meta.line_in_file};
  if (site_.position.line == 0) site_.position = head_.position;
  bindings_.clear();
  build_.begin_clause();
  ++current_head_;

  beam::ExprList patterns;
  if (surroundings_.is_macro) {
    caller_ = build_.variable(Symbol("__CALLER__"), build_.new_slot(), site_);
    patterns.push_back(caller_);
  }
  for (const Node& node : nodes.patterns.arguments) patterns.push_back(pattern(node));
  return {site_.position, site_.generated, build_.copy(patterns), exprs(nodes.guards.arguments),
          expr(nodes.body)};
}

core::ExprSlice Lowering::exprs(Nodes nodes) {
  return parts(nodes, &Lowering::expr);
}

const Expr* Lowering::expr(const Node& node) {
  if (node.kind < Kind::kList) return literal(node);
  const beam::SiteScope visit = enter(node);
  if (node.is(Kind::kVariable)) return variable(node);
  if (node.is(Kind::kCall)) return call(node);
  if (node.is(Kind::kSuper)) return local_call(node);
  if (const Expr* built = data(node, &Lowering::expr)) return built;
  return form(node);
}

const Expr* Lowering::literal(const Node& node) {
  switch (node.kind) {
    case Kind::kAtom:
      return build_.atom(Symbol(node.text), site_);
    case Kind::kInteger:
      return build_.integer(node.integer, site_);
    case Kind::kBigInteger:
      return build_.node(Form::kBigInteger, site_);
    case Kind::kFloat:
      return build_.node(Form::kFloat, site_);
    case Kind::kString:
      return build_.string(node.text, site_);
    default:
      return build_.node(Form::kForeign, site_);
  }
}

const Expr* Lowering::form(const Node& node) {
  const std::string_view name = node.text;
  const size_t arity = node.arguments.size();
  if (name == "__block__") return block(node.arguments);
  if (name == "=") return match(node);
  if (name == "case") return case_of(node);
  if (name == "fn") return with_clauses(Form::kLambda, {}, &node);
  if (name == "&") return capture(node);
  if (name == "cond") return cond(node[0][0][1].arguments);
  if (name == "with") return with(node);
  if (name == "for") return comprehension(node);
  if (name == "try") return try_of(node[0]);
  if (name == "receive") return receive(node[0]);
  // The keys and sizes in a pattern are expressions.
  if (name == "^" && arity == 1) return expr(node[0]);
  return local_call(node);
}

const Expr* Lowering::variable(const Node& node) {
  if (node.text.starts_with("__")) {
    if (node.text == "__STACKTRACE__") return stack_trace();
    if (node.text == "__CALLER__" && caller_ != nullptr)
      return build_.variable(caller_->name, caller_->integer, site_);
  }
  const auto found = bindings_.find(std::pair(node.text, node.meta.version));
  if (found == bindings_.end()) return build_.unsupported("unbound variable", site_);
  const Expr* meaning = found->second.meaning;
  return meaning->form == Form::kVariable ? build_.variable(meaning->name, meaning->integer, site_) : meaning;
}

const Expr* Lowering::block(Nodes steps) {
  beam::ExprList lowered;
  for (const Node& step : steps) {
    if (&step == &steps.back() || !try_alias(step)) lowered.push_back(expr(step));
  }
  // `subject in [a, b]` names its subject first, unless that is a variable.
  if (lowered.size() == 2 && lowered[1]->form == Form::kOneOf && steps[0].is_form("=") &&
      steps[0][0].is_variable("var", Author::kKernel) && lowered[0]->form == Form::kMatch) {
    beam::ExprList operands(lowered[1]->operands.begin(), lowered[1]->operands.end());
    operands[0] = lowered[0]->operands[1];
    return build_.node(Form::kOneOf, {lowered[1]->position, lowered[1]->generated}, operands);
  }
  return build_.block(lowered, site_);
}

// Drops a macro's renaming of variables, so that tests of the new names narrow the old ones.
bool Lowering::try_alias(const Node& step) {
  if (!step.is_form("=")) return false;
  const bool several = is_tuple(step[0]) && is_tuple(step[1]);
  const Nodes names = several ? step[0].arguments : Nodes(&step[0], 1);
  const Nodes values = several ? step[1].arguments : Nodes(&step[1], 1);
  if (!std::ranges::equal(names, values, is_renaming)) return false;
  for (size_t index = 0; index < names.size(); ++index) alias(names[index], expr(values[index]));
  return true;
}

void Lowering::alias(const Node& variable, const Expr* meaning) {
  bindings_[std::pair(variable.text, variable.meta.version)] = {meaning};
}

const Expr* Lowering::match(const Node& node) {
  const Expr* value = expr(node[1]);
  return build_.node(Form::kMatch, site_, {new_pattern(node[0]), value});
}

}  // namespace vennet::elixir
