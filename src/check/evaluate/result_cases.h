#pragma once

#include "check/evaluate/selection.h"

// A callee's result has the alternatives of all its calls. Those that rest on other arguments, which the
// caller knows that it does not pass, are not definite for this one.
namespace vennet::check {

class InferredCases {
 public:
  InferredCases(Engine& engine, const Function& function, const Selection& selection, ValueSpan arguments);

  // What the selected arrows give.
  const Value& result() const { return result_; }
  // Takes the alternatives that this call does not meet from that result, or from a more exact one.
  Value sift(Value result) const;

 private:
  Engine& engine_;
  const Function& function_;
  Value result_;
  Type uncalled_for_;
  bool is_dispatch_ = false;
};

// The alternatives of an overload's result that a call with these arguments meets.
Type declared_cases(Engine& engine, const Contract& spec, const Overload& overload, ValueSpan arguments);

}  // namespace vennet::check
