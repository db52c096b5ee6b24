#include "check/evaluate/containers.h"

#include "check/evaluate/demands.h"
#include "check/evaluate/maps.h"

namespace vennet::check {

Value atom_value(const Frame& frame, Type atom) {
  return {.type = atom, .definite = atom, .is_static = frame.is_strict};
}

std::optional<Value> take_container(Frame& frame, const Call& call, size_t index, Type expected) {
  Value container = call.arguments[index];
  return require(frame, container, argument_demand(call, index, expected)) ? std::optional(container)
                                                                           : std::nullopt;
}

Value fallback_value(const Frame& frame, const Call& call) {
  return call.arguments.size() > 2 ? call.arguments[2] : atom_value(frame, known().nil);
}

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

}  // namespace vennet::check
