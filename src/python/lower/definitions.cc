#include <algorithm>

#include "base/text.h"
#include "python/lower/lowering.h"

namespace vennet::python {
namespace {

bool is_placeholder(Node function, const Scope& outer) {
  if (!outer.is_class() || !has_empty_body(function)) return false;
  const bool is_in_protocol =
      part(outer.node, Part::kSuperclasses).text().find("Protocol") != std::string_view::npos;
  return is_in_protocol || find_decorator(function, "abstractmethod") ||
         child_of(part(function, Part::kBody), Syntax::kRaiseStatement);
}

// Whether the author may know that the end of the block is never reached: its last statement covers all
// cases, or calls what raises.
bool may_be_exhaustive(Node block) {
  Node last;
  for (const Node statement : block.named_children()) last = statement;
  if (is(last, Syntax::kIfStatement)) return static_cast<bool>(part(last, Part::kAlternative));
  return !is(last, Syntax::kForStatement);
}

}  // namespace

const Expr* Lowering::definition(Node node) {
  if (find_decorator(node, "overload")) return none();
  const std::vector<Node> decorators = decorators_of(node);
  Exprs evaluated;
  for (const Node decorator : decorators) {
    const bool gives_cases = module_.is_test && last_name(decorator) == "parametrize";
    evaluated.push_back(gives_cases ? parametrize(decorator, node) : expression(decorator));
  }
  const Expr* value = is(node, Syntax::kClassDefinition) ? class_definition(node) : function(node);
  for (size_t index = decorators.size(); index-- > 0;) {
    value = primitive(Primitive::kDecorate, decorators[index], {evaluated[index], value});
  }
  return store(part(node, Part::kName), value);
}

PyFunction& Lowering::add_function(Scope& scope) {
  PyFunction& function = lowered_.functions.emplace_back();
  function.scope = &scope;
  function.name = scope.is_module() ? module_.name : scope.name;
  function.file = Symbol(module_.path);
  function.position = scope.node.position();
  lowered_.by_node[scope.node.data()] = &function;
  return function;
}

const Expr* Lowering::function(Node node) {
  const std::vector<ParameterSyntax> parameters = parameters_of(node);
  Exprs steps;
  for (const ParameterSyntax& parameter : parameters) {
    if (!parameter.default_value) continue;
    steps.push_back(
        primitive(Primitive::kSetDefault, parameter.default_value, {expression(parameter.default_value)}));
  }

  Scope& scope = module_.scope(node);
  PyFunction& made = add_function(scope);
  made.is_async = has_token(node, "async");
  made.is_placeholder = is_placeholder(node, *scope.parent);
  made.is_annotated =
      module_.stub != nullptr || part(node, Part::kReturnType) ||
      std::ranges::any_of(parameters, [](const auto& parameter) { return !!parameter.annotation; });
  made.is_run_by_tests = is_run_by_tests(node);
  made.checks_returns = made.is_annotated || scope.yields;
  made.is_plain_reader = method_kind(node) == MethodKind::kGetter;
  Unit unit{made, unit_};
  Block names{block_, &unit, &scope};
  unit_ = &unit;
  block_ = &names;
  made.body = function_body(node, parameters);
  unit_ = unit.outer;
  block_ = names.outer;

  Expr* closure = make(Op::kClosure, node);
  closure->function = &made;
  steps.push_back(closure);
  return sequence(steps);
}

const Expr* Lowering::function_body(Node node, const std::vector<ParameterSyntax>& parameters) {
  PyFunction& function = unit_->function;
  Exprs steps;
  for (const ParameterSyntax& parameter : parameters) {
    const Symbol name = symbol_of(parameter.name);
    const uint32_t slot = slot_of(*block_, name, true);
    if (function.is_run_by_tests && !parameter.is_rest() && name.text() != "self") {
      steps.push_back(assign(slot, primitive(Primitive::kFixture, parameter.name, {}, name)));
    }
    if (parameter.annotation || module_.stub != nullptr) {
      Expr* declared = primitive(Primitive::kParameter, parameter.name, {local(slot)});
      declared->slot = function.parameters.size();
      steps.push_back(assign(slot, declared));
    }
    const Node fallback = parameter.default_value;
    if (is(fallback, Syntax::kNone)) function.slots_given_none.insert(slot);
    function.parameters.push_back({name, parameter.kind, static_cast<bool>(fallback), slot,
                                   fallback ? primitive(Primitive::kDefault, fallback) : nullptr});
  }
  const Node body = part(node, Part::kBody);
  if (is(node, Syntax::kLambda)) return expression(body);
  steps.push_back(block(body));
  if (unit_->is_broken) return constant(Constant::kUnknown);
  for (uint32_t index = 0; index < parameters.size() && unit_->returned.size() == 1; ++index) {
    const Node name = parameters[index].name;
    if (unit_->returned.contains(name.text()) && function.scope->names.find(symbol_of(name))->bindings == 1 &&
        parameters[index].kind <= profile::ParameterKind::kPositionalOrKeyword) {
      function.returned_parameter = index;
    }
  }
  function.has_several_results =
      unit_->returned.size() > 1 ||
      std::ranges::any_of(unit_->returned, [](std::string_view text) { return contains(text, " else "); });
  Expr* end = constant(!unit_->returned.empty() && may_be_exhaustive(body) ? Constant::kUnblamedNone
                                                                           : Constant::kNone);
  end->position = part(node, Part::kName).position();
  steps.push_back(end);
  return sequence(steps);
}

const Expr* Lowering::class_definition(Node node) {
  Scope& scope = module_.scope(node);
  Exprs bases;
  for (const Node base : part(node, Part::kSuperclasses).named_children()) {
    if (!is(base, Syntax::kKeywordArgument)) bases.push_back(expression(base));
  }
  Expr* made = primitive(Primitive::kClass, node, bases);
  made->data = &scope;

  Block names{block_, unit_, &scope};
  block_ = &names;
  Exprs steps = {made, block(part(node, Part::kBody), Op::kStatements)};
  block_ = names.outer;
  for (const auto& declaration : scope.names) {
    const auto slot = names.slots.find(declaration->name);
    if (slot == names.slots.end()) continue;
    Expr* definition = primitive(Primitive::kDefine, node, {local(slot->second)}, declaration->name);
    definition->data = &scope;
    steps.push_back(definition);
  }
  Expr* finished = primitive(Primitive::kClass, node);
  finished->data = &scope;
  steps.push_back(finished);
  return sequence(steps);
}

}  // namespace vennet::python
