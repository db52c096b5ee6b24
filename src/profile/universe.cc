#include "profile/universe.h"

#include <algorithm>
#include <string>

namespace vennet::profile {
namespace {

// Literals of one class in a union. Enough for the states of a small machine or the keys of a record.
constexpr size_t kMaxLiterals = 12;

bool is_older(const Object* left, const Object* right) {
  return left->id < right->id;
}

uint8_t marks_of(const Object& object) {
  unsigned marks = 0;
  if (object.kind == ObjectKind::kOmitted) return kMarkOmitted;
  if (object.kind == ObjectKind::kUnknown) marks |= kMarkUnknown;
  if (object.kind == ObjectKind::kDummy) marks |= kMarkDummy;
  if (object.kind == ObjectKind::kLiteral) marks |= kMarkLiteral;
  if (object.kind == ObjectKind::kContainer) marks |= kMarkContainer;
  if (object.truth != Truth::kFalse) marks |= kMarkMayBeTrue;
  if (object.truth != Truth::kTrue) marks |= kMarkMayBeFalse;
  if (object.truth != Truth::kFalse && !object.is_vague()) marks |= kMarkEvidence;
  return static_cast<uint8_t>(marks);
}

}  // namespace

bool Value::contains(const Object* object) const {
  return std::binary_search(begin(), end(), object, is_older);
}

Universe::Universe() {
  // Finite sets of classes cannot blow up, so the work needs no budget.
  engine_.begin_task(UINT64_MAX / 2);
  unknown_ = make({.kind = ObjectKind::kUnknown, .truth = Truth::kEither})->value;
  dummy_ = make({.kind = ObjectKind::kDummy, .truth = Truth::kEither})->value;
  omitted_ = make({.kind = ObjectKind::kOmitted})->value;
}

const Object* Universe::make(Object object) {
  object.id = static_cast<uint32_t>(objects_.size());
  Object* made = arena_.make<Object>(object);
  const Symbol name("#" + std::to_string(object.id));
  objects_.emplace(name, made);
  const Object* members[] = {made};
  made->value = intern(members, engine_.instance(name));
  return made;
}

const Object* Universe::instance(Class& type) {
  if (type.plain_instance == nullptr) type.plain_instance = make({.truth = type.truth, .type = &type});
  return type.plain_instance;
}

const Object* Universe::class_object(Class& type) {
  if (type.class_object == nullptr) type.class_object = make({.kind = ObjectKind::kClass, .type = &type});
  return type.class_object;
}

const Object* Universe::literal(Class& type, Symbol text, Truth truth) {
  const Object*& object = specials_[{0, &type, text, nullptr, nullptr}];
  if (object == nullptr)
    object = make({.kind = ObjectKind::kLiteral, .truth = truth, .type = &type, .text = text});
  return object;
}

const Object* Universe::special(uint16_t tag, Class* type, Symbol text, const void* first, const void* second,
                                Truth truth) {
  const Object*& object = specials_[{tag, type, text, first, second}];
  if (object == nullptr) {
    object = make({.kind = ObjectKind::kSpecial,
                   .truth = truth,
                   .tag = tag,
                   .type = type,
                   .text = text,
                   .parts = {first, second}});
  }
  return object;
}

Value Universe::intern(Members members, types::Type type) {
  if (const auto found = by_members_.find(members); found != by_members_.end()) return found->second;
  ValueData* data = arena_.make<ValueData>(type, arena_.copy(members));
  for (const Object* object : members) data->marks |= marks_of(*object);
  by_members_.emplace(data->members, Value(data));
  by_type_.emplace(type, Value(data));
  return Value(data);
}

Value Universe::value_of(types::Type type) {
  if (type.is_none()) return {};
  if (const auto found = by_type_.find(type); found != by_type_.end()) return found->second;
  absl::InlinedVector<const Object*, 16> members;
  for (const types::InstanceShape& shape : engine_.instances(type))
    members.push_back(objects_.at(shape.name));
  std::sort(members.begin(), members.end(), is_older);
  return members.empty() ? Value() : intern(members, type);
}

types::Type Universe::type_of(Members members) {
  if (members.size() == 1) return members[0]->value.type();
  const size_t half = members.size() / 2;
  return engine_.unite(type_of(members.first(half)), type_of(members.subspan(half)));
}

Value Universe::of(Members objects) {
  if (objects.empty()) return {};
  if (objects.size() == 1) return objects[0]->value;
  absl::InlinedVector<const Object*, 16> members(objects.begin(), objects.end());
  std::sort(members.begin(), members.end(), is_older);
  members.erase(std::unique(members.begin(), members.end()), members.end());
  if (const auto found = by_members_.find(members); found != by_members_.end()) return found->second;
  return intern(members, type_of(members));
}

Value Universe::unite_distinct(Value left, Value right) {
  if (const auto found = unions_.find({left, right}); found != unions_.end()) return found->second;
  const Value united = widen_literals(value_of(engine_.unite(left.type(), right.type())));
  unions_.emplace(std::pair(left, right), united);
  return united;
}

Value Universe::widen_literals(Value value) {
  if (!value.has(kMarkLiteral)) return value;
  absl::InlinedVector<const Object*, 16> members;
  for (const Object* object : value) {
    const auto is_alike = [&](const Object* other) {
      return other->kind == ObjectKind::kLiteral && other->type == object->type;
    };
    const bool widens = object->kind == ObjectKind::kLiteral &&
                        (value.contains(instance(*object->type)) ||
                         (value.size() > kMaxLiterals &&
                          size_t(std::count_if(value.begin(), value.end(), is_alike)) > kMaxLiterals));
    members.push_back(widens ? instance(*object->type) : object);
  }
  return of(members);
}

Value Universe::intersect(Value left, Value right) {
  return left == right ? left : value_of(engine_.intersect(left.type(), right.type()));
}

Value Universe::subtract(Value left, Value right) {
  if (left == right) return {};
  return right.empty() ? left : value_of(engine_.subtract(left.type(), right.type()));
}

Value Universe::truthy(Value value) {
  if (!value.has(kMarkMayBeFalse)) return value;
  return filter(value, [](const Object* object) { return object->truth != Truth::kFalse; });
}

Value Universe::falsy(Value value) {
  if (!value.has(kMarkMayBeFalse)) return {};
  return filter(value, [](const Object* object) { return object->truth != Truth::kTrue; });
}

Value Universe::without_literals(Value value) {
  if (!value.has(kMarkLiteral)) return value;
  absl::InlinedVector<const Object*, 16> members;
  for (const Object* object : value) {
    members.push_back(object->kind == ObjectKind::kLiteral ? instance(*object->type) : object);
  }
  return of(members);
}

}  // namespace vennet::profile
