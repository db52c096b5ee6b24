#include "check/flow/judgement.h"

#include "check/knowledge/abstraction.h"

namespace vennet::check {

Misfit judge(Frame& frame, const Value& value, Type expected, Presumption presumption) {
  using Degree = Misfit::Degree;
  Engine& engine = frame.engine;
  if (expected == known().term || engine.is_subtype(value.type, expected)) return {};
  if (!engine.overlaps(value.type, expected)) return {Degree::kAlways, value.type};
  if (frame.voice == Voice::kSilent) return {};
  if (value.is_static && frame.voice == Voice::kOwn) {
    const Type closed = close_structs(frame.knowledge, engine, value.type);
    if (engine.is_subtype(closed, expected)) return {};
    return {Degree::kUnproven, engine.subtract(value.type, expected)};
  }
  // Of a value that may be nearly anything, as quoted code may, only the outermost shape is telling.
  // Which values the fields of an Erlang record have depends on the state that it is in.
  presumption.skips_records = frame.function.module->facts().language == core::Language::kErlang;
  presumption.is_vague = is_any_data(value.type);
  const Type offending = misfits(engine, value.definite, expected, presumption);
  if (offending.is_none() || !engine.overlaps(offending, value.type)) return {};
  // The length of a list is seldom known well enough to tell.
  const bool is_about_length = !presumption.empty_lists && has_only(offending, kListKinds) &&
                               has_some(value.type, types::kCons) &&
                               has_some(value.type, types::kEmptyList) &&
                               has_some(expected, types::kCons) != has_some(expected, types::kEmptyList) &&
                               (has_only(offending, types::kEmptyList) || !has_some(expected, types::kCons));
  if (is_about_length) return {};
  return {Degree::kSometimes, offending};
}

bool may_report(const Frame& frame, const core::Expr& site) {
  return frame.voice != Voice::kSilent && (frame.is_strict || !site.generated);
}

}  // namespace vennet::check
