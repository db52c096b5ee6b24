#include "check/evaluate/clauses.h"

#include <algorithm>

#include "check/evaluate/binding.h"
#include "check/evaluate/coverage.h"
#include "check/evaluate/impossible_heads.h"
#include "check/flow/correlations.h"
#include "check/flow/tests.h"
#include "check/values/alternatives.h"

namespace vennet::check {
namespace {

using core::Clause;
using core::Expr;

// A clause is compared with this many earlier ones that test several arguments at once.
constexpr size_t kLongestLookBack = 24;
// Past this growth, a loose subject stops losing what earlier clauses took.
constexpr uint32_t kLargestRemainderGrowth = 120;

// What is left for the later clauses. Loose code tracks it argument by argument, which keeps the types
// small; static code also tracks the exact set of argument tuples.
class Remainder {
 public:
  Remainder(Frame& frame, ValueSpan subjects)
      : engine_(frame.engine),
        subjects_(subjects),
        columns_(subjects.begin(), subjects.end()),
        is_exact_(frame.is_strict) {
    if (is_exact_) arguments_ = engine_.tuple(types_of(subjects));
  }

  const Values& columns() const { return columns_; }

  // Nothing if the clause cannot match.
  std::optional<Values> take(const Head& head) const {
    if (is_exhausted_ || head.guards.empty()) return std::nullopt;
    Values matched;
    for (size_t index = 0; index < columns_.size(); ++index) {
      if (!matched.emplace_back(narrow(engine_, columns_[index], head.possibly[index])).arrives())
        return std::nullopt;
    }
    for (const Head* earlier : std::span(partial_).last(std::min(partial_.size(), kLongestLookBack))) {
      if (!pass(*earlier, matched)) return std::nullopt;
    }
    if (is_exact_ && columns_.size() > 1) {
      const Type arguments = engine_.intersect(arguments_, head.possible_arguments);
      if (engine_.is_empty(arguments)) return std::nullopt;
      for (size_t index = 0; index < matched.size(); ++index) {
        matched[index] = narrow(engine_, matched[index], engine_.element(arguments, index));
      }
    }
    return matched;
  }

  // `head` must outlive this.
  void remove(const Head& head) {
    if (is_exact_ && columns_.size() > 1) arguments_ = engine_.subtract(arguments_, head.sure_arguments);
    const auto tested = std::ranges::count_if(head.possibly, [](Type type) { return type != known().term; });
    if (tested > 1) {
      partial_.push_back(&head);
    } else if (!pass(head, columns_)) {
      is_exhausted_ = true;
      columns_.assign(columns_.size(), Value());
    }
  }

 private:
  // Narrows `values` to what gets past the clause. False if nothing does.
  bool pass(const Head& head, Values& values) const {
    for (size_t index = 0; index < values.size(); ++index) {
      if (!engine_.overlaps(values[index].type, head.possibly[index])) return true;
    }
    for (size_t index = 0; index < values.size(); ++index) {
      if (head.possibly[index] == known().term) continue;
      values[index].definite = survivors(engine_, values[index].definite, head.possibly[index]);
    }
    if (head.surely.size() != values.size() || (values.empty() && !is_sure(head))) return true;
    std::optional<size_t> escaping;
    for (size_t index = 0; index < values.size(); ++index) {
      if (engine_.is_subtype(values[index].type, head.surely[index])) continue;
      if (escaping) return true;
      escaping = index;
    }
    if (!escaping) return false;
    Value& value = values[*escaping];
    const bool is_small =
        types::size_of(value.type) <= types::size_of(subjects_[*escaping].type) + kLargestRemainderGrowth;
    if (is_small || value.is_static) value = exclude(engine_, value, head.surely[*escaping]);
    return true;
  }

  static bool is_sure(const Head& head) {
    return std::ranges::any_of(head.guards,
                               [](const Condition& way) { return way.is_exact && way.requirements.empty(); });
  }

