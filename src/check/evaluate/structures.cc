#include "check/evaluate/structures.h"

#include <algorithm>

#include "check/evaluate/declared_fields.h"
#include "check/evaluate/demands.h"
#include "check/flow/patterns.h"

namespace vennet::check {
namespace {

using core::Expr;
using core::SegmentType;

// A longer literal list is data, and is typed by its elements alone.
constexpr size_t kLongestExactList = 10;
constexpr size_t kMostDistinctValues = 48;

// A shorter list of integers may be a record of its own.
constexpr size_t kShortestCharlist = 4;

bool is_charlist(const Expr& list) {
  return list.operands.size() >= kShortestCharlist && is_integer_list(list);
}

// Which character stands where tells nothing, and costs a type for each.
Value evaluate_charlist(Frame& frame, const Expr& list) {
  const auto [least, greatest] = std::ranges::minmax(list.operands, {}, &Expr::integer);
  const Type characters = types::integers(least->integer, greatest->integer);
  Value value = frame.built(frame.engine.non_empty_list(characters, known().empty_list), list);
  value.is_constant = true;
  return value;
}

Type segment_takes(const Expr& segment) {
  switch (segment.segment) {
    case SegmentType::kFloat:
      return known().number;
    case SegmentType::kBinary:
      return segment.integer == core::kWholeBytes && segment.operands.size() == 1 ? known().binary
                                                                                  : known().bitstring;
    case SegmentType::kBits:
      return known().bitstring;
    default:
      return known().integer;
  }
}

}  // namespace

Value summarise(Frame& frame, ValueSpan values) {
  Value all;
  if (values.size() <= kMostDistinctValues) {
    for (const Value& value : values) all = join(frame.engine, all, value);
    return all;
  }
  for (size_t start = 0; start < values.size(); start += kMostDistinctValues) {
    const ValueSpan chunk = values.subspan(start, std::min(kMostDistinctValues, values.size() - start));
    all = accelerate(frame.engine, join(frame.engine, all, summarise(frame, chunk)));
  }
  return all;
}

Value evaluate_tuple(Frame& frame, const Expr& tuple) {
  Values elements;
  if (!evaluate_all(frame, tuple.operands, elements)) return {};
  if (tuple.name) check_record_fields(frame, tuple, elements);
  Value value = tuple_of(frame.engine, elements);
  value.is_static &= frame.is_strict;
  return frame.from(value, tuple);
}

Value evaluate_list(Frame& frame, const Expr& list) {
  Engine& engine = frame.engine;
  if (is_charlist(list) && !frame.is_strict) return evaluate_charlist(frame, list);
  Values parts;
  if (!evaluate_all(frame, list.operands, parts)) return {};
  if (list.form == core::Form::kList) {
    parts.push_back({known().empty_list, known().empty_list, nullptr, nullptr, frame.is_strict, false, true});
  }
  const bool is_exact = parts.size() <= kLongestExactList + 1;
  const bool is_constant = std::ranges::all_of(parts, &Value::is_constant);
  if (!is_exact) parts = {summarise(frame, std::span(parts).first(parts.size() - 1)), parts.back()};
  Value value = compose(parts, [&](TypeSpan types) {
    if (!is_exact) return engine.non_empty_list(types[0], types[1]);
    Type tail = types.back();
    for (size_t index = types.size() - 1; index > 0; --index) tail = engine.cons(types[index - 1], tail);
    return tail;
  });
  value.is_constant = is_constant;
  // Whether a literal has a key is plain to see, whatever declared its values.
  value.is_declared = parts.back().is_declared;
  return frame.from(value, list);
}

Value evaluate_binary(Frame& frame, const Expr& binary) {
  bool is_whole = true;
  for (const Expr* segment : binary.operands) {
    if (segment->operands[0]->form == core::Form::kString && segment->operands.size() == 1 &&
        segment->integer != core::kAnyBits)
      continue;
    Values parts;
    if (!evaluate_all(frame, segment->operands, parts)) return {};
    const std::string_view what =
        segment->segment == SegmentType::kBinary ? "this concatenation" : "this binary segment";
    const Expr& site = segment->position.line != 0 && !binary.generated ? *segment : binary;
    require(
        frame, parts[0],
        {.site = site, .written = segment->operands[0], .expected = segment_takes(*segment), .what = what});
    if (parts.size() > 1) {
      require(frame, parts[1],
              {.site = site,
               .written = segment->operands[1],
               .expected = known().integer,
               .what = "the size of this segment"});
    }
    is_whole &= segment->integer == core::kAnyBits
                    ? segment->operands.size() == 1 && has_only(parts[0].type, types::kBinary)
                    : segment->integer < 0 || segment->integer % 8 == 0;
  }
  if (binary.operands.empty()) return frame.built(known().empty_string, binary);
  const Type type = is_whole ? known().binary : binary_type(binary);
  return type == known().bitstring && !frame.is_strict ? dynamic(type) : frame.built(type, binary);
}

bool is_integer_list(const Expr& expr) {
  return expr.form == core::Form::kList && !expr.operands.empty() &&
         std::ranges::all_of(expr.operands,
                             [](const Expr* element) { return element->form == core::Form::kInteger; });
}

}  // namespace vennet::check
