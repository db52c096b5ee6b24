#pragma once

// Building, iterating, unpacking and subscripting. Literals keep their shape: the type at each index or key.

#include "python/run/runtime.h"

namespace vennet::python {

Value make_sequence(Runtime& runtime, PyClass& type, std::span<const Value> elements,
                    const void* detail = nullptr);
// From keys and values in turn.
Value make_table(Runtime& runtime, std::span<const Value> entries);
void add_pair(Runtime& runtime, const Object* dict, Value key, Value value);
void add_pairs(Runtime& runtime, const Object* dict, Value mapping);

// The elements one by one, if every object has the same number of them.
std::optional<Values> fixed_elements(Runtime& runtime, Value sequences);
// Any element. Nothing while none is known. These all report.
Value element_of(Runtime& runtime, Value iterable);
Value unpack(Runtime& runtime, Value iterable, const Unpacking& target);
Value get_item(Runtime& runtime, Value subject, Value index);
Value get_slice(Runtime& runtime, Value subject, Node slice);
// Gives what reading the item would give next, or a dummy if that is up to the subject.
Value set_item(Runtime& runtime, Value subject, Value index, Value value);
void delete_item(Runtime& runtime, Value subject, Value index);

// What a shaped dict holds at these keys, if they are all literals that it lists.
std::optional<Value> field_at(Runtime& runtime, const Object* dict, Value keys);

}  // namespace vennet::python
