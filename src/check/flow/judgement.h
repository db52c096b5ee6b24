#pragma once

#include "check/flow/frame.h"
#include "check/values/alternatives.h"

namespace vennet::check {

// How a value fails to be of an expected type.
struct Misfit {
  enum class Degree : uint8_t {
    kNone,
    kSometimes,  // For a definite alternative.
    kUnproven,   // The value is static, and its type is no subtype.
    kAlways,
  };

  Degree degree = Degree::kNone;
  Type offending;

  explicit operator bool() const { return degree != Degree::kNone; }
  bool is_always() const { return degree == Degree::kAlways; }
};

Misfit judge(Frame& frame, const Value& value, Type expected, Presumption presumption = {});

// Whether a report on `site` could be made at all.
bool may_report(const Frame& frame, const core::Expr& site);

}  // namespace vennet::check
