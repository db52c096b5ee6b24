#include <algorithm>

#include "check/evaluate/calls.h"
#include "check/evaluate/demands.h"
#include "check/evaluate/intrinsics.h"
#include "check/flow/guard_functions.h"
#include "check/flow/report_builder.h"

namespace vennet::check {
namespace {

using types::IntegerBounds;

Value outcome(Frame& frame, const Call& call, bool may_hold, bool may_fail) {
  Value value = definitely(may_hold && may_fail ? known().boolean : may_hold ? known().yes : known().no);
  value.is_static = frame.is_strict;
  value.is_constant = std::ranges::all_of(call.arguments, &Value::is_constant);
  value.is_generic = std::ranges::any_of(call.arguments, &Value::is_generic);
  return value;
}

Value membership(Frame& frame, const Call& call, Type type) {
  const Type subject = call.arguments[0].type;
  return outcome(frame, call, frame.engine.overlaps(subject, type), !frame.engine.is_subtype(subject, type));
}

Answer type_test(Frame& frame, const Call& call) {
  return membership(frame, call, *tested_type(call.name.name));
}

Answer negation(Frame& frame, const Call& call) {
  Value operand = call.arguments[0];
  if (!require(frame, operand, argument_demand(call, 0, known().boolean))) return dynamic();
  return membership(frame, call, known().no);
}

Answer ordering(Frame& frame, const Call& call) {
  return outcome(frame, call, true, true);
}

// A test for nil or a boolean is defensive, and one of two constants is configuration.
void check_comparison(Frame& frame, const Call& call, bool may_be_equal) {
  if (frame.voice != Voice::kOwn) return;
  const Value& left = call.arguments[0];
  const Value& right = call.arguments[1];
  const auto is_excused = [&](size_t index) {
    const Value& side = call.arguments[index];
    const bool is_literal =
        index < call.written.size() && call.written[index]->form != core::Form::kVariable &&
        call.written[index]->form != core::Form::kCall && call.written[index]->form != core::Form::kField;
    return side.type == known().nil || side.type == known().no || (side.is_constant && !is_literal);
  };
  if (may_be_equal || frame.is_in_context || !may_report(frame, call.site) || is_excused(0) ||
      is_excused(1) || (left.is_constant && right.is_constant)) {
    frame.task.found_alive.push_back(&call.site);
    return;
  }
  ReportBuilder report(frame, report::Code::kDeadClause, report::Severity::kWarning,
                       frame.knowledge.signature(frame.function));
  report.title("these two are never equal")
      .at(call.site.position, "compares with " + report.type(right.type))
      .found(left, {})
      .suggest(right.type, left.type);
  frame.task.found_dead.emplace_back(&call.site, report.take());
}

template <bool kTrueIfEqual, bool kIsStrict>
Answer equality(Frame& frame, const Call& call) {
  const Type left = call.arguments[0].type;
  const Type right = call.arguments[1].type;
  bool may_be_equal = frame.engine.overlaps(left, right);
  if (!may_be_equal && !kIsStrict) {
    // 1 == 1.0, also inside structures.
    const auto crosses = [](Type first, Type second) {
      return has_some(first, types::kFloat) && has_some(second, types::kInteger);
    };
    const Kinds shared = types::kinds_of(left) & types::kinds_of(right);
    may_be_equal = crosses(left, right) || crosses(right, left) ||
                   (shared & (types::kTuple | types::kMap | types::kCons)) != 0;
  }
  check_comparison(frame, call, may_be_equal);
  const bool may_differ = left != right || !is_singleton(left);
  return kTrueIfEqual ? outcome(frame, call, may_be_equal, may_differ)
                      : outcome(frame, call, may_differ, may_be_equal);
}

std::optional<int64_t> add(std::optional<int64_t> left, std::optional<int64_t> right) {
  int64_t sum = 0;
  return left && right && !__builtin_add_overflow(*left, *right, &sum) ? std::optional(sum) : std::nullopt;
}

IntegerBounds negated(IntegerBounds bounds) {
  const auto flip = [](std::optional<int64_t> bound) {
    return bound && *bound != INT64_MIN ? std::optional(-*bound) : std::nullopt;
  };
  return {flip(bounds.greatest), flip(bounds.least)};
}

// Of an endless range only the sign is kept, so that loops settle at once.
Type integer_result(const Call& call) {
  const char operation = call.name.name.text()[0];
  IntegerBounds right = types::integer_bounds(call.arguments.back().type);
  if (operation == '-') right = negated(right);
  if (call.arguments.size() == 1) return types::integers(right.least, right.greatest);
  const IntegerBounds left = types::integer_bounds(call.arguments[0].type);
  std::optional<int64_t> least = add(left.least, right.least);
  const std::optional<int64_t> greatest = add(left.greatest, right.greatest);
  if (operation != '*' && greatest)
    return types::integers(least, least ? greatest : std::max<int64_t>(*greatest, -1));
  if (operation == '*')
    least = least && *left.least >= 0 && *right.least >= 0
                ? std::optional(std::min(*left.least, *right.least))
                : std::nullopt;
  return least && *least >= 0 ? types::integers(std::min<int64_t>(*least, 1), std::nullopt) : known().integer;
}

Answer arithmetic(Frame& frame, const Call& call) {
  Kinds possible = types::kInteger;
  Kinds definite = types::kInteger;
  bool is_static = frame.is_strict;
  for (size_t index = 0; index < call.arguments.size(); ++index) {
    Value operand = call.arguments[index];
    if (!require(frame, operand, argument_demand(call, index, known().number)))
      return dynamic(known().number);
    const auto combine = [](Kinds so_far, Type type) -> Kinds {
      const Kinds kinds = types::kinds_of(type);
      return (so_far & kinds & types::kInteger) | ((so_far | kinds) & types::kFloat);
    };
    possible = combine(possible, operand.type);
    definite = combine(definite, as_part(operand) == known().term ? types::none() : as_part(operand));
    is_static &= operand.is_static;
  }
  Value result{.type = types::of_kinds(possible),
               .definite = types::of_kinds(definite & possible),
               .is_static = is_static};
  if (is_static && (possible & types::kInteger) != 0) {
    result.type = frame.engine.unite(integer_result(call), types::of_kinds(possible & types::kFloat));
  }
  result.is_generic = possible == kNumberKinds && std::ranges::any_of(call.arguments, &Value::is_generic);
  return result;
}

// `rem` and `band` keep their result below a right side that is not negative. Only static code can tell.
Answer bounded_by_right(Frame& frame, const Call& call) {
  const IntegerBounds right = types::integer_bounds(call.arguments[1].type);
  if (!frame.is_strict || !right.least || *right.least < 0 || !right.greatest) return std::nullopt;
  const bool is_mask = call.name.name.text() == "band";
  const int64_t greatest = is_mask ? *right.greatest : std::max<int64_t>(*right.greatest - 1, 0);
  return narrow(frame.engine, call_declared(frame, call), types::integers(is_mask ? 0 : -greatest, greatest));
}

template <Type (Engine::*kPart)(Type)>
Answer list_part(Frame& frame, const Call& call) {
  Value list = call.arguments[0];
  if (!require(frame, list, argument_demand(call, 0, known().cons))) return dynamic();
  return project(frame.engine, list, [&](Type type) { return (frame.engine.*kPart)(type); });
}

// The right side may be anything: it becomes the tail.
Answer append(Frame& frame, const Call& call) {
  Engine& engine = frame.engine;
  Value left = call.arguments[0];
  if (!require(frame, left, argument_demand(call, 0, known().proper_list))) return dynamic();
  const Value& right = call.arguments[1];
  const Value elements = list_elements_of(engine, left);
  if (!elements.arrives()) return right;
  Value joined =
      compose({{elements, right}}, [&](TypeSpan types) { return engine.non_empty_list(types[0], types[1]); });
  joined.is_constant = false;
  if (!has_some(left.type, types::kEmptyList)) return joined;
  Value rest = right;
  if (has_only(rest.definite, types::kEmptyList)) rest.definite = {};
  return frame.join(joined, rest);
}

constexpr IntrinsicEntry kEntries[] = {
    {"erlang", "is_atom", 1, type_test},
    {"erlang", "is_binary", 1, type_test},
    {"erlang", "is_bitstring", 1, type_test},
    {"erlang", "is_boolean", 1, type_test},
    {"erlang", "is_float", 1, type_test},
    {"erlang", "is_function", 1, type_test},
    {"erlang", "is_integer", 1, type_test},
    {"erlang", "is_list", 1, type_test},
    {"erlang", "is_map", 1, type_test},
    {"erlang", "is_number", 1, type_test},
    {"erlang", "is_pid", 1, type_test},
    {"erlang", "is_port", 1, type_test},
    {"erlang", "is_reference", 1, type_test},
    {"erlang", "is_tuple", 1, type_test},
    {"erlang", "not", 1, negation},
    {"erlang", "==", 2, equality<true, false>},
    {"erlang", "/=", 2, equality<false, false>},
    {"erlang", "=:=", 2, equality<true, true>},
    {"erlang", "=/=", 2, equality<false, true>},
    {"erlang", "<", 2, ordering},
    {"erlang", ">", 2, ordering},
    {"erlang", "=<", 2, ordering},
    {"erlang", ">=", 2, ordering},
    {"erlang", "+", 1, arithmetic},
    {"erlang", "-", 1, arithmetic},
    {"erlang", "+", 2, arithmetic},
    {"erlang", "-", 2, arithmetic},
    {"erlang", "*", 2, arithmetic},
    {"erlang", "rem", 2, bounded_by_right},
    {"erlang", "band", 2, bounded_by_right},
    {"erlang", "hd", 1, list_part<&Engine::head>},
    {"erlang", "tl", 1, list_part<&Engine::tail>},
    {"erlang", "++", 2, append},
};

}  // namespace

std::span<const IntrinsicEntry> operator_intrinsics() {
  return kEntries;
}

}  // namespace vennet::check
