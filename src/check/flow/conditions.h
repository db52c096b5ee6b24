#pragma once

#include "check/flow/frame.h"

namespace vennet::check {

struct Requirement {
  uint32_t slot = 0;
  Type type;
  // A test that the types cannot follow has looked at the variable, so it may have ruled out any of its
  // alternatives.
  bool casts_doubt = false;
  bool probes = false;  // That test was a predicate, which may tell how other calls on the variable end.
};

// One way for a test to come out as asked.
struct Condition {
  absl::InlinedVector<Requirement, 2> requirements;
  bool is_exact = true;  // The requirements are not only necessary but enough.

  Type required_of(size_t slot) const;
};

// All the ways. None means that it cannot.
using Conditions = absl::InlinedVector<Condition, 2>;

inline Conditions always() {
  return {Condition{}};
}
inline Conditions perhaps() {
  return {Condition{.is_exact = false}};
}
Conditions inexact(Conditions conditions);
Conditions either(Engine& engine, Conditions left, const Conditions& right);
Conditions both(Engine& engine, const Conditions& left, const Conditions& right);

// Narrows the variables. False if the conditions cannot hold.
bool assume(Frame& frame, const Conditions& conditions);

// Calls `branch` with the conditions assumed. Static code gets one call for each way, so that what holds
// of one variable stays tied to what holds of another.
void for_each_way(Frame& frame, const Conditions& conditions,
                  absl::FunctionRef<void(const Conditions&)> branch);

}  // namespace vennet::check
