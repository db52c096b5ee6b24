#include <algorithm>

#include "python/lower/lowering.h"

namespace vennet::python {
namespace {

// Whether the statement's own line does not parse. Its blocks answer for themselves.
bool has_own_error(Node node) {
  if (node.is_error()) return true;
  if (!node.has_error() || is(node, Syntax::kBlock) || is(node, Syntax::kTypeAliasStatement)) return false;
  // The grammar lacks the defaults of type parameters, which play no part at run time.
  if (is(node, Syntax::kTypeParameter)) return false;
  bool has_child_error = false;
  for (const Node child : node.children()) {
    if (has_own_error(child)) return true;
    has_child_error |= child.has_error();
  }
  return !has_child_error;
}

bool catches_type_faults(Node clause) {
  const std::string_view caught = part(clause, Part::kValue).text();
  return caught.empty() ||
         std::ranges::any_of(std::array{"TypeError", "AttributeError", "ImportError"},
                             [&](const char* name) { return caught.find(name) != std::string_view::npos; });
}

bool asks_for_platform(Node test) {
  for (const Node node : test.descendants()) {
    const std::string_view text = node.text();
    if (text == "sys.platform" || text == "sys.version_info" || text == "os.name" ||
        text == "TYPE_CHECKING" || text == "PY2" || text == "PY3")
      return true;
  }
  return false;
}

bool swallows_exceptions(Node manager) {
  const std::string_view name = last_name(manager);
  return name == "suppress" || name == "raises" || name.starts_with("assertRaises");
}

}  // namespace

const Expr* Lowering::block(Node node, Op op) {
  Exprs steps;
  for (const Node child : node.named_children()) {
    const bool is_docstring = is(child, Syntax::kExpressionStatement) && string_value(child.first());
    if (!is_docstring) steps.push_back(has_own_error(child) ? unreadable(child) : statement(child));
  }
  return op == Op::kSequence ? sequence(steps) : make(op, node, steps);
}

const Expr* Lowering::statement(Node node) {
  switch (syntax_of(node)) {
    case Syntax::kExpressionStatement:
      return has_token(node, ",") ? display(Collection::kTuple, node) : expression(node.first());
    case Syntax::kReturnStatement:
      unit_->returned.insert(node.first().text());
      if (node.first() && !is(node.first(), Syntax::kNone))
        return make(Op::kReturn, node.first(), {expression(node.first())});
      return make(Op::kReturn, node,
                  {constant(unit_->tests_flag ? Constant::kUnblamedNone : Constant::kNone)});
    case Syntax::kIfStatement:
      return if_statement(node, parts(node, Part::kAlternative).to_vector());
    case Syntax::kForStatement:
    case Syntax::kWhileStatement:
      return loop(node);
    case Syntax::kBreakStatement:
      return make(Op::kBreak, node, {none()});
    case Syntax::kContinueStatement:
      return make(Op::kContinue, node);
    case Syntax::kRaiseStatement:
      if (!node.first()) return make(Op::kRaise, node);
      return make(Op::kRaise, node, {primitive(Primitive::kThrow, node, {expression(node.first())})});
    case Syntax::kAssertStatement:
      return make(Op::kIf, node, {condition(node.first()), none(), make(Op::kRaise, node)});
    case Syntax::kTryStatement:
      return try_statement(node);
    case Syntax::kWithStatement:
      return with_statement(node);
    case Syntax::kMatchStatement:
      return match_statement(node);
    case Syntax::kDeleteStatement:
      return deletion(node.first());
    case Syntax::kImportStatement:
    case Syntax::kImportFromStatement:
      return import(node);
    case Syntax::kDecoratedDefinition:
      return definition(part(node, Part::kDefinition));
    case Syntax::kFunctionDefinition:
    case Syntax::kClassDefinition:
      return definition(node);
    default:
      return none();
  }
}

const Expr* Lowering::if_statement(Node clause, std::span<const Node> alternatives) {
  if (is(clause, Syntax::kElseClause)) return block(part(clause, Part::kBody));
  const Node test = part(clause, Part::kCondition);
  const bool was_foreign = is_foreign_;
  is_foreign_ |= asks_for_platform(test);
  const Expr* holds = condition(test);
  const uint8_t flags = std::exchange(unit_->flags, unit_->flags | kConditional);
  const Expr* branches =
      make(Op::kIf, clause,
           {holds, block(part(clause, Part::kConsequence)),
            alternatives.empty() ? none() : if_statement(alternatives[0], alternatives.subspan(1))});
  is_foreign_ = was_foreign;
  unit_->flags = flags;
  return branches;
}

const Expr* Lowering::loop(Node node) {
  Exprs steps;
  Exprs body;
  const Expr* goes_on = nullptr;
  if (is(node, Syntax::kWhileStatement)) {
    goes_on = condition(part(node, Part::kCondition));
  } else {
    goes_on = maybe();
    const Expr* iterable = keep(expression(part(node, Part::kRight)), steps);
    body.push_back(assign_to(part(node, Part::kLeft), element_of(node, iterable)));
  }
  body.push_back(block(part(node, Part::kBody)));
  const Expr* otherwise = block(part(part(node, Part::kAlternative), Part::kBody));
  steps.push_back(make(Op::kLoop, node, {goes_on, sequence(body), otherwise}));
  return sequence(steps);
}

const Expr* Lowering::try_statement(Node node) {
  std::vector<Node> clauses = node.named_children().to_vector();
  std::erase_if(clauses, [](Node clause) { return !is(clause, Syntax::kExceptClause); });
  const uint8_t flags = unit_->flags;
  if (std::ranges::any_of(clauses, catches_type_faults)) unit_->flags |= kExpectsFailure;
  const Expr* body = block(part(node, Part::kBody));
  unit_->flags = flags;
  const Node otherwise = child_of(node, Syntax::kElseClause);
  const Node finally = child_of(node, Syntax::kFinallyClause);
  return make(Op::kTry, node,
              {body, clauses.empty() ? nullptr : handlers(clauses),
               otherwise ? block(part(otherwise, Part::kBody)) : nullptr,
               finally ? block(finally.first()) : nullptr});
}

const Expr* Lowering::handlers(std::span<const Node> clauses) {
  const Node clause = clauses[0];
  Node classes = part(clause, Part::kValue);
  Node name = part(clause, Part::kAlias);
  if (is(classes, Syntax::kAsPattern)) {
    name = part(classes, Part::kAlias);
    classes = classes.first();
  }
  Exprs steps;
  if (name) {
    Expr* caught = primitive(Primitive::kCatch, classes, {expression(classes)});
    if (has_token(clause, "*")) caught->flags |= kStarred;
    steps.push_back(assign_to(name, caught));
  }
  // What stands in for a failed import is for another version.
  const int added = kConditional | (classes.text() == "ImportError" ? kExpectsFailure : 0);
  const uint8_t flags = std::exchange(unit_->flags, unit_->flags | added);
  steps.push_back(block(child_of(clause, Syntax::kBlock)));
  unit_->flags = flags;
  if (clauses.size() == 1) return sequence(steps);
  return make(Op::kIf, clause, {maybe(), sequence(steps), handlers(clauses.subspan(1))});
}

const Expr* Lowering::with_statement(Node node) {
  Exprs steps;
  bool swallows = false;
  for (const Node item : child_of(node, Syntax::kWithClause).named_children()) {
    const Node value = unwrapped(item.first());
    const bool is_named = is(value, Syntax::kAsPattern);
    const Node manager = is_named ? value.first() : value;
    swallows |= swallows_exceptions(manager);
    Expr* entered = primitive(Primitive::kEnter, manager, {expression(manager)});
    if (has_token(node, "async")) entered->flags |= kAsync;
    steps.push_back(is_named ? assign_to(part(value, Part::kAlias), entered) : entered);
  }
  const uint8_t flags = unit_->flags;
  if (swallows) unit_->flags |= kExpectsFailure;
  const Expr* body = block(part(node, Part::kBody));
  unit_->flags = flags;
  steps.push_back(swallows ? make(Op::kTry, node, {body, none(), nullptr, nullptr}) : body);
  return sequence(steps);
}

const Expr* Lowering::import(Node node) {
  Exprs steps;
  const Node from = part(node, Part::kModuleName);
  const auto module = [&](Node name) {
    return primitive(Primitive::kImport, name, {}, module_.imported_name(name));
  };
  if (child_of(node, Syntax::kWildcardImport)) return module(from);
  for (const ImportedName& name : imported_names(node)) {
    if (from) {
      steps.push_back(store(name.bound, primitive(Primitive::kImportFrom, name.original, {module(from)},
                                                  symbol_of(name.original))));
    } else if (name.is_renamed) {
      steps.push_back(store(name.bound, module(name.original)));
    } else {
      if (name.bound.text() != name.original.text()) steps.push_back(module(name.original));
      steps.push_back(store(name.bound, module(name.bound)));
    }
  }
  return sequence(steps);
}

}  // namespace vennet::python
