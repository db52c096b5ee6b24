#pragma once

#include "check/flow/frame.h"

namespace vennet::check {

// The outcome of looking a key up.
struct Lookup {
  enum class Absence : uint8_t {
    kNever,
    kPossible,
    kDefinite,  // The container's type is known, and lets the key be absent.
  };

  Value found;  // Does not arrive if the key is never there.
  Absence absence = Absence::kNever;
  bool is_static = false;
};

Lookup look_in_map(Frame& frame, const Value& map, const Value& key);
Lookup look_in_keyword_list(Frame& frame, const Value& list, const Value& key);
// `found`, or else `missing`.
Value or_else(Frame& frame, const Lookup& lookup, Value missing);

}  // namespace vennet::check
