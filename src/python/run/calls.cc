#include "python/run/calls.h"

#include <algorithm>

#include "python/run/attributes.h"
#include "python/run/classes.h"
#include "python/run/containers.h"
#include "python/run/faults.h"
#include "python/run/functions.h"
#include "python/run/natives.h"

namespace vennet::python {
namespace {

// Wrappers around wrappers. Real code has a few; a cycle through cells has no end.
constexpr uint32_t kMaxIndirections = 12;

// More are a table of handlers, each of which gets only some of the arguments.
constexpr size_t kMaxCertainCallees = 2;
// A spread argument is tried at each of this many lengths.
constexpr size_t kMaxSpreadLengths = 6;

// The methods of typeshed's collections that keep their arguments, and those that move elements.
constexpr std::string_view kStoringMethods[] = {
    "__iadd__", "__init__",   "__ior__", "__ixor__", "__setitem__", "add",        "append",     "appendleft",
    "extend",   "extendleft", "insert",  "put",      "put_nowait",  "set_result", "setdefault", "update"};
constexpr std::string_view kReorderingMethods[] = {"pop", "remove", "reverse", "sort"};

Arguments as_stored(Runtime& runtime, Arguments arguments) {
  for (Value& value : arguments.positional) value = runtime.stored(value);
  return arguments;
}

Application apply_method(Runtime& runtime, const Declaration& declaration, const DeclaredFunction& function,
                         const Object* receiver, Arguments arguments) {
  if (receiver->is_vague()) return {receiver->value};
  const std::string_view name = declaration.name.text();
  if (function.kind == MethodKind::kClass && receiver->kind == ObjectKind::kClass) {
    PyClass& type = py(receiver->type);
    if (runtime.inherits(type, runtime.classes.type)) return {runtime.universe.unknown()};
    arguments.self =
        type.is_source() ? runtime.made_instance(type)->value : runtime.solver.any_instance(type, {});
    if (name == "__new__") return {arguments.self};
  } else {
    arguments.self = receiver->value;
  }
  if (const std::optional<Value> known = call_native_method(runtime, *function.owner, name, arguments))
    return {*known};
  if (receiver->type == &runtime.classes.list && std::ranges::count(kReorderingMethods, name) != 0) {
    runtime.heap.dissolve(receiver);
  }
  const bool stores = std::ranges::count(kStoringMethods, name) != 0;
  return runtime.solver.apply({function.overloads, function.owner, stores},
                              stores ? as_stored(runtime, std::move(arguments)) : arguments);
}

Application call_declared(Runtime& runtime, Declaration& declaration, const Arguments& arguments) {
  const DeclaredFunction& function = runtime.library.function(declaration);
  if (function.kind == MethodKind::kStatic) return runtime.solver.apply({function.overloads}, arguments);
  if (arguments.positional.empty()) return {runtime.universe.unknown()};
  Arguments rest = arguments;
  rest.positional.erase(rest.positional.begin());
  Application all;
  for (const Object* receiver : arguments.positional[0]) {
    const Application one = apply_method(runtime, declaration, function, receiver, rest);
    runtime.universe.add(all.result, one.result);
    if (one.mismatch) all.mismatch = one.mismatch;
  }
  return all;
}

Application call_each(Runtime& runtime, Value callables, const Arguments& arguments) {
  const Doubt doubt(runtime, callables.size() > kMaxCertainCallees);
  Application all;
  bool has_fitted = false;
  for (const Object* callable : callables) {
    const Application one =
        runtime.is_callable(callable) ? call_object(runtime, callable, arguments) : Application();
    runtime.universe.add(all.result, one.result);
    all.mismatch = one.mismatch;
    has_fitted |= !one.mismatch;
  }
  if (has_fitted) all.mismatch = {};
  return all;
}

Application call_indirectly(Runtime& runtime, const Object* callee, const Arguments& arguments) {
  static const Symbol kCall("__call__");
  if (callee->kind == ObjectKind::kClass) return construct(runtime, py(callee->type), arguments);
  switch (callee->tag) {
    case kPartial:
    case kManagerFactory:
    case kAsyncManagerFactory:
      return {call_wrapper(runtime, callee, arguments)};
    case kStaticMethod:
      return call_each(runtime, runtime.heap.watch(runtime.wrapped(callee)), arguments);
    default:
      if (callee->type == nullptr || callee->type == &runtime.classes.function)
        return {runtime.universe.unknown()};
      return call_each(runtime, method_of(runtime, callee, kCall).value, arguments);
  }
}

void spread_sequence(Runtime& runtime, Value sequence, Arguments& arguments) {
  if (const std::optional<Values> elements = fixed_elements(runtime, sequence);
      elements && arguments.rest.empty()) {
    for (const Value element : *elements) arguments.positional.push_back(runtime.or_dummy(element));
    return;
  }
  const Value element = element_of(runtime, sequence);
  // Elements of different classes are meant for different parameters.
  runtime.universe.add(arguments.rest,
                       element.empty() || !is_uniform(runtime, element) ? runtime.universe.dummy() : element);
}

void spread_mapping(Runtime& runtime, Value mapping, Arguments& arguments) {
  for (const Object* object : mapping) {
    if (object->type != &runtime.classes.dict || !runtime.heap.is_shaped(object)) {
      // Its values belong to different keys, so they say little of any one parameter.
      runtime.universe.add(arguments.keyword_rest, runtime.universe.dummy());
    }
    if (object->type != &runtime.classes.dict || object->contents == nullptr) continue;
    runtime.heap.field(object, nullptr);  // To run again when it gets another key.
    for (const auto& [key, cell] : object->contents->fields) {
      const Value value = runtime.heap.watch(*cell);
      const auto known = std::ranges::find(arguments.keywords, key->text, &profile::Keyword::name);
      if (key == runtime.other_keys) {
        runtime.universe.add(arguments.keyword_rest, value);
      } else if (known != arguments.keywords.end()) {
        runtime.universe.add(known->value, value);
      } else if (!value.empty()) {
        arguments.keywords.push_back({key->text, value});
      }
    }
  }
}

}  // namespace

Arguments with_receiver(Value receiver, Arguments arguments) {
  arguments.positional.insert(arguments.positional.begin(), receiver);
  return arguments;
}

Application call_object(Runtime& runtime, const Object* callee, const Arguments& arguments) {
  if (callee->is_vague()) return {callee->value};
  if (callee->kind == ObjectKind::kClosure) return call_function(runtime, callee, arguments);
  switch (callee->tag) {
    case kBound:
      return call_object(runtime, part_of<const Object>(callee),
                         with_receiver(part_of<const Object>(callee, 1)->value, arguments));
    case kBoundToMany:
      return call_object(runtime, part_of<const Object>(callee),
                         with_receiver(runtime.heap.watch(*part_of<Cell>(callee, 1)), arguments));
    case kDeclaredFunction:
      return call_declared(runtime, *part_of<Declaration>(callee), arguments);
    case kNative:
      return {part_of<const Native>(callee)->call(runtime, arguments)};
    case profile::kDeclaredCallable: {
      const auto* signature = part_of<const Signature>(callee);
      return {signature != nullptr ? runtime.instantiate(*signature->result) : runtime.universe.unknown()};
    }
    default:
      break;
  }
  if (runtime.indirections >= kMaxIndirections) return {runtime.universe.dummy()};
  ++runtime.indirections;
  const Application application = call_indirectly(runtime, callee, arguments);
  --runtime.indirections;
  return application;
}

Value call(Runtime& runtime, Value callee, const Arguments& arguments) {
  const Doubt doubt(runtime, callee.size() > kMaxCertainCallees);
  Values results;
  Value uncallable;
  const Object* misfit = nullptr;
  Mismatch mismatch;
  bool has_fitted = false;
  for (const Object* object : callee) {
    if (!runtime.is_callable(object)) {
      runtime.universe.add(uncallable, object->value);
      continue;
    }
    const Application application = call_object(runtime, object, arguments);
    results.push_back(application.result);
    has_fitted |= !application.mismatch;
    if (application.mismatch) std::tie(misfit, mismatch) = std::pair(object, application.mismatch);
  }
  report_unsupported(runtime, callee, uncallable, "is not callable", report::Code::kBadCall);
  if (misfit != nullptr && !has_fitted) report_mismatch(runtime, misfit, arguments, mismatch);
  const Value result = runtime.unite(results);
  return misfit != nullptr || !uncallable.empty() ? runtime.or_dummy(result) : result;
}

std::optional<Application> call_method(Runtime& runtime, const Object* object, Symbol name,
                                       Values arguments) {
  const Found method = method_of(runtime, object, name);
  if (!method.exists) return std::nullopt;
  return call_each(runtime, method.value, {.positional = std::move(arguments)});
}

namespace {

Arguments gather_arguments(Runtime& runtime, const CallShape& shape, std::span<const Value> values) {
  Arguments arguments;
  for (size_t index = 0; index < values.size(); ++index) {
    switch (shape.arguments[index].passing) {
      case CallShape::Passing::kPositional:
        if (arguments.rest.empty()) {
          arguments.positional.push_back(values[index]);
        } else {
          runtime.universe.add(arguments.rest, values[index]);
        }
        break;
      case CallShape::Passing::kKeyword:
        arguments.keywords.push_back({shape.arguments[index].keyword, values[index]});
        break;
      case CallShape::Passing::kStar:
        spread_sequence(runtime, values[index], arguments);
        break;
      case CallShape::Passing::kDoubleStar:
        spread_mapping(runtime, values[index], arguments);
        break;
    }
  }
  return arguments;
}

// How a test came out here is no reason to leave a branch of the callee out.
Value as_any_bool(Runtime& runtime, Value value) {
  const profile::Builtins& builtins = runtime.builtins;
  if (!value.contains(builtins.yes.only()) && !value.contains(builtins.no.only())) return value;
  return runtime.map(value, [&](const Object* object) {
    return object->value == builtins.yes || object->value == builtins.no
               ? runtime.instance(runtime.classes.boolean)
               : object->value;
  });
}

// The sequences of each length, with those of no known length as one more.
Values by_length(Runtime& runtime, Value sequences) {
  std::map<size_t, Value> groups;
  for (const Object* object : sequences) {
    const bool is_shaped = runtime.heap.is_shaped(object);
    runtime.universe.add(groups[is_shaped ? object->contents->positions.size() : SIZE_MAX], object->value);
  }
  Values values;
  for (const auto& [length, group] : groups) values.push_back(group);
  return values.size() <= kMaxSpreadLengths ? values : Values{sequences};
}

}  // namespace

Value evaluate_call(Runtime& runtime, const CallShape& shape, Value callee, std::span<const Value> values) {
  const auto call_with = [&](std::span<const Value> given) {
    const Arguments arguments = gather_arguments(runtime, shape, given);
    return std::ranges::any_of(arguments.positional, &Value::empty) ? Value()
                                                                    : call(runtime, callee, arguments);
  };
  const Doubt doubt(runtime, shape.spreads());
  const size_t star =
      std::ranges::find(shape.arguments, CallShape::Passing::kStar, &CallShape::Argument::passing) -
      shape.arguments.begin();
  Values given;
  for (const Value value : values) given.push_back(as_any_bool(runtime, value));
  if (star == values.size()) return call_with(given);
  Value result;
  for (const Value sequences : by_length(runtime, values[star])) {
    given[star] = sequences;
    runtime.universe.add(result, call_with(given));
  }
  return result;
}

// A decorator that tells us nothing is taken to keep the signature, as nearly all do.
Value decorate(Runtime& runtime, Value decorator, Value definition) {
  const Value result = call(runtime, decorator, {.positional = {definition}});
  const Object* type = definition.only();
  const bool is_class = type != nullptr && type->kind == ObjectKind::kClass;
  if (is_class) {
    const std::string_view name = last_name(node_of(*runtime.interpreter.expr()));
    if (name != "dataclass" && name != "final" && name != "unique") open_class(runtime, py(type->type));
  }
  if (runtime.or_dummy(result).empty()) return {};
  const Value known = runtime.universe.filter(result, [&](const Object* object) {
    return !object->is_vague() && object->tag != profile::kDeclaredCallable &&
           !(is_class && object->closure != nullptr);
  });
  // A decorator that many use may give back each of them.
  return known.empty() || (definition.size() == 1 && known.contains(definition.only())) ? definition : known;
}

Value Runtime::call_value(Value callable, const Arguments& given) {
  const Quiet quiet(*this);
  Arguments arguments = given;
  // `Callable[..., T]` says nothing of what is passed.
  if (arguments.rest == universe.unknown()) arguments.rest = universe.dummy();
  const Application application = call_each(*this, callable, arguments);
  return application.mismatch ? or_dummy(application.result) : application.result;
}

bool Runtime::is_callable(const Object* object) {
  static const Symbol kCall("__call__");
  if (object->type == nullptr || object->kind == ObjectKind::kClass || object->type == &classes.function)
    return true;
  return may_have(*this, object, kCall);
}

}  // namespace vennet::python
