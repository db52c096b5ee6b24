#pragma once

// Reports at the running expression. Each takes the value that was used, and the part of it that fails:
// all of it makes an error, and an alternative that the code itself gives makes a warning.

#include "python/run/runtime.h"

namespace vennet::python {

void report_missing_attribute(Runtime& runtime, Value subject, Value rejected, Symbol name);
// `lack` completes "int ...": "is not callable", say.
void report_unsupported(Runtime& runtime, Value subject, Value rejected, std::string_view lack,
                        report::Code code = report::Code::kBadArgument);
void report_operands(Runtime& runtime, Value left, Value right, Value rejected_left, Value rejected_right);
void report_mismatch(Runtime& runtime, const Object* callee, const Arguments& arguments,
                     const Mismatch& mismatch);
// Checks a value that is returned or assigned. `holder` names what was declared.
void check_declared(Runtime& runtime, const TypeExpr& declared, Value value, std::string_view holder,
                    report::Code code);

// While it lives, the running context reports nothing.
class Quiet {
 public:
  explicit Quiet(Runtime& runtime)
      : runtime_(runtime), outer_(std::exchange(runtime.quiet_context, runtime.interpreter.context())) {}
  Quiet(const Quiet&) = delete;
  ~Quiet() { runtime_.quiet_context = outer_; }

 private:
  Runtime& runtime_;
  const profile::Context* outer_;
};

// While it lives, and if `applies`, the calls that the running expression makes may not be real ones.
class Doubt {
 public:
  Doubt(Runtime& runtime, bool applies) : runtime_(runtime), outer_(runtime.is_call_doubtful) {
    runtime.is_call_doubtful |= applies;
  }
  Doubt(const Doubt&) = delete;
  ~Doubt() { runtime_.is_call_doubtful = outer_; }

 private:
  Runtime& runtime_;
  bool outer_;
};

}  // namespace vennet::python
