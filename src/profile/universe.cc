#include "profile/universe.h"

#include <algorithm>

#include "profile/narrower.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace vennet::profile {
namespace {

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

Value make_value(Arena& arena, std::span<const Object* const> members) {
  ValueData* data = arena.make<ValueData>(arena.copy(members));
  const Object* first = nullptr;
  for (const Object* object : members) {
    data->marks |= marks_of(*object);
    if ((marks_of(*object) & kMarkEvidence) != 0) {
      if (first == nullptr) first = object;
      if (first->type != object->type ||
          (first->kind == ObjectKind::kClass) != (object->kind == ObjectKind::kClass))
        data->marks |= kMarkMixed;
    }
    data->containers += object->kind == ObjectKind::kContainer && !object->type->parameters.empty() ? 1 : 0;
  }
  return Value(data);
}

}  // namespace

Universe::Universe() : narrower_(std::make_unique<Narrower>(*this)) {
  unknown_ = make({.kind = ObjectKind::kUnknown, .truth = Truth::kEither})->value;
  dummy_ = make({.kind = ObjectKind::kDummy, .truth = Truth::kEither})->value;
  omitted_ = make({.kind = ObjectKind::kOmitted})->value;
}

Universe::~Universe() = default;

const Object* Universe::make(Object object) {
  object.id = object_count_++;
  Object* made = arena_.make<Object>(object);
  const Object* members[] = {made};
  made->value = make_value(arena_, members);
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

size_t Universe::HashMembers::operator()(absl::Span<const Object* const> members) const {
  return XXH3_64bits(members.data(), members.size() * sizeof(void*));
}

// The members are in order.
Value Universe::intern(Members members) {
  if (members.size() <= 1) return members.empty() ? Value() : members[0]->value;
  if (const auto found = by_members_.find(members); found != by_members_.end()) return found->second;
  const Value value = make_value(arena_, members);
  by_members_.emplace(Members(value.begin(), value.end()), value);
  return value;
}

Value Universe::of(Members objects) {
  // Most repeats are dropped before they cost any sorting.
  std::array<const Object*, 64> latest{};
  absl::InlinedVector<const Object*, 32> members;
  for (const Object* object : objects) {
    if (std::exchange(latest[object->id % latest.size()], object) != object) members.push_back(object);
  }
  std::sort(members.begin(), members.end(), kIsOlder);
  members.erase(std::unique(members.begin(), members.end()), members.end());
  return intern(members);
}

Value Universe::unite_distinct(Value left, Value right) {
  // Beside a literal, its class's instance would have taken its place already.
  if (right.only() != nullptr && left.contains(right.only())) {
    unions_.remember({left.identity(), right.identity()}, left);
    return left;
  }
  absl::InlinedVector<const Object*, 64> members;
  std::set_union(left.begin(), left.end(), right.begin(), right.end(), std::back_inserter(members), kIsOlder);
  Value united = members.size() == left.size()    ? left
                 : members.size() == right.size() ? right
                                                  : intern(members);
  if (united != left) united = widen_literals(united);
  unions_.remember({left.identity(), right.identity()}, united);
  return united;
}

Value Universe::widen_literals(Value value) {
  if (!value.has(kMarkLiteral)) return value;
  absl::InlinedVector<std::pair<Class*, size_t>, 4> counts;
  for (const Object* object : value) {
    if (object->kind != ObjectKind::kLiteral) continue;
    auto count = std::ranges::find(counts, object->type, &std::pair<Class*, size_t>::first);
    if (count == counts.end()) count = counts.insert(count, {object->type, 0});
    ++count->second;
  }
  for (const auto& count : counts) {
    const Object* any = instance(*count.first);
    if (count.second <= any->type->max_literals && !value.contains(any)) continue;
    absl::InlinedVector<const Object*, 32> members(value.begin(), value.end());
    std::ranges::replace_if(
        members,
        [&](const Object* object) {
          return object->kind == ObjectKind::kLiteral && object->type == any->type;
        },
        any);
    value = of(members);
  }
  return value;
}

Value Universe::intersect(Value left, Value right) {
  if (left.empty() || right.empty()) return {};
  if (right.only() != nullptr) return left.contains(right.only()) ? right : Value();
  return left == right ? left : narrower_->intersect(left, right);
}

Value Universe::subtract(Value left, Value right) {
  if (left == right || left.empty()) return {};
  if (right.empty() || (right.only() != nullptr && !left.contains(right.only()))) return left;
  if (const Value* known = differences_.find({left.identity(), right.identity()})) return *known;
  const Value rest = right.size() > 1
                         ? narrower_->subtract(left, right)
                         : filter(left, [&](const Object* object) { return object != right.only(); });
  differences_.remember({left.identity(), right.identity()}, rest);
  return rest;
}

Value Universe::truthy(Value value) {
  if (!value.has(kMarkMayBeFalse)) return value;
  return select(value, [](const Object* object) { return object->truth != Truth::kFalse; });
}

Value Universe::falsy(Value value) {
  if (!value.has(kMarkMayBeFalse)) return {};
  return select(value, [](const Object* object) { return object->truth != Truth::kTrue; });
}

Value Universe::without_literals(Value value) {
  if (!value.has(kMarkLiteral)) return value;
  absl::InlinedVector<const Object*, 16> members;
  for (const Object* object : value) {
    members.push_back(object->kind == ObjectKind::kLiteral ? instance(*object->type) : object);
  }
  return of(members);
}

void Union::add(Value value) {
  // Small unions recur, so that they are found in the cache.
  constexpr size_t kMaxStepwise = 6;
  if (united_.size() <= kMaxStepwise) return universe_.add(united_, value);
  if (value == united_) return;
  others_.insert(others_.end(), value.begin(), value.end());
}

Value Union::value() {
  if (!others_.empty()) universe_.add(united_, universe_.widen_literals(universe_.of(others_)));
  others_.clear();
  return united_;
}

}  // namespace vennet::profile
