#include "python/run/natives.h"

#include <absl/strings/str_split.h>

#include <algorithm>

#include "python/run/attributes.h"
#include "python/run/calls.h"
#include "python/run/classes.h"
#include "python/run/containers.h"
#include "python/run/faults.h"
#include "python/run/protocols.h"

namespace vennet::python {
namespace {

// By position or by keyword; nothing if it was not given.
Value argument(const Arguments& arguments, size_t index, std::string_view keyword = {}) {
  if (index < arguments.positional.size()) return arguments.positional[index];
  for (const profile::Keyword& given : arguments.keywords) {
    if (given.name.text() == keyword) return given.value;
  }
  return {};
}

Value or_unknown(Runtime& runtime, Value value) {
  return value.empty() ? runtime.universe.unknown() : value;
}

// The syntax of an argument of the running call.
Node argument_node(Runtime& runtime, size_t index) {
  const CallShape* shape = call_shape(*runtime.interpreter.expr());
  return shape != nullptr ? part(shape->node, Part::kArguments).named_children()[index] : Node();
}

Value identity(Runtime& runtime, const Arguments& arguments) {
  return or_unknown(runtime, argument(arguments, 0));
}

Value identity_decorator(Runtime& runtime, const Arguments& /*arguments*/) {
  static constexpr Native kIdentity{"decorator", identity};
  return runtime.special(kNative, &kIdentity);
}

// For a decorator that is used both bare and with options.
Value optional_decorator(Runtime& runtime, const Arguments& arguments) {
  const Value definitions = runtime.universe.filter(
      argument(arguments, 0), [&](const Object* object) { return runtime.is_callable(object); });
  return definitions.empty() ? identity_decorator(runtime, arguments) : definitions;
}

Value wrap(Runtime& runtime, Tag tag, Value callable) {
  const profile::Site site = runtime.interpreter.site();
  PyClass* type = tag == kProperty ? &runtime.library.typeshed_class("builtins", "property") : nullptr;
  const Object* wrapper = runtime.universe.special(tag, type, {}, site.place, site.owner);
  runtime.heap.write(runtime.wrapped(wrapper), or_unknown(runtime, callable));
  return wrapper->value;
}

template <Tag kTag>
Value wrap_first(Runtime& runtime, const Arguments& arguments) {
  return wrap(runtime, kTag, argument(arguments, 0));
}

Value make_property(Runtime& runtime, const Arguments& arguments) {
  const Value property = wrap(runtime, kProperty, argument(arguments, 0, "fget"));
  if (const Value setter = argument(arguments, 1, "fset"); !setter.empty()) {
    runtime.call_value(property_accessor(runtime, property.only(), Symbol("setter")),
                       {.positional = {setter}});
  }
  return property;
}

const Object* bound_positional(Runtime& runtime, const Object* partial, std::span<const Value> values) {
  Cell& held = runtime.heap.cell(partial, Symbol("args"));
  runtime.heap.write(held, runtime.heap.sequence({partial}, runtime.classes.tuple, values)->value);
  return partial;
}

Value make_partial(Runtime& runtime, const Arguments& arguments) {
  if (arguments.positional.empty() || !arguments.rest.empty()) return runtime.universe.unknown();
  const Object* partial = wrap(runtime, kPartial, arguments.positional[0]).only();
  const Object* keywords = runtime.heap.table({partial}, runtime.classes.dict);
  for (const profile::Keyword& keyword : arguments.keywords) {
    runtime.heap.write_field(keywords, runtime.universe.literal(runtime.classes.string, keyword.name),
                             keyword.value);
  }
  return bound_positional(runtime, partial, std::span(arguments.positional).subspan(1))->value;
}

Value call_partial(Runtime& runtime, const Object* partial, Arguments arguments) {
  const std::optional<Values> bound =
      fixed_elements(runtime, runtime.heap.watch(runtime.heap.cell(partial, Symbol("args"))));
  if (!bound) return runtime.universe.unknown();
  arguments.positional.insert(arguments.positional.begin(), bound->begin(), bound->end());
  for (const auto& [key, cell] : runtime.heap.table({partial}, runtime.classes.dict)->contents->fields) {
    if (argument(arguments, SIZE_MAX, key->text.text()).empty())
      arguments.keywords.push_back({key->text, runtime.heap.watch(*cell)});
  }
  return runtime.call_value(runtime.heap.watch(runtime.wrapped(partial)), arguments);
}

Value attributes_with_prefix(Runtime& runtime, Value subject, std::string_view prefix) {
  return runtime.map(subject, [&](const Object* object) {
    Values found;
    const auto add = [&](const Scope* scope) {
      if (scope == nullptr || !scope->module->is_source()) return;
      for (const auto& member : scope->names) {
        const bool is_running =
            !member->definitions.empty() && member->definitions[0] == runtime.running().scope->node;
        if (member->name.text().starts_with(prefix) && !is_running)
          found.push_back(attribute_of(runtime, object, member->name).value);
      }
    };
    if (object->tag == kModuleObject) add(&part_of<Module>(object)->top());
    if (object->type != nullptr) {
      for (profile::Class* ancestor : object->type->ancestors) add(py(ancestor).scope);
    }
    return found.empty() ? runtime.universe.dummy() : runtime.unite(found);
  });
}

Value getattr(Runtime& runtime, const Arguments& arguments) {
  const Value subject = argument(arguments, 0);
  const Value fallback = argument(arguments, 2);
  Value result = runtime.stored(fallback);
  for (const Object* name : or_unknown(runtime, argument(arguments, 1))) {
    if (name->tag == kPrefixed) {
      runtime.universe.add(result, attributes_with_prefix(runtime, subject, name->text.text()));
      continue;
    }
    if (name->kind != ObjectKind::kLiteral) {
      runtime.heap.count_fallback("attribute name not known", runtime.interpreter.expr());
      runtime.universe.add(result,
                           name->kind == ObjectKind::kDummy ? name->value : runtime.universe.unknown());
      continue;
    }
    runtime.universe.add(result, runtime.map(subject, [&](const Object* object) {
      const Found found = attribute_of(runtime, object, name->text);
      return !found.exists && may_be_subclass(runtime, object) ? runtime.universe.dummy() : found.value;
    }));
  }
  return runtime.or_dummy(result);
}

Value setattr(Runtime& runtime, const Arguments& arguments) {
  const Value subject = argument(arguments, 0);
  const Object* name = argument(arguments, 1).only();
  if (name != nullptr && name->kind == ObjectKind::kLiteral && arguments.positional.size() == 3) {
    const Quiet quiet(runtime);
    set_attribute(runtime, subject, name->text, arguments.positional[2]);
    return runtime.builtins.nil;
  }
  for (const Object* object : subject) {
    if (object->tag == kModuleObject) part_of<Module>(object)->top().is_open = true;
    if (object->type != nullptr && py(object->type).is_source()) open_class(runtime, py(object->type));
  }
  return runtime.builtins.nil;
}

Value cast(Runtime& runtime, const Arguments& arguments) {
  const Node annotation = argument_node(runtime, 0);
  const Value value = or_unknown(runtime, argument(arguments, 1));
  if (!annotation) return value;
  const TypeExpr* type =
      runtime.library.type(runtime.running().module().scope_around(annotation), annotation);
  std::vector<Symbol> variables;
  collect_variables(*type, variables);
  if (!variables.empty() || type->kind == TypeExpr::Kind::kCallable) return value;
  return or_unknown(runtime, runtime.instantiate(*type));
}

Value field(Runtime& runtime, const Arguments& arguments) {
  const Value factory = argument(arguments, SIZE_MAX, "default_factory");
  if (!factory.empty()) return runtime.call_value(factory, {});
  const Value value = argument(arguments, SIZE_MAX, "default");
  return value.empty() ? runtime.universe.dummy() : value;
}

std::vector<std::string> field_names(Runtime& runtime) {
  const Node written = argument_node(runtime, 1);
  std::vector<std::string> names;
  const auto split = [&](Node string) {
    for (const auto name : absl::StrSplit(std::string(string_value(string).value_or("")),
                                          absl::ByAnyChar(", \r\n"), absl::SkipEmpty())) {
      names.emplace_back(name);
    }
  };
  if (is(written, Syntax::kString)) split(written);
  for (const Node entry : written.named_children()) {
    if (is(entry, Syntax::kString)) split(entry);
    if (is(entry, Syntax::kTuple)) split(entry.first());
  }
  return names;
}

Value named_tuple(Runtime& runtime, const Arguments& arguments) {
  const Object* name = argument(arguments, 0).only();
  const std::vector<std::string> names = field_names(runtime);
  if (name == nullptr || name->kind != ObjectKind::kLiteral || names.empty())
    return runtime.universe.unknown();
  PyClass& type =
      runtime.library.made_class(runtime.interpreter.expr(), runtime.running().module(), name->text,
                                 runtime.library.typeshed_class("typing", "NamedTuple"));
  if (!std::exchange(type.is_named_tuple, true)) {
    const bool has_defaults = !argument(arguments, SIZE_MAX, "defaults").empty();
    for (const std::string& field : names) type.fields.push_back({Symbol(field), has_defaults});
  }
  return runtime.class_value(type);
}

Value heap_push(Runtime& runtime, const Arguments& arguments) {
  for (const Object* list : argument(arguments, 0)) {
    if (list->type == &runtime.classes.list && list->contents != nullptr)
      runtime.heap.grow(list, 0, argument(arguments, 1));
  }
  return runtime.builtins.nil;
}

Value power(Runtime& runtime, const Arguments& arguments) {
  if (arguments.positional.size() < 2) return runtime.universe.unknown();
  const Quiet quiet(runtime);
  const auto slot = std::ranges::find(kOperators, "**", &Operator::mark) - std::begin(kOperators);
  return runtime.or_dummy(binary_operation(runtime, {.slot = static_cast<uint32_t>(slot)},
                                           arguments.positional[0], arguments.positional[1]));
}

Value next_integer(Runtime& runtime, const Arguments& /*arguments*/) {
  return runtime.instance(runtime.classes.integer);
}

Value make_sentinel(Runtime& runtime, const Arguments& /*arguments*/) {
  return runtime.universe.special(kSentinel, &runtime.classes.object, {}, runtime.interpreter.expr())->value;
}

Value type_of(Runtime& runtime, const Arguments& arguments) {
  if (arguments.positional.size() != 1) return runtime.universe.unknown();
  return runtime.map(arguments.positional[0], [&](const Object* object) {
    PyClass& type = py(runtime.class_of(object));
    const bool is_vague =
        &type == &runtime.classes.function || &type == &runtime.classes.object || type.is_protocol;
    return is_vague ? runtime.instance(runtime.classes.type) : runtime.class_value(type);
  });
}

Value make_super(Runtime& runtime, const Arguments& arguments) {
  const Object* type = argument(arguments, 0).only();
  if (type == nullptr || type->kind != ObjectKind::kClass || arguments.positional.size() != 2)
    return runtime.universe.dummy();
  return super_of(runtime, py(type->type), arguments.positional[1]);
}

constexpr Native kFunctions[] = {
    {"_bisect.insort_left", heap_push},
    {"_bisect.insort_right", heap_push},
    {"_heapq.heappush", heap_push},
    {"abc.abstractmethod", identity},
    {"builtins.getattr", getattr},
    {"builtins.pow", power},
    {"builtins.setattr", setattr},
    {"collections.namedtuple", named_tuple},
    {"contextlib.asynccontextmanager", wrap_first<kAsyncManagerFactory>},
    {"contextlib.contextmanager", wrap_first<kManagerFactory>},
    {"dataclasses.dataclass", optional_decorator},
    {"dataclasses.field", field},
    {"functools.cache", identity},
    {"functools.lru_cache", optional_decorator},
    {"functools.update_wrapper", identity},
    {"functools.wraps", identity_decorator},
    {"typing.cast", cast},
};

constexpr Native kConstructors[] = {
    {"abc.abstractproperty", make_property},
    {"builtins.classmethod", wrap_first<kClassMethod>},
    {"builtins.object", make_sentinel},
    {"builtins.property", make_property},
    {"builtins.staticmethod", wrap_first<kStaticMethod>},
    {"builtins.super", make_super},
    {"builtins.type", type_of},
    {"enum.auto", next_integer},
    {"functools.cached_property", make_property},
    {"functools.partial", make_partial},
    {"typing.NamedTuple", named_tuple},
};

std::optional<Value> call_dict_method(Runtime& runtime, const Object* dict, std::string_view name,
                                      const Arguments& arguments) {
  const size_t count = arguments.positional.size();
  if ((name == "get" || name == "pop") && (count == 1 || count == 2)) {
    const std::optional<Value> field = field_at(runtime, dict, arguments.positional[0]);
    const Value held = field ? *field : runtime.heap.watch(*dict->contents->arguments[1]);
    // That the key may be absent is definite only if the dict is known to lack it.
    const Value absent = count == 2 ? arguments.positional[1] : name == "get" ? runtime.stored_none : Value();
    return runtime.universe.unite(field && !absent.empty() ? held : runtime.or_dummy(held),
                                  runtime.stored(absent));
  }
  if (name == "setdefault" && count == 2) {
    add_pair(runtime, dict, arguments.positional[0], arguments.positional[1]);
    return runtime.or_dummy(get_item(runtime, dict->value, arguments.positional[0]));
  }
  const Value other = argument(arguments, 0);
  const auto is_dict = [&](const Object* object) { return object->type == dict->type; };
  if (name != "update" || !std::all_of(other.begin(), other.end(), is_dict)) return std::nullopt;
  add_pairs(runtime, dict, other);
  for (const profile::Keyword& keyword : arguments.keywords) {
    add_pair(runtime, dict, runtime.universe.literal(runtime.classes.string, keyword.name)->value,
             keyword.value);
  }
  return runtime.builtins.nil;
}

}  // namespace

Value find_native(Runtime& runtime, const Declaration& declaration) {
  if (declaration.scope->module->origin != Module::Origin::kTypeshed) return {};
  const auto native = std::ranges::find(kFunctions, qualified_name(declaration), &Native::name);
  return native != std::end(kFunctions) ? runtime.special(kNative, native) : Value();
}

std::optional<Value> construct_natively(Runtime& runtime, PyClass& type, const Arguments& arguments) {
  if (&type == &runtime.classes.dict && arguments.positional.empty() && arguments.rest.empty() &&
      arguments.keyword_rest.empty()) {
    const Value dict = make_table(runtime, {});
    call_dict_method(runtime, dict.only(), "update", arguments);
    return dict;
  }
  const auto native = std::ranges::find(kConstructors, type.name.text(), &Native::name);
  if (native == std::end(kConstructors)) return std::nullopt;
  return native->call(runtime, arguments);
}

std::optional<Value> call_native_method(Runtime& runtime, const PyClass& owner, std::string_view name,
                                        const Arguments& arguments) {
  const Object* receiver = arguments.self.only();
  if (receiver->type == &runtime.classes.dict && receiver->contents != nullptr)
    return call_dict_method(runtime, receiver, name, arguments);
  if (&owner != &runtime.classes.object) return std::nullopt;
  if (name == "__init__" || name == "__init_subclass__") return runtime.builtins.nil;
  const Object* attribute = argument(arguments, 0).only();
  if (name != "__setattr__" || receiver->type == nullptr || !py(receiver->type).is_source())
    return std::nullopt;
  if (attribute != nullptr && attribute->kind == ObjectKind::kLiteral) {
    store_attribute(runtime, py(receiver->type), attribute->text, argument(arguments, 1));
  } else {
    open_class(runtime, py(receiver->type));
  }
  return runtime.builtins.nil;
}

Value call_wrapper(Runtime& runtime, const Object* wrapper, const Arguments& arguments) {
  if (wrapper->tag == kPartial) return call_partial(runtime, wrapper, arguments);
  const bool is_async = wrapper->tag == kAsyncManagerFactory;
  const Value generator = call(runtime, runtime.heap.watch(runtime.wrapped(wrapper)), arguments);
  PyClass& type = runtime.library.typeshed_class(
      "contextlib", is_async ? "_AsyncGeneratorContextManager" : "_GeneratorContextManager");
  const Object* manager = runtime.heap.container(runtime.interpreter.site(), runtime.library.completed(type));
  const Quiet quiet(runtime);
  runtime.heap.grow(manager, 0,
                    is_async ? async_element_of(runtime, generator) : element_of(runtime, generator));
  return manager->value;
}

}  // namespace vennet::python
