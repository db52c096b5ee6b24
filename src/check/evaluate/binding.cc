#include "check/evaluate/binding.h"

#include <algorithm>

#include "check/evaluate/demands.h"
#include "check/evaluate/maps.h"
#include "check/flow/correlations.h"
#include "check/flow/patterns.h"
#include "check/flow/tests.h"
#include "check/values/alternatives.h"

namespace vennet::check {
namespace {

using core::Expr;
using core::Form;

bool has_variable(const Expr* pattern) {
  return pattern->form == Form::kVariable || std::ranges::any_of(pattern->operands, has_variable);
}

// The whole matches, so a part that seems not to is only known too coarsely.
void bind_part(Frame& frame, const Expr& pattern, const Value& part) {
  bind_pattern(frame, pattern, part.arrives() ? part : dynamic());
}

// Code that builds a list of mixed kinds knows which of them comes first.
Value head_of(Engine& engine, const Value& list) {
  Value head = project(engine, list, [&](Type type) { return engine.head(type); });
  const bool is_mixed = has_some(head.definite, types::kAtom) && !has_only(head.definite, types::kAtom);
  const bool is_built = list.origin != nullptr && list.origin->form != Origin::Form::kParameter;
  if (is_mixed && is_built)
    head.definite = prune(engine, head.definite, engine.unite(known().nil, engine.negate(known().atom)));
  return head;
}

void bind_list(Frame& frame, const Expr& pattern, Value list) {
  Engine& engine = frame.engine;
  const bool has_tail = pattern.form == Form::kCons;
  for (const Expr* element : pattern.operands.first(pattern.operands.size() - (has_tail ? 1 : 0))) {
    if (has_variable(element)) bind_part(frame, *element, head_of(engine, list));
    if (element != pattern.operands.back())
      list = project(engine, list, [&](Type type) { return engine.tail(type); });
  }
  if (has_tail) bind_part(frame, *pattern.operands.back(), list);
}

void bind_map(Frame& frame, const Expr& pattern, const Value& map) {
  for (size_t index = 0; index < pattern.operands.size(); index += 2) {
    const Expr& field = *pattern.operands[index + 1];
    if (!has_variable(&field)) continue;
    const std::optional<Accepted> key = literal_type(frame, *pattern.operands[index]);
    const Value held = field_of(frame, map, key ? key->type : known().term);
    bind_part(
        frame, field,
        key && is_field_key(key->type) ? held : narrow(frame.engine, held, pattern_type(frame, field).type));
  }
}

void bind_segments(Frame& frame, const Expr& pattern) {
  for (const Expr* segment : pattern.operands) {
    if (segment->form == Form::kSegment && has_variable(segment->operands[0]))
      bind_pattern(frame, *segment->operands[0], segment_value(frame, *segment));
  }
}

bool looks_inside(const Expr& pattern) {
  if (pattern.form == Form::kMap)
    return pattern.operands.size() > 2 ||
           (!pattern.operands.empty() && pattern.operands[0]->name != known().struct_field);
  return pattern.form == Form::kTuple || pattern.form == Form::kCons;
}

}  // namespace

Value segment_value(Frame& frame, const Expr& segment) {
  const bool is_bytes =
      segment.integer == core::kWholeBytes || (segment.integer >= 0 && segment.integer % 8 == 0);
  switch (segment.segment) {
    case core::SegmentType::kFloat:
      return frame.built(known().floating, segment);
    case core::SegmentType::kBinary:
    case core::SegmentType::kBits:
      return is_bytes ? frame.built(known().binary, segment) : dynamic(known().bitstring);
    default:
      // Not static, since its range is narrower than the types can tell.
      return definitely(known().integer);
  }
}

void bind_pattern(Frame& frame, const Expr& pattern, const Value& value) {
  if (looks_inside(pattern)) check_not_opaque(frame, value, pattern);
  switch (pattern.form) {
    case Form::kVariable:
      if (frame.task.probe != nullptr) frame.task.probe->see(frame.engine, pattern, value.type);
      frame.environment.bind(pattern.integer, value);
      return;
    case Form::kTuple:
      for (size_t index = 0; index < pattern.operands.size(); ++index) {
        const Expr* element = pattern.operands[index];
        if (has_variable(element)) bind_part(frame, *element, element_of(frame.engine, value, index));
      }
      return tie_siblings(frame, pattern, value);
    case Form::kPin:
      return learn(frame, *pattern.operands[0], value.type);
    case Form::kList:
    case Form::kCons:
      return bind_list(frame, pattern, value);
    case Form::kMap:
      bind_map(frame, pattern, value);
      return tie_siblings(frame, pattern, value);
    case Form::kBinary:
      return bind_segments(frame, pattern);
    case Form::kMatch:
      bind_pattern(frame, *pattern.operands[0], value);
      bind_pattern(frame, *pattern.operands[1], value);
      if (pattern.operands[0]->form == Form::kMap || pattern.operands[0]->form == Form::kTuple)
        tie_siblings(frame, *pattern.operands[0], value, pattern.operands[1]);
      return;
    case Form::kException:
      return bind_pattern(frame, *pattern.operands[0], value);
    default:
      return;
  }
}

}  // namespace vennet::check
