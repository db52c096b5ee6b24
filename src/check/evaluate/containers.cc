#include <fmt/core.h>

#include <algorithm>

#include "check/evaluate/calls.h"
#include "check/evaluate/comprehensions.h"
#include "check/evaluate/demands.h"
#include "check/evaluate/functions.h"
#include "check/evaluate/intrinsics.h"
#include "check/evaluate/lookups.h"
#include "check/evaluate/maps.h"
#include "check/flow/report_builder.h"
#include "check/knowledge/abstraction.h"

namespace vennet::check {
namespace {

using Answer = std::optional<Value>;

constexpr size_t kMostListedKeys = 16;
constexpr int64_t kLargestWrittenIndex = 32;

// Where a function takes its container and its key.
enum class Layout : uint8_t { kMapFirst, kKeyFirst, kKeywords };

constexpr size_t container_index(Layout layout) {
  return layout == Layout::kKeyFirst ? 1 : 0;
}
constexpr size_t key_index(Layout layout) {
  return 1 - container_index(layout);
}

Value atom_value(const Frame& frame, Type atom) {
  return {.type = atom, .definite = atom, .is_static = frame.is_strict};
}

std::optional<Value> take_container(Frame& frame, const Call& call, size_t index,
                                    Type expected = known().map) {
  Value container = call.arguments[index];
  return require(frame, container, argument_demand(call, index, expected)) ? std::optional(container)
                                                                           : std::nullopt;
}

std::optional<Lookup> look_up(Frame& frame, const Call& call, Layout layout) {
  const bool is_list = layout == Layout::kKeywords;
  const auto container =
      take_container(frame, call, container_index(layout), is_list ? known().proper_list : known().map);
  Value key = call.arguments[key_index(layout)];
  if (!container || (is_list && !require(frame, key, argument_demand(call, 1, known().atom))))
    return std::nullopt;
  Lookup lookup =
      is_list ? look_in_keyword_list(frame, *container, key) : look_in_map(frame, *container, key);
  lookup.found.is_generic |= container->is_generic;
  return lookup;
}

Value fallback_value(const Frame& frame, const Call& call) {
  return call.arguments.size() > 2 ? call.arguments[2] : atom_value(frame, known().nil);
}

template <Layout kLayout>
Answer get(Frame& frame, const Call& call) {
  const std::optional<Lookup> lookup = look_up(frame, call, kLayout);
  return lookup ? or_else(frame, *lookup, fallback_value(frame, call)) : dynamic();
}

// Its result says in so many words that the key may be absent.
template <Layout kLayout>
Answer fetch(Frame& frame, const Call& call) {
  std::optional<Lookup> lookup = look_up(frame, call, kLayout);
  if (!lookup) return dynamic();
  if (lookup->found.arrives())
    lookup->found = tuple_of(frame.engine, {{atom_value(frame, known().ok), lookup->found}});
  if (lookup->absence == Lookup::Absence::kPossible) lookup->absence = Lookup::Absence::kDefinite;
  // A key that is surely there, or surely not, is often tested for all the same.
  Value result = or_else(frame, *lookup, atom_value(frame, known().error));
  result.is_constant = lookup->absence == Lookup::Absence::kNever ||
                       (!lookup->found.arrives() && call.arguments[0].is_constant);
  return result;
}

// Asserts that the key is there, so only a map that never has it is a fault.
std::optional<Value> take_map_with_key(Frame& frame, const Call& call, Layout layout) {
  const size_t index = container_index(layout);
  std::optional<Value> map = take_container(frame, call, index);
  const Type key = call.arguments[key_index(layout)].type;
  if (!map || !is_field_key(key)) return map;
  Value assumed = *map;
  if (!assumed.is_static) assumed.definite = {};
  if (!require_key(frame, assumed, key, call.site,
                   index < call.written.size() ? call.written[index] : nullptr))
    return std::nullopt;
  return narrow(frame.engine, *map, assumed.type);
}

template <Layout kLayout>
Answer fetch_or_raise(Frame& frame, const Call& call) {
  if (kLayout == Layout::kKeywords) {
    const std::optional<Lookup> lookup = look_up(frame, call, kLayout);
    return lookup && lookup->found.arrives() ? lookup->found : dynamic();
  }
  const std::optional<Value> map = take_map_with_key(frame, call, kLayout);
  const Value found = map ? look_in_map(frame, *map, call.arguments[key_index(kLayout)]).found : Value();
  return found.arrives() ? found : dynamic();
}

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

// A list may be too short for an index that is written out. A computed one is most likely known to fit.
Answer at(Frame& frame, const Call& call) {
  Engine& engine = frame.engine;
  const std::optional<int64_t> index = types::as_integer(call.arguments[1].type);
  if (!index || *index < 0 || *index > kLargestWrittenIndex || !call.arguments[1].is_constant)
    return std::nullopt;
  Value rest = call.arguments[0];
  if (!has_only(rest.type, kListKinds)) return std::nullopt;
  check_not_opaque(frame, rest, call.site);
  bool may_end = has_some(rest.type, types::kEmptyList);
  for (int64_t skipped = 0; skipped < *index && rest.arrives(); ++skipped) {
    rest = project(engine, rest, [&](Type type) { return engine.tail(type); });
    may_end |= has_some(rest.type, types::kEmptyList);
  }
  const Value found = project(engine, rest, [&](Type type) { return engine.head(type); });
  return may_end || !found.arrives() ? frame.join(found, atom_value(frame, known().nil)) : found;
}

void check_implements_access(Frame& frame, const Call& call, const Value& maps) {
  static const core::FunctionName fetch{Symbol("fetch"), 2};
  const ModuleInfo* module = struct_module(frame, maps.type);
  frame.task.has_hidden_callee |= module != nullptr;
  if (module == nullptr || module->find_function(fetch) != nullptr || !may_report(frame, call.site)) return;
  const bool is_certain = maps.type == call.arguments[0].type;
  if (!is_certain && maps.definite.is_none()) return;
  ReportBuilder report(frame, report::Code::kMissingImplementation,
                       is_certain ? report::Severity::kError : report::Severity::kWarning);
  report
      .title(
          fmt::format("the struct {} does not implement Access", notation::print_atom(module->facts().name)))
      .at(call.site.position, "read its fields with a dot")
      .found(call.arguments[0], {})
      .emit();
}

Answer access(Frame& frame, const Call& call) {
  Engine& engine = frame.engine;
  const auto container =
      take_container(frame, call, 0, engine.unite(known().nil, types::of_kinds(kListKinds | types::kMap)));
  if (!container) return dynamic();
  Value key = call.arguments[1];
  if (has_only(container->type, kListKinds) && !require(frame, key, argument_demand(call, 1, known().atom)))
    return dynamic();
  const Value missing = fallback_value(frame, call);
  Value result;
  if (const Value maps = narrow(engine, *container, known().map); maps.arrives()) {
    const bool is_struct = !engine.lookup(maps.type, known().struct_key).optional;
    if (is_struct) check_implements_access(frame, call, maps);
    result = is_struct ? dynamic() : or_else(frame, look_in_map(frame, maps, key), missing);
  }
  if (result.type == known().term && result.definite.is_none())
    return Value{.type = known().term, .is_static = result.is_static, .is_generic = container->is_generic};
  if (const Value lists = narrow(engine, *container, types::of_kinds(kListKinds)); lists.arrives()) {
    Lookup lookup = look_in_keyword_list(frame, lists, key);
    if (lists.definite.is_none() && lookup.absence == Lookup::Absence::kDefinite)
      lookup.absence = Lookup::Absence::kPossible;
    result = frame.join(result, or_else(frame, lookup, missing));
  }
  if (const Value nothing = narrow(engine, *container, known().nil); nothing.arrives()) {
    const auto absence = nothing.definite.is_none() ? Lookup::Absence::kPossible : Lookup::Absence::kDefinite;
    result =
        frame.join(result, or_else(frame, {.absence = absence, .is_static = nothing.is_static}, missing));
  }
  result.is_generic |= container->is_generic;
  return result;
}

constexpr IntrinsicEntry kEntries[] = {
    {"Elixir.Access", "get", 2, access},
    {"Elixir.Access", "get", 3, access},
    {"Elixir.Enum", "at", 2, at},
    {"Elixir.Enum", "into", 2, into},
    {"Elixir.Keyword", "get", 2, get<Layout::kKeywords>},
    {"Elixir.Keyword", "get", 3, get<Layout::kKeywords>},
    {"Elixir.Keyword", "fetch", 2, fetch<Layout::kKeywords>},
    {"Elixir.Keyword", "fetch!", 2, fetch_or_raise<Layout::kKeywords>},
    {"Elixir.Map", "get", 2, get<Layout::kMapFirst>},
    {"Elixir.Map", "get", 3, get<Layout::kMapFirst>},
    {"Elixir.Map", "fetch", 2, fetch<Layout::kMapFirst>},
    {"Elixir.Map", "fetch!", 2, fetch_or_raise<Layout::kMapFirst>},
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
    {"erlang", "map_get", 2, fetch_or_raise<Layout::kKeyFirst>},
    {"maps", "get", 2, fetch_or_raise<Layout::kKeyFirst>},
    {"maps", "get", 3, get<Layout::kKeyFirst>},
    {"maps", "find", 2, fetch<Layout::kKeyFirst>},
    {"maps", "put", 3, put_key_first},
    {"maps", "update", 3, put_key_first},
    {"maps", "remove", 2, remove<Layout::kKeyFirst>},
    {"maps", "merge", 2, merge},
};

}  // namespace

std::span<const IntrinsicEntry> container_intrinsics() {
  return kEntries;
}

}  // namespace vennet::check
