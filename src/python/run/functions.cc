#include "python/run/functions.h"

#include <algorithm>

#include "python/run/faults.h"

namespace vennet::python {
namespace {

using Kind = TypeExpr::Kind;
using profile::ParameterKind;

// Different literals would make different contexts, which most functions have no use for.
Arguments without_literals(profile::Universe& universe, Arguments arguments) {
  for (Value& value : arguments.positional) value = universe.without_literals(value);
  for (profile::Keyword& keyword : arguments.keywords)
    keyword.value = universe.without_literals(keyword.value);
  arguments.rest = universe.without_literals(arguments.rest);
  return arguments;
}

Mismatch check_arguments(Runtime& runtime, const Signature& declared, const Arguments& arguments) {
  const profile::Binding binding = profile::bind_arguments(runtime.universe, declared.parameters, arguments);
  if (binding.mismatch) return {};
  for (size_t index = 0; index < declared.parameters.size(); ++index) {
    const profile::Parameter& parameter = declared.parameters[index];
    Value value = binding.values[index];
    if (parameter.kind == ParameterKind::kRest) {
      for (const Value extra : binding.extra) runtime.universe.add(value, extra);
    }
    if (value.empty() || value == arguments.rest || value == arguments.keyword_rest) continue;
    profile::TypeBindings bindings;
    const Value accepted = runtime.solver.match(*parameter.type, value, bindings);
    if (accepted == value) continue;
    return {Mismatch::Kind::kWrongType, parameter.name, runtime.universe.subtract(value, accepted),
            parameter.type, accepted.empty()};
  }
  return {};
}

Value coroutine(Runtime& runtime, profile::Context& context, Value result) {
  const Object* made = runtime.heap.container({context.function, &context}, runtime.classes.coroutine);
  runtime.heap.grow(made, 2, result);
  return made->value;
}

// By the @overload definitions that stand before the implementation. Empty if there are none.
Value overloaded_result(Runtime& runtime, PyFunction& function, const Arguments& arguments) {
  Declaration* own = function.scope->parent->names.find(symbol_of(part(function.scope->node, Part::kName)));
  if (own == nullptr || own->kind != Declaration::Kind::kFunction || function.is_async) return {};
  Declaration* stub = Library::in_stub(*own);
  Declaration& declaration = stub != nullptr && stub->kind == Declaration::Kind::kFunction ? *stub : *own;
  if (declaration.definitions.size() < 2 || !find_decorator(declaration.definitions[0], "overload"))
    return {};
  const DeclaredFunction& declared = runtime.library.function(declaration);
  Arguments rest = arguments;
  if (declared.kind != MethodKind::kStatic && !rest.positional.empty()) {
    if (declared.kind == MethodKind::kPlain) rest.self = rest.positional[0];
    rest.positional.erase(rest.positional.begin());
  }
  const profile::Application application = runtime.solver.apply({declared.overloads}, rest);
  return application.mismatch ? Value() : application.result;
}

// Leaves out the spread keywords that the function cannot take, and stands in for missing arguments.
void fit_spread(Runtime& runtime, const PyFunction& function, Arguments& arguments) {
  for (;;) {
    const Mismatch mismatch =
        profile::bind_arguments(runtime.universe, function.parameters, arguments).mismatch;
    const auto keyword = std::ranges::find(arguments.keywords, mismatch.name, &profile::Keyword::name);
    const bool is_missing =
        mismatch.kind == Mismatch::Kind::kTooFew || mismatch.kind == Mismatch::Kind::kMissingKeyword;
    if (is_missing && !arguments.keywords.empty() && arguments.keyword_rest.empty()) {
      arguments.keyword_rest = runtime.universe.dummy();
    } else if (mismatch && keyword != arguments.keywords.end()) {
      arguments.keywords.erase(keyword);
    } else {
      return;
    }
  }
}

// Keeps `**kwargs` a table of keys although some are not known, by passing those as one more key.
void name_keyword_rest(Runtime& runtime, const PyFunction& function, Arguments& arguments) {
  if (function.parameters.empty() || function.parameters.back().kind != ParameterKind::kKeywordRest) return;
  const Value rest = std::exchange(arguments.keyword_rest, {});
  for (size_t index = 0; index < function.parameters.size(); ++index) {
    const profile::Parameter& parameter = function.parameters[index];
    const bool is_open =
        parameter.kind == ParameterKind::kKeyword ||
        (parameter.kind == ParameterKind::kPositionalOrKeyword && index >= arguments.positional.size());
    if (!is_open || std::ranges::count(arguments.keywords, parameter.name, &profile::Keyword::name) != 0)
      continue;
    arguments.keywords.push_back(
        {parameter.name,
         parameter.is_optional ? runtime.universe.unite(rest, runtime.universe.omitted()) : rest});
  }
  arguments.keywords.push_back({runtime.other_keys->text, rest});
}

profile::CallResult enter_function(Runtime& runtime, const Object* closure, const Arguments& given) {
  const PyFunction& function = py(closure->closure->function);
  Arguments arguments = function.keeps_literals ? given : without_literals(runtime.universe, given);
  if (is_spreading(runtime)) fit_spread(runtime, function, arguments);
  if (!arguments.keyword_rest.empty()) name_keyword_rest(runtime, function, arguments);
  const uint32_t indirections = std::exchange(runtime.indirections, 0);
  const bool is_doubtful = std::exchange(runtime.is_call_doubtful, false);
  const profile::CallResult called = runtime.interpreter.call(closure, arguments);
  runtime.indirections = indirections;
  runtime.is_call_doubtful = is_doubtful;
  const auto is_plain = [&](Value value) { return is_uniform(runtime, value); };
  if (runtime.is_checking() && !called.mismatch && !is_doubtful &&
      std::ranges::all_of(arguments.positional, is_plain) &&
      std::ranges::all_of(arguments.keywords, is_plain, &profile::Keyword::value)) {
    runtime.call_graph.add(runtime.interpreter.context(), runtime.interpreter.expr(), *called.context);
  }
  return called;
}

// A merged context returns what any of its callers may get.
Value own_share(Runtime& runtime, const PyFunction& function, const Arguments& arguments, Value result) {
  const size_t index = function.returned_parameter.value_or(UINT32_MAX);
  if (index >= arguments.positional.size() || result.empty()) return runtime.stored(result);
  return arguments.positional[index];
}

}  // namespace

bool is_spreading(Runtime& runtime) {
  const CallShape* shape =
      runtime.interpreter.context() != nullptr ? call_shape(*runtime.interpreter.expr()) : nullptr;
  return shape != nullptr && shape->spreads();
}

bool is_uniform(Runtime& runtime, Value value) {
  const Object* first = nullptr;
  for (const Object* object : value) {
    if (object->is_vague() || runtime.is_none(object)) continue;
    if (first != nullptr && first->type != object->type) return false;
    first = object;
  }
  return true;
}

profile::Application call_function(Runtime& runtime, const Object* closure, const Arguments& arguments) {
  PyFunction& function = py(closure->closure->function);
  profile::CallResult called = enter_function(runtime, closure, arguments);
  if (called.mismatch) return {.mismatch = called.mismatch};
  if (called.context->is_merged) called.result = own_share(runtime, function, arguments, called.result);
  const Signature* declared = runtime.declared_signature(function);
  if (declared == nullptr) return {call_result(runtime, *called.context, called.result)};
  const Value overloaded = overloaded_result(runtime, function, arguments);
  return {overloaded.empty() ? call_result(runtime, *called.context, called.result) : overloaded,
          check_arguments(runtime, *declared, arguments)};
}

const Object* generator_of(Runtime& runtime, profile::Context& context) {
  const KnownClasses& classes = runtime.classes;
  return runtime.heap.container({context.function, &context},
                                py(context.function).is_async ? classes.async_generator : classes.generator);
}

Value call_result(Runtime& runtime, profile::Context& context, Value returned) {
  PyFunction& function = py(context.function);
  const Signature* declared = runtime.declared_signature(function);
  if (declared != nullptr && !defers_to_evidence(runtime, *declared->result)) {
    returned = runtime.instantiate(*declared->result);
    if (function.scope->yields) return returned;
  } else if (function.scope->yields) {
    return generator_of(runtime, context)->value;
  } else if (function.is_placeholder) {
    returned = runtime.universe.dummy();
  } else if (declared != nullptr && last_name(part(function.declaration, Part::kReturnType)) == "Any") {
    returned = runtime.universe.unknown();
  }
  return function.is_async ? coroutine(runtime, context, returned) : returned;
}

bool defers_to_evidence(Runtime& runtime, const TypeExpr& type) {
  if (type.kind == Kind::kUnion) {
    return std::ranges::any_of(type.arguments,
                               [&](const TypeExpr* member) { return defers_to_evidence(runtime, *member); });
  }
  if (type.kind == Kind::kUnknown || type.kind == Kind::kSelf || type.type == &runtime.classes.object)
    return true;
  std::vector<Symbol> variables;
  collect_variables(type, variables);
  return type.kind == Kind::kCallable || !variables.empty();
}

Value as_declared(Runtime& runtime, const TypeExpr& type, Value value) {
  if (type.kind == Kind::kUnknown || (defers_to_evidence(runtime, type) && !value.is_vague())) return value;
  const Value declared = runtime.instantiate(type);
  return declared.empty() ? value : declared;
}

Value declared_parameter(Runtime& runtime, size_t index, Value value) {
  const profile::Parameter& parameter = runtime.declared_signature(runtime.running())->parameters[index];
  const bool is_rest = parameter.kind == ParameterKind::kRest;
  if (!is_rest && parameter.kind != ParameterKind::kKeywordRest)
    return as_declared(runtime, *parameter.type, value);
  if (defers_to_evidence(runtime, *parameter.type)) return value;
  const Object* rest = runtime.heap.container(runtime.interpreter.site(),
                                              is_rest ? runtime.classes.tuple : runtime.classes.dict);
  if (!is_rest) runtime.heap.grow(rest, 0, runtime.instance(runtime.classes.string));
  runtime.heap.grow(rest, is_rest ? 0 : 1, runtime.instantiate(*parameter.type));
  return rest->value;
}

Value Runtime::returned(const profile::Function& /*function*/, const Expr& /*expr*/, Value value) {
  PyFunction& function = running();
  if (function.scope->yields) {
    if (!function.is_async) heap.grow(generator_of(*this, *interpreter.context()), 2, value);
  } else if (!has_empty_body(function.scope->node)) {
    const Value checked = universe.filter(
        value, [&](const Object* object) { return object->type != &classes.not_implemented; });
    check_declared(*this, *declared_signature(function)->result, checked, function.name.text(),
                   report::Code::kBadReturn);
  }
  return value;
}

}  // namespace vennet::python
