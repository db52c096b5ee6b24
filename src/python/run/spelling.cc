#include "python/run/spelling.h"

#include <absl/strings/str_join.h>

#include <algorithm>

#include "python/run/functions.h"

namespace vennet::python {
namespace {

using profile::Alternative;
using profile::Description;
using Strings = std::vector<std::string>;

// Functions that return functions. Deeper ones tell a reader nothing.
constexpr uint32_t kMaxCallableDepth = 2;
// Characters in the parameters of a function type, and in its result.
constexpr size_t kMaxCallablePart = 80;

// Containers within containers, and the names in one type.
constexpr size_t kMaxDepth = 4;
constexpr size_t kMaxWeight = 20;
// A person would give a longer union a name, or write `Any`.
constexpr size_t kMaxMembers = 10;

size_t weight(const Description& description) {
  size_t names = description.alternatives.size();
  for (const Alternative& alternative : description.alternatives) {
    if (alternative.kind == Alternative::Kind::kObject && &alternative != &description.alternatives.back())
      --names;
    for (const Description& argument : alternative.arguments) names += weight(argument);
  }
  return names;
}

bool may_fold_to(const profile::Class& type) {
  return type.ancestors.size() > 1 && !type.is_protocol && type.name.text() != "abc.ABC" &&
         type.name.text() != "builtins.int";
}

bool is_unknown(const Description& description) {
  return description.alternatives.empty() && !description.has_nil;
}

std::string subscripted(const std::string& name, const Strings& arguments) {
  return arguments.empty() ? name : name + "[" + absl::StrJoin(arguments, ", ") + "]";
}

void add_once(Strings& members, std::string member) {
  if (std::ranges::count(members, member) == 0) members.push_back(std::move(member));
}

// The user's function behind a callable, if there is one.
PyFunction* function_behind(const Object* callable) {
  if (is_bound(callable)) callable = part_of<const Object>(callable);
  return callable->closure != nullptr ? &py(callable->closure->function) : nullptr;
}

}  // namespace

Value result_of(Runtime& runtime, PyFunction& function) {
  const Signature* declared = runtime.declared_signature(function);
  if (declared != nullptr && !defers_to_evidence(runtime, *declared->result))
    return runtime.instantiate(*declared->result);
  if (function.is_placeholder) return runtime.universe.dummy();
  if (!function.scope->yields) return runtime.interpreter.result_type(function);
  Value generators;
  for (profile::Context* context : function.contexts)
    runtime.universe.add(generators, generator_of(runtime, *context)->value);
  return generators;
}

Value parameter_of(Runtime& runtime, PyFunction& function, size_t index) {
  const Value value = runtime.interpreter.parameter_type(function, index);
  return runtime.universe.prefer_evidence(value);
}

Value settled(Runtime& runtime, Value value) {
  return value.is_vague() && runtime.variety(value) == 1 &&
                 !value.contains(runtime.instance(runtime.classes.object).only())
             ? runtime.known(value)
             : value;
}

std::string Speller::spell(Value value) {
  profile::DescriptionStyle style{.tuple_class = &runtime_.classes.tuple, .may_fold_to = may_fold_to};
  // As deep as stays readable.
  style.max_depth = 0;
  Description chosen = describe(value, style, runtime_.universe, runtime_);
  while (value.has(profile::kMarkContainer) && ++style.max_depth <= kMaxDepth) {
    Description deeper = describe(value, style, runtime_.universe, runtime_);
    if (weight(deeper) > kMaxWeight) break;
    const bool is_all = weight(deeper) == weight(chosen);
    chosen = std::move(deeper);
    if (is_all) break;
  }
  return spell(chosen);
}

std::string Speller::spell(const Description& description) {
  const auto is_named = [](const Alternative& alternative) {
    return alternative.kind != Alternative::Kind::kObject;
  };
  if (static_cast<size_t>(std::ranges::count_if(description.alternatives, is_named)) > kMaxMembers)
    return unknown();
  const auto is_any_object = [&](const Alternative& alternative) {
    return alternative.kind == Alternative::Kind::kInstance && alternative.type == &runtime_.classes.object;
  };
  if (description.has_unknown && std::ranges::any_of(description.alternatives, is_any_object))
    return unknown();
  Strings members;
  std::vector<const Object*> callables;
  bool has_unknown = description.has_unknown || description.empty();
  for (const Alternative& alternative : description.alternatives) {
    if (alternative.kind == Alternative::Kind::kObject && alternative.object->tag != kSuperObject) {
      callables.push_back(alternative.object);
    } else if (std::string member = spell(alternative); !member.empty()) {
      add_once(members, std::move(member));
    } else {
      has_unknown = true;
    }
  }
  if (!callables.empty()) add_once(members, spell_callables(callables));
  if (has_unknown) members.push_back(unknown());
  if (description.has_nil) members.emplace_back("None");
  return absl::StrJoin(members, " | ");
}

// Empty if it has no name.
std::string Speller::spell(const Alternative& alternative) {
  switch (alternative.kind) {
    case Alternative::Kind::kBoolean:
      return class_name(runtime_.classes.boolean);
    case Alternative::Kind::kClassObject: {
      if (alternative.type == &runtime_.classes.none) return "type[None]";
      PyClass* type = nameable(py(alternative.type));
      return subscripted(class_name(runtime_.classes.type),
                         type != nullptr ? Strings{class_name(*type)} : Strings());
    }
    case Alternative::Kind::kTuple: {
      Strings elements;
      for (const Description& element : alternative.arguments) elements.push_back(spell(element));
      return subscripted(class_name(runtime_.classes.tuple), elements);
    }
    case Alternative::Kind::kInstance:
      return spell_instance(alternative);
    default:
      return {};
  }
}

std::string Speller::spell_instance(const Alternative& alternative) {
  const KnownClasses& classes = runtime_.classes;
  if (alternative.type == &classes.function) return spell_callables({});
  PyClass* type = nameable(py(alternative.type));
  if (type == nullptr) return {};
  // A source class holds its base's type arguments, but takes none.
  if (type != alternative.type || type->is_source()) return class_name(*type);
  const bool is_generator = type == &classes.generator || type == &classes.async_generator;
  Strings arguments;
  for (const Description& argument : alternative.arguments) {
    const bool is_unused = is_generator && !arguments.empty() && is_unknown(argument) &&
                           (arguments.size() == 1 || argument.empty());
    arguments.push_back(is_unused ? "None" : spell(argument));
  }
  if (type == &classes.tuple) arguments.emplace_back("...");
  // The last parameters of other classes often have defaults, and older stubs lack them.
  const std::string_view module = type->module->name.text();
  const bool is_collection = module == "builtins" || module == "typing" || module == "collections";
  if (module == "_io" || (!is_collection && std::ranges::all_of(alternative.arguments, is_unknown)))
    arguments.clear();
  if (module == "contextlib" && !arguments.empty()) arguments.resize(1);
  return subscripted(class_name(*type), arguments);
}

std::string Speller::spell_callables(std::span<const Object* const> callables) {
  const std::string name = library_name("collections.abc", "Callable");
  const auto is_seen = [](const Object* callable) {
    const PyFunction* function = function_behind(callable);
    return function != nullptr && !function->is_async;
  };
  if (callables.empty() || callable_depth_ == kMaxCallableDepth || !std::ranges::all_of(callables, is_seen)) {
    return subscripted(name, {"...", unknown()});
  }
  Value result;
  std::optional<Values> parameters;
  bool are_alike = true;
  for (const Object* callable : callables) {
    PyFunction& function = *function_behind(callable);
    runtime_.universe.add(result, result_of(runtime_, function));
    Values own;
    for (size_t index = is_bound(callable) ? 1 : 0; index < function.parameters.size(); ++index) {
      const profile::Parameter& parameter = function.parameters[index];
      are_alike &= parameter.kind <= profile::ParameterKind::kPositionalOrKeyword && !parameter.is_optional;
      own.push_back(parameter_of(runtime_, function, index));
    }
    if (!parameters) parameters = own;
    are_alike &= parameters->size() == own.size();
    for (size_t index = 0; are_alike && index < own.size(); ++index)
      runtime_.universe.add((*parameters)[index], own[index]);
  }
  ++callable_depth_;
  Strings spelt;
  for (const Value parameter : are_alike ? *parameters : Values()) spelt.push_back(spell(parameter));
  const Strings arguments = {are_alike ? "[" + absl::StrJoin(spelt, ", ") + "]" : "...", spell(result)};
  --callable_depth_;
  return subscripted(name, {arguments[0].size() > kMaxCallablePart ? "..." : arguments[0],
                            arguments[1].size() > kMaxCallablePart ? unknown() : arguments[1]});
}

std::string Speller::spell_all(std::span<const TypeExpr* const> types, std::string_view separator) {
  std::string text;
  for (const TypeExpr* type : types) text.append(text.empty() ? "" : separator).append(spell(*type));
  return text;
}

std::string Speller::spell(const TypeExpr& type) {
  using Kind = TypeExpr::Kind;
  const auto with_arguments = [&](const std::string& name, std::string_view last = {}) {
    return type.arguments.empty() ? name : name + "[" + spell_all(type.arguments, ", ").append(last) + "]";
  };
  switch (type.kind) {
    case Kind::kNever:
      return "Never";
    case Kind::kSelf:
      return "Self";
    case Kind::kValue: {
      const Object* literal = type.value.only();
      const std::string quote = literal->type == &runtime_.classes.string ? "'" : "";
      return "Literal[" + quote + std::string(literal->text.text()) + quote + "]";
    }
    case Kind::kInstance:
      if (type.type == &runtime_.classes.none) return "None";
      return with_arguments(class_name(py(type.type)), type.type == &runtime_.classes.tuple ? ", ..." : "");
    case Kind::kTuple:
      return with_arguments("tuple");
    case Kind::kClassObject:
      return with_arguments("type");
    case Kind::kVariable:
      return type.arguments.empty() ? std::string(type.name.text()) : spell(*type.arguments[0]);
    case Kind::kUnion:
      return spell_all(type.arguments, " | ");
    case Kind::kCallable:
      return "Callable";
    case Kind::kAlias:
      return with_arguments(std::string(type.alias->name.text()));
    default:
      return unknown();
  }
}

}  // namespace vennet::python
