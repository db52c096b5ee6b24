#pragma once

#include "check/evaluate/evaluate.h"

namespace vennet::check {

Value evaluate_for(Frame& frame, const core::Expr& expr);
Value evaluate_reduce(Frame& frame, const core::Expr& expr);

// The elements of a list, map, range, set or stream.
Value enumerated(Frame& frame, const Value& enumerable);

// Runs `round` until it no longer adds to the accumulators, and keeps the reports of the last round only.
void settle(Frame& frame, std::span<Value* const> accumulators, absl::FunctionRef<void()> round);

}  // namespace vennet::check
