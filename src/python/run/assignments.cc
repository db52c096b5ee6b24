// Writing attributes.

#include "python/run/attributes.h"
#include "python/run/calls.h"
#include "python/run/faults.h"
#include "python/run/natives.h"

namespace vennet::python {
namespace {

bool has_own_attributes(const Object* instance) {
  return instance != nullptr && instance->tag == kMade && instance->parts[0] != nullptr;
}

Cell& setter_of(Runtime& runtime, const Object* property) {
  static const Symbol kSetter("fset");
  return runtime.heap.cell(property, kSetter);
}

Value add_setter(Runtime& runtime, const Arguments& arguments) {
  if (arguments.positional.size() != 2) return runtime.universe.unknown();
  runtime.heap.write(setter_of(runtime, arguments.positional[0].only()), arguments.positional[1]);
  return arguments.positional[0];
}

Value keep_property(Runtime& /*runtime*/, const Arguments& arguments) {
  return arguments.positional[0];
}

// Whether the class's member takes the assignment.
bool set_through_descriptor(Runtime& runtime, const Object* object, const Member& member, Value value) {
  static const Symbol kSet("__set__");
  if (member.declaration == nullptr || !member.owner->is_source()) return false;
  bool is_taken = false;
  for (const Object* held :
       runtime.heap.watch(runtime.heap.cell(member.owner->scope, member.declaration->name))) {
    Value setter;
    if (held->tag == kProperty) setter = runtime.heap.watch(setter_of(runtime, held));
    if (held->tag == kMade) setter = method_of(runtime, held, kSet).value;
    if (setter.empty()) continue;
    runtime.call_value(setter, {.positional = {object->value, value}});
    is_taken = true;
  }
  return is_taken;
}

void set_on_instance(Runtime& runtime, const Object* object, PyClass& type, Symbol name, Value value) {
  static const Symbol kSetattr("__setattr__");
  const Member member = find_member(runtime, type, name);
  if (set_through_descriptor(runtime, object, member, value)) return;
  if (member.declared != nullptr) {
    check_declared(runtime, *member.declared, value, name.text(), report::Code::kBadArgument);
  }
  if (find_member(runtime, type, kSetattr).owner->is_source()) {
    runtime.call_value(method_of(runtime, object, kSetattr).value,
                       {.positional = {runtime.instance(runtime.classes.string), value}});
  }
  store_attribute(runtime, type, name, value, object);
}

}  // namespace

Value property_accessor(Runtime& runtime, const Object* property, Symbol name) {
  static constexpr Native kAddSetter{"property.setter", add_setter};
  static constexpr Native kKeep{"property.getter", keep_property};
  const std::string_view text = name.text();
  if (text != "setter" && text != "getter" && text != "deleter") return {};
  return runtime.special(kBound, runtime.special(kNative, text == "setter" ? &kAddSetter : &kKeep).only(),
                         property);
}

Cell& family_cell(Runtime& runtime, PyClass& type, Symbol name) {
  return runtime.heap.cell(&type.subclasses, name);
}

void open_class(Runtime& runtime, PyClass& type) {
  runtime.heap.write(runtime.heap.cell(&type, Symbol()), runtime.universe.unknown());
}

Value stored_attribute(Runtime& runtime, const Object* instance, PyClass& type, Symbol name) {
  profile::Heap& heap = runtime.heap;
  if (has_own_attributes(instance))
    return runtime.universe.unite(heap.watch(heap.cell(instance, name)), heap.watch(heap.cell(&type, name)));
  const bool is_exact = instance->tag == kMade && type.sites == 0;
  return heap.watch(is_exact ? heap.cell(&type, name) : family_cell(runtime, type, name));
}

void store_attribute(Runtime& runtime, PyClass& type, Symbol name, Value value, const Object* instance) {
  Cell& cell =
      has_own_attributes(instance) ? runtime.heap.cell(instance, name) : runtime.heap.cell(&type, name);
  if (cell.followers.empty()) {
    for (profile::Class* ancestor : type.ancestors) {
      if (py(ancestor).is_source()) runtime.heap.connect(cell, family_cell(runtime, py(ancestor), name));
    }
  }
  runtime.heap.write(cell, runtime.stored(runtime.universe.without_literals(value)));
}

void set_attribute(Runtime& runtime, Value subject, Symbol name, Value value) {
  profile::Heap& heap = runtime.heap;
  Value rejected;
  for (const Object* object : subject) {
    if (object->is_vague()) continue;
    if (runtime.is_none(object)) {
      runtime.universe.add(rejected, object->value);
    } else if (object->tag == kModuleObject) {
      heap.write(heap.cell(&part_of<Module>(object)->top(), name), runtime.stored(value));
    } else if (object->type == nullptr) {
      heap.write(heap.cell(object, name), runtime.stored(value));
    } else if (object->kind == ObjectKind::kClass) {
      if (Scope* scope = py(object->type).scope) heap.write(heap.cell(scope, name), runtime.stored(value));
    } else if (py(object->type).is_source()) {
      set_on_instance(runtime, object, py(runtime.class_of(object)), name, value);
    }
  }
  report_missing_attribute(runtime, subject, rejected, name);
}

}  // namespace vennet::python
