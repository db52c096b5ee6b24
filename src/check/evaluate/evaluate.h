#pragma once

#include "check/flow/frame.h"

namespace vennet::check {

// What the expression in tail position must give.
struct Promise {
  enum class Source : uint8_t { kSignature, kSpec, kCallback, kParameter };

  Type type;
  Source source = Source::kSpec;
  // Whose signature says so. For kParameter, the function that takes the lambda.
  Symbol module;
  core::FunctionName function;
  const notation::Signature* signature = nullptr;
  const notation::TypeDefinition* opaque = nullptr;  // If that is what `type` is written as.
};

// Finds what `expr` can give, reports its faults, and narrows the variables to what they must have been
// if it gave anything. A promise is checked at each expression that can be the last.
Value evaluate(Frame& frame, const core::Expr& expr, const Promise* promise = nullptr);

// False if one of them never arrives.
bool evaluate_all(Frame& frame, core::Exprs exprs, Values& values);

// Checks a result against the promise, if there is one.
Value deliver(Frame& frame, const Value& value, const core::Expr& site, const Promise* promise);

}  // namespace vennet::check
