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

struct Literal;
using Literals = std::span<const Literal* const>;

// Items [begin, end) of the words that follow `header` in memory. Nodes and clauses keep their lists there,
// so that a small one lies in one cache line.
template <typename T, typename Header>
std::span<const T> items_after(const Header* header, uint32_t begin, uint32_t end) {
  static_assert(sizeof(T) == sizeof(uint64_t));  // NOLINT(bugprone-sizeof-expression)
  return {reinterpret_cast<const T*>(header + 1) + begin, end - begin};
}

// The values in all the positives, of which there is at least one, and in none of the negatives.
struct Clause {
  Summary summary;
  Group group = 0;
  uint32_t positives_end = 0;
  uint32_t negatives_end = 0;

  Literals positives() const { return items_after<const Literal*>(this, 0, positives_end); }
  Literals negatives() const { return items_after<const Literal*>(this, positives_end, negatives_end); }
  const Literal& first() const { return *positives().front(); }
  Kind kind() const { return static_cast<Kind>(1 << (group >> kTagBits)); }
  bool is_literal() const { return negatives_end == 1; }
};
using Clauses = std::span<const Clause* const>;

struct Node {
  enum class Form : uint8_t {
    kGround,     // A union over kinds.
    kDecision,   // A Decision.
    kReference,  // A Reference.
  };

  Summary summary;
  Form form = Form::kGround;
  // A reference, or what bare operations made of one: simplifying its parts can bring it back.
  bool is_knot = false;
  Kinds kinds = 0;
  Kinds whole = 0;
  Kinds base = 0;  // The kinds that are held before atoms, strings and cuts make exceptions.
  uint32_t clauses_end = 0;
  uint32_t atoms_end = 0;
  uint32_t strings_end = 0;
  uint32_t cuts_end = 0;

  // None for a whole kind.
  Clauses clauses() const { return items_after<const Clause*>(this, 0, clauses_end); }
  // By hash.
  std::span<const Symbol> atoms() const { return items_after<Symbol>(this, clauses_end, atoms_end); }
  std::span<const Symbol> strings() const { return items_after<Symbol>(this, atoms_end, strings_end); }
  // Membership flips at each, going upward.
  std::span<const int64_t> cuts() const { return items_after<int64_t>(this, strings_end, cuts_end); }
  size_t item_count() const { return cuts_end; }

  bool is_decision() const { return form == Form::kDecision; }
  // Of a decision. The hash of its variable is below those of the variables decided in the branches.
  Symbol variable() const;
  Type inside() const;
  Type outside() const;

  // Made of whole kinds alone.
  bool is_plain() const { return kinds == whole; }
};

// One type where a variable holds the value, and another where it does not.
struct Decision : Node {
  Symbol decided;
  Type if_inside;
  Type if_outside;
};

inline Symbol Node::variable() const {
  return is_decision() ? static_cast<const Decision*>(this)->decided : Symbol();
}
inline Type Node::inside() const {
  return is_decision() ? static_cast<const Decision*>(this)->if_inside : none();
}
inline Type Node::outside() const {
  return is_decision() ? static_cast<const Decision*>(this)->if_outside : none();
}

// Stands for `target`, which may contain it.
struct Reference : Node {
  mutable std::atomic<const Node*> target = nullptr;
};

// It is made together with the node and the clause that hold it alone, so a structure costs one look-up.
struct Literal : Shape {
  Group group = 0;
  mutable std::atomic<const Node*> tail = nullptr;  // A cache for lists that repeat.
  Node own_node;
  const Clause* clause = &own_clause;  // The one item after `own_node`.
  Clause own_clause;
  const Literal* self = this;  // The one item after `own_clause`.

  // It holds its whole kind.
  bool is_top() const { return own_node.whole != 0; }
  Type type() const { return is_top() ? of_kinds(kind) : Type(&own_node); }
};

// The order of literals in a clause and of clauses in a node.
struct ByGroup {
  bool operator()(const Clause* left, const Clause* right) const {
    return left->group != right->group ? left->group < right->group
                                       : left->summary.hash < right->summary.hash;
  }
  bool operator()(const Literal* left, const Literal* right) const {
    return (*this)(&left->own_clause, &right->own_clause);
  }
};

extern const Node kNoneNode;
extern const Node kTermNode;

// The node as it is stored, which may be a reference that is not yet tied.
inline const Node& stored(Type type) {
  return type.is_none() ? kNoneNode : *type.node();
}

// Never a reference.
inline const Node& unfold(Type type) {
  if (type.is_none()) return kNoneNode;
  const Node& node = *type.node();
  if (node.form != Node::Form::kReference) return node;
  return *static_cast<const Reference&>(node).target.load(std::memory_order_acquire);
}

inline Type type_of(const Node& node) {
  return &node == &kNoneNode ? Type() : Type(&node);
}

inline Type type_of(const Literal* literal) {
  return literal != nullptr ? literal->type() : Type();
}

// The variable to decide first, of two nodes of which at least one is a decision.
inline Symbol first_variable(const Node& left, const Node& right) {
  if (!left.is_decision()) return right.variable();
  return right.is_decision() && right.variable().hash() < left.variable().hash() ? right.variable()
                                                                                 : left.variable();
}

struct Branches {
  Type inside;
  Type outside;
};

// For a variable that comes no later than any of the node's own.
inline Branches branches(const Node& node, Symbol variable) {
  if (node.variable() == variable) return {node.inside(), node.outside()};
  return {type_of(node), type_of(node)};
}

}  // namespace vennet::types
