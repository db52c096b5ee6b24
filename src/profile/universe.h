#pragma once

#include <absl/container/flat_hash_map.h>

#include <memory>
#include <tuple>

#include "base/arena.h"
#include "profile/cache.h"
#include "profile/value.h"

namespace vennet::profile {

class Narrower;

// Makes objects, and combines values. A union only lists its members; narrowing is the engine's.
class Universe {
 public:
  Universe();
  ~Universe();

  Value unknown() const { return unknown_; }
  Value dummy() const { return dummy_; }
  Value omitted() const { return omitted_; }
  // What comes of working on a vague value: dummy, unless a real unknown takes part.
  Value vague_like(Value value) const { return value.has(kMarkUnknown) ? unknown_ : dummy_; }

  // These return the same object for the same arguments.
  const Object* instance(Class& type);
  const Object* class_object(Class& type);
  const Object* literal(Class& type, Symbol text, Truth truth = Truth::kTrue);
  // `type` is what it is an instance of, and prints as; it may be null. Tags start at 1.
  const Object* special(uint16_t tag, Class* type, Symbol text = {}, const void* first = nullptr,
                        const void* second = nullptr, Truth truth = Truth::kTrue);
  // A new object.
  const Object* make(Object object);

  Value unite(Value left, Value right) {
    if (left == right || right.empty()) return left;
    if (left.empty()) return right;
    const Value* known = unions_.find({left.identity(), right.identity()});
    return known != nullptr ? *known : unite_distinct(left, right);
  }
  void add(Value& target, Value more) { target = unite(target, more); }
  Value intersect(Value left, Value right);
  Value subtract(Value left, Value right);
  Value of(std::span<const Object* const> objects);

  template <typename Predicate>
  Value filter(Value value, Predicate keep) {
    absl::InlinedVector<const Object*, 16> kept;
    for (const Object* object : value) {
      if (keep(object)) kept.push_back(object);
    }
    return kept.size() == value.size() ? value : intern(kept);
  }
  // The same for a test whose answer for an object never changes, and whose type is its own, as a lambda's
  // is.
  template <typename Predicate>
  Value select(Value value, Predicate keep) {
    static char identity;
    if (const Value* known = selections_.find({value.identity(), &identity})) return *known;
    const Value kept = filter(value, keep);
    selections_.remember({value.identity(), &identity}, kept);
    return kept;
  }
  Value truthy(Value value);
  Value falsy(Value value);
  Value without_dummy(Value value) { return value.has(kMarkDummy) ? subtract(value, dummy_) : value; }
  // Without the dummy, if there is evidence beside it.
  Value prefer_evidence(Value value) { return value.has(kMarkEvidence) ? without_dummy(value) : value; }
  // With each literal replaced by any instance of its class.
  Value without_literals(Value value);

 private:
  friend class Union;
  using Members = std::span<const Object* const>;
  using SpecialKey = std::tuple<uint16_t, const Class*, Symbol, const void*, const void*>;

  struct HashMembers {
    size_t operator()(absl::Span<const Object* const> members) const;
  };

  Value unite_distinct(Value left, Value right);
  Value widen_literals(Value value);
  Value intern(Members members);

  Arena arena_;
  uint32_t object_count_ = 0;
  std::unique_ptr<Narrower> narrower_;
  absl::flat_hash_map<absl::Span<const Object* const>, Value, HashMembers> by_members_;
  Cache<2, Value, 13> unions_;
  Cache<2, Value, 11> differences_;
  Cache<2, Value, 10> selections_;
  absl::flat_hash_map<SpecialKey, const Object*> specials_;
  Value unknown_;
  Value dummy_;
  Value omitted_;
};

// The union of many values, without the unions on the way there.
class Union {
 public:
  explicit Union(Universe& universe) : universe_(universe) {}

  void add(Value value);
  Value value();

 private:
  Universe& universe_;
  Value united_;
  absl::InlinedVector<const Object*, 32> others_;
};

}  // namespace vennet::profile
