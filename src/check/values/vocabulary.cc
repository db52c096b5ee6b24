#include "check/values/vocabulary.h"

namespace vennet::check {
namespace {

constexpr uint64_t kAmpleSteps = 100'000;

Type open_map(Engine& engine, const types::Field& field) {
  return engine.map({.fields = {field}, .domains = {{types::kAllKinds, types::term()}}});
}

}  // namespace

Vocabulary::Vocabulary() {
  Engine engine;
  engine.begin_task(kAmpleSteps);
  boolean = engine.unite(yes, no);
  falsy = engine.unite(nil, no);
  truthy = engine.negate(falsy);
  module = engine.subtract(atom, engine.unite(nil, boolean));
  proper_list = engine.list(term);
  empty_map = engine.map({});
  any_struct = map_with(engine, struct_key, atom);
  plain_map = open_map(engine, {struct_key, engine.negate(atom), true});
  exception = engine.intersect(any_struct, map_with(engine, types::atom(Symbol("__exception__")), term));
}

Type map_with(Engine& engine, Type key, Type value) {
  return open_map(engine, {key, value});
}

Type map_without(Engine& engine, Type key) {
  return open_map(engine, {key, types::none(), true});
}

Type tuple_with(Engine& engine, size_t index, Type value) {
  Types elements(index + 1, types::term());
  elements.back() = value;
  return engine.tuple(elements, true);
}

bool is_field_key(Type type) {
  return types::as_atom(type) || types::as_string(type);
}

bool is_singleton(Type type) {
  return is_field_key(type) || types::as_integer(type) || type == known().empty_list;
}

std::optional<Symbol> struct_name(Engine& engine, Type type) {
  if (!has_some(type, types::kMap)) return std::nullopt;
  const types::Field tag = engine.lookup(type, known().struct_key);
  return tag.optional ? std::nullopt : types::as_atom(tag.value);
}

}  // namespace vennet::check
