#include "check/evaluate/calls.h"
#include "check/evaluate/comprehensions.h"
#include "check/evaluate/containers.h"
#include "check/evaluate/demands.h"
#include "check/evaluate/functions.h"
#include "check/evaluate/intrinsics.h"
#include "check/evaluate/lookups.h"
#include "check/evaluate/maps.h"
#include "check/knowledge/abstraction.h"

namespace vennet::check {
namespace {

constexpr size_t kMostListedKeys = 16;

Answer put_key_first(Frame& frame, const Call& call) {
  const std::optional<Value> map = take_container(frame, call, 2);
  return map ? put_field(frame, *map, call.arguments[0], call.arguments[1]) : dynamic();
}

Answer put(Frame& frame, const Call& call) {
  const std::optional<Value> map = take_container(frame, call, 0);
  return map ? put_field(frame, *map, call.arguments[1], call.arguments[2]) : dynamic();
}

Answer put_new(Frame& frame, const Call& call) {
  const std::optional<Value> map = take_container(frame, call, 0);
  if (!map) return dynamic();
  return put_field(frame, *map, call.arguments[1],
                   or_else(frame, look_in_map(frame, *map, call.arguments[1]), call.arguments[2]));
}

Value without_key(Frame& frame, const Value& map, const Value& key) {
  Engine& engine = frame.engine;
  return project(engine, map, [&](Type type) {
    const types::Field row =
        frame.is_strict ? engine.lookup(type, notation::row_key()) : types::Field{.optional = true};
    type = engine.remove(type, key.type);
    return row.optional ? type : engine.put(type, row.key, engine.unite(row.value, key.type));
  });
}

template <Layout kLayout>
Answer remove(Frame& frame, const Call& call) {
  const std::optional<Value> map = take_container(frame, call, container_index(kLayout));
  return map ? without_key(frame, *map, call.arguments[key_index(kLayout)]) : dynamic();
}

// The keys of a literal list.
std::optional<Types> listed_keys(Engine& engine, Type list) {
  Types keys;
  for (; list != known().empty_list; list = engine.tail(list)) {
    if (!has_only(list, types::kCons) || !is_field_key(engine.head(list)) || keys.size() == kMostListedKeys)
      return std::nullopt;
    keys.push_back(engine.head(list));
  }
  return keys;
}

template <bool kKeeps>
Answer take_or_drop(Frame& frame, const Call& call) {
  Engine& engine = frame.engine;
  const std::optional<Types> keys = listed_keys(engine, call.arguments[1].type);
  if (!keys) return std::nullopt;
  std::optional<Value> map = take_container(frame, call, 0);
  if (!map) return dynamic();
  if (!kKeeps) {
    for (const Type key : *keys) map = without_key(frame, *map, definitely(key));
    return map;
  }
  return project(engine, *map, [&](Type type) {
    types::MapShape taken;
    for (const Type key : *keys) taken.fields.push_back(engine.lookup(type, key));
    return engine.map(taken);
  });
}

Answer pop(Frame& frame, const Call& call) {
  const std::optional<Value> map = take_container(frame, call, 0);
  if (!map) return dynamic();
  const Value popped =
      or_else(frame, look_in_map(frame, *map, call.arguments[1]), fallback_value(frame, call));
  return tuple_of(frame.engine, {{popped, without_key(frame, *map, call.arguments[1])}});
}

// Map.update!/3, and Map.update/4 with its default.
Answer update(Frame& frame, const Call& call) {
  const bool has_default = call.arguments.size() == 4;
  const std::optional<Value> map =
      has_default ? take_container(frame, call, 0) : take_map_with_key(frame, call, Layout::kMapFirst);
  Value function = call.arguments.back();
  if (!map || !require(frame, function,
                       argument_demand(call, call.arguments.size() - 1, frame.engine.functions_of_arity(1))))
    return dynamic();
  Lookup lookup = look_in_map(frame, *map, call.arguments[1]);
  if (lookup.found.arrives())
    lookup.found = call_value(frame, {call.site, {}, {{}, 1}, {&lookup.found, 1}}, function, nullptr);
  if (lookup.absence == Lookup::Absence::kPossible) lookup.absence = Lookup::Absence::kDefinite;
  const Value value = has_default ? or_else(frame, lookup, call.arguments[2]) : lookup.found;
  return value.arrives() ? put_field(frame, *map, call.arguments[1], value) : dynamic(known().map);
}

Type merged(Engine& engine, Type left, Type right) {
  left = engine.restrict(left, types::kMap);
  Type all;
  for (const types::MapShape& shape : engine.maps(right)) {
    Type result = left;
    for (const types::KeyDomain& domain : shape.domains) {
      if (!domain.value.is_none())
        result = engine.unite(result, engine.put(result, types::of_kinds(domain.keys), domain.value));
    }
    for (const types::Field& field : shape.fields) {
      if (field.value.is_none()) continue;
      const types::Field old = engine.lookup(result, field.key);
      const Type with =
          engine.put(result, field.key, field.optional ? engine.unite(old.value, field.value) : field.value);
      result = field.optional && old.optional ? engine.unite(with, engine.remove(with, field.key)) : with;
    }
    all = engine.unite(all, result);
  }
  return all;
}

Answer merge(Frame& frame, const Call& call) {
  const std::optional<Value> left = take_container(frame, call, 0);
  const std::optional<Value> right = take_container(frame, call, 1);
  if (!left || !right) return dynamic();
  Value result =
      compose({{*left, *right}}, [&](TypeSpan types) { return merged(frame.engine, types[0], types[1]); });
  result.is_declared = false;
  return widen(frame.engine, result);
}

// Pairs that go into a map of defaults override them, and may add other keys.
Answer into(Frame& frame, const Call& call) {
  Engine& engine = frame.engine;
  const Value& defaults = call.arguments[1];
  const bool is_record = has_only(defaults.type, types::kMap) && defaults.type != known().empty_map &&
                         engine.lookup(defaults.type, known().struct_key).value.is_none();
  if (!is_record) return std::nullopt;
  call_declared(frame, call);
  const Value pairs =
      narrow(engine, enumerated(frame, call.arguments[0]), engine.tuple({{known().term, known().term}}));
  if (!pairs.arrives()) return defaults;
  Value result = compose({{defaults, pairs}}, [&](TypeSpan types) {
    Type map = types[0];
    for (const types::TupleShape& pair :
         engine.tuples(engine.intersect(types[1], engine.tuple({{known().term, known().term}})))) {
      types::MapShape added;
      if (is_field_key(pair.elements[0])) {
        added.fields.push_back({pair.elements[0], pair.elements[1], true});
      } else {
        added.domains.push_back({types::kinds_of(pair.elements[0]), pair.elements[1]});
      }
      map = merged(engine, map, engine.map(added));
    }
    return map;
  });
  result.is_constant = false;
  return widen(engine, result);
}

Answer from_struct(Frame& frame, const Call& call) {
  const Value& given = call.arguments[0];
  if (struct_module(frame, given.type) == nullptr) return std::nullopt;
  Value map = project(frame.engine, given, [&](Type type) {
    return frame.engine.remove(close_structs(frame.knowledge, frame.engine, type), known().struct_key);
  });
  map.is_static = false;
  return map;
}

constexpr IntrinsicEntry kEntries[] = {
    {"Elixir.Enum", "into", 2, into},
    {"Elixir.Map", "put", 3, put},
    {"Elixir.Map", "put_new", 3, put_new},
    {"Elixir.Map", "delete", 2, remove<Layout::kMapFirst>},
    {"Elixir.Map", "take", 2, take_or_drop<true>},
    {"Elixir.Map", "drop", 2, take_or_drop<false>},
    {"Elixir.Map", "pop", 2, pop},
    {"Elixir.Map", "pop", 3, pop},
    {"Elixir.Map", "update", 4, update},
    {"Elixir.Map", "update!", 3, update},
    {"Elixir.Map", "merge", 2, merge},
    {"Elixir.Map", "from_struct", 1, from_struct},
    {"maps", "put", 3, put_key_first},
    {"maps", "update", 3, put_key_first},
    {"maps", "remove", 2, remove<Layout::kKeyFirst>},
    {"maps", "merge", 2, merge},
};

}  // namespace

std::span<const IntrinsicEntry> writing_intrinsics() {
  return kEntries;
}

}  // namespace vennet::check
