#pragma once

#include "types/engine.h"

namespace vennet::check {

using types::Engine;
using types::Kinds;
using types::Type;
using types::Types;
using types::TypeSpan;

inline constexpr Kinds kNumberKinds = types::kInteger | types::kFloat;
inline constexpr Kinds kListKinds = types::kEmptyList | types::kCons;
inline constexpr Kinds kBitstringKinds = types::kBinary | types::kBits;

// The names and types that the rules of the language speak of.
struct Vocabulary {
  Vocabulary();

  Symbol erlang{"erlang"};
  Symbol enumerable{"Elixir.Enumerable"};
  Symbol map_set{"Elixir.MapSet"};
  Symbol range{"Elixir.Range"};
  Symbol struct_field{"__struct__"};
  Symbol t{"t"};
  // Owns the unqualified type names of signature files. No module can have this name.
  Symbol library{"<library>"};

  Type term = types::term();
  Type atom = types::of_kinds(types::kAtom);
  Type integer = types::of_kinds(types::kInteger);
  Type floating = types::of_kinds(types::kFloat);
  Type number = types::of_kinds(kNumberKinds);
  Type binary = types::of_kinds(types::kBinary);
  Type bitstring = types::of_kinds(kBitstringKinds);
  Type empty_list = types::of_kinds(types::kEmptyList);
  Type cons = types::of_kinds(types::kCons);
  Type tuple = types::of_kinds(types::kTuple);
  Type map = types::of_kinds(types::kMap);

  Type nil = types::atom(Symbol("nil"));
  Type yes = types::atom(Symbol("true"));
  Type no = types::atom(Symbol("false"));
  Type ok = types::atom(Symbol("ok"));
  Type error = types::atom(Symbol("error"));
  Type struct_key = types::atom(struct_field);
  Type empty_string = types::string(Symbol(""));

  Type boolean;
  Type falsy;
  Type truthy;
  Type module;  // An atom that can name one.
  Type proper_list;
  Type empty_map;
  Type any_struct;
  Type plain_map;  // No struct.
  Type exception;
};

inline const Vocabulary& known() {
  static const Vocabulary vocabulary;
  return vocabulary;
}

// Every map that has `key`, holding `value`.
Type map_with(Engine& engine, Type key, Type value);
// Every map that lacks `key`.
Type map_without(Engine& engine, Type key);
// Every tuple that has `value` at `index`.
Type tuple_with(Engine& engine, size_t index, Type value);
inline Type integer_type(int64_t value) {
  return types::integers(value, value);
}
// Whether `type` is one atom or one string, and so can name a field.
bool is_field_key(Type type);
bool is_singleton(Type type);
// Whether every value of an inhabited `type` has one of these kinds.
inline bool has_only(Type type, Kinds kinds) {
  return (types::kinds_of(type) & ~kinds) == 0;
}
inline bool has_some(Type type, Kinds kinds) {
  return (types::kinds_of(type) & kinds) != 0;
}
// Its kinds, with all lists as one and all numbers as one.
inline Kinds families_of(Type type) {
  return types::kinds_of(type) | (has_some(type, kListKinds) ? kListKinds : 0) |
         (has_some(type, kNumberKinds) ? kNumberKinds : 0);
}
// The struct that all the maps of `type` are, if there is one.
std::optional<Symbol> struct_name(Engine& engine, Type type);

}  // namespace vennet::check
