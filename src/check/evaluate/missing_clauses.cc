#include "check/evaluate/missing_clauses.h"

#include <fmt/core.h>

#include <algorithm>

#include "check/flow/report_builder.h"
#include "check/values/alternatives.h"
#include "core/names.h"

namespace vennet::check {
namespace {

using core::Expr;
using report::Code;
using report::Severity;
using Role = Matching::Role;

// Taking an argument apart in the head of a lone lambda clause asserts, like `=`, that it is no failure and
// no other value of that kind.
Type asserted_by(Type head) {
  return types::of_kinds(types::kinds_of(head) | types::kAtom |
                         (has_some(head, kListKinds) ? kListKinds : 0));
}

class MissingClauses {
 public:
  MissingClauses(Frame& frame, const ClauseList& list)
      : frame_(frame), engine_(frame.engine), list_(list), subjects_(list.matching.subjects) {}

  void check_exhaustive() {
    Type missing = engine_.tuple(types_of(subjects_));
    Type unsure = missing;
    for (const Head& head : list_.heads) {
      missing = engine_.subtract(missing, head.possible_arguments);
      unsure = engine_.subtract(unsure, head.sure_arguments);
    }
    const bool is_certain = !engine_.is_empty(missing);
    if (!is_certain && engine_.is_empty(unsure)) return;
    const Type uncovered = is_certain ? missing : unsure;
    ReportBuilder report(frame_, Code::kMissingClause, is_certain ? Severity::kError : Severity::kWarning,
                         frame_.knowledge.signature(frame_.function));
    const std::string text = report.type(subjects_.size() == 1 ? engine_.element(uncovered, 0) : uncovered);
    std::string example;
    const std::vector<types::TupleShape> shapes =
        engine_.tuples(types::has_variables(uncovered) ? uncovered : engine_.example(uncovered));
    for (const Type argument : shapes.at(0).elements)
      example += (example.empty() ? "" : ", ") + report.example(argument);
    if (list_.matching.role == Role::kFunction)
      example = fmt::format("{}({})", frame_.function.name.name.text(), example);
    report.title(fmt::format("{} {} no clause for {}", owner(report), is_certain ? "has" : "may have", text))
        .at(position(), is_certain ? "these clauses do not cover their input"
                                   : "the types cannot show that these clauses cover their input")
        .note((is_certain ? "fails for example on: " : "may fail for example on: ") + example)
        .emit();
  }

  void check_alternatives(bool any_reached) {
    const bool is_assertive =
        any_reached && list_.matching.role == Role::kLambda && list_.clauses.size() == 1;
    for (size_t index = 0; index < subjects_.size(); ++index) {
      const Value& subject = subjects_[index];
      if (any_reached && subject.definite.is_none() && !subject.is_static) continue;
      Types taken;
      for (const Head& head : list_.heads) {
        if (!any_reached || list_.meets_subjects(engine_, head)) taken.push_back(head.possibly[index]);
      }
      if (std::ranges::find(taken, known().term) != taken.end()) continue;
      const Type covered = engine_.unite(taken);
      if (is_parameter(subject) && misses_empty_string(index, covered))
        return report_missing(index, {Misfit::Degree::kSometimes, known().empty_string}, covered);
      const Presumption presumption{.empty_lists = may_be_empty(subject) && !asks_for_elements(index),
                                    .absent_keys = subject.is_declared};
      if (const Misfit misfit =
              judge(frame_, subject, is_assertive ? asserted_by(covered) : covered, presumption))
        return report_missing(index, misfit, covered);
    }
  }

 private:
  std::string owner(const ReportBuilder& report) const {
    switch (list_.matching.role) {
      case Role::kFunction:
        return report.function(frame_.function.module_name, frame_.function.name);
      case Role::kLambda:
        return "this function";
      case Role::kElse:
        return "the `else`";
      default:
        return "this `case`";
    }
  }

  Position position() const {
    const bool is_first_clause = list_.matching.site == nullptr || list_.matching.role == Role::kElse;
    return is_first_clause ? list_.clauses[0].position : list_.matching.site->position;
  }

  // A spec that says [t] where it could say [t, ...] is taken at its word. Erlang's seldom make the choice.
  bool may_be_empty(const Value& subject) const {
    if (frame_.function.module->facts().language != core::Language::kElixir) return false;
    const bool is_result = subject.origin != nullptr && subject.origin->form == Origin::Form::kReturned &&
                           subject.origin->expr->module &&
                           core::is_elixir_module(subject.origin->expr->module.text());
    return is_parameter(subject) || (is_result && subject.is_declared && has_only(subject.type, kListKinds));
  }

  // `[_ | _] = list` does nothing but turn the empty list away, so it does so on purpose.
  bool asks_for_elements(size_t index) const {
    const auto is_any_cons = [](const Expr* pattern) {
      return pattern->form == core::Form::kCons &&
             std::ranges::all_of(pattern->operands,
                                 [](const Expr* part) { return part->form == core::Form::kWildcard; });
    };
    const Expr& last = *list_.clauses.back().patterns[index];
    return list_.matching.role == Role::kFunction && last.form == core::Form::kMatch &&
           std::ranges::any_of(last.operands, is_any_cons);
  }

  // A clause for any first byte shows that every string is meant.
  bool misses_empty_string(size_t index, Type covered) const {
    if (!engine_.is_subtype(known().binary, subjects_[index].definite) ||
        engine_.overlaps(covered, known().empty_string))
      return false;
    const Type filled = engine_.subtract(known().binary, known().empty_string);
    for (size_t clause = 0; clause < list_.heads.size(); ++clause) {
      const Types& surely = list_.heads[clause].surely;
      if (list_.clauses[clause].guards.empty() && !surely.empty() &&
          list_.meets_subjects(engine_, list_.heads[clause]) && engine_.is_subtype(filled, surely[index]))
        return true;
    }
    return false;
  }

  void report_missing(size_t index, const Misfit& misfit, Type covered) {
    const bool is_spec = list_.matching.role == Role::kFunction && !frame_.is_strict;
    ReportBuilder report(frame_, Code::kMissingClause,
                         is_spec ? Severity::kWarning : severity_of(frame_, misfit),
                         frame_.knowledge.signature(frame_.function));
    report.about(subjects_[index]).expecting(covered);
    const std::string place = subjects_.size() > 1 ? fmt::format(" as argument {}", index + 1) : "";
    report
        .title(fmt::format("{} has no clause for {}{}", owner(report), report.given(misfit.offending), place))
        .at(position(), "takes " + report.type(covered))
        .found(subjects_[index], misfit.offending)
        .emit();
  }

  Frame& frame_;
  Engine& engine_;
  const ClauseList& list_;
  ValueSpan subjects_;
};

}  // namespace

void check_missing_clauses(Frame& frame, const ClauseList& list) {
  MissingClauses missing(frame, list);
  if (list.is_static(frame)) return missing.check_exhaustive();
  const bool any_reached = list.any_reached();
  const bool is_generated = std::ranges::all_of(list.clauses, &core::Clause::generated);
  if (!is_generated && (!list.is_constant() || (list.matching.role == Role::kLambda && !any_reached)))
    missing.check_alternatives(any_reached);
}

}  // namespace vennet::check
