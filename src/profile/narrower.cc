#include "profile/narrower.h"

#include <string>

namespace vennet::profile {

Narrower::Narrower(Universe& universe) : universe_(universe) {
  // Finite sets of classes cannot blow up, so the work needs no budget.
  engine_.begin_task(UINT64_MAX / 2);
}

Value Narrower::intersect(Value left, Value right) {
  return value_of(engine_.intersect(type_of(left), type_of(right)));
}

Value Narrower::subtract(Value left, Value right) {
  return value_of(engine_.subtract(type_of(left), type_of(right)));
}

types::Type Narrower::type_of(Value value) {
  if (const auto found = types_.find(value); found != types_.end()) return found->second;
  types::Type type;
  if (const Object* object = value.only()) {
    const Symbol name("#" + std::to_string(object->id));
    objects_.emplace(name, object);
    type = engine_.instance(name);
  } else {
    type = type_of({value.begin(), value.end()});
  }
  types_.emplace(value, type);
  values_.emplace(type, value);
  return type;
}

types::Type Narrower::type_of(std::span<const Object* const> members) {
  if (members.size() == 1) return type_of(members[0]->value);
  const size_t half = members.size() / 2;
  return engine_.unite(type_of(members.first(half)), type_of(members.subspan(half)));
}

Value Narrower::value_of(types::Type type) {
  if (type.is_none()) return {};
  if (const auto found = values_.find(type); found != values_.end()) return found->second;
  absl::InlinedVector<const Object*, 16> members;
  for (const types::InstanceShape& shape : engine_.instances(type))
    members.push_back(objects_.at(shape.name));
  const Value value = universe_.of(members);
  types_.emplace(value, type);
  values_.emplace(type, value);
  return value;
}

}  // namespace vennet::profile
