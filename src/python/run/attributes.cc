// Reading attributes: the method resolution order, descriptors and bound methods.

#include "python/run/attributes.h"

#include <algorithm>

#include "python/run/calls.h"
#include "python/run/faults.h"
#include "python/run/functions.h"

namespace vennet::python {
namespace {

// A method is called once for all of more receivers, since it could not have a context for each anyway.
constexpr size_t kMaxSeparateReceivers = 4;

// How a member of a class is reached.
struct Access {
  const Object* instance;  // Null when it is through the class.
  PyClass& type;
};

void note_source_member(Runtime& runtime, PyClass& ancestor, Symbol name, Member& member) {
  member.is_own |= std::ranges::count(ancestor.fields, name, &Field::name) != 0;
  if (ancestor.scope == nullptr) return;
  runtime.lowered(*ancestor.module);
  Declaration* attribute = ancestor.scope->attributes.find(name);
  member.is_own |= attribute != nullptr;
  if (member.declaration != nullptr && member.declaration->kind != Declaration::Kind::kVariable) return;
  for (Declaration* declaration : {ancestor.find(name), attribute}) {
    const bool is_inherited_over =
        member.declaration != nullptr && member.owner != &ancestor && member.declaration->value;
    if (member.declared == nullptr && declaration != nullptr && !is_inherited_over) {
      member.declared = runtime.library.declared_type(*declaration);
    }
  }
}

Member search(Runtime& runtime, PyClass& type, Symbol name, const PyClass* after) {
  Member member;
  for (profile::Class* entry : runtime.library.completed(type).ancestors) {
    PyClass& ancestor = py(entry);
    if (after != nullptr) {
      if (&ancestor == after) after = nullptr;
      continue;
    }
    if (member.declaration == nullptr && (member.declaration = ancestor.find(name)) != nullptr)
      member.owner = &ancestor;
    if (ancestor.is_source()) note_source_member(runtime, ancestor, name, member);
  }
  member.may_be_assigned = member.is_own || runtime.foreign_attributes.contains(name);
  return member;
}

Value bind_to(Runtime& runtime, Value callables, const Object* receiver) {
  return runtime.map(callables,
                     [&](const Object* callable) { return runtime.special(kBound, callable, receiver); });
}

Value bind_object(Runtime& runtime, const Object* member, Access access) {
  static const Symbol kGet("__get__");
  const Value type = runtime.class_value(access.type);
  if (member->kind == ObjectKind::kClosure || member->tag == kManagerFactory ||
      member->tag == kAsyncManagerFactory) {
    const bool is_static =
        member->closure != nullptr && member->closure->function->name.text().ends_with(".__new__");
    return access.instance == nullptr || is_static ? member->value
                                                   : runtime.special(kBound, member, access.instance);
  }
  switch (member->tag) {
    case kStaticMethod:
      return runtime.heap.watch(runtime.wrapped(member));
    case kClassMethod:
      return bind_to(runtime, runtime.heap.watch(runtime.wrapped(member)), type.only());
    case kProperty:
      if (access.instance == nullptr) return member->value;
      return runtime.stored(runtime.call_value(runtime.heap.watch(runtime.wrapped(member)),
                                               {.positional = {access.instance->value}}));
    case kMade:
      if (find_member(runtime, py(member->type), kGet).declaration == nullptr) return member->value;
      return runtime.call_value(
          method_of(runtime, member, kGet).value,
          {.positional = {access.instance != nullptr ? access.instance->value : runtime.builtins.nil, type}});
    default:
      return member->value;
  }
}

Value bind(Runtime& runtime, Value members, Access access) {
  return runtime.map(members, [&](const Object* member) { return bind_object(runtime, member, access); });
}

Value stub_method(Runtime& runtime, Declaration& declaration, Access access) {
  const Value function = runtime.special(kDeclaredFunction, &declaration);
  switch (runtime.library.function(declaration).kind) {
    case MethodKind::kStatic:
      return function;
    case MethodKind::kClass:
      if (declaration.name.text() == "__new__") return function;
      return bind_to(runtime, function, runtime.class_value(access.type).only());
    case MethodKind::kGetter:
      if (access.instance == nullptr) return runtime.universe.unknown();
      return runtime.stored(runtime.call_value(function, {.positional = {access.instance->value}}));
    default:
      return access.instance != nullptr ? bind_to(runtime, function, access.instance) : function;
  }
}

Value stub_member(Runtime& runtime, PyClass& owner, Declaration& declaration, Access access) {
  if (declaration.kind == Declaration::Kind::kFunction) return stub_method(runtime, declaration, access);
  if (const TypeExpr* type = runtime.library.declared_type(declaration);
      type != nullptr && access.instance != nullptr) {
    profile::TypeBindings bindings = runtime.solver.view_as(access.instance, owner);
    return runtime.stored(runtime.solver.instantiate(*type, bindings));
  }
  if (owner.is_enum && !declaration.annotation && declaration.value) return runtime.instance(owner);
  Declaration* aliased =
      is(declaration.value, Syntax::kIdentifier) ? owner.find(symbol_of(declaration.value)) : nullptr;
  if (aliased != nullptr && aliased->kind == Declaration::Kind::kFunction)
    return stub_method(runtime, *aliased, access);
  return declared_value(runtime, {.declaration = &declaration});
}

// What the class and its ancestors hold, as the access sees it.
Value class_member(Runtime& runtime, const Member& member, Symbol name, Access access) {
  Value values;
  for (profile::Class* ancestor : access.type.ancestors) {
    if (!member.may_be_assigned || ancestor == member.owner) break;
    if (Scope* scope = py(ancestor).scope; scope != nullptr && scope->module->is_source()) {
      runtime.universe.add(values, runtime.heap.watch(runtime.heap.cell(scope, name)));
    }
  }
  if (member.declaration == nullptr) return bind(runtime, values, access);
  if (!member.owner->is_source()) {
    return runtime.universe.unite(values, stub_member(runtime, *member.owner, *member.declaration, access));
  }
  module_value(runtime, *member.owner->module);
  runtime.universe.add(values, runtime.heap.watch(runtime.heap.cell(member.owner->scope, name)));
  return bind(runtime, values, access);
}

bool is_open(Runtime& runtime, PyClass& type) {
  return type.has_unknown_base || std::ranges::any_of(type.ancestors, [&](profile::Class* entry) {
           const PyClass& ancestor = py(entry);
           if (ancestor.module->origin == Module::Origin::kInstalled) return true;
           if (!ancestor.is_source() || ancestor.scope == nullptr) return false;
           // A metaclass or a decorator of the user's may add anything.
           return ancestor.scope->is_open ||
                  (ancestor.metaclass != nullptr && ancestor.metaclass->is_source()) ||
                  !runtime.heap.watch(runtime.heap.cell(&ancestor, Symbol())).empty();
         });
}

// Names that stubs leave out, and mangled ones.
bool is_unlisted(const PyClass& type, Symbol name) {
  const std::string_view text = name.text();
  if (!text.starts_with('_')) return false;
  return text.find("__") != std::string_view::npos ||
         std::ranges::any_of(type.ancestors, [](profile::Class* ancestor) {
           return !py(ancestor).is_source() && !py(ancestor).bases.empty();
         });
}

Found undeclared_attribute(Runtime& runtime, const Object* object, PyClass& type, Symbol name) {
  static const Symbol kGetattr("__getattr__");
  if (const Found fallback = method_of(runtime, object, kGetattr);
      fallback.exists && !type.has_unknown_base) {
    return {runtime.call_value(fallback.value, {.positional = {runtime.instance(runtime.classes.string)}})};
  }
  static const Symbol kGetattribute("__getattribute__");
  const PyClass* interceptor = find_member(runtime, type, kGetattribute).owner;
  const bool intercepts = interceptor != nullptr && interceptor->module != &runtime.library.builtins();
  if (type.has_unknown_base || intercepts || &type == &runtime.classes.object)
    return {runtime.universe.unknown()};
  if (runtime.is_none(object)) return kMissing;
  return {{}, is_open(runtime, type) || is_unlisted(type, name)};
}

Found instance_attribute(Runtime& runtime, const Object* object, PyClass& type, Symbol name) {
  const std::string_view text = name.text();
  if (text == "__class__") return {runtime.class_value(type)};
  if (type.is_enum && type.is_source() && text == "value")
    return {runtime.heap.watch(runtime.heap.cell(&type, Symbol("_value_")))};
  const Member member = find_member(runtime, type, name);
  if (member.declared != nullptr && !defers_to_evidence(runtime, *member.declared)) {
    return {runtime.stored(runtime.instantiate(*member.declared, object->value))};
  }
  Value value;
  if (type.is_source() && (member.may_be_assigned || member.declaration == nullptr)) {
    value = stored_attribute(runtime, object, type, name);
  }
  // What the user's class assigns says more than its library base declares.
  const bool is_overridden = member.is_own && member.declaration != nullptr && !member.owner->is_source() &&
                             member.declaration->kind == Declaration::Kind::kVariable;
  if (!is_overridden) runtime.universe.add(value, class_member(runtime, member, name, {object, type}));
  if (!value.empty() || member.declaration != nullptr || member.is_own) return {value};
  const Found other = undeclared_attribute(runtime, object, type, name);
  const bool takes_attributes =
      type.is_source() || type.module != &runtime.library.builtins() || may_be_subclass(runtime, object);
  return {other.value,
          other.exists || (member.may_be_assigned && takes_attributes && !runtime.is_none(object))};
}

Found class_attribute(Runtime& runtime, const Object* object, Symbol name) {
  PyClass& type = runtime.library.completed(py(object->type));
  const Member member = find_member(runtime, type, name);
  // Typeshed leaves out the metaclass of the classes that it writes as protocols.
  if (member.declaration == nullptr && !type.is_source() && name.text() == "register")
    return {runtime.universe.unknown()};
  const bool is_of_instances =
      member.owner == &runtime.classes.object && member.declaration->kind == Declaration::Kind::kVariable;
  if (member.declaration != nullptr && !is_of_instances) {
    const bool is_declared =
        member.declared != nullptr && !type.is_enum && !defers_to_evidence(runtime, *member.declared);
    return {is_declared ? runtime.stored(runtime.instantiate(*member.declared))
                        : class_member(runtime, member, name, {nullptr, type})};
  }
  PyClass& metaclass = py(runtime.class_of(object));
  const Found found = instance_attribute(runtime, object, metaclass, name);
  if (is_of_instances) return found;
  return {runtime.universe.unite(found.value, class_member(runtime, member, name, {nullptr, type})),
          found.exists || member.may_be_assigned || is_open(runtime, type)};
}

Found super_attribute(Runtime& runtime, const Object* object, Symbol name) {
  const auto* receiver = part_of<const Object>(object, 1);
  PyClass& after = *part_of<PyClass>(object);
  const bool is_class = receiver->kind == ObjectKind::kClass && runtime.inherits(*receiver->type, after);
  PyClass& type = py(is_class ? receiver->type : runtime.class_of(receiver));
  Member member = search(runtime, type, name, &after);
  member.may_be_assigned = false;
  // In a mixin, what comes next is not known yet.
  if (member.declaration == nullptr ||
      (type.has_unknown_base && member.owner == &runtime.classes.object && name.text() != "__new__")) {
    return {runtime.universe.dummy()};
  }
  return {class_member(runtime, member, name, {is_class ? nullptr : receiver, type})};
}

// Functions take any attribute.
Found function_attribute(Runtime& runtime, const Object* object, Symbol name) {
  if (object->tag == kProperty) {
    if (name.text() == "fget") return {runtime.heap.watch(runtime.wrapped(object))};
    if (const Value accessor = property_accessor(runtime, object, name); !accessor.empty()) return {accessor};
  }
  if (name.text() == "__call__" || name.text() == "__wrapped__") return {object->value};
  Declaration* declared = runtime.classes.function.find(name);
  if (declared != nullptr && declared->annotation)
    return {declared_value(runtime, {.declaration = declared})};
  return {runtime.heap.watch(runtime.heap.cell(object, name))};
}

bool is_in_subclass(Runtime& runtime, PyClass& type, Symbol name) {
  return std::ranges::any_of(family_of(type), [&](PyClass* subclass) {
    const Member member = find_member(runtime, *subclass, name);
    return member.declaration != nullptr || member.is_own || subclass->has_unknown_base;
  });
}

// Whether the class is a base or a mixin that counts on its subclasses for the name.
bool expects_from_subclass(Runtime& runtime, const Object* object, Symbol name) {
  if (object->type == nullptr) return false;
  if (!py(object->type).is_source())
    return may_be_subclass(runtime, object) &&
           (object->type->is_protocol || is_in_subclass(runtime, py(object->type), name));
  PyClass& type = py(object->type);
  const bool is_receiver = (runtime.interpreter.expr()->flags & kOnReceiver) != 0;
  if (is_receiver && !type.is_constructed && type.name.text().find("Mixin") != std::string_view::npos)
    return true;
  return (is_receiver || object->tag != kMade) && is_in_subclass(runtime, type, name);
}

// Takes the instances out of `subject` whose `name` is a plain method, and binds each such method once.
Value bind_to_many(Runtime& runtime, Value& subject, Symbol name) {
  using Receivers = absl::InlinedVector<const Object*, 8>;
  std::vector<std::pair<PyClass*, Receivers>> groups;
  Receivers others;
  for (const Object* object : subject) {
    const bool is_instance =
        object->type != nullptr && object->kind != ObjectKind::kClass && py(object->type).is_source();
    const Member member = is_instance ? find_member(runtime, py(object->type), name) : Member();
    if (member.declaration == nullptr || !member.owner->is_source() || member.is_own ||
        member.declaration->kind != Declaration::Kind::kFunction) {
      others.push_back(object);
      continue;
    }
    auto group = std::ranges::find(groups, member.owner, &std::pair<PyClass*, Receivers>::first);
    if (group == groups.end()) group = groups.emplace(group, member.owner, Receivers());
    group->second.push_back(object);
  }
  Values bound;
  for (const auto& [owner, receivers] : groups) {
    const Object* method = runtime.heap.watch(runtime.heap.cell(owner->scope, name)).only();
    if (receivers.size() == 1 || method == nullptr || method->closure == nullptr ||
        name.text() == "__new__") {
      others.insert(others.end(), receivers.begin(), receivers.end());
      continue;
    }
    Cell& cell = runtime.site_cell(method);
    runtime.heap.write(cell, runtime.universe.of(receivers));
    bound.push_back(runtime.special(kBoundToMany, method, &cell));
  }
  subject = runtime.universe.of(others);
  return runtime.unite(bound);
}

}  // namespace

Member find_member(Runtime& runtime, PyClass& type, Symbol name) {
  if (const auto found = runtime.members.find({&type, name}); found != runtime.members.end())
    return found->second;
  const Member member = search(runtime, type, name, nullptr);
  return runtime.members[{&type, name}] = member;
}

bool Runtime::has_member(profile::Class& type, Symbol name) {
  const Member member = find_member(*this, py(&type), name);
  return member.declaration != nullptr || member.is_own;
}

Found attribute_of(Runtime& runtime, const Object* object, Symbol name) {
  if (object->is_vague()) return {object->value};
  if (object->kind == ObjectKind::kClass) return class_attribute(runtime, object, name);
  if (object->tag == kModuleObject) return module_attribute(runtime, *part_of<Module>(object), name);
  if (object->tag == kSuperObject) return super_attribute(runtime, object, name);
  if (object->tag == kSentinel) return {};
  PyClass& type = py(runtime.class_of(object));
  if (&type == &runtime.classes.function || object->tag == kProperty)
    return function_attribute(runtime, object, name);
  if (&type == &runtime.classes.type && type.find(name) == nullptr) return {runtime.universe.unknown()};
  return instance_attribute(runtime, object, type, name);
}

Found method_of(Runtime& runtime, const Object* object, Symbol name) {
  PyClass& type = py(runtime.class_of(object));
  const Member member = find_member(runtime, type, name);
  if (member.declaration != nullptr) return {class_member(runtime, member, name, {object, type})};
  return type.has_unknown_base ? Found{runtime.universe.unknown()} : kMissing;
}

bool may_have(Runtime& runtime, const Object* object, Symbol name) {
  static const Symbol kGetattr("__getattr__");
  if (object->tag == kModuleObject) return module_attribute(runtime, *part_of<Module>(object), name).exists;
  if (object->kind == ObjectKind::kClass &&
      find_member(runtime, py(object->type), name).declaration != nullptr)
    return true;
  PyClass& type = py(runtime.class_of(object));
  if (&type == &runtime.classes.function &&
      (name.text() == "__call__" || runtime.foreign_attributes.contains(name)))
    return true;
  const Member member = find_member(runtime, type, name);
  if (member.declaration != nullptr || member.is_own || type.has_unknown_base) return true;
  if (name.text().starts_with("__")) return false;
  return (member.may_be_assigned && type.is_source()) ||
         find_member(runtime, type, kGetattr).declaration != nullptr || is_open(runtime, type);
}

bool may_be_subclass(Runtime& runtime, const Object* object) {
  if (object->kind != ObjectKind::kInstance && object->kind != ObjectKind::kContainer) return false;
  const PyClass& type = py(object->type);
  if (type.is_source()) return object->kind == ObjectKind::kInstance || !type.is_constructed;
  if (&type == &runtime.classes.object || &type == &runtime.classes.type) return true;
  if (type.module == &runtime.library.builtins()) {
    return runtime.inherits(py(object->type), runtime.library.typeshed_class("builtins", "BaseException"));
  }
  return !runtime.is_none(object) && !find_decorator(type.scope->node, "final");
}

Value get_attribute(Runtime& runtime, Value subject, Symbol name) {
  Value rejected;
  Value others = subject;
  const Value methods =
      subject.size() > kMaxSeparateReceivers ? bind_to_many(runtime, others, name) : Value();
  const Value value = runtime.map(others, [&](const Object* object) {
    const Found found = attribute_of(runtime, object, name);
    if (!found.exists && !expects_from_subclass(runtime, object, name))
      runtime.universe.add(rejected, object->value);
    return found.value;
  });
  report_missing_attribute(runtime, subject, rejected, name);
  return runtime.universe.unite(value, methods);
}

}  // namespace vennet::python
