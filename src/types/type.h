#pragma once

#include <absl/container/inlined_vector.h>

#include <cstdint>
#include <optional>
#include <span>

#include "base/symbol.h"

namespace vennet::types {

struct Node;

// A set of values: a handle on an immutable, interned node that lives until the process ends.
// Equal handles are equal sets; different handles may be equal sets too.
class Type {
 public:
  // The empty set.
  constexpr Type() = default;
  explicit constexpr Type(const Node* node) : node_(node) {}

  const Node* node() const { return node_; }
  // A cheap, sufficient test of emptiness. Engine::is_empty decides it.
  bool is_none() const { return node_ == nullptr; }
  bool operator==(const Type&) const = default;

  template <typename State>
  friend State AbslHashValue(State state, Type type) {
    return State::combine(std::move(state), type.node_);
  }

 private:
  const Node* node_ = nullptr;
};

using Types = absl::InlinedVector<Type, 4>;
using TypeSpan = std::span<const Type>;

// The kinds part all values. A mask of them is a `Kinds`.
enum Kind : uint16_t {
  kAtom = 1 << 0,
  kInteger = 1 << 1,
  kFloat = 1 << 2,
  kBinary = 1 << 3,
  kBits = 1 << 4,  // Bitstrings that are no binaries.
  kPid = 1 << 5,
  kPort = 1 << 6,
  kReference = 1 << 7,
  kEmptyList = 1 << 8,
  kCons = 1 << 9,
  kTuple = 1 << 10,
  kMap = 1 << 11,
  kFunction = 1 << 12,
  kInstance = 1 << 13,  // Instances of nominal classes.
};
using Kinds = uint16_t;
inline constexpr Kinds kAllKinds = (1 << 14) - 1;

// The kinds that `type` may hold, in constant time.
Kinds kinds_of(Type type);
// A measure of how much text and work `type` costs, in constant time. A recursive reference counts 1.
uint32_t size_of(Type type);
bool has_variables(Type type);
// The kinds of which `type` is known to hold every value, in constant time.
Kinds whole_kinds_of(Type type);
// Depends on the content alone, so an order by hash is the same in every run.
uint64_t hash_of(Type type);
// Whether `type` is a recursive reference. Every operation sees through one.
bool is_reference(Type type);

Type term();
inline Type none() {
  return {};
}
// Every value of the given kinds, in constant time.
Type of_kinds(Kinds kinds);
Type atom(Symbol name);
Type string(Symbol text);
// An absent bound is infinite.
Type integers(std::optional<int64_t> least, std::optional<int64_t> greatest);
// A type variable. It is rigid everywhere but in tallying, so it also serves as an abstract type.
// A bounded one is its intersection with the bound.
Type variable(Symbol name);

// The one atom, string or integer that `type` is, if it is one.
std::optional<Symbol> as_atom(Type type);
std::optional<Symbol> as_string(Type type);
std::optional<int64_t> as_integer(Type type);

struct IntegerBounds {
  std::optional<int64_t> least;
  std::optional<int64_t> greatest;
};
// The hull of the integers of `type`.
IntegerBounds integer_bounds(Type type);

struct TupleShape {
  Types elements;
  bool open = false;  // Any further elements may follow.
};

struct Field {
  Type key;  // One atom or one string.
  Type value;
  bool optional = false;  // An optional field of type none() is absent.
};

// The keys of some kinds that no field lists may be absent, or hold `value`.
struct KeyDomain {
  Kinds keys = 0;
  Type value;
};

// Without domains the map is closed; {kAllKinds, term()} opens it. The first domain that has a
// kind decides it.
struct MapShape {
  absl::InlinedVector<Field, 4> fields;
  absl::InlinedVector<KeyDomain, 1> domains;
};

struct Arrow {
  Types parameters;
  Type result;
};

// The instances of exactly the class `name`; a class with subclasses is a union.
struct InstanceShape {
  Symbol name;
  Types arguments;  // Covariant.
};

}  // namespace vennet::types
