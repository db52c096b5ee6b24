#pragma once

#include "python/run/modules.h"

namespace vennet::python {

Member find_member(Runtime& runtime, PyClass& type, Symbol name);

// `object.name`, for an object that is not vague.
Found attribute_of(Runtime& runtime, const Object* object, Symbol name);
// A special method, which is looked up in the class alone.
Found method_of(Runtime& runtime, const Object* object, Symbol name);
// Whether `object.name` may exist. Runs nothing.
bool may_have(Runtime& runtime, const Object* object, Symbol name);
// Whether an object that a declaration gave may well be of a subclass with more members.
bool may_be_subclass(Runtime& runtime, const Object* object);

// These two report.
Value get_attribute(Runtime& runtime, Value subject, Symbol name);
void set_attribute(Runtime& runtime, Value subject, Symbol name, Value value);
// Past any property and `__setattr__`.
void store_attribute(Runtime& runtime, PyClass& type, Symbol name, Value value,
                     const Object* instance = nullptr);
// What has been stored in an instance of `type`.
Value stored_attribute(Runtime& runtime, const Object* instance, PyClass& type, Symbol name);

// An attribute over the instances of a class and of all its subclasses.
Cell& family_cell(Runtime& runtime, PyClass& type, Symbol name);
// The `setter`, `getter` or `deleter` of a property; nothing for another name.
Value property_accessor(Runtime& runtime, const Object* property, Symbol name);
// From now on its instances may have any attribute.
void open_class(Runtime& runtime, PyClass& type);

}  // namespace vennet::python
