#include "check/evaluate/lookups.h"

#include <algorithm>

#include "check/evaluate/maps.h"

namespace vennet::check {
namespace {

using Absence = Lookup::Absence;

// As far as literal lists are known by position.
constexpr int kLongestSearchedPrefix = 12;

// Then a computed key most likely is one of the map's own.
bool lists_keys(const core::Body& body) {
  return std::ranges::any_of(body.calls, [](const core::Expr* call) { return call->name.text() == "keys"; });
}

bool is_in_prefix(Engine& engine, Type list, Type pair) {
  for (int index = 0; index < kLongestSearchedPrefix && has_only(list, types::kCons) && !list.is_none();
       ++index) {
    if (engine.is_subtype(engine.head(list), pair)) return true;
    list = engine.tail(list);
  }
  return false;
}

}  // namespace

Lookup look_in_map(Frame& frame, const Value& map, const Value& key) {
  Engine& engine = frame.engine;
  Lookup lookup{.found = field_of(frame, map, key.type), .is_static = map.is_static};
  lookup.found.is_constant &= key.is_constant;
  lookup.found.is_generic |= key.is_generic;
  if (!engine.lookup(map.type, key.type).optional) return lookup;
  const std::optional<Symbol> name = types::as_atom(key.type);
  const ModuleInfo* module = name ? struct_module(frame, map.type) : nullptr;
  if (module != nullptr && module->find_field(*name) != nullptr) return lookup;
  const types::Field known_field = engine.lookup(map.definite, key.type);
  const bool is_definite =
      has_some(map.definite, types::kMap) && known_field.optional && known_field.value != known().term;
  lookup.absence = is_definite && (is_field_key(key.type) || !lists_keys(frame.body)) ? Absence::kDefinite
                                                                                      : Absence::kPossible;
  return lookup;
}

Lookup look_in_keyword_list(Frame& frame, const Value& list, const Value& key) {
  Engine& engine = frame.engine;
  const Type pair = engine.tuple({{key.type, known().term}});
  const Value pairs = narrow(engine, list_elements_of(engine, list), pair);
  Lookup lookup{.found = pairs.arrives() ? element_of(engine, pairs, 1) : Value(),
                .is_static = list.is_static};
  if (is_singleton(key.type) && is_in_prefix(engine, list.type, pair)) return lookup;
  const bool is_definite =
      !lookup.found.arrives() ||
      (list.is_declared && (list.is_presumed || frame.is_strict) && !lookup.found.definite.is_none());
  lookup.absence = is_definite ? Absence::kDefinite : Absence::kPossible;
  return lookup;
}

Value or_else(Frame& frame, const Lookup& lookup, Value missing) {
  if (lookup.absence == Absence::kNever) return lookup.found;
  if (lookup.absence == Absence::kPossible) missing.definite = {};
  missing.is_static &= lookup.is_static;
  missing.is_constant = !lookup.found.arrives();
  return frame.join(lookup.found, missing);
}

}  // namespace vennet::check
