#include "python/run/protocols.h"

#include <algorithm>

#include "python/run/attributes.h"
#include "python/run/calls.h"
#include "python/run/containers.h"
#include "python/run/faults.h"

namespace vennet::python {
namespace {

Value call_or_report(Runtime& runtime, Value subject, Symbol method, std::string_view lack,
                     const Values& arguments = {}) {
  Value rejected;
  const Value result = runtime.map(subject, [&](const Object* object) {
    const std::optional<Application> application = call_method(runtime, object, method, arguments);
    if (!application) runtime.universe.add(rejected, object->value);
    return application.value_or(Application()).result;
  });
  report_unsupported(runtime, subject, rejected, lack);
  return result;
}

template <typename Visit>
bool all_members(PyClass& protocol, Visit visit) {
  for (profile::Class* ancestor : protocol.ancestors) {
    if (!ancestor->is_protocol) continue;
    for (const auto& declaration : py(ancestor).scope->names) {
      const std::string_view name = declaration->name.text();
      const bool is_member = name != "__slots__" && name != "__class_getitem__" && name != "__init__" &&
                             declaration->kind != Declaration::Kind::kTypeParameter &&
                             !declaration->is_fallback;
      if (is_member && !visit(*declaration)) return false;
    }
  }
  return true;
}

// Learns the protocol's type arguments from what one of the object's methods returns.
void solve_from(Runtime& runtime, const Object* object, Declaration& method,
                profile::TypeBindings& bindings) {
  if (method.kind != Declaration::Kind::kFunction) return;
  const DeclaredFunction& function = runtime.library.function(method);
  const Signature& signature = *function.overloads[0];
  std::vector<Symbol> variables;
  collect_variables(*signature.result, variables);
  const auto is_solved = [&](Symbol name) { return bindings.find(name) != nullptr; };
  if (std::ranges::all_of(variables, is_solved)) return;
  Value result = attribute_of(runtime, object, method.name).value;
  if (function.kind != MethodKind::kGetter) {
    Arguments arguments;
    for (const profile::Parameter& parameter : signature.parameters) {
      if (parameter.is_optional || parameter.kind > profile::ParameterKind::kPositionalOrKeyword) continue;
      const Value declared = parameter.type->kind == TypeExpr::Kind::kUnknown
                                 ? Value()
                                 : runtime.solver.instantiate(*parameter.type, bindings);
      arguments.positional.push_back(declared.empty() ? runtime.universe.dummy() : declared);
    }
    result = runtime.call_value(result, arguments);
  }
  runtime.solver.match(*signature.result, result, bindings);
}

}  // namespace

Values exit_arguments(Runtime& runtime) {
  PyClass& exception = runtime.library.typeshed_class("builtins", "BaseException");
  Values arguments = {runtime.class_value(exception), runtime.instance(exception),
                      runtime.instance(runtime.library.typeshed_class("types", "TracebackType"))};
  for (Value& argument : arguments) runtime.universe.add(argument, runtime.stored_none);
  return arguments;
}

Value generator_result(Runtime& runtime, Value iterable) {
  return runtime.map(iterable, [&](const Object* object) {
    if (!runtime.is_instance(object, runtime.classes.generator)) return runtime.stored_none;
    return runtime.solver.read(runtime.solver.view_as(object, runtime.classes.generator).variables[2]);
  });
}

Value await(Runtime& runtime, Value awaitable) {
  static const Symbol kAwait("__await__");
  const auto is_coroutine = [&](const Object* object) {
    return object->type == &runtime.classes.coroutine && object->contents != nullptr;
  };
  const Value coroutines = runtime.universe.filter(awaitable, is_coroutine);
  Value result = runtime.map(
      coroutines, [&](const Object* object) { return runtime.heap.watch(*object->contents->arguments[2]); });
  // `types.coroutine` makes a generator awaitable.
  const Value generators = runtime.universe.filter(
      awaitable, [&](const Object* object) { return object->type == &runtime.classes.generator; });
  runtime.universe.add(result, generator_result(runtime, generators));
  const Value others = runtime.universe.subtract(awaitable, runtime.universe.unite(coroutines, generators));
  const std::optional<Quiet> quiet =
      coroutines.empty() ? std::nullopt : std::optional<Quiet>(std::in_place, runtime);
  return runtime.universe.unite(
      result, generator_result(runtime, call_or_report(runtime, others, kAwait, "cannot be awaited")));
}

Value async_element_of(Runtime& runtime, Value iterable) {
  const Value iterator =
      call_or_report(runtime, iterable, Symbol("__aiter__"), "is not an asynchronous iterable");
  const Quiet quiet(runtime);
  return await(runtime, call_or_report(runtime, iterator, Symbol("__anext__"), ""));
}

Value enter(Runtime& runtime, Value manager, bool is_async) {
  const Value entered = call_or_report(runtime, manager, Symbol(is_async ? "__aenter__" : "__enter__"),
                                       "is not a context manager");
  const Quiet quiet(runtime);
  const Value own = runtime.universe.filter(
      manager, [](const Object* object) { return object->type != nullptr && py(object->type).is_source(); });
  if (!own.empty())
    call_or_report(runtime, own, Symbol(is_async ? "__aexit__" : "__exit__"), "", exit_arguments(runtime));
  return is_async ? await(runtime, entered) : entered;
}

bool Runtime::conforms(const Object* object, profile::Class& wanted, Values* arguments) {
  PyClass& protocol = py(&wanted);
  const Quiet quiet(*this);
  if (protocol.name.text() == "typing.Iterable" && arguments != nullptr) {
    if (!may_have(*this, object, Symbol("__iter__")) && !may_have(*this, object, Symbol("__getitem__")))
      return false;
    (*arguments)[0] = element_of(*this, object->value);
    return true;
  }
  // A decorator may have written more methods, as `dataclass` and `total_ordering` do.
  const PyClass& type = py(object->kind == ObjectKind::kClass ? object->type : class_of(object));

  const bool has_members = all_members(protocol, [&](const Declaration& member) {
    const std::string_view name = member.name.text();
    return may_have(*this, object, member.name) ||
           (type.is_decorated && (name == "__lt__" || name == "__gt__" || name == "__dataclass_fields__"));
  });
  if (!has_members || arguments == nullptr) return has_members;
  profile::TypeBindings bindings{.self = object->value};
  all_members(protocol, [&](Declaration& member) {
    solve_from(*this, object, member, bindings);
    return true;
  });
  for (size_t index = 0; index < protocol.parameters.size(); ++index) {
    if (const auto* variable = bindings.find(protocol.parameters[index]))
      (*arguments)[index] = variable->value;
  }
  return true;
}

}  // namespace vennet::python
