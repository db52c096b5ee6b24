#pragma once

// The profiler's values. Each abstract object is one nominal class of the engine, and a value is a
// union of them. What is inside a mutable object lives in cells (heap.h), so values stay flat.

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "base/symbol.h"

namespace vennet::profile {

struct Closure;
struct Contents;
struct Object;
struct TypeExpr;

enum class Truth : uint8_t { kTrue, kFalse, kEither };

// Languages derive from this and own the instances. Read the lazy part through Language::completed.
struct Class {
  Symbol name;                 // Qualified.
  Truth truth = Truth::kTrue;  // Of its instances.
  uint8_t max_literals =
      12;  // In one union. Enough for the states of a small machine or the keys of a record.
  std::vector<Symbol> parameters;  // Type parameters. Lazy, as is all below.
  std::vector<Class*> ancestors;   // In the order of look-up, itself included.
  // The direct ancestors that take type arguments, written in terms of `parameters`.
  std::vector<const TypeExpr*> generic_bases;
  bool is_protocol = false;  // Whatever has its members is an instance.
  bool is_complete = false;

  // Made on demand by Universe.
  const Object* plain_instance = nullptr;
  const Object* class_object = nullptr;
};

struct ValueData {
  std::span<const Object* const> members;  // In order of creation.
  uint16_t marks = 0;                      // The union of the members' marks.
  uint32_t containers = 0;                 // Those with type arguments.
};

enum Mark : uint16_t {
  kMarkUnknown = 1 << 0,
  kMarkDummy = 1 << 1,
  kMarkLiteral = 1 << 2,
  kMarkContainer = 1 << 3,
  kMarkMayBeTrue = 1 << 4,
  kMarkMayBeFalse = 1 << 5,
  kMarkEvidence = 1 << 6,  // Neither unknown, dummy nor surely false.
  kMarkOmitted = 1 << 7,
  kMarkMixed = 1 << 8,  // Of a value: members that may be true differ in class.
};

// A set of objects. Equal sets have equal handles. Code that yields the empty set does not return.
class Value {
 public:
  constexpr Value() = default;
  explicit constexpr Value(const ValueData* data) : data_(data) {}

  bool empty() const { return data_ == &kEmpty; }
  size_t size() const { return data_->members.size(); }
  auto begin() const { return data_->members.begin(); }
  auto end() const { return data_->members.end(); }
  // Its one member, or null.
  const Object* only() const { return size() == 1 ? data_->members[0] : nullptr; }
  bool contains(const Object* object) const;
  // Whether some member has one of the marks.
  bool has(unsigned marks) const { return (data_->marks & marks) != 0; }
  // Whether it may hold objects that we know nothing of.
  bool is_vague() const { return has(kMarkUnknown | kMarkDummy); }

  size_t container_count() const { return data_->containers; }
  const void* identity() const { return data_; }

  bool operator==(const Value&) const = default;

  template <typename State>
  friend State AbslHashValue(State state, Value value) {
    return State::combine(std::move(state), value.data_);
  }

 private:
  static constexpr ValueData kEmpty{};
  const ValueData* data_ = &kEmpty;
};

using Values = absl::InlinedVector<Value, 4>;

enum class ObjectKind : uint8_t {
  kUnknown,    // Anything: a real `untyped`.
  kDummy,      // Anything, for lack of evidence. It gives way to evidence in the heap and in print.
  kOmitted,    // An optional argument that was not given. It never leaves the interpreter.
  kInstance,   // Any instance of exactly `type`.
  kLiteral,    // The instance of `type` spelt `text`. Many of them in a union become the kInstance.
  kContainer,  // The instances of `type` made at one site, with `contents`.
  kClass,      // The class `type` itself.
  kClosure,    // A function with what it captured.
  kSpecial,    // What the language says: `tag`, `text` and `parts` identify it.
};

struct Object {
  ObjectKind kind = ObjectKind::kInstance;
  Truth truth = Truth::kTrue;
  uint16_t tag = 0;
  uint32_t id = 0;
  Class* type = nullptr;  // Null for the first three kinds, and for closures.
  Symbol text;
  const void* parts[2] = {};
  Contents* contents = nullptr;
  Closure* closure = nullptr;
  Value value;  // The set of just this object.

  bool is_vague() const { return kind == ObjectKind::kUnknown || kind == ObjectKind::kDummy; }
};

inline constexpr auto kIsOlder = [](const Object* left, const Object* right) { return left->id < right->id; };

inline bool Value::contains(const Object* object) const {
  // Comparing addresses spares a visit to each member.
  constexpr size_t kMaxScanned = 32;
  if (size() > kMaxScanned) return std::binary_search(begin(), end(), object, kIsOlder);
  return std::find(begin(), end(), object) != end();
}

}  // namespace vennet::profile
