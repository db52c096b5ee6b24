#pragma once

#include "check/evaluate/evaluate.h"

namespace vennet::check {

Value evaluate_map(Frame& frame, const core::Expr& map);
Value evaluate_map_update(Frame& frame, const core::Expr& update);
Value evaluate_field(Frame& frame, const core::Expr& field);

// What `map` holds under a key of this type, where it has one.
Value field_of(Frame& frame, const Value& map, Type key);
Value put_field(Frame& frame, const Value& map, const Value& key, const Value& value);
// Reports a map that lacks the field, and narrows it to those that have it. False if none has.
bool require_key(Frame& frame, Value& map, Type key, const core::Expr& site, const core::Expr* written);
// Whether all of `maps` are one struct with a field that it does not define, and that is not one of
// `added`'s.
bool needs_undefined_field(Frame& frame, Type maps, Type added = {});
// The module of the struct that `map` is, if it is one.
ModuleInfo* struct_module(Frame& frame, Type map);

}  // namespace vennet::check
