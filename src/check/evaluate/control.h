#pragma once

#include "check/evaluate/evaluate.h"

namespace vennet::check {

Value evaluate_block(Frame& frame, const core::Expr& block, const Promise* promise);
Value evaluate_match(Frame& frame, const core::Expr& match);
Value evaluate_case(Frame& frame, const core::Expr& expr, const Promise* promise);
Value evaluate_if(Frame& frame, const core::Expr& expr, const Promise* promise);
Value evaluate_connective(Frame& frame, const core::Expr& expr, const Promise* promise);
Value evaluate_one_of(Frame& frame, const core::Expr& expr);
Value evaluate_with(Frame& frame, const core::Expr& with, const Promise* promise);
Value evaluate_try(Frame& frame, const core::Expr& expr, const Promise* promise);

}  // namespace vennet::check
