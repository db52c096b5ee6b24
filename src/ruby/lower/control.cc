// Lowering of conditions, loops, exceptions and jumps.

#include "base/text.h"
#include "ruby/lower/lowerer.h"

namespace vennet::ruby {

using profile::Expr;
using enum NodeKind;

namespace {

bool mentions(syntax::Node node, std::string_view text) {
  return contains(node.text(), text);
}

// Code under such a condition may be meant for another Ruby, or for a library that is not loaded.
bool tests_environment(syntax::Node condition) {
  return mentions(condition, "defined?") || mentions(condition, "RUBY_") ||
         mentions(condition, "respond_to?");
}

bool rescues_bad_calls(syntax::Node exceptions) {
  return mentions(exceptions, "NoMethodError") || mentions(exceptions, "NameError") ||
         mentions(exceptions, "TypeError") || mentions(exceptions, "ArgumentError");
}

syntax::Node only_statement(syntax::Node node) {
  return kind_of(node) == kThen && node.named_children().size() == 1 ? node.first() : node;
}

bool returns_nil(syntax::Node node) {
  const std::string_view text = only_statement(node).text();
  return text == "return" || text == "return nil";
}

// What is nil if the condition comes out as `outcome`, or else the absent node.
syntax::Node absent_when(syntax::Node condition, bool outcome) {
  if (!outcome) return condition;
  if (kind_of(condition) == kUnary && condition.text().starts_with('!'))
    return condition.child(fields().operand);
  if (condition.child(fields().method).text() == "nil?") return condition.child(fields().receiver);
  return kind_of(condition) == kBinary && condition.text().ends_with(" == nil")
             ? condition.child(fields().left)
             : syntax::Node();
}

}  // namespace

// Whether it is a parameter or an attribute of `self`. A method that returns nil for a nil in one of those
// only hands it on, and is no source of nils.
bool Lowerer::is_given(Node subject) {
  if (kind_of(subject) == kIdentifier)
    return use_of(subject) != nullptr || find_variable(*builder_, subject.text()) == profile::kNoSlot;
  return kind_of(subject) == kInstanceVariable ||
         (kind_of(subject.child(field_.receiver)) == kSelf && !subject.child(field_.arguments));
}

const Expr* Lowerer::condition(Node node) {
  // A flip-flop.
  if (kind_of(node) == kRange && node.field() == field_.condition) {
    return sequence(node, {expression(node), literal(Literal::kBoolean, node)});
  }
  if (const Node asked = test_behind(node)) return expression(asked);
  if (ParameterUse* use = use_of(node)) use->is_optional = true;
  note_tested(node);
  if (kind_of(node) == kParenthesized && node.named_children().size() == 1) return condition(node.first());
  return narrowable(expression_or_nil(node, node), node);
}

const Expr* Lowerer::conditional(Node node, Node then, Node otherwise, bool is_negated) {
  const Node asked = node.child(field_.condition);
  const Expr* holds = condition(asked);
  const uint32_t guards = tests_environment(asked) ? 1 : 0;
  ++builder_->branch_depth;
  guard_depth_ += guards;
  const bool passes_nil = returns_nil(then) && !otherwise && is_given(absent_when(asked, !is_negated));
  const Expr* first =
      passes_nil ? jump(only_statement(then), Literal::kLooseNil) : expression_or_nil(then, node);
  const Expr* second = expression_or_nil(otherwise, node);
  --builder_->branch_depth;
  guard_depth_ -= guards;
  if (is_negated) std::swap(first, second);
  return make(Op::kIf, node, {holds, first, second});
}

const Expr* Lowerer::loop(Node node, const Expr* holds, Node repeated) {
  ++builder_->loop_depth;
  const Expr* step = expression_or_nil(repeated, node);
  --builder_->loop_depth;
  return make(Op::kLoop, node, {holds, step, literal(Literal::kNil, node)});
}

const Expr* Lowerer::while_loop(Node node, bool is_negated) {
  const Node repeated = node.child(field_.body);
  const auto holds = [&] {
    const Expr* asked = condition(node.child(field_.condition));
    return is_negated ? make(Op::kNot, node, {asked}) : asked;
  };
  if (kind_of(repeated) != kBegin) return loop(node, holds(), repeated);
  // `begin ... end while` runs its body first.
  ++builder_->loop_depth;
  const Expr* step = expression(repeated);
  --builder_->loop_depth;
  const Expr* nil = literal(Literal::kNil, node);
  const Expr* leave = make(Op::kIf, node, {holds(), nil, make(Op::kBreak, node, {nil})});
  return make(Op::kLoop, node, {literal(Literal::kTrue, node), sequence(node, {step, leave}), nil});
}

// The variables of a `for` outlive it, so it is a loop here and `each` only finds its elements.
const Expr* Lowerer::for_loop(Node node) {
  Exprs items;
  const Expr* collection = stable(expression(node.child(field_.value).first()), node, items);
  constexpr std::string_view kElement = "<element>";
  const uint32_t element = declare(kElement);
  items.push_back(store(element, node, literal(Literal::kImplicitNil, node)));
  Code& collector = function(Code::Kind::kBlock, node, builder_->code->name, true, [&] {
    add_parameter("<given>", profile::ParameterKind::kPositional);
    return assign_variable(kElement, node, load(builder_->code->parameters[0].slot, node));
  });
  Call call;
  call.add(closure(collector, node), {ArgumentShape::Kind::kBlock});
  items.push_back(send(node, collection, "each", call));
  const Expr* next =
      assign(node.child(field_.pattern), primitive(Primitive::kPresent, node, {load(element, node)}));
  ++builder_->loop_depth;
  const Expr* step = sequence(node, {next, expression_or_nil(node.child(field_.body), node)});
  --builder_->loop_depth;
  items.push_back(make(Op::kLoop, node, {literal(Literal::kBoolean, node), step, collection}));
  return sequence(node, items);
}

const Expr* Lowerer::case_when(Node node) {
  Exprs items;
  const Node value = node.child(field_.value);
  const Expr* subject = value ? stable(narrowable(expression(value), value), value, items) : nullptr;
  std::vector<std::pair<const Expr*, const Expr*>> clauses;
  // Authors leave out `else` where they know better than we do.
  const Expr* otherwise = literal(Literal::kLooseNil, node);
  ++builder_->branch_depth;
  for (const Node clause : node.named_children()) {
    if (kind_of(clause) == kElse) otherwise = expression(clause);
    if (kind_of(clause) != kWhen) continue;
    const Expr* matches = nullptr;
    for (const Node choice : clause.children(field_.pattern)) {
      const Node wanted = choice.first();
      if (!wanted) continue;
      if (ParameterUse* use = use_of(value)) use->is_tested = true;
      const Expr* one = subject == nullptr ? condition(wanted)
                        : kind_of(wanted) == kSplatArgument
                            ? test(Test::kCaseEqualsAny, wanted, {subject, expression(wanted)})
                            : case_equals(wanted, subject, expression(wanted));
      matches = matches != nullptr ? make(Op::kOr, clause, {matches, one}) : one;
    }
    if (matches != nullptr)
      clauses.emplace_back(matches, expression_or_nil(clause.child(field_.body), clause));
  }
  --builder_->branch_depth;
  for (auto clause = clauses.rbegin(); clause != clauses.rend(); ++clause) {
    otherwise = make(Op::kIf, node, {clause->first, clause->second, otherwise});
  }
  items.push_back(otherwise);
  return sequence(node, items);
}

// Statements with their `rescue`, `else` and `ensure`.
const Expr* Lowerer::body(Node node) {
  std::vector<Node> rescues;
  Node otherwise;
  Node ensure;
  uint32_t guards = 0;
  for (const Node child : node.named_children()) {
    if (kind_of(child) == kRescue) rescues.push_back(child);
    if (kind_of(child) == kRescue && rescues_bad_calls(child.child(field_.exceptions))) guards = 1;
    if (kind_of(child) == kElse) otherwise = child;
    if (kind_of(child) == kEnsure) ensure = child;
  }
  guard_depth_ += guards;
  const Expr* main = statements(node);
  guard_depth_ -= guards;
  if (rescues.empty() && !otherwise && !ensure) return main;
  const Expr* handler = nullptr;
  for (const Node clause : rescues) handler = rescue(clause, handler);
  return make(
      Op::kTry, node,
      {main, handler, otherwise ? expression(otherwise) : nullptr, ensure ? expression(ensure) : nullptr});
}

// Any clause may be the one that runs.
const Expr* Lowerer::rescue(Node clause, const Expr* others) {
  Call classes = arguments(clause.child(field_.exceptions));
  if (classes.operands.empty())
    classes.add(primitive(Primitive::kGetConstant, clause, {}, Symbol("StandardError")));
  Exprs items;
  if (const Node target = clause.child(field_.variable).first()) {
    items.push_back(assign(target, primitive(Primitive::kRescued, clause,
                                             {shaped(Primitive::kArray, clause, nullptr, classes)})));
  }
  items.push_back(expression_or_nil(clause.child(field_.body), clause));
  const Expr* handled = sequence(clause, items);
  return others != nullptr ? make(Op::kIf, clause, {literal(Literal::kBoolean, clause), others, handled})
                           : handled;
}

const Expr* Lowerer::guarded(Node node) {
  ++guard_depth_;
  const Expr* main = expression(node.child(field_.body));
  --guard_depth_;
  return make(Op::kTry, node, {main, expression(node.child(field_.handler)), nullptr, nullptr});
}

const Expr* Lowerer::jump(Node node, Literal nil) {
  const NodeKind kind = kind_of(node);
  if (kind == kRetry) return make(Op::kRetry, node);
  const Node list = node.first();
  const bool is_one = list.named_children().size() == 1 && kind_of(list.first()) != kPair;
  const Expr* value = !list.first() || list.text() == "nil" ? literal(nil, node)
                      : is_one                              ? expression(list.first())
                                                            : array(list);
  if (kind_of(list.first()) == kPair) value = hash(list, list.named_children().to_vector());
  if (kind == kReturn) {
    Expr* leave = make(Op::kReturn, node, {value});
    for (const Builder* builder = builder_;
         builder->outer != nullptr && builder->code->kind != Code::Kind::kLambda; builder = builder->outer) {
      leave->op = Op::kReturnOuter;
      ++leave->slot;
    }
    return leave;
  }
  if (builder_->loop_depth > 0) return make(kind == kBreak ? Op::kBreak : Op::kContinue, node, {value});
  if (kind == kRedo) return make(Op::kRaise, node);
  return make(kind == kBreak && builder_->code->is_block ? Op::kBreakOuter : Op::kReturn, node, {value});
}

}  // namespace vennet::ruby
