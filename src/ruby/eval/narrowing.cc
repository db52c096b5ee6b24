// The Machine's tests: which objects pass `is_a?`, `when`, `respond_to?` and patterns.

#include "ruby/eval/machine.h"

namespace vennet::ruby {

using profile::Split;

Split Machine::split(const Expr& expr, std::span<const Value> operands) {
  const Value subject = operands[0];
  switch (static_cast<Test>(expr.code)) {
    case Test::kIsNil:
      return split_by_object(subject, builtins.nil.only());
    case Test::kIsA:
    case Test::kInstanceOf: {
      const Object* type = operands[1].only();
      if (type == nullptr || type->kind != ObjectKind::kClass)
        return {split_by_pattern(subject, operands[1]).yes, subject};
      return split_by_class(subject, as_module(*type->type),
                            static_cast<Test>(expr.code) == Test::kInstanceOf);
    }
    case Test::kRespondsTo:
      return split_by_method(subject, operands[1]);
    case Test::kCaseEquals:
      return split_by_pattern(subject, operands[1]);
    case Test::kCaseEqualsAny: {
      const Value patterns = splat_elements(operands[1]);
      return {split_by_pattern(subject, patterns).yes, subject};
    }
    case Test::kHasLength:
      return split_by_length(subject, *static_cast<const Place*>(expr.data));
    case Test::kHasKey:
      return split_by_key(subject, operands[1].only());
    case Test::kHasTag:
      return split_by_tag(subject, operands[1].only(), operands[2].only());
  }
  return {};
}

// Whether it may stand for an instance of a subclass: its class came from a signature, a `rescue` or a guess.
bool Machine::is_inexact(const Object* object) {
  if (object->kind != ObjectKind::kInstance && object->kind != ObjectKind::kContainer) return false;
  const Module& type = as_module(*object->type);
  if (type.is_module || &type == &world.object() || &type == core.type) return true;
  if (&type == core.string || &type == core.array || &type == core.hash) return false;
  return !type.children.empty() && (type.is_declared || !type.is_instantiated ||
                                    world.inherits(as_module(*object->type), *core.exception));
}

Split Machine::split_by_class(Value subject, Module& type, bool is_exact) {
  absl::InlinedVector<const Object*, 16> members;
  Value narrower;
  Value undecided;
  for (const Object* object : subject) {
    Module* actual = class_of(object);
    if (actual != nullptr && (is_exact ? actual == &type : world.inherits(*actual, type))) {
      members.push_back(object);
    } else if (actual == nullptr ||
               (is_inexact(object) && (world.inherits(type, *actual) || actual->is_module))) {
      // Nothing useful is known of an instance of Object, Class or a bare module.
      const bool is_too_wide =
          world.inherits(*core.type, type) || (type.is_module && type.is_library) || type.is_placeholder;
      universe.add(narrower, is_too_wide ? object->value
                                         : solver.any_instance(type, universe.vague_like(object->value)));
      // It may be of a subclass, with more methods.
      if (reports && !type.is_library && !type.children.empty()) universe.add(narrower, universe.dummy());
    } else if (!actual->is_library && world.is_open(*actual) &&
               (type.is_module || type.is_library || type.is_placeholder)) {
      universe.add(undecided, universe.dummy());
    }
  }
  const Value inside = universe.of(members);
  return {universe.unite(universe.intersect(subject, inside), universe.unite(narrower, undecided)),
          universe.subtract(subject, inside)};
}

// For a pattern that is not a class.
Split Machine::split_by_object(Value subject, const Object* pattern) {
  Module* type = class_of(pattern);
  const bool is_unique = is_nil(pattern) || boolean_.contains(pattern) ||
                         (pattern->kind == ObjectKind::kLiteral && type == core.symbol);
  const bool is_plain = is_unique || type == core.string || type == core.symbol || type == core.integer;
  if (!is_plain) {
    if (type != nullptr && !type->is_library)
      send_quietly(names.case_equals, {.self = pattern->value, .positional = {subject}});
    if (pattern->kind == ObjectKind::kClosure) call_value(pattern->value, {.positional = {subject}});
    if (type != core.regexp) return {type == core.range ? without_nil(subject) : subject, subject};
    const auto is_text = [&](const Object* object) {
      return object->is_vague() || object->type == core.symbol ||
             world.inherits(*class_of(object), *core.string);
    };
    return {universe.filter(subject, is_text), subject};
  }
  Value same;
  Value maybe;
  for (const Object* object : subject) {
    Module* actual = class_of(object);
    if (is_unique && (object == pattern || (is_nil(pattern) && is_nil(object)))) {
      universe.add(same, object->value);
    } else if (actual == nullptr) {
      universe.add(maybe, loosen(pattern->value));
    } else if (actual == type && !(is_unique && object->kind == ObjectKind::kLiteral)) {
      universe.add(maybe, is_unique ? pattern->value : object->value);
    } else if (type == core.integer && world.inherits(*actual, *core.numeric)) {
      universe.add(maybe, object->value);
    } else if (type == core.string && !actual->is_library && world.inherits(*actual, *type)) {
      universe.add(maybe, object->value);
    }
  }
  return {universe.unite(same, maybe), universe.subtract(subject, same)};
}

Split Machine::split_by_pattern(Value subject, Value patterns) {
  Split parts;
  for (const Object* pattern : patterns) {
    Split one;
    const Method* equals = pattern->kind == ObjectKind::kClass
                               ? world.find_method(*class_of(pattern), names.case_equals)
                               : nullptr;
    if (pattern->is_vague()) {
      // It is likely a class that we cannot see.
      one = {pattern->value, subject};
    } else if (equals != nullptr && equals->is_library) {
      one = split_by_class(subject, as_module(*pattern->type), false);
    } else {
      one = split_by_object(subject, pattern);
    }
    universe.add(parts.yes, one.yes);
    universe.add(parts.no, one.no);
  }
  return parts;
}

Split Machine::split_by_method(Value subject, Value asked) {
  const Object* name = asked.only();
  if (name == nullptr || name->kind != ObjectKind::kLiteral) return {subject, subject};
  Split parts;
  for (const Object* object : subject) {
    Module* type = class_of(object);
    const Method* method = type != nullptr ? world.find_method(*type, name->text) : nullptr;
    // Kernel's methods are private, and what a library's signatures lack may be there all the same.
    const bool is_sure = method != nullptr && !method->is_private && method->owner->name.text() != "Kernel" &&
                         !(object->kind == ObjectKind::kClass && method->is_library);
    const bool may_have = type == nullptr || is_inexact(object) || world.is_open(*type) ||
                          (object->kind == ObjectKind::kClass && type->is_library);
    if (method != nullptr) universe.add(parts.yes, object->value);
    if (method == nullptr && may_have) universe.add(parts.yes, universe.vague_like(object->value));
    if (!is_sure) universe.add(parts.no, object->value);
  }
  return parts;
}

Split Machine::split_by_length(Value subject, Place place) {
  Split parts;
  for (const Object* object : subject) {
    const bool is_shaped = is_array(object) && heap.is_shaped(object);
    const size_t length = is_shaped ? object->contents->positions.size() : 0;
    const bool fits = place.splat == UINT32_MAX ? length == place.count : length + 1 >= place.count;
    const bool is_sequence = object->is_vague() || record_of(object) != nullptr ||
                             world.find_method(*class_of(object), Symbol("deconstruct")) != nullptr;
    if (is_shaped ? fits : is_sequence) universe.add(parts.yes, object->value);
    if (!is_shaped || !fits) universe.add(parts.no, object->value);
  }
  return parts;
}

Split Machine::split_by_tag(Value subject, const Object* key, const Object* tag) {
  const auto tags_of = [&](const Object* object) {
    profile::Cell* cell = !heap.is_shaped(object) ? nullptr
                          : is_hash(object)       ? heap.field(object, key)
                                                  : position_of(object, key->value);
    return cell != nullptr ? heap.watch(*cell) : universe.unknown();
  };
  return {
      universe.filter(
          subject, [&](const Object* object) { return !split_by_object(tags_of(object), tag).yes.empty(); }),
      universe.filter(subject, [&](const Object* object) { return tags_of(object) != tag->value; })};
}

Split Machine::split_by_key(Value subject, const Object* key) {
  Split parts;
  for (const Object* object : subject) {
    const bool is_shaped = is_hash(object) && heap.is_shaped(object);
    const bool has_key = is_shaped && heap.field(object, key) != nullptr;
    const bool is_table = object->is_vague() || record_of(object) != nullptr ||
                          world.find_method(*class_of(object), Symbol("deconstruct_keys")) != nullptr;
    const bool is_sure = has_key ? !object->contents->is_irregular : record_of(object) != nullptr;
    if (is_shaped ? has_key : is_table) universe.add(parts.yes, object->value);
    if (!is_sure) universe.add(parts.no, object->value);
  }
  return parts;
}

}  // namespace vennet::ruby
