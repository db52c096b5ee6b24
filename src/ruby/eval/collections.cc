// The Machine's arrays, hashes and ranges: their literals, and taking them apart.

#include <absl/algorithm/container.h>

#include <charconv>

#include "ruby/eval/machine.h"

namespace vennet::ruby {
namespace {

bool is_literal(const Object* object) {
  return object->kind == ObjectKind::kLiteral;
}

}  // namespace

Value Machine::array_of(Value elements, const void* detail) {
  const Object* array = heap.container(interpreter.site(detail), completed(*core.array));
  heap.grow(array, 0, loosen(elements));
  return array->value;
}

Value Machine::make_array(const Expr& expr, std::span<const Value> operands) {
  const auto shapes = static_cast<const CallShape*>(expr.data)->arguments;
  Arguments all;
  for (size_t index = 0; index < operands.size(); ++index) {
    if (shapes[index].kind == ArgumentShape::Kind::kSplat) {
      spread(operands[index], all);
    } else {
      all.positional.push_back(loosen(operands[index]));
    }
  }
  // With a splat and more, a loop could make it longer each time round.
  const bool is_copy = operands.size() == 1 && all.rest.empty() && !all.positional.empty();
  if ((!has_splat(expr) || is_copy) && all.positional.size() <= kMaxTupleLength)
    return heap.sequence(interpreter.site(), completed(*core.array), all.positional)->value;
  const Value array = array_of(all.rest);
  for (const Value value : all.positional) heap.grow(array.only(), 0, value);
  return array;
}

Value Machine::make_hash(const Expr& expr, std::span<const Value> operands) {
  const auto shapes = static_cast<const CallShape*>(expr.data)->arguments;
  const Object* hash = heap.table(interpreter.site(), completed(*core.hash));
  for (size_t index = 0; index < operands.size(); ++index) {
    const Value key = operands[index];
    if (shapes[index].kind == ArgumentShape::Kind::kKeywordSplat) {
      merge_into(hash, key);
    } else if (const Value value = operands[++index]; key.only() != nullptr && is_literal(key.only())) {
      heap.write_field(hash, key.only(), loosen(value));
    } else {
      store(hash, key, value);
    }
  }
  return hash->value;
}

void Machine::merge_into(const Object* hash, Value others) {
  for (const Object* other : without_nil(others)) {
    if (!is_hash(other)) {
      store(hash, universe.vague_like(other->value), universe.vague_like(other->value));
    } else if (heap.is_shaped(other)) {
      hash->contents->is_irregular |= other->contents->is_irregular || others.size() > 1;
      for (const auto& [key, cell] : std::vector(other->contents->fields))
        heap.write_field(hash, key, heap.watch(*cell));
    } else {
      heap.dissolve(hash);
      for (size_t index = 0; index < 2; ++index)
        heap.connect(*other->contents->arguments[index], *hash->contents->arguments[index]);
    }
  }
}

Value Machine::make_range(Value first, Value last) {
  const Object* range = heap.container(interpreter.site(), completed(*core.range));
  heap.grow(range, 0, universe.without_literals(without_nil(universe.unite(first, last))));
  return range->value;
}

Value Machine::last_argument(Value containers) {
  Value all;
  for (const Object* object : containers) {
    universe.add(all,
                 object->contents != nullptr ? object->contents->arguments.back()->value : object->value);
  }
  return universe.prefer_evidence(all);
}

Value Machine::splat_elements(Value value) {
  Value all;
  for (const Object* object : without_nil(value)) {
    if (is_array(object)) {
      const bool is_empty = heap.is_shaped(object) && object->contents->positions.empty();
      universe.add(all, is_empty ? Value() : heap.argument(object, 0));
    } else if (!object->is_vague() && world.find_method(*class_of(object), names.to_a) != nullptr) {
      for (const Object* array : send_quietly(names.to_a, {.self = object->value})) {
        universe.add(all, is_array(array) ? heap.argument(array, 0) : universe.vague_like(array->value));
      }
    } else {
      universe.add(all, object->value);
    }
  }
  return all;
}

Value Machine::element(Value value, Place place) {
  Value result;
  const bool is_from_end = place.index > place.splat;
  for (const Object* object : value) {
    if (object->is_vague() || object->tag == kImplicitNil) {
      universe.add(result, object->value);
    } else if (!is_array(object)) {
      const bool converts = world.find_method(*class_of(object), names.to_ary) != nullptr;
      universe.add(result, converts           ? splat_elements(object->value)
                           : place.index == 0 ? object->value
                                              : loose_nil_);
    } else if (!heap.is_shaped(object) || place.index == place.splat) {
      const Value any = heap.argument(object, 0);
      universe.add(result, any.empty() ? any : universe.unite(any, builtins.implicit_nil));
    } else {
      const auto& positions = object->contents->positions;
      const size_t length = std::max<size_t>(positions.size(), place.count - 1);
      const size_t index = is_from_end ? length - (place.count - place.index) : place.index;
      universe.add(result, index < positions.size() ? heap.read(*positions[index])
                           : positions.empty()      ? builtins.implicit_nil
                                                    : loose_nil_);
    }
  }
  return result;
}

Value Machine::missing_element() {
  if (interpreter.context() == nullptr || running_code().kind != Code::Kind::kMethod)
    return builtins.implicit_nil;
  return running_code().body == interpreter.expr() ? loose_nil_ : builtins.implicit_nil;
}

profile::Cell* Machine::position_of(const Object* array, Value index) {
  const Object* literal = index.only();
  if (literal == nullptr || !is_literal(literal) || literal->type != core.integer || !is_array(array) ||
      !heap.is_shaped(array))
    return nullptr;
  const std::string_view text = literal->text.text();
  int64_t place = 0;
  if (std::from_chars(text.begin(), text.end(), place).ptr != text.end()) return nullptr;
  const auto& positions = array->contents->positions;
  if (place < 0) place += std::ssize(positions);
  return place >= 0 && place < std::ssize(positions) ? positions[place] : nullptr;
}

Value Machine::elements(Value value, Place place) {
  Value rest;
  for (const Object* object : value) {
    if (!is_array(object) || !heap.is_shaped(object)) {
      if (is_array(object) || object->is_vague() || place.index == 0)
        universe.add(rest, splat_elements(object->value));
      continue;
    }
    const auto& positions = object->contents->positions;
    const size_t after = place.count - place.splat - 1;
    for (size_t index = place.splat; index + after < positions.size(); ++index)
      universe.add(rest, heap.read(*positions[index]));
  }
  return array_of(rest, core.array);
}

Value Machine::lookup(const Object* hash, Value keys) {
  if (!heap.is_shaped(hash) || !absl::c_all_of(keys, is_literal)) return heap.argument(hash, 1);
  Value value;
  for (const Object* key : keys) {
    if (profile::Cell* cell = heap.field(hash, key)) universe.add(value, heap.read(*cell));
  }
  return value;
}

void Machine::store(const Object* hash, Value keys, Value value) {
  if (!heap.is_shaped(hash) || !absl::c_all_of(keys, is_literal)) {
    heap.grow(hash, 0, loosen(keys));
    heap.grow(hash, 1, loosen(value));
    return;
  }
  for (const Object* key : keys) {
    if (heap.field(hash, key) == nullptr) hash->contents->is_irregular = true;
    heap.write_field(hash, key, loosen(value));
  }
}

const Scope* Machine::record_of(const Object* object) {
  for (Module* type = class_of(object); type != nullptr; type = type->superclass) {
    if (type->record != nullptr) return type->record;
  }
  return nullptr;
}

Value Machine::deconstruct(Value value) {
  Value arrays;
  for (const Object* object : value) {
    if (const Scope* record = record_of(object)) {
      Values fields;
      for (const Symbol field : record->fields)
        fields.push_back(send_quietly(field, {.self = object->value}));
      universe.add(arrays, heap.sequence(interpreter.site(record), completed(*core.array), fields)->value);
    } else {
      universe.add(arrays, is_array(object) ? object->value
                                            : send_quietly(Symbol("deconstruct"), {.self = object->value}));
    }
  }
  return arrays;
}

Value Machine::pattern_key(Value value, Symbol key) {
  Value result;
  for (const Object* object : value) {
    if (record_of(object) != nullptr) {
      universe.add(result, send_quietly(key, {.self = object->value}));
      continue;
    }
    const Value hashes = is_hash(object) ? object->value
                                         : send_quietly(Symbol("deconstruct_keys"),
                                                        {.self = object->value, .positional = {loose_nil_}});
    for (const Object* hash : hashes) {
      universe.add(result, is_hash(hash) ? lookup(hash, universe.literal(*core.symbol, key)->value)
                                         : universe.vague_like(hash->value));
    }
  }
  return result;
}

}  // namespace vennet::ruby
