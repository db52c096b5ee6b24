// Lowering of calls, their arguments and blocks, and parameters.

#include <algorithm>

#include "ruby/lower/lowerer.h"

namespace vennet::ruby {

using profile::Expr;
using profile::ParameterKind;
using enum NodeKind;
using Shape = ArgumentShape::Kind;

namespace {

// The methods whose string or integer arguments are keys, indices or names.
bool takes_exact_arguments(std::string_view name) {
  constexpr std::string_view kNames[] = {"fetch",
                                         "dig",
                                         "send",
                                         "__send__",
                                         "public_send",
                                         "method",
                                         "define_method",
                                         "define_singleton_method",
                                         "alias_method",
                                         "instance_variable_get",
                                         "instance_variable_set",
                                         "const_get",
                                         "const_set",
                                         "attr_reader",
                                         "attr_writer",
                                         "attr_accessor"};
  return std::count(std::begin(kNames), std::end(kNames), name) > 0;
}

bool is_last_in_list(syntax::Node node) {
  syntax::Node next = node.next_sibling();
  while (next && (!next.is_named() || next.is_extra())) next = next.next_sibling();
  return !next || kind_of(next) == kRescue || kind_of(next) == kEnsure;
}

// Whether anything takes the value of the expression.
bool is_used(syntax::Node node) {
  const syntax::Node parent = node.parent();
  switch (kind_of(parent)) {
    case kBodyStatement:
    case kBlockBody:
    case kThen:
    case kElse:
    case kBegin:
      return is_last_in_list(node) && is_used(parent);
    case kIf:
    case kUnless:
    case kElsif:
    case kIfModifier:
    case kUnlessModifier:
      return node.field() == fields().condition || is_used(parent);
    case kWhen:
    case kCase:
      return node.field() == fields().value || is_used(parent);
    case kBlock:
    case kDoBlock: {
      const std::string_view name = parent.parent().child(fields().method).text();
      return !name.starts_with("each") && !name.ends_with("each") && name != "times" && name != "upto" &&
             name != "downto" && name != "loop";
    }
    case kMethod:
      return parent.child(fields().name).text() != "initialize";
    default:
      return kind_of(parent) != kDo && kind_of(parent) != kEnsure;
  }
}

}  // namespace

const Expr* Lowerer::call(Node node) {
  const Node receiver = node.child(field_.receiver);
  const Node method = node.child(field_.method);
  const std::string_view name = method ? method.text() : "call";
  if (kind_of(method) == kSuper && !receiver)
    return super_call(node, node.child(field_.arguments), node.child(field_.block));
  if (!receiver) {
    const Expr* special = special_call(node, name);
    return special != nullptr ? special : plain_call(node, nullptr, name);
  }
  if (name == "new" && receiver.text() == "Proc" && node.child(field_.block))
    return special_call(node, "proc");
  if (const Expr* definition = name == "new" || name == "define" ? class_from_call({}, node) : nullptr)
    return definition;
  const Expr* object = expression(receiver);
  if (node.child(field_.operation).text() != "&.") return plain_call(node, object, name);
  note_tested(receiver);
  Exprs items;
  object = stable(narrowable(object, receiver), receiver, items);
  items.push_back(
      make(Op::kIf, node, {test(Test::kIsNil, node, {object}), object, plain_call(node, object, name)}));
  return sequence(node, items);
}

const Expr* Lowerer::plain_call(Node node, const Expr* receiver, std::string_view name) {
  if (const Expr* tested = predicate(node, receiver, name)) return tested;
  if (name == "class_eval" || name == "module_eval") {
    if (const Expr* evaluated = evaluation(node, receiver)) return evaluated;
  }
  note_called(node.child(field_.receiver), name);
  Call call = arguments(node.child(field_.arguments), {}, takes_exact_arguments(name));
  if (const Node given = node.child(field_.block)) {
    const bool is_method = name == "define_method" || name == "define_singleton_method";
    call.add(
        block(given, is_method ? Code::Kind::kLambda : Code::Kind::kBlock, given.child(field_.parameters)),
        {Shape::kBlock});
  }
  const Node method = node.child(field_.method);
  if (name == "call" && is_own_block(node.child(field_.receiver))) {
    builder_->code->enclosing_method->yields = true;
    builder_->code->enclosing_method->uses_block_result |= is_used(node);
    Expr* expr = shaped(Primitive::kSend, method ? method : node, receiver, call, Symbol(name));
    expr->flags |= kCallsOwnBlock;
    return expr;
  }
  return send(method ? method : node, receiver, name, call);
}

bool Lowerer::is_own_block(Node variable) {
  const ParameterUse* use = use_of(variable);
  const Code* method = builder_->code->enclosing_method;
  return use != nullptr && method != nullptr &&
         method->parameters[use - method->uses.data()].kind == ParameterKind::kBlock;
}

// Calls without a receiver that are as good as syntax. Null for any other.
const Expr* Lowerer::special_call(Node node, std::string_view name) {
  const Node given = node.child(field_.block);
  // What is meant to fail is no evidence.
  if (given && file_.is_test && name.starts_with("assert_raise")) return literal(Literal::kUnknown, node);
  if (name == "block_given?") {
    if (Code* method = builder_->code->enclosing_method) method->tests_block = true;
    return make(Op::kNot, node, {test(Test::kIsNil, node, {block_variable(node)})});
  }
  if (name == "__method__" && builder_->code->enclosing_method != nullptr) {
    return literal(Literal::kSymbol, node, builder_->code->enclosing_method->name.text());
  }
  if (given && (name == "lambda" || name == "proc")) {
    return block(given, name == "lambda" ? Code::Kind::kLambda : Code::Kind::kProc,
                 given.child(field_.parameters));
  }
  if (given && name == "loop" && !given.child(field_.parameters)) {
    // An enumerator's `next` ends it by raising StopIteration.
    const bool may_stop = given.text().find(".next") != std::string_view::npos;
    return loop(node, literal(may_stop ? Literal::kBoolean : Literal::kTrue, node), given.child(field_.body));
  }
  if (name == "require" || name == "require_relative" || name == "autoload") note_require(node, name);
  return is_declarative() ? declaration_call(node, name) : nullptr;
}

// The calls that narrow their receiver. Null for any other.
const Expr* Lowerer::predicate(Node node, const Expr* receiver, std::string_view name) {
  if (!name.ends_with('?')) return nullptr;
  const Node argument = node.child(field_.arguments).first();
  const auto subject = [&] { return receiver != nullptr ? receiver : self(node); };
  if (name == "nil?" && !argument) {
    note_tested(node.child(field_.receiver));
    return test(Test::kIsNil, node, {subject()});
  }
  if (!argument || kind_of(argument) == kSplatArgument || kind_of(argument) == kForwardArgument)
    return nullptr;
  Test code = Test::kIsA;
  if (name == "instance_of?") {
    code = Test::kInstanceOf;
  } else if (name == "respond_to?") {
    code = Test::kRespondsTo;
  } else if (name != "is_a?" && name != "kind_of?") {
    return nullptr;
  }
  if (ParameterUse* use = use_of(node.child(field_.receiver))) use->is_tested = true;
  return test(code, node, {subject(), exact(argument)});
}

// A null receiver is the implicit `self`.
const Expr* Lowerer::send(Node at, const Expr* receiver, std::string_view name, const Call& call) {
  Expr* expr = shaped(Primitive::kSend, at, receiver != nullptr ? receiver : self(at), call, Symbol(name));
  if (receiver == nullptr) expr->flags |= kImplicitSelf;
  file_.called.push_back(expr->name);
  return through_path(expr, at);
}

const Expr* Lowerer::super_call(Node node, Node list, Node given) {
  Call call = arguments(list);
  const Code* method = builder_->code->enclosing_method;
  for (size_t index = 0; !list && method != nullptr && index < method->parameters.size(); ++index) {
    const profile::Parameter parameter = method->parameters[index];
    const uint32_t slot = find_variable(*builder_, parameter.name.text());
    if (parameter.kind == ParameterKind::kBlock || slot == profile::kNoSlot) continue;
    const Shape shape = parameter.kind == ParameterKind::kRest          ? Shape::kSplat
                        : parameter.kind == ParameterKind::kKeyword     ? Shape::kKeyword
                        : parameter.kind == ParameterKind::kKeywordRest ? Shape::kKeywordSplat
                                                                        : Shape::kPlain;
    call.add(load(slot, node), {shape, parameter.name});
  }
  if (given) {
    call.add(block(given, Code::Kind::kBlock, given.child(field_.parameters)), {Shape::kBlock});
  } else if (method != nullptr && (call.shapes.empty() || call.shapes.back().kind != Shape::kBlock)) {
    call.add(block_variable(node), {Shape::kBlock});
  }
  return shaped(Primitive::kSuper, node, self(node), call, Symbol("super"));
}

const Expr* Lowerer::yield(Node node) {
  Expr* expr =
      shaped(Primitive::kYield, node, block_variable(node), arguments(node.first()), Symbol("yield"));
  if (Code* method = builder_->code->enclosing_method) {
    method->yields = true;
    method->uses_block_result |= is_used(node);
  }
  return expr;
}

const Expr* Lowerer::element_reference(Node node) {
  const Node object = node.child(field_.object);
  note_called(object, "[]");
  const Expr* receiver = expression(object);
  return send(node, receiver, "[]", arguments(node, object, true));
}

Lowerer::Call Lowerer::arguments(Node list, Node skipped, bool is_exact) {
  Call call;
  std::vector<Node> pairs;
  Node given;
  for (const Node child : list.named_children()) {
    const NodeKind kind = kind_of(child);
    if (kind == kPair || kind == kHashSplatArgument) {
      pairs.push_back(child);
    } else if (kind == kBlockArgument) {
      given = child;
    } else if (child != skipped && kind != kBlock && kind != kDoBlock) {
      add_argument(child, call, is_exact);
    }
  }
  const auto is_keyword = [&](Node pair) {
    const NodeKind key = kind_of(pair.child(field_.key));
    return kind_of(pair) != kPair || key == kHashKeySymbol || key == kSimpleSymbol;
  };
  if (!std::all_of(pairs.begin(), pairs.end(), is_keyword)) {
    call.add(hash(pairs.front(), pairs));
    pairs.clear();
  }
  for (const Node pair : pairs) {
    if (kind_of(pair) == kPair) {
      call.add(pair_value(pair), {Shape::kKeyword, Symbol(*literal_name(pair.child(field_.key)))});
    } else {
      call.add(forwarded(pair, "**"), {Shape::kKeywordSplat});
    }
  }
  if (given) call.add(given.first() ? expression(given.first()) : block_variable(given), {Shape::kBlock});
  return call;
}

void Lowerer::add_argument(Node node, Call& call, bool is_exact) {
  if (kind_of(node) == kForwardArgument) {
    call.add(forwarded(node, "*"), {Shape::kSplat});
    call.add(forwarded(node, "**"), {Shape::kKeywordSplat});
    call.add(block_variable(node), {Shape::kBlock});
  } else if (kind_of(node) == kSplatArgument) {
    call.add(forwarded(node, "*"), {Shape::kSplat});
  } else {
    call.add(is_exact ? exact(node) : expression(node));
  }
}

// What a splat spreads: its operand, or the anonymous parameter `name`.
const Expr* Lowerer::forwarded(Node node, std::string_view name) {
  if (node.first()) return expression(node.first());
  const uint32_t slot = find_variable(*builder_, name);
  return slot != profile::kNoSlot ? load(slot, node) : literal(Literal::kUnknown, node);
}

const Expr* Lowerer::block(Node node, Code::Kind kind, Node list) {
  Code& code = function(kind, node, builder_->code->name, true, [&] {
    Exprs items;
    parameters(list, items);
    if (!list) implicit_parameters(node);
    builder_->code->destructures = list.text().ends_with(",|");
    items.push_back(expression_or_nil(node.child(field_.body), node));
    return sequence(node, items);
  });
  return closure(code, node);
}

// `_1`, `_2` and `it`.
void Lowerer::implicit_parameters(Node body) {
  constexpr std::string_view kNumbered[] = {"_1", "_2", "_3", "_4", "_5", "_6", "_7", "_8", "_9"};
  size_t count = 0;
  bool uses_it = false;
  std::vector<Node> pending{body};
  while (!pending.empty()) {
    const Node node = pending.back();
    pending.pop_back();
    for (const Node child : node.named_children()) {
      if (kind_of(child) != kBlock && kind_of(child) != kDoBlock) pending.push_back(child);
    }
    if (kind_of(node) != kIdentifier || node.field() == field_.method) continue;
    uses_it |= node.text() == "it";
    const auto* found = std::find(std::begin(kNumbered), std::end(kNumbered), node.text());
    if (found != std::end(kNumbered)) count = std::max<size_t>(count, found - kNumbered + 1);
  }
  for (size_t index = 0; index < count; ++index) add_parameter(kNumbered[index], ParameterKind::kPositional);
  if (uses_it && count == 0 && find_variable(*builder_, "it") == profile::kNoSlot)
    add_parameter("it", ParameterKind::kPositional);
}

void Lowerer::parameters(Node list, Exprs& prologue) {
  for (const Node node : list.named_children()) {
    if (node.field() == field_.locals) {
      declare(node.text());
    } else {
      parameter(node, prologue);
    }
  }
}

void Lowerer::parameter(Node node, Exprs& prologue) {
  const std::string_view name = node.child(field_.name).text();
  switch (kind_of(node)) {
    case kIdentifier:
      return add_parameter(node.text(), ParameterKind::kPositional);
    case kOptionalParameter:
      return add_parameter(name, ParameterKind::kPositional, node.child(field_.value));
    case kKeywordParameter:
      return add_parameter(name, ParameterKind::kKeyword, node.child(field_.value));
    case kSplatParameter:
      return add_parameter(name.empty() ? "*" : name, ParameterKind::kRest);
    case kHashSplatParameter:
      return add_parameter(name.empty() ? "**" : name, ParameterKind::kKeywordRest);
    case kBlockParameter:
      add_parameter(name.empty() ? "&" : name, ParameterKind::kBlock);
      if (builder_->code->kind == Code::Kind::kMethod)
        builder_->variables["&"] = builder_->code->parameters.back().slot;
      return;
    case kForwardParameter:
      add_parameter("*", ParameterKind::kRest);
      add_parameter("**", ParameterKind::kKeywordRest);
      return add_parameter("&", ParameterKind::kBlock);
    case kDestructuredParameter:
      add_parameter(node.text(), ParameterKind::kPositional);
      prologue.push_back(destructure(node, load(builder_->code->parameters.back().slot, node)));
      return;
    default:
      return;
  }
}

void Lowerer::add_parameter(std::string_view name, ParameterKind kind, Node default_value) {
  profile::Parameter parameter{Symbol(name), kind, static_cast<bool>(default_value), declare(name)};
  if (default_value) parameter.default_value = expression(default_value);
  builder_->code->parameters.push_back(parameter);
  builder_->code->uses.emplace_back();
}

}  // namespace vennet::ruby
