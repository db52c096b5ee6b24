#pragma once

// The definite alternatives of a value are kept as a type in which term() stands for "not known". They
// are only ever filtered, never intersected or complemented: that would invent alternatives which no
// code builds and no spec names. They are judged one path at a time, so that two positions that vary
// together are never blamed for a combination that does not occur.

#include "check/values/vocabulary.h"

namespace vennet::check {

// Erlang has one function where Elixir has several, and its arguments choose among a longer list of results.
inline constexpr size_t kMostErlangCases = 2;

// Which of the alternatives that a type merely allows are taken to occur.
struct Presumption {
  bool empty_lists = false;    // [] beside the non-empty lists.
  bool absent_keys = false;    // A map without an optional key.
  bool skips_records = false;  // Of all structures, only the outermost list or tagged pair is looked into.
  bool is_vague = false;       // Only scalars, tagged pairs, and maps where a map is expected.
};

// The alternatives that a value of type `within` can still be.
Type prune(Engine& engine, Type alternatives, Type within);

// The alternatives that have no value in `expected`.
Type misfits(Engine& engine, Type alternatives, Type expected, Presumption presumption = {});

// The alternatives that certainly get past a clause which may take the values of `taken`.
Type survivors(Engine& engine, Type alternatives, Type taken);

// A union of most kinds, such as quoted code or JSON, means "data" and not a list of cases to handle.
bool is_any_data(Type type);

}  // namespace vennet::check
