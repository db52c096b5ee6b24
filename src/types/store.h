#pragma once

// The interner, shared by all threads. A 64-bit hash of the content is an object's identity.

#include "types/node.h"

namespace vennet::types {

using ClauseList = absl::InlinedVector<const Clause*, 16>;
using LiteralList = absl::InlinedVector<const Literal*, 8>;

// A ground node under construction. The clauses may be in any order and may include whole kinds.
struct NodeDraft {
  Kinds base = 0;
  absl::InlinedVector<Symbol, 32> atoms;
  absl::InlinedVector<Symbol, 2> strings;
  absl::InlinedVector<int64_t, 32> cuts;
  ClauseList clauses;

  // The node without its clauses.
  static NodeDraft without_clauses(const Node& node);
};

// The parts of a ground node in their canonical order. It is neither plain nor one literal.
struct Ground {
  Kinds base = 0;
  std::span<const Symbol> atoms;
  std::span<const Symbol> strings;
  std::span<const int64_t> cuts;
  Clauses clauses;
};

Type intern(const Ground& ground);
Type intern(NodeDraft& draft);
// The shape is in its canonical form; see build().
const Literal* intern(const Shape& shape);
// Both lists are sorted and free of repeats.
const Clause* intern(Literals positives, Literals negatives);
// The branches are no references, and decide only later variables.
Type intern_decision(Symbol variable, Type inside, Type outside);
// Its target is for the caller to set.
const Node* intern_reference(const Summary& summary);

Type type_of(const Clause* clause);
const Literal* top_literal(Kind kind);

// The clauses of one structured kind; a whole kind has its top literal.
Clauses clauses_of(const Node& node, Kind kind);

// The key whose atom tags a map.
Type struct_key();

}  // namespace vennet::types
