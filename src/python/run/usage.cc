#include "python/run/usage.h"

#include <algorithm>

#include "python/run/attributes.h"
#include "python/run/functions.h"
#include "python/run/protocols.h"

namespace vennet::python {
namespace {

bool is_type_test(Node call) {
  const std::string_view name = call.first().text();
  return name == "isinstance" || name == "hasattr" || name == "getattr" || name == "type" ||
         name == "callable";
}

// Whether the node is the left side of an assignment or a loop, or a part of it.
bool is_target(Node node) {
  while (is(node.parent(), Syntax::kPatternList) || is(node.parent(), Syntax::kTuplePattern))
    node = node.parent();
  const Node parent = node.parent();
  return (is(parent, Syntax::kAssignment) || is(parent, Syntax::kForStatement)) && parent.first() == node;
}

// Up to the statement that gives the name another value.
std::vector<Node> uses_of(const PyFunction& function, size_t index) {
  const std::string_view name = function.parameters[index].name.text();
  std::vector<Node> uses;
  const Node body = part(function.scope->node, Part::kBody);
  uint32_t last_line = UINT32_MAX;
  for (const Node node : body.descendants()) {
    if (node.text() != name || !is(node, Syntax::kIdentifier)) continue;
    if (node.position().line > last_line) break;
    if (is_target(node)) {
      last_line = node.position().line;
    } else {
      uses.push_back(node);
    }
  }
  return uses;
}

// Whether the test is all that stands between the function and a `raise`.
bool is_refusal(Node test) {
  return is(part(test.parent(), Part::kConsequence).first(), Syntax::kRaiseStatement);
}

// Whether it is joined with a string literal.
bool is_text_operand(Node node) {
  const Node parent = node.parent();
  const Node other = parent.first() == node ? part(parent, Part::kRight) : parent.first();
  return is(parent, Syntax::kBinaryOperator) && has_token(parent, "+") && is(other, Syntax::kString) &&
         !is_bytes(other);
}

}  // namespace

Usage::Usage(Runtime& runtime) : runtime_(runtime), guesser_(runtime.interpreter, runtime) {
  for (PyClass* type : runtime.library.source_classes()) {
    if (type->module->is_test || type->scope->is_local()) continue;
    for (const Declarations* members : {&type->scope->names, &type->scope->attributes}) {
      for (const auto& member : *members) declarers_[member->name].push_back(type);
    }
  }
  for (Module* module : runtime.loader.inputs()) {
    for (const PyFunction& function : runtime.lowered(*module).functions) guesser_.enrol(module, function);
  }
}

Value Usage::expected(PyFunction& function, size_t index) {
  if (function.name.text() == "__getattr__") return runtime_.instance(runtime_.classes.string);
  const Value inherited = function.is_method() ? from_overridden(function, index) : Value();
  const Value value =
      runtime_.stored(inherited.has(profile::kMarkEvidence) ? inherited : from_uses(function, index));
  if (!value.empty())
    runtime_.heap.count_fallback("parameter typed by its uses", &function.parameters[index]);
  return value;
}

Value Usage::tested(PyFunction& function, size_t index) {
  Value tested;
  for (const Node node : uses_of(function, index)) {
    const Node parent = node.parent();
    if (is(parent, Syntax::kArgumentList) && parent.first() == node &&
        parent.parent().first().text() == "isinstance" && !is_refusal(parent.parent())) {
      runtime_.universe.add(tested, named_instances(*function.scope, parent.named_children()[1]));
    } else if (is(parent, Syntax::kComparisonOperator) && is(parent.named_children()[1], Syntax::kNone) &&
               !is_refusal(parent)) {
      runtime_.universe.add(tested, runtime_.stored_none);
    }
  }
  const Value given = runtime_.interpreter.parameter_type(function, index);
  return runtime_.universe.filter(tested, [&](const Object* wanted) {
    return std::none_of(given.begin(), given.end(),
                        [&](const Object* object) { return runtime_.is_instance(object, py(wanted->type)); });
  });
}

Value Usage::named_instances(Scope& scope, Node classes) {
  if (PyClass* type = runtime_.library.class_of(runtime_.library.resolve(scope, classes))) {
    return type != &runtime_.classes.object ? runtime_.solver.any_instance(*type, runtime_.universe.dummy())
                                            : Value();
  }
  Value instances;
  if (is(classes, Syntax::kTuple) || is(classes, Syntax::kBinaryOperator)) {
    for (const Node member : classes.named_children())
      runtime_.universe.add(instances, named_instances(scope, member));
  }
  return instances;
}

Value Usage::evidence(const PyFunction& function, size_t index) {
  const Value value = runtime_.interpreter.parameter_type(function, index);
  return value.has(profile::kMarkEvidence) ? runtime_.known(value) : Value();
}

Value Usage::from_overridden(PyFunction& function, size_t index) {
  const Symbol name = symbol_of(part(function.scope->node, Part::kName));
  if (index == 0 || name.text() == "__init__" || name.text() == "__new__") return {};
  if (name.text() == "__getattr__") return runtime_.instance(runtime_.classes.string);
  if ((name.text() == "__exit__" || name.text() == "__aexit__") && index <= 3)
    return exit_arguments(runtime_)[index - 1];
  PyClass* first = nullptr;
  for (profile::Class* ancestor :
       runtime_.library.completed(runtime_.library.class_of(*function.scope->parent)).ancestors) {
    Declaration* declaration = py(ancestor).find(name);
    if (declaration == nullptr || declaration->kind != Declaration::Kind::kFunction) continue;
    if (py(ancestor).is_source()) {
      first = &py(ancestor);
      continue;
    }
    const DeclaredFunction& declared = runtime_.library.function(*declaration);
    const auto& parameters = declared.overloads[0]->parameters;
    const bool is_usable = declared.overloads.size() == 1 && index <= parameters.size() &&
                           parameters[index - 1].kind <= profile::ParameterKind::kPositionalOrKeyword &&
                           !defers_to_evidence(runtime_, *parameters[index - 1].type);
    if (is_usable) return runtime_.instantiate(*parameters[index - 1].type);
  }
  return first != nullptr ? from_relatives(*first, name, function.parameters[index].name, index) : Value();
}

// What the same parameter of the method is given in the class and below it.
Value Usage::from_relatives(PyClass& type, Symbol method, Symbol parameter, size_t index) {
  Value value;
  const std::vector<PyClass*> family = family_of(type);
  for (size_t next = 0; next < std::min(family.size(), profile::kMaxRelatives); ++next) {
    const PyClass& relative = *family[next];

    const Declaration* declaration = relative.is_source() ? relative.find(method) : nullptr;
    if (declaration == nullptr || declaration->definitions.empty()) continue;
    const PyFunction* other = runtime_.lowered(*relative.module).function_at(declaration->definitions[0]);
    if (other != nullptr && index < other->parameters.size() && other->parameters[index].name == parameter) {
      runtime_.universe.add(value, evidence(*other, index));
    }
  }
  return value;
}

Value Usage::from_uses(PyFunction& function, size_t index) {
  const Symbol name = function.parameters[index].name;
  std::vector<Symbol> attributes;
  Value wanted;
  for (const Node node : uses_of(function, index)) {
    const Node parent = node.parent();
    if (is(parent, Syntax::kAttribute) && parent.first() == node) {
      attributes.push_back(symbol_of(part(parent, Part::kAttribute)));
    } else if (is(parent, Syntax::kArgumentList)) {
      if (is_type_test(parent.parent())) return {};
      if (wanted.empty()) wanted = from_callee(*function.scope, node);
    } else if (is_text_operand(node)) {
      wanted = runtime_.instance(runtime_.classes.string);
    }
  }
  if (attributes.empty()) return wanted;
  const Value namesakes = runtime_.universe.filter(
      runtime_.known(guesser_.namesakes(&function.module(), name)),
      [](const Object* object) { return object->type != nullptr && object->kind != ObjectKind::kClass; });
  const Value fitting = guesser_.first_fitting(std::array{wanted, namesakes}, attributes);
  return fitting.empty() ? from_attributes(attributes) : fitting;
}

// The one plain class that a library function takes in the argument's place.
Value Usage::from_callee(Scope& scope, Node argument) {
  const Node list = argument.parent();
  Declaration* callee = runtime_.library.resolve(scope, list.parent().first()).declaration;
  if (callee == nullptr || callee->scope->module->is_source() || !callee->scope->is_module()) return {};
  if (qualified_name(*callee) == "builtins.range") return runtime_.instance(runtime_.classes.integer);
  if (callee->kind != Declaration::Kind::kFunction) return {};
  const std::vector<Node> arguments = list.named_children().to_vector();
  const auto position = static_cast<size_t>(std::ranges::find(arguments, argument) - arguments.begin());
  profile::Class* wanted = nullptr;
  for (const Signature* overload : runtime_.library.function(*callee).overloads) {
    if (position >= overload->parameters.size()) continue;
    const TypeExpr& type = *overload->parameters[position].type;
    const bool is_plain = type.kind == TypeExpr::Kind::kInstance &&
                          runtime_.completed(*type.type).parameters.empty() && !type.type->is_protocol &&
                          type.type != &runtime_.classes.object;
    if (!is_plain || (wanted != nullptr && wanted != type.type)) return {};
    wanted = type.type;
  }
  return wanted != nullptr ? runtime_.instance(py(wanted)) : Value();
}

// The only class, with its subclasses, that has them all.
Value Usage::from_attributes(std::span<const Symbol> attributes) {
  const KnownClasses& classes = runtime_.classes;
  if (guesser_.has_all(classes.object, attributes)) return {};
  // Many things that we do not see are like these.
  for (PyClass* common : {&classes.list, &classes.dict, &classes.set, &classes.integer,
                          &runtime_.library.typeshed_class("typing", "TextIO")}) {
    if (guesser_.has_all(*common, attributes)) return {};
  }
  if (guesser_.has_all(classes.string, attributes)) return runtime_.instance(classes.string);
  std::vector<profile::Class*> candidates;
  for (const Symbol name : attributes) {
    const auto declarers = declarers_.find(name);
    if (declarers == declarers_.end() || declarers->second.size() > profile::kMaxDeclarers) continue;
    for (PyClass* type : declarers->second) {
      if (std::ranges::count(candidates, type) == 0 && guesser_.has_all(*type, attributes))
        candidates.push_back(type);
    }
  }
  profile::Class* root = guesser_.common_ancestor(
      candidates, [&](profile::Class& type) { return std::ranges::count(candidates, &type) > 0; });
  return root != nullptr ? runtime_.solver.any_instance(*root, {}) : Value();
}

}  // namespace vennet::python
