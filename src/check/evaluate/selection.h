#pragma once

#include "check/evaluate/demands.h"

namespace vennet::check {

// The arrows of a signature or a summary, as choosing among them needs to see them.
class Candidates {
 public:
  virtual ~Candidates() = default;

  virtual size_t size() const = 0;
  virtual Type parameter(size_t arrow, size_t index) const = 0;
  // What an argument is known to be once the arrow has returned.
  virtual Type learnt(size_t arrow, size_t index) const { return parameter(arrow, index); }
  // Whether later arrows never see these arguments.
  virtual bool is_final(size_t arrow, ValueSpan arguments) const = 0;
  // The values that the callee turns away on purpose. `always` asks only for those that it raises on.
  virtual Type excused(size_t /*index*/, bool /*always*/) const { return {}; }
  virtual bool has_raising_arrow() const { return false; }
  // The values that it rules out on the word of one of the project's own specs alone.
  virtual Type presumed(size_t /*index*/) const { return {}; }
  // Adds what a report needs to know of the callee.
  virtual void describe(Demand& /*demand*/) const {}
};

struct Selection {
  absl::InlinedVector<uint32_t, 4> arrows;  // Those that can apply.
  Values arguments;                         // Narrowed to what they take.
  bool is_refused = false;                  // None applies, because the callee raises on purpose.
};

// Reports the arguments that no arrow takes.
Selection select(Frame& frame, const Call& call, const Candidates& candidates);

}  // namespace vennet::check