  Engine& engine_;
  ValueSpan subjects_;
  Values columns_;
  std::vector<const Head*> partial_;
  bool is_exact_;
  bool is_exhausted_ = false;
  Type arguments_;
};

// The subject's own variables are what the clause has matched.
bool narrow_subject(Frame& frame, const Expr& written, const Value& matched) {
  if (written.form != core::Form::kVariable)
    return matched.type == known().term || assume(frame, given(frame, written, matched.type));
  const Environment::Slot slot = frame.environment[written.integer];
  if (slot.value.type == matched.type && slot.value.definite == matched.definite) return true;
  frame.environment.update(written.integer, matched);
  doubt_what_is_tied_to(frame, written.integer);
  return slot.definition == nullptr || assume(frame, given(frame, written, matched.type));
}

// What it says of the variables from outside a clause that its guards did not hold.
Conditions given_skipped(Frame& frame, const Clause& clause, const Head& head) {
  const bool takes_anything =
      std::ranges::all_of(clause.patterns, [](const Expr* pattern) { return is_catch_all(*pattern); });
  Conditions skipped = always();
  for (const Condition& way : head.guards) {
    const bool is_decisive = takes_anything && way.is_exact && way.requirements.size() == 1;
    for (const Requirement& requirement : way.requirements) {
      if (!frame.environment[requirement.slot].is_bound) continue;
      const Requirement opposite{
          requirement.slot, is_decisive ? frame.engine.negate(requirement.type) : known().term, !is_decisive};
      skipped = both(frame.engine, skipped, {Condition{{opposite}, false}});
    }
  }
  return skipped;
}

size_t count_variables(const Expr& pattern) {
  size_t count = pattern.form == core::Form::kVariable ? 1 : 0;
  for (const Expr* part : pattern.operands) count += count_variables(*part);
  return count;
}

// Static code takes a union of tuples or maps apart one shape at a time, so that its parts stay tied.
void for_each_shape(Frame& frame, const Clause& clause, const Values& values,
                    absl::FunctionRef<void(ValueSpan)> branch) {
  for (size_t index = 0; index < values.size() && frame.is_strict; ++index) {
    const Value& value = values[index];
    if (!value.is_static || !has_only(value.type, types::kTuple | types::kMap) ||
        count_variables(*clause.patterns[index]) < 2)
      continue;
    const std::vector<Type> shapes = frame.engine.members(value.type);
    const auto each_shape = [&] {
      Values shaped = values;
      for (const Type shape : shapes) {
        shaped[index] = retype(frame.engine, value, shape);
        branch(shaped);
      }
    };
    if (frame.task.try_split(shapes.size(), each_shape)) return;
  }
  branch(values);
}

Value enter_clause(Frame& frame, const Matching& matching, const MatchedClause& matched,
                   const Conditions& guards, absl::FunctionRef<Value(const MatchedClause&)> body) {
  const Clause& clause = matched.clause;
  if (matching.written != nullptr && !narrow_subject(frame, *matching.written, matched.values[0])) return {};
  for (size_t index = 0; index < matched.values.size(); ++index)
    bind_pattern(frame, *clause.patterns[index], matched.values[index]);
  if (!clause.guards.empty() && !assume(frame, guards)) return {};
  const Value result = body(matched);
  // What the body needed of the pattern's variables, it needed of the parameter that they are parts of.
  const bool teaches =
      frame.summary != nullptr && matching.written != nullptr && matched.values[0].is_generic;
  if (teaches && result.arrives() && root_variable(*matching.written) != nullptr) {
    learn(frame, *matching.written, current_type(frame, *clause.patterns[0]));
  }
  return result;
}

}  // namespace

Value match_clauses(Frame& frame, std::span<const Clause> clauses, const Matching& matching,
                    absl::FunctionRef<Value(const MatchedClause&)> body) {
  std::vector<Head> heads;
  heads.reserve(clauses.size());
  absl::InlinedVector<bool, 16> reached;
  Remainder remainder(frame, matching.subjects);
  Branches branches = frame.branches();

  Conditions earlier_guards_fail = always();
  for (const Clause& clause : clauses) {
    // The clauses of a function each number their slots from 0.
    if (matching.site == nullptr) frame.ties.clear();
    Head& head = heads.emplace_back(read_head(frame, clause));
    if (frame.voice == Voice::kOwn) rule_out_if_impossible(frame, clause, head);
    const std::optional<Values> values = remainder.take(head);
    reached.push_back(values.has_value());
    if (!values) continue;
    for_each_way(frame, head.guards, [&](const Conditions& guards) {
      for_each_shape(frame, clause, *values, [&](ValueSpan shaped) {
        const bool is_entered = assume(frame, earlier_guards_fail);
        branches.add(is_entered ? enter_clause(frame, matching, {clause, head, shaped}, guards, body)
                                : Value());
      });
    });
    if (matching.site != nullptr && !clause.guards.empty())
      earlier_guards_fail = both(frame.engine, earlier_guards_fail, given_skipped(frame, clause, head));
    if (&clause != &clauses.back() || matching.unmatched != nullptr) remainder.remove(head);
  }
  if (matching.unmatched != nullptr) *matching.unmatched = remainder.columns();
  if (frame.voice != Voice::kSilent && matching.role != Matching::Role::kUnjudged) {
    check_coverage(frame, {matching, clauses, heads, reached});
  }
  const bool must_match =
      matching.role != Matching::Role::kFilter && matching.role != Matching::Role::kUnjudged;
  if (must_match && std::ranges::find(reached, true) == reached.end()) return dynamic();
  return branches.merge();
}

Value evaluate_clauses(Frame& frame, std::span<const Clause> clauses, const Matching& matching,
                       const Promise* promise) {
  return match_clauses(frame, clauses, matching, [&](const MatchedClause& matched) {
    return evaluate(frame, *matched.clause.body, promise);
  });
}

}  // namespace vennet::check
