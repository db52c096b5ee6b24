#include "python/run/classes.h"

#include <algorithm>

#include "python/run/attributes.h"
#include "python/run/calls.h"
#include "python/run/faults.h"
#include "python/run/natives.h"

namespace vennet::python {
namespace {

using profile::ParameterKind;

// In nodes of syntax: about forty lines.
constexpr uint32_t kMaxHolderSize = 800;
constexpr uint32_t kMaxHolderSites = 3;

const Symbol& init_name() {
  static const Symbol name("__init__");
  return name;
}

// The class whose fields make the constructor of `type`, if that is generated.
PyClass* record_class(PyClass& type) {
  for (profile::Class* entry : type.ancestors) {
    PyClass& ancestor = py(entry);
    if (ancestor.find(init_name()) != nullptr) break;
    if (ancestor.is_dataclass) return &ancestor;
  }
  return nullptr;
}

Mismatch fill_fields(Runtime& runtime, PyClass& type, const PyClass& record, const Arguments& arguments) {
  absl::InlinedVector<profile::Parameter, 8> parameters;
  for (const Field& field : record.fields) {
    parameters.push_back(
        {field.name, field.is_keyword_only ? ParameterKind::kKeyword : ParameterKind::kPositionalOrKeyword,
         field.has_default});
  }
  const profile::Binding binding = profile::bind_arguments(runtime.universe, parameters, arguments);
  if (binding.mismatch) return type.has_unknown_base ? Mismatch() : binding.mismatch;
  if (!type.is_source()) return {};
  Mismatch mismatch;
  for (size_t index = 0; index < parameters.size(); ++index) {
    const Value value = binding.values[index];
    const Symbol name = parameters[index].name;
    if (value.empty()) continue;
    store_attribute(runtime, type, name, value);
    const TypeExpr* declared = find_member(runtime, type, name).declared;
    if (declared == nullptr || value == arguments.rest) continue;
    profile::TypeBindings bindings;
    const Value accepted = runtime.solver.match(*declared, value, bindings);
    if (accepted == value) continue;
    mismatch = {Mismatch::Kind::kWrongType, name, runtime.universe.subtract(value, accepted), declared,
                accepted.empty()};
  }
  if (const Object* made = runtime.made_instance(type); type.is_named_tuple && made->contents != nullptr) {
    for (const Field& field : record.fields)
      runtime.heap.grow(made, 0, attribute_of(runtime, made, field.name).value);
  }
  return mismatch;
}

Mismatch initialise(Runtime& runtime, PyClass& type, const Object* made, const Arguments& arguments) {
  static const Symbol kPostInit("__post_init__");
  if (const PyClass* record = record_class(type)) {
    const Mismatch mismatch = fill_fields(runtime, type, *record, arguments);
    runtime.call_value(method_of(runtime, made, kPostInit).value, {.rest = runtime.universe.dummy()});
    return mismatch;
  }
  const Member member = find_member(runtime, type, init_name());
  if (member.owner == &runtime.classes.object || member.owner == nullptr) return {};
  Mismatch mismatch;
  for (const Object* method : method_of(runtime, made, init_name()).value) {
    const Application application = call_object(runtime, method, arguments);
    if (!application.mismatch) return {};
    mismatch = application.mismatch;
  }
  return type.has_unknown_base || (type.is_named_tuple && !member.owner->is_source()) ? Mismatch() : mismatch;
}

bool takes_no_arguments(Runtime& runtime, PyClass& type) {
  const PyClass* object = &runtime.classes.object;
  return !type.has_unknown_base && record_class(type) == nullptr &&
         (type.metaclass == nullptr || !type.metaclass->is_source()) &&
         find_member(runtime, type, init_name()).owner == object &&
         find_member(runtime, type, Symbol("__new__")).owner == object &&
         runtime.heap.watch(runtime.heap.cell(&type, Symbol())).empty();
}

// A small class that stands alone is often a holder for values of any type, as a stack or a box is. The
// instances that its first few calls make each have their own attributes.
const Object* instance_at_site(Runtime& runtime, PyClass& type) {
  const Object* shared = runtime.made_instance(type);
  const bool is_holder = type.scope != nullptr && type.ancestors.size() == 2 && shared->tag == kMade &&
                         !type.module->is_test && type.scope->node.data()->size <= kMaxHolderSize &&
                         runtime.interpreter.context() != nullptr;
  if (!is_holder) return shared;
  const Expr* site = runtime.interpreter.expr();
  Cell& chosen = runtime.heap.cell(site, type.name);
  if (chosen.value.empty()) {
    chosen.value = ++type.sites > kMaxHolderSites
                       ? shared->value
                       : runtime.universe.special(kMade, &type, {}, site, nullptr, type.truth)->value;
  }
  return chosen.value.only()->type == &type ? chosen.value.only() : shared;
}

Application construct_source(Runtime& runtime, PyClass& type, const Arguments& arguments) {
  static const Symbol kNew("__new__");
  const Object* made = runtime.made_instance(type);
  if (type.is_enum) return {made->value};
  type.is_constructed = true;
  const Member allocator = find_member(runtime, type, kNew);
  if (allocator.owner != nullptr && allocator.owner->is_source()) {
    const Value type_value = runtime.class_value(type);
    const Value result = call(runtime, attribute_of(runtime, type_value.only(), kNew).value,
                              with_receiver(type_value, arguments));
    if (result.contains(made) || result.is_vague()) initialise(runtime, type, made, arguments);
    return {result.is_vague() ? runtime.universe.unite(made->value, runtime.known(result)) : result};
  }
  if (type.is_named_tuple) return {made->value, fill_fields(runtime, type, type, arguments)};
  if ((!arguments.positional.empty() || !arguments.keywords.empty()) && takes_no_arguments(runtime, type)) {
    return {made->value, profile::bind_arguments(runtime.universe, {}, arguments).mismatch};
  }
  if (record_class(type) == nullptr) made = instance_at_site(runtime, type);
  return {made->value, initialise(runtime, type, made, arguments)};
}

void add_enum_member(Runtime& runtime, PyClass& type, Value value) {
  store_attribute(runtime, type, Symbol("_value_"), value);
  type.is_constructed = true;
}

void add_instances(Runtime& runtime, Value classes, Value& instances, bool is_nested) {
  for (const Object* object : classes) {
    if (object->kind == ObjectKind::kClass) {
      runtime.universe.add(instances, runtime.solver.any_instance(*object->type, runtime.universe.dummy()));
    } else if (object->type == &runtime.classes.tuple && object->contents != nullptr && !is_nested) {
      add_instances(runtime, runtime.heap.watch(*object->contents->arguments[0]), instances, true);
    } else {
      runtime.universe.add(instances, runtime.universe.vague_like(object->value));
    }
  }
}

}  // namespace

Value define_class(Runtime& runtime, Scope& scope, std::span<const Value> bases) {
  PyClass& type = runtime.library.class_of(scope);
  type.evaluated_bases.resize(std::max(type.evaluated_bases.size(), bases.size()));
  bool has_learnt = false;
  for (size_t index = 0; index < bases.size(); ++index) {
    const Object* base = bases[index].only();
    if (base == nullptr || base->kind != ObjectKind::kClass || type.evaluated_bases[index] != nullptr)
      continue;
    if (runtime.inherits(*base->type, type) || base->type->name.text() == "typing.Any") continue;
    type.evaluated_bases[index] = &py(base->type);
    has_learnt = true;
  }
  if (has_learnt && type.is_complete && type.has_unknown_base) {
    runtime.library.complete(type);
    runtime.members.clear();
  }
  return runtime.class_value(type);
}

void define_variable(Runtime& runtime, Scope& scope, Symbol name, Value value) {
  if (scope.is_class() && !name.text().starts_with('_')) {
    PyClass& type = runtime.library.class_of(scope);
    const Declaration* declaration = type.find(name);
    if (type.is_enum && declaration->kind == Declaration::Kind::kVariable &&
        value.begin()[0]->tag != kProperty) {
      add_enum_member(runtime, type, value);
      value = runtime.made_instance(type)->value;
    }
  }
  runtime.heap.write(runtime.heap.cell(&scope, name), runtime.stored(value));
}

Application construct(Runtime& runtime, PyClass& type, const Arguments& arguments) {
  runtime.library.completed(type);
  // As in `Enum("State", "ON OFF")`, which makes a class.
  if (type.is_enum && !type.is_source() && arguments.positional.size() > 1)
    return {runtime.universe.unknown()};
  if (type.is_typed_dict) return construct(runtime, runtime.classes.dict, arguments);
  if (type.is_source()) {
    if (runtime.inherits(type, runtime.classes.type)) return {runtime.universe.unknown()};
    return construct_source(runtime, type, arguments);
  }
  if (const std::optional<Value> known = construct_natively(runtime, type, arguments)) return {*known};
  const std::vector<const Signature*>& overloads = runtime.library.constructor(type);
  if (overloads.empty() || type.is_enum) return {runtime.solver.any_instance(type, {})};
  Application application = runtime.solver.apply({overloads}, arguments);
  // Whichever overload runs, it is an instance.
  const Value known = runtime.known(application.result);
  application.result = known.empty() ? runtime.solver.any_instance(type, {}) : known;
  return application;
}

void construct_blindly(Runtime& runtime, PyClass& type) {
  const Object* made = runtime.made_instance(type);
  for (const char* name : {"__init__", "__post_init__"}) {
    const Member member = find_member(runtime, type, Symbol(name));
    if (member.owner == nullptr || !member.owner->is_source()) continue;
    for (const Object* method : runtime.heap.cell(member.owner->scope, Symbol(name)).value) {
      if (method->kind != ObjectKind::kClosure) continue;
      runtime.speculate(method, std::span(&made->value, 1));
    }
  }
}

Value super_of(Runtime& runtime, PyClass& type, Value receiver) {
  return runtime.map(receiver, [&](const Object* object) {
    return object->type == nullptr ? runtime.universe.unknown()
                                   : runtime.special(kSuperObject, &type, object);
  });
}

Value instances_of(Runtime& runtime, Value classes) {
  Value instances;
  add_instances(runtime, classes, instances, false);
  return instances;
}

}  // namespace vennet::python
