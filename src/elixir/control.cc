// Forms with clauses, and the recovery of `if`, `&&`, `and` and their kin from the `case` they expand to.

#include <vector>

#include "elixir/lowering.h"

namespace vennet::elixir {
namespace {

using beam::ExprList;
using beam::names;
using core::Clause;
using core::Expr;
using core::Form;
using Kind = Node::Kind;

// The one pattern of a `->` clause, with its guard if it has one.
const Node& head_of(const Node& arrow) {
  return arrow[0][0];
}

// `x when x === false or x === nil`
bool is_falsy_test(const Node& head) {
  return head.is_form("when") && head[0].is_variable("x", Author::kKernel) &&
         head[1].is_call("erlang", "orelse");
}

// `case Module do name when is_atom(name) -> ...`, by which is_struct/2 checks its second argument.
bool is_settled_check(const Node& subject, const Node& head) {
  return subject.is(Kind::kAtom) && head.is_form("when") && head[0].is_variable("name", Author::kKernel) &&
         head[1].is_call("erlang", "is_atom");
}

const Node& required(const Node* block) {
  if (block == nullptr) beam::damaged("a form lacks its body");
  return *block;
}

}  // namespace

Lowering::Head Lowering::split_head(Nodes head) {
  if (head.size() != 1 || !head[0].is_form("when")) return {head};
  const Node* guard = &head[0].last();
  return {head[0].arguments.first(head[0].arguments.size() - 1), guard};
}

core::ExprSlice Lowering::guards(const Node* guard) {
  if (guard == nullptr) return {};
  ExprList alternatives;
  for (; guard->is_form("when"); guard = &(*guard)[1]) alternatives.push_back(expr((*guard)[0]));
  alternatives.push_back(expr(*guard));
  return build_.copy(alternatives);
}

Clause Lowering::clause(const Node& arrow) {
  const bool in_macro = site_.generated;
  const beam::SiteScope visit = enter(arrow);
  // A clause that the user wrote keeps its column, also inside a macro's construct.
  site_.generated |= in_macro && arrow.meta.position.column == 0;
  const Head head = split_head(arrow[0].arguments);
  ++current_head_;
  return {site_.position, site_.generated, parts(head.patterns, &Lowering::pattern), guards(head.guard),
          expr(arrow[1])};
}

const Expr* Lowering::with_clauses(Form form, core::Exprs operands, const Node* arrows) {
  const Nodes nodes = arrows != nullptr ? arrows->arguments : Nodes();
  site_.generated |= has_macro_clause(nodes);
  Expr* expr = build_.node(form, site_, operands);
  const Slice<Clause> clauses = build_.make_clauses(nodes.size());
  for (size_t index = 0; index < nodes.size(); ++index) {
    clauses[index] = clause(nodes[index]);
    const size_t arity = form == Form::kLambda ? clauses[0].patterns.size() : 1;
    if (clauses[index].patterns.size() != arity) beam::damaged("a clause has the wrong arity");
  }
  if (form == Form::kLambda && clauses.empty()) beam::damaged("a function has no clause");
  expr->clauses = clauses;
  return expr;
}

const Expr* Lowering::case_of(const Node& node) {
  const Node& subject = node[0];
  const Node& arrows = required(node[1].find("do"));
  const Node& first = head_of(arrows[0]);
  if (arrows.arguments.size() == 2 && is_falsy_test(first)) return truth_test(subject, arrows.arguments);
  if (node.meta.optimize_boolean && first.is_atom("false") && head_of(arrows[1]).is_atom("true")) {
    return boolean_test(subject, arrows.arguments);
  }
  if (is_settled_check(subject, first)) {
    alias(first[0], expr(subject));
    return expr(arrows[0][1]);
  }
  return with_clauses(Form::kCase, ExprList{expr(subject)}, &arrows);
}

const Expr* Lowering::truth_test(const Node& subject, Nodes clauses) {
  const Node& if_falsy = clauses[0][1];
  const Node& if_truthy = clauses[1][1];
  const Expr* test = expr(subject);
  if (head_of(clauses[1]).is_variable("x", Author::kKernel))
    return build_.node(Form::kOrElse, site_, {test, expr(if_falsy)});
  if (if_falsy.is_variable("x", Author::kKernel))
    return build_.node(Form::kAndThen, site_, {test, expr(if_truthy)});
  return build_.node(Form::kIf, site_, {test, expr(if_truthy), expr(if_falsy)});
}

// A third clause raises for what is no boolean. Without it the subject is known to be one, and then
// `a and b` is the same as `if a, do: b, else: false`.
const Expr* Lowering::boolean_test(const Node& subject, Nodes clauses) {
  const Node& if_false = clauses[0][1];
  const Node& if_true = clauses[1][1];
  const Expr* test = expr(subject);
  if (if_false.is_atom("false")) return build_.node(Form::kAnd, site_, {test, expr(if_true)});
  if (if_true.is_atom("true")) return build_.any_of(ExprList{test, expr(if_false)}, site_);
  return build_.node(Form::kIf, site_, {test, expr(if_true), expr(if_false)});
}

const Expr* Lowering::cond(Nodes clauses) {
  if (clauses.empty()) {
    const beam::Site site{site_.position, true};
    return build_.call("erlang", "error", {build_.atom(Symbol("cond_clause"), site)}, site);
  }
  const beam::SiteScope visit = enter(clauses[0]);
  const Node& test = head_of(clauses[0]);
  if (clauses.size() == 1 && test.is(Kind::kAtom) && test.text != "nil" && test.text != "false") {
    return expr(clauses[0][1]);
  }
  return build_.node(Form::kIf, site_, {expr(test), expr(clauses[0][1]), cond(clauses.subspan(1))});
}

const Expr* Lowering::binder(Form form, const Node& arrow) {
  const beam::SiteScope visit = enter(arrow);
  const Expr* source = expr(arrow[1]);
  const Head head = split_head({&arrow[0], 1});
  if (head.patterns.size() != 1) beam::damaged("a generator has no pattern");
  const Expr* pattern = new_pattern(head.patterns[0]);
  return build_.binder(form, pattern, guards(head.guard), source, site_);
}

const Expr* Lowering::with(const Node& node) {
  const Node& blocks = node.last();
  ExprList operands;
  for (const Node& step : node.arguments.first(node.arguments.size() - 1)) {
    operands.push_back(step.is_form("<-") ? binder(Form::kBind, step) : expr(step));
  }
  operands.push_back(expr(required(blocks.find("do"))));
  return with_clauses(Form::kWith, operands, blocks.find("else"));
}

const Expr* Lowering::qualifier(const Node& node) {
  if (node.is_form("<-")) return binder(Form::kGenerator, node);
  if (node.is_form("<<>>") && node.arguments.size() == 1 && node[0].is_form("<-")) {
    return binder(Form::kBitGenerator, node[0]);
  }
  return expr(node);
}

const Expr* Lowering::comprehension(const Node& node) {
  const Node& options = node.last();
  const Node& body = required(options.find("do"));
  const Node* into = options.find("into");
  const Node* reduce = options.find("reduce");
  const Node* uniq = options.find("uniq");
  const bool is_plain = into == nullptr || (into->is(Kind::kList) && into->arguments.empty());
  const Expr* target = is_plain ? nullptr : expr(*into);
  const Expr* first_accumulator = reduce != nullptr ? expr(*reduce) : nullptr;

  ExprList operands;
  for (const Node& step : node.arguments.first(node.arguments.size() - 1))
    operands.push_back(qualifier(step));
  operands.push_back(reduce != nullptr ? first_accumulator : expr(body));
  if (reduce != nullptr) return with_clauses(Form::kReduce, operands, &body);
  const Expr* list = build_.node(Form::kFor, site_, operands);
  if (uniq != nullptr && uniq->is_atom("true")) list = build_.call("Elixir.Enum", "uniq", {list}, site_);
  return is_plain ? list : build_.call("Elixir.Enum", "into", {list, target}, site_);
}

const Expr* Lowering::receive(const Node& blocks) {
  ExprList operands;
  if (const Node* after = blocks.find("after")) {
    const beam::SiteScope visit = enter((*after)[0]);
    operands = {expr(head_of((*after)[0])), expr((*after)[0][1])};
  }
  return with_clauses(Form::kReceive, operands, blocks.find("do"));
}

const Expr* Lowering::try_of(const Node& blocks) {
  ExprList operands{expr(required(blocks.find("do")))};
  std::vector<Clause> clauses;
  for (const bool is_rescue : {true, false}) {
    const Node* arrows = blocks.find(is_rescue ? "rescue" : "catch");
    if (arrows == nullptr) continue;
    for (const Node& arrow : arrows->arguments) clauses.push_back(handler(arrow, is_rescue));
  }
  Expr* handlers = build_.node(Form::kHandlers, site_);
  handlers->clauses = build_.copy(clauses);
  operands.push_back(handlers);
  if (const Node* after = blocks.find("after")) operands.push_back(expr(*after));
  return with_clauses(Form::kTry, operands, blocks.find("else"));
}

Clause Lowering::handler(const Node& arrow, bool is_rescue) {
  const beam::SiteScope visit = enter(arrow);
  const Head head = split_head(arrow[0].arguments);
  if (head.patterns.empty()) beam::damaged("a handler has no pattern");
  ++current_head_;
  const Expr* kind = head.patterns.size() > 1 ? pattern(head.patterns[0])
                                              : build_.atom(Symbol(is_rescue ? "error" : "throw"), site_);
  const Expr* reason = is_rescue ? rescued(head.patterns[0]) : pattern(head.patterns.back());
  Expr* const outer = std::exchange(stack_, build_.node(Form::kWildcard, site_));
  const Clause clause{site_.position, site_.generated, build_.copy(ExprList{kind, reason, stack_}),
                      guards(head.guard), expr(arrow[1])};
  stack_ = outer;
  return clause;
}

const Expr* Lowering::rescued(const Node& node) {
  if (!node.is_form("in")) return build_.node(Form::kException, site_, {pattern(node)});
  ExprList operands{pattern(node[0])};
  for (const Node& module : node[1].arguments) operands.push_back(expr(module));
  return build_.node(Form::kException, site_, operands);
}

// The handler's third pattern becomes a variable on first use.
const Expr* Lowering::stack_trace() {
  if (stack_ == nullptr) return build_.unsupported("__STACKTRACE__", site_);
  if (stack_->form == Form::kWildcard) {
    stack_->form = Form::kVariable;
    stack_->name = Symbol("__STACKTRACE__");
    stack_->integer = build_.new_slot();
  }
  return build_.variable(stack_->name, stack_->integer, site_);
}

}  // namespace vennet::elixir
