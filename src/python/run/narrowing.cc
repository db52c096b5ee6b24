// What each test tells of its subject.

#include <algorithm>

#include "python/run/attributes.h"
#include "python/run/calls.h"
#include "python/run/classes.h"
#include "python/run/containers.h"
#include "python/run/faults.h"

namespace vennet::python {
namespace {

using profile::Split;

enum class Answer : uint8_t { kYes, kNo, kMaybe };

template <typename Ask>
Split part_by(Runtime& runtime, Value subject, Ask ask) {
  absl::InlinedVector<const Object*, 8> yes;
  absl::InlinedVector<const Object*, 8> no;
  for (const Object* object : subject) {
    const Answer answer = object->is_vague() ? Answer::kMaybe : ask(object);
    if (answer != Answer::kNo) yes.push_back(object);
    if (answer != Answer::kYes) no.push_back(object);
  }
  return {runtime.universe.of(yes), runtime.universe.of(no)};
}

// Whether the object stands for just one value at run time.
bool is_singleton(Runtime& runtime, const Object* object, Node written) {
  if (object->tag == kSentinel || object->kind == ObjectKind::kClass || runtime.is_none(object)) return true;
  if (object->type == &runtime.classes.not_implemented) return true;
  // As `missing = _MissingType()` is.
  const bool is_plain = object->tag == kMade && py(object->type).is_source() && !py(object->type).is_enum;
  if (!is_plain || !is(written, Syntax::kIdentifier)) return false;
  const Scope& scope = *runtime.running().scope;
  return scope.names.find(symbol_of(written)) == nullptr &&
         scope.module->top().names.find(symbol_of(written)) != nullptr;
}

Split split_identity(Runtime& runtime, const Expr& expr, Value subject, Value others) {
  const Object* other = others.only();
  if (other == nullptr || other->is_vague()) return {subject, subject};
  const bool is_exact = is_singleton(runtime, other, node_of(expr).next_sibling());
  Split split = part_by(runtime, subject, [&](const Object* object) {
    if (object == other || (runtime.is_none(object) && runtime.is_none(other)))
      return is_exact ? Answer::kYes : Answer::kMaybe;
    if (runtime.is_none(object) || (is_exact && !may_be_subclass(runtime, object))) return Answer::kNo;
    if (runtime.is_none(other)) return object->type == &runtime.classes.object ? Answer::kMaybe : Answer::kNo;
    const bool is_other_class = other->type == &runtime.classes.boolean && object->type != other->type;
    return is_other_class && !may_be_subclass(runtime, object) ? Answer::kNo : Answer::kMaybe;
  });
  if (is_exact && split.yes.is_vague()) split.yes = runtime.is_none(other) ? runtime.stored_none : others;
  return split;
}

// Equality shows only that the subject is no None. The user's own methods are run for their evidence.
Split split_comparison(Runtime& runtime, const Expr& expr, Value subject, Value other) {
  static const Symbol kEquals("__eq__");
  static const Symbol kContains("__contains__");
  const bool is_membership = static_cast<Test>(expr.code) == Test::kIn;
  const Symbol method = is_membership ? kContains : kEquals;
  Value rejected;
  for (const Object* receiver : is_membership ? other : subject) {
    if (receiver->is_vague()) continue;
    const Member member = find_member(runtime, py(runtime.class_of(receiver)), method);
    if (member.owner != nullptr && member.owner->is_source())
      call_method(runtime, receiver, method, {is_membership ? subject : other});
    if (member.owner == nullptr && !may_have(runtime, receiver, Symbol("__iter__")) &&
        !may_have(runtime, receiver, Symbol("__getitem__"))) {
      runtime.universe.add(rejected, receiver->value);
    }
  }
  report_unsupported(runtime, other, rejected, "does not support `in`");
  const Quiet quiet(runtime);
  const auto has_none = [&](Value value) {
    return std::any_of(value.begin(), value.end(),
                       [&](const Object* object) { return runtime.is_none(object); });
  };
  if (!has_none(subject)) return {subject, subject};
  const Value compared = is_membership ? element_of(runtime, other) : other;
  if (has_none(compared)) return {subject, subject};
  return part_by(runtime, subject, [&](const Object* object) {
    return runtime.is_none(object) ? Answer::kNo : Answer::kMaybe;
  });
}

Answer is_instance_of(Runtime& runtime, const Object* object, PyClass& type, bool is_exact) {
  PyClass& actual = py(runtime.class_of(object));
  if (is_exact ? &actual == &type : runtime.inherits(actual, type)) {
    return is_exact && may_be_subclass(runtime, object) ? Answer::kMaybe : Answer::kYes;
  }
  if (is_exact) return Answer::kNo;
  if (type.is_protocol) return runtime.conforms(object, type, nullptr) ? Answer::kYes : Answer::kNo;
  if (type.name.text() == "numbers.Number" || type.name.text() == "numbers.Real") {
    if (runtime.inherits(actual, runtime.classes.integer) || &actual == &runtime.classes.real)
      return Answer::kYes;
  }
  const bool is_number = &type == &runtime.classes.real || &type == &runtime.classes.complex;
  const bool is_opaque = actual.has_unknown_base && type.module == &runtime.library.builtins();
  return !is_number && !is_opaque && runtime.is_promoted(object, type) ? Answer::kMaybe : Answer::kNo;
}

Split split_by_class(Runtime& runtime, Value subject, Value classes, bool is_exact) {
  const Value instances = instances_of(runtime, classes);
  if (instances.empty()) return {{}, subject};
  // With several values to test against, which one is meant is not known.
  const bool is_sure = classes.size() == 1;
  Split split = part_by(runtime, subject, [&](const Object* object) {
    Answer best = instances.is_vague() ? Answer::kMaybe : Answer::kNo;
    for (const Object* wanted : instances) {
      const Answer answer =
          wanted->is_vague() ? Answer::kNo : is_instance_of(runtime, object, py(wanted->type), is_exact);
      if (answer == Answer::kYes) return is_sure ? answer : Answer::kMaybe;
      if (answer == Answer::kMaybe) best = answer;
    }
    return best;
  });
  if (instances.is_vague()) {
    // A class that we cannot see is not that of None.
    split.yes = runtime.universe.unite(
        runtime.universe.filter(split.yes, [&](const Object* object) { return !runtime.is_none(object); }),
        runtime.universe.vague_like(instances));
    return split;
  }
  split.yes = runtime.known(split.yes);
  for (const Object* object : subject) {
    if (!object->is_vague() && !may_be_subclass(runtime, object)) continue;
    runtime.universe.add(split.yes, runtime.universe.filter(instances, [&](const Object* wanted) {
      return object->is_vague() ||
             (wanted->type != object->type && runtime.inherits(*wanted->type, *object->type)) ||
             (object->type->is_protocol && !runtime.inherits(*object->type, *wanted->type));
    }));
  }
  return split;
}

Split split_by_attribute(Runtime& runtime, Value subject, Value names) {
  const Object* name = names.only();
  if (name == nullptr || name->kind != ObjectKind::kLiteral) return {subject, subject};
  bool may_be_other = false;
  Split split = part_by(runtime, subject, [&](const Object* object) {
    if (!may_have(runtime, object, name->text)) {
      may_be_other |=
          may_be_subclass(runtime, object) || object->tag == kModuleObject || object->type == nullptr;
      return Answer::kNo;
    }
    const Member member = find_member(runtime, py(runtime.class_of(object)), name->text);
    const bool is_sure = member.declaration != nullptr &&
                         member.declaration->kind == Declaration::Kind::kFunction &&
                         !member.declaration->is_fallback;
    return is_sure ? Answer::kYes : Answer::kMaybe;
  });
  if (may_be_other) runtime.universe.add(split.yes, runtime.universe.dummy());
  return split;
}

Answer matches_sequence(Runtime& runtime, const Expr& pattern, const Object* object) {
  if (const std::optional<Values> elements = fixed_elements(runtime, object->value)) {
    const bool fits =
        (pattern.flags & kStarred) != 0 ? elements->size() >= pattern.slot : elements->size() == pattern.slot;
    return fits ? Answer::kYes : Answer::kNo;
  }
  const bool is_text = runtime.is_instance(object, runtime.classes.string) ||
                       runtime.is_instance(object, runtime.classes.bytes);
  return !is_text && runtime.is_instance(object, runtime.library.typeshed_class("typing", "Sequence"))
             ? Answer::kMaybe
             : Answer::kNo;
}

}  // namespace

Split Runtime::split(const Expr& expr, std::span<const Value> operands) {
  const Value subject = operands[0];
  switch (static_cast<Test>(expr.code)) {
    case Test::kIs:
      return split_identity(*this, expr, subject, operands[1]);
    case Test::kEquals:
    case Test::kIn:
      return split_comparison(*this, expr, subject, operands[1]);
    case Test::kIsInstance:
    case Test::kHasType:
      return split_by_class(*this, subject, operands[1], static_cast<Test>(expr.code) == Test::kHasType);
    case Test::kHasAttribute:
      return split_by_attribute(*this, subject, operands[1]);
    case Test::kIsCallable:
      return part_by(*this, subject, [&](const Object* object) {
        return is_callable(object)              ? Answer::kYes
               : may_be_subclass(*this, object) ? Answer::kMaybe
                                                : Answer::kNo;
      });
    case Test::kIsSequence:
      return part_by(*this, subject,
                     [&](const Object* object) { return matches_sequence(*this, expr, object); });
    case Test::kPassesPredicate: {
      const Value doubted = is_checking() ? universe.unite(stored(subject), universe.dummy()) : subject;
      return {doubted, doubted};
    }
    case Test::kIsMapping:
      return part_by(*this, subject, [&](const Object* object) {
        return is_instance(object, library.typeshed_class("typing", "Mapping")) ? Answer::kYes : Answer::kNo;
      });
  }
  return {subject, subject};
}

}  // namespace vennet::python
