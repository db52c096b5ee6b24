#pragma once

// The representation of types; docs/engine.md explains it. All of it is immutable and interned.

#include <atomic>
#include <bit>

#include "types/type.h"

namespace vennet::types {

// These kinds are unions of clauses. The others are finite or cofinite sets, ranges or single bits.
inline constexpr Kinds kStructuredKinds = kPid | kCons | kTuple | kMap | kFunction | kInstance;
inline constexpr Kinds kScalarKinds = kAllKinds & ~kStructuredKinds;

inline Kind first_kind(Kinds kinds) {
  return static_cast<Kind>(kinds & -kinds);
}

constexpr uint64_t mix(uint64_t hash, uint64_t value) {
  const auto product = static_cast<__uint128_t>(hash ^ 0x2d358dccaa6c78a5) * (value ^ 0x8bb84b93962eacc9);
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

// What is known of a node, clause or literal from its content alone.
struct Summary {
  uint64_t hash = 0;
  uint32_t size = 1;
  uint32_t variables = 0;  // A Bloom filter of their names.
  // Nesting, and the most literals and shapes in any one union. They saturate.
  uint8_t depth = 0;
  uint8_t literals = 0;
  uint8_t shapes = 0;
  bool recursive = false;  // There is a reference somewhere inside.
  bool inhabited = false;  // False means that it is not known.
};

inline uint32_t variable_bit(Symbol name) {
  return uint32_t{1} << (name.hash() % 32);
}

// One constructor applied to types. Only the slots of maps have keys or can be optional.
//   kTuple     the elements; `open` allows more
//   kCons      head and tail; or, with `repeats`, one or more of slot 0 ended by slot 1
//   kMap       the fields, by the hash of their keys, and disjoint domains
//   kFunction  the parameters, then the result; `open` is every function
//   kPid       the messages
//   kInstance  the arguments of the class `name`; without a name, every instance
struct Shape {
  Kind kind = kTuple;
  bool open = false;
  bool repeats = false;
  Symbol name;
  std::span<const Field> slots;
  std::span<const KeyDomain> domains;
};

// Sorts by kind and then by tag, the untagged first. A tag is a tuple's first atom, a map's struct or an
// instance's class, so different tags never meet.
using Group = uint64_t;
inline constexpr int kTagBits = 60;

inline Group group_of(Kind kind, Symbol tag = {}) {
  return Group{static_cast<unsigned>(std::countr_zero<Kinds>(kind))} << kTagBits |
         tag.hash() >> (64 - kTagBits);
}
inline bool is_tagged(Group group) {
  return group << (64 - kTagBits) != 0;
}
// For groups of one kind.
inline bool tags_differ(Group left, Group right) {
  return left != right && is_tagged(left) && is_tagged(right);
}

struct Clause;

struct Literal : Shape {
  Summary summary;
  Group group = 0;
  bool is_top = false;             // It holds its whole kind.
  const Clause* clause = nullptr;  // The literal alone, as a clause and as a type.
  Type type;
  mutable std::atomic<const Node*> tail = nullptr;  // A cache for lists that repeat.
};
using Literals = std::span<const Literal* const>;

// The values in all the positives, of which there is at least one, and in none of the negatives.
struct Clause {
  Summary summary;
  Group group = 0;
  Literals positives;
  Literals negatives;

  const Literal& first() const { return *positives.front(); }
  Kind kind() const { return first().kind; }
  bool is_literal() const { return positives.size() == 1 && negatives.empty(); }
};
using Clauses = std::span<const Clause* const>;

// The order of literals in a clause and of clauses in a node.
struct ByGroup {
  template <typename T>
  bool operator()(const T* left, const T* right) const {
    return left->group != right->group ? left->group < right->group
                                       : left->summary.hash < right->summary.hash;
  }
};

struct Node {
  enum class Form : uint8_t {
    kGround,     // A union over kinds.
    kDecision,   // `inside` where `variable` holds the value, else `outside`.
    kReference,  // Stands for `target`, which may contain it.
  };

  Summary summary;
  Form form = Form::kGround;
  // A reference, or what bare operations made of one: simplifying its parts can bring it back.
  bool is_knot = false;
  Kinds kinds = 0;
  Kinds whole = 0;
  Kinds base = 0;  // The kinds that are held before `atoms`, `strings` and `cuts` make exceptions.

  std::span<const Symbol> atoms;  // By hash.
  std::span<const Symbol> strings;
  std::span<const int64_t> cuts;  // Membership flips at each, going upward.
  Clauses clauses;                // None for a whole kind.

  Symbol variable;  // Its hash is below those of the variables decided in the branches.
  Type inside;
  Type outside;

  mutable std::atomic<const Node*> target = nullptr;

  bool is_decision() const { return form == Form::kDecision; }
  // Made of whole kinds alone.
  bool is_plain() const { return kinds == whole; }
};

extern const Node kNoneNode;
extern const Node kTermNode;

// The node as it is stored, which may be a reference that is not yet tied.
inline const Node& stored(Type type) {
  return type.is_none() ? kNoneNode : *type.node();
}

// Never a reference.
inline const Node& unfold(Type type) {
  const Node& node = stored(type);
  return node.form == Node::Form::kReference ? *node.target.load(std::memory_order_acquire) : node;
}

inline Type type_of(const Node& node) {
  return &node == &kNoneNode ? Type() : Type(&node);
}

inline Type type_of(const Literal* literal) {
  return literal != nullptr ? literal->type : Type();
}

// The variable to decide first, of two nodes of which at least one is a decision.
inline Symbol first_variable(const Node& left, const Node& right) {
  if (!left.is_decision()) return right.variable;
  return right.is_decision() && right.variable.hash() < left.variable.hash() ? right.variable : left.variable;
}

struct Branches {
  Type inside;
  Type outside;
};

// For a variable that comes no later than any of the node's own.
inline Branches branches(const Node& node, Symbol variable) {
  if (node.variable == variable) return {node.inside, node.outside};
  return {type_of(node), type_of(node)};
}

}  // namespace vennet::types
