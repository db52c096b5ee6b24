#pragma once

#include "check/evaluate/demands.h"

namespace vennet::check {

// Nothing enforces a spec. This is what the callee's own clauses say of an argument that strays from it.
enum class Stray : uint8_t {
  kHarmless,  // A clause is there for it, or it only holds options that the spec does not list.
  kSuspect,
  kFatal,  // No clause takes it.
};
Stray weigh_stray(Frame& frame, const Demand& demand, Type offending);

// The function that a filler of defaults passes its argument at `index` on to, and the index there.
std::pair<Function*, size_t> past_defaults(Worker& worker, Function& callee, size_t index);

}  // namespace vennet::check
