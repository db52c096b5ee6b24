#pragma once

#include "check/flow/judgement.h"

namespace vennet::check {

// A place that takes only some values.
struct Demand {
  const core::Expr& site;
  const core::Expr* written = nullptr;  // The expression that gives the value, if there is one.
  Type expected;
  Type learnt;  // What the value is known to be afterwards; `expected` if none().

  const Call* call = nullptr;  // Either an argument of a call,
  size_t index = 0;
  std::string_view what;  // or a construct: "a binary segment".

  const notation::Signature* signature = nullptr;
  Trust trust = Trust::kLibrary;
  Symbol protocol;
  bool is_doubtful =
      false;                // Only a spec further in forbids the value, or the callee raises on it by itself.
  bool is_element = false;  // The demand is on each element of the argument.
};

Demand argument_demand(const Call& call, size_t index, Type expected);

// Reports a value that does not meet the demand, and narrows it and its variable to what does. False if
// nothing does: then the fault has been reported, and the result is best taken as dynamic().
bool require(Frame& frame, Value& value, const Demand& demand);

void report_misfit(Frame& frame, const Value& value, const Misfit& misfit, const Demand& demand);

// Reports code outside its module that takes an opaque value apart.
void check_not_opaque(Frame& frame, const Value& value, const core::Expr& site);
// Reports a value that is built by hand where another module's opaque type is wanted.
void check_not_forged(Frame& frame, const Value& value, const notation::TypeDefinition& opaque,
                      const core::Expr& site);

}  // namespace vennet::check
