#include "python/run/containers.h"

#include <algorithm>
#include <charconv>

#include "python/run/attributes.h"
#include "python/run/calls.h"
#include "python/run/faults.h"
#include "python/run/functions.h"

namespace vennet::python {
namespace {

// A longer literal is data, whose elements are not told apart.
constexpr size_t kMaxShape = 16;
// The kinds of value in a dict that is read as a whole.
constexpr size_t kMaxUniformVariety = 2;

bool is_sequence(Runtime& runtime, const Object* object) {
  return object->contents != nullptr &&
         (object->type == &runtime.classes.tuple || object->type == &runtime.classes.list);
}

bool is_dict(Runtime& runtime, const Object* object) {
  return object->contents != nullptr && object->type == &runtime.classes.dict;
}

std::optional<Values> positions_of(Runtime& runtime, const Object* object) {
  Values elements;
  if (is_sequence(runtime, object) && runtime.heap.is_shaped(object)) {
    for (Cell* cell : object->contents->positions) elements.push_back(runtime.heap.watch(*cell));
    return elements;
  }
  if (object->type == nullptr || object->kind == ObjectKind::kClass) return std::nullopt;
  const PyClass& type = py(runtime.class_of(object));
  if (type.is_named_tuple && !type.fields.empty()) {
    for (const Field& field : type.fields)
      elements.push_back(attribute_of(runtime, object, field.name).value);
    return elements;
  }
  if (type.tuple_base == nullptr) return std::nullopt;
  for (const TypeExpr* element : type.tuple_base->arguments)
    elements.push_back(runtime.stored(runtime.instantiate(*element)));
  return elements;
}

// Where a literal index points within `size` elements.
std::optional<size_t> position_of(Runtime& runtime, const Object* index, size_t size) {
  if (index->kind != ObjectKind::kLiteral || index->type != &runtime.classes.integer) return std::nullopt;
  int64_t position = 0;
  std::from_chars(index->text.text().begin(), index->text.text().end(), position);
  if (position < 0) position += static_cast<int64_t>(size);
  return position >= 0 ? static_cast<size_t>(position) : size;
}

Value next_of(Runtime& runtime, Value iterators) {
  static const Symbol kNext("__next__");
  return runtime.map(iterators, [&](const Object* iterator) {
    return call_method(runtime, iterator, kNext).value_or(Application()).result;
  });
}

Found iterate(Runtime& runtime, const Object* object) {
  static const Symbol kIter("__iter__");
  static const Symbol kGetItem("__getitem__");
  const KnownClasses& classes = runtime.classes;
  if (object->contents != nullptr && (is_sequence(runtime, object) || is_dict(runtime, object) ||
                                      object->type == &classes.set || object->type == &classes.generator)) {
    return {runtime.heap.watch(*object->contents->arguments[0])};
  }
  if (object->kind == ObjectKind::kClass && py(object->type).is_enum) {
    PyClass& type = py(object->type);
    return {type.is_source() ? runtime.made_instance(type)->value : runtime.instance(type)};
  }
  if (const auto iterator = call_method(runtime, object, kIter)) return {next_of(runtime, iterator->result)};
  const auto item = call_method(runtime, object, kGetItem, {runtime.instance(classes.integer)});
  return item ? Found{item->result} : kMissing;
}

// The union of `each` over the objects, with a report of those for which it does not exist.
template <typename Each>
Value map_supported(Runtime& runtime, Value subject, std::string_view lack, Each each) {
  const Doubt doubt(runtime, !is_uniform(runtime, subject));
  Value rejected;
  const Value value = runtime.map(subject, [&](const Object* object) {
    const Found found = each(object);
    if (!found.exists) runtime.universe.add(rejected, object->value);
    return found.value;
  });
  report_unsupported(runtime, subject, rejected, lack);
  return value;
}

Found call_item_method(Runtime& runtime, const Object* object, Symbol name, const Values& arguments,
                       bool is_alone) {
  const std::optional<Application> application = call_method(runtime, object, name, arguments);
  if (!application) return kMissing;
  // Looking up a key of another class is an ordinary miss.
  const bool is_mapping = py(runtime.class_of(object)).parameters.size() == 2;
  if (application->mismatch && is_alone && !is_mapping) {
    report_mismatch(runtime, method_of(runtime, object, name).value.begin()[0], {.positional = arguments},
                    application->mismatch);
  }
  return {application->result};
}

std::optional<Value> item_by_shape(Runtime& runtime, const Object* object, Value indices) {
  if (is_dict(runtime, object)) {
    return field_at(runtime, object, indices).value_or(runtime.heap.watch(*object->contents->arguments[1]));
  }
  const auto is_integer = [&](const Object* index) {
    return index->is_vague() || index->type == &runtime.classes.integer;
  };
  if (!std::all_of(indices.begin(), indices.end(), is_integer)) return std::nullopt;
  if (object->type == &runtime.classes.string && object->kind != ObjectKind::kClass)
    return runtime.instance(runtime.classes.string);
  if (const std::optional<Values> elements = positions_of(runtime, object)) {
    Value value;
    for (const Object* index : indices) {
      const std::optional<size_t> position = position_of(runtime, index, elements->size());
      for (size_t place = 0; place < elements->size(); ++place) {
        if (!position || place == *position) runtime.universe.add(value, (*elements)[place]);
      }
    }
    return value;
  }
  if (is_sequence(runtime, object)) return runtime.heap.watch(*object->contents->arguments[0]);
  return std::nullopt;
}

// The range that a slice with literal bounds and no step takes of `size` elements.
std::optional<std::pair<size_t, size_t>> literal_range(Node slice, size_t size) {
  const auto length = static_cast<int64_t>(size);
  int64_t bounds[] = {0, length};
  size_t colons = 0;
  for (const Node child : slice.children()) {
    if (!child.is_named()) {
      ++colons;
      continue;
    }
    const std::optional<int64_t> bound = integer_value(child);
    if (!bound || colons > 1) return std::nullopt;
    bounds[colons] = std::clamp<int64_t>(*bound < 0 ? *bound + length : *bound, 0, length);
  }
  return std::pair<size_t, size_t>(bounds[0], std::max(bounds[0], bounds[1]));
}

Value list_of(Runtime& runtime, Value element) {
  const Object* list = runtime.heap.container(runtime.interpreter.site(), runtime.classes.list);
  runtime.heap.grow(list, 0, element);
  return list->value;
}

Value unpack_fixed(Runtime& runtime, const Values& elements, const Unpacking& target) {
  const bool has_star = target.star < target.count;
  if (has_star ? elements.size() + 1 < target.count : elements.size() != target.count) return {};
  const size_t starred = elements.size() + 1 - target.count;
  if (target.index == target.star) {
    return make_sequence(runtime, runtime.classes.list, std::span(elements).subspan(target.index, starred));
  }
  return elements[has_star && target.index > target.star ? target.index + starred - 1 : target.index];
}

}  // namespace

Value make_sequence(Runtime& runtime, PyClass& type, std::span<const Value> elements, const void* detail) {
  Values stored;
  for (const Value element : elements) stored.push_back(runtime.stored(element));
  const bool is_shaped =
      &type == &runtime.classes.tuple || (&type == &runtime.classes.list && !elements.empty());
  const profile::Site site = runtime.interpreter.site(detail);
  if (is_shaped && elements.size() <= kMaxShape) return runtime.heap.sequence(site, type, stored)->value;
  const Object* container = runtime.heap.container(site, type);
  for (const Value element : stored) runtime.heap.grow(container, 0, element);
  return container->value;
}

Value make_table(Runtime& runtime, std::span<const Value> entries) {
  const Object* dict = runtime.heap.table(runtime.interpreter.site(), runtime.classes.dict);
  for (size_t index = 0; index + 1 < entries.size(); index += 2)
    add_pair(runtime, dict, entries[index], entries[index + 1]);
  return dict->value;
}

void add_pair(Runtime& runtime, const Object* dict, Value keys, Value value) {
  value = runtime.stored(value);
  for (const Object* key : runtime.stored(keys)) {
    if (key->kind == ObjectKind::kLiteral && dict->contents->is_shaped) {
      runtime.heap.write_field(dict, key, value);
    } else {
      runtime.heap.grow(dict, 0, key->value);
      runtime.heap.grow(dict, 1, value);
    }
  }
}

void add_pairs(Runtime& runtime, const Object* dict, Value mapping) {
  const Quiet quiet(runtime);
  for (const Object* source : mapping) {
    if (is_dict(runtime, source) && runtime.heap.is_shaped(source)) {
      for (const auto& [key, cell] : std::vector(source->contents->fields)) {
        add_pair(runtime, dict, key->value, runtime.heap.watch(*cell));
      }
    } else if (const Value keys = element_of(runtime, source->value); !keys.empty()) {
      add_pair(runtime, dict, keys, get_item(runtime, source->value, keys));
    }
  }
}

std::optional<Value> field_at(Runtime& runtime, const Object* dict, Value keys) {
  const auto is_literal = [](const Object* key) { return key->kind == ObjectKind::kLiteral; };
  if (!std::all_of(keys.begin(), keys.end(), is_literal)) return std::nullopt;
  Value value;
  if (!runtime.heap.is_shaped(dict)) {
    // It is a record, and what its other keys hold says nothing of this one.
    if (runtime.variety(runtime.heap.watch(*dict->contents->arguments[1])) <= kMaxUniformVariety)
      return std::nullopt;
    value = runtime.universe.dummy();
  }
  for (const Object* key : keys) {
    Cell* cell = runtime.heap.field(dict, key);
    if (cell == nullptr) cell = runtime.heap.field(dict, runtime.other_keys);
    if (cell != nullptr) runtime.universe.add(value, runtime.heap.watch(*cell));
  }
  return value;
}

std::optional<Values> fixed_elements(Runtime& runtime, Value sequences) {
  std::optional<Values> all;
  for (const Object* object : sequences) {
    const std::optional<Values> elements = positions_of(runtime, object);
    if (!elements || (all && all->size() != elements->size())) return std::nullopt;
    if (!all) all.emplace(elements->size());
    for (size_t index = 0; index < elements->size(); ++index)
      runtime.universe.add((*all)[index], (*elements)[index]);
  }
  return all;
}

Value element_of(Runtime& runtime, Value iterable) {
  return map_supported(runtime, iterable, "is not iterable",
                       [&](const Object* object) { return iterate(runtime, object); });
}

Value unpack(Runtime& runtime, Value iterable, const Unpacking& target) {
  const Object* only = iterable.only();
  if (only != nullptr && only->type == &runtime.classes.tuple && runtime.heap.is_shaped(only) &&
      target.is_direct && target.star > target.count && only->contents->positions.size() != target.count) {
    report_unsupported(runtime, iterable, iterable,
                       "cannot be unpacked into " + std::to_string(target.count) + " targets");
    return {};
  }
  return map_supported(runtime, iterable, "cannot be unpacked", [&](const Object* object) -> Found {
    if (const auto elements = positions_of(runtime, object))
      return {unpack_fixed(runtime, *elements, target)};
    const Found element = iterate(runtime, object);
    return target.index == target.star && element.exists ? Found{list_of(runtime, element.value)} : element;
  });
}

Value get_item(Runtime& runtime, Value subject, Value index) {
  static const Symbol kGetItem("__getitem__");
  return map_supported(runtime, subject, "is not subscriptable", [&](const Object* object) -> Found {
    if (object->kind == ObjectKind::kClass) {
      return py(object->type).is_enum ? iterate(runtime, object) : Found{object->value};
    }
    if (object->type == &runtime.classes.type) return {object->value};
    if (const std::optional<Value> item = item_by_shape(runtime, object, index)) return {*item};
    if (object->contents != nullptr && object->type->name.text() == "collections.defaultdict")
      runtime.heap.grow(object, 0, runtime.stored(index));
    return call_item_method(runtime, object, kGetItem, {index}, subject.size() == 1);
  });
}

Value get_slice(Runtime& runtime, Value subject, Node slice) {
  static const Symbol kGetItem("__getitem__");
  return map_supported(runtime, subject, "is not subscriptable", [&](const Object* object) -> Found {
    const std::optional<Values> elements =
        is_sequence(runtime, object) ? positions_of(runtime, object) : std::nullopt;
    if (const auto range = elements ? literal_range(slice, elements->size()) : std::nullopt) {
      return {make_sequence(runtime, py(object->type),
                            std::span(*elements).subspan(range->first, range->second - range->first))};
    }
    return call_item_method(runtime, object, kGetItem, {runtime.instance(runtime.classes.slice)}, false);
  });
}

Value set_item(Runtime& runtime, Value subject, Value index, Value value) {
  static const Symbol kSetItem("__setitem__");
  map_supported(runtime, subject, "does not support item assignment", [&](const Object* object) -> Found {
    if (is_dict(runtime, object)) {
      add_pair(runtime, object, index, value);
      return {};
    }
    if (object->type == &runtime.classes.list && runtime.heap.is_shaped(object) && index.only() != nullptr) {
      const auto& positions = object->contents->positions;
      if (const auto position = position_of(runtime, index.only(), positions.size());
          position && *position < positions.size()) {
        runtime.heap.write(*positions[*position], runtime.stored(value));
        return {};
      }
    }
    return call_item_method(runtime, object, kSetItem, {index, value}, subject.size() == 1);
  });
  const auto is_plain = [&](const Object* object) {
    return is_dict(runtime, object) || is_sequence(runtime, object);
  };
  return std::all_of(subject.begin(), subject.end(), is_plain) ? value : runtime.universe.dummy();
}

void delete_item(Runtime& runtime, Value subject, Value index) {
  static const Symbol kDeleteItem("__delitem__");
  map_supported(runtime, subject, "does not support item deletion", [&](const Object* object) {
    if (object->type == &runtime.classes.list) runtime.heap.dissolve(object);
    return call_item_method(runtime, object, kDeleteItem, {index}, false);
  });
}

}  // namespace vennet::python
