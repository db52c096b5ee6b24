#pragma once

#include "check/evaluate/evaluate.h"

namespace vennet::check {

Value evaluate_tuple(Frame& frame, const core::Expr& tuple);
Value evaluate_list(Frame& frame, const core::Expr& list);
Value evaluate_binary(Frame& frame, const core::Expr& binary);

// One value that stands for all of `values`, and stays small however many they are.
Value summarise(Frame& frame, ValueSpan values);

// Whether it is a list of one or more integer literals.
bool is_integer_list(const core::Expr& expr);

}  // namespace vennet::check
