#include "check/evaluate/coverage.h"

#include <fmt/core.h>

#include <algorithm>

#include "check/flow/misspelling.h"
#include "check/flow/report_builder.h"
#include "check/values/alternatives.h"
#include "core/names.h"

namespace vennet::check {
namespace {

using core::Clause;
using core::Expr;
using report::Code;
using report::Severity;
using Role = Matching::Role;

bool only_raises(const Expr& body) {
  if (body.form == core::Form::kBlock) return !body.operands.empty() && only_raises(*body.operands.back());
  const std::string_view name = body.name.text();
  return body.form == core::Form::kCall && body.module == known().erlang &&
         (name == "error" || name == "throw" || name == "exit" || name == "raise");
}

bool takes_anything(const Clause& clause) {
  return clause.guards.empty() &&
         std::ranges::all_of(clause.patterns, [](const Expr* pattern) { return is_catch_all(*pattern); });
}

bool is_parameter(const Value& value) {
  return value.origin != nullptr && value.origin->form == Origin::Form::kParameter;
}

class Coverage {
 public:
  Coverage(Frame& frame, const ClauseList& list, const Matching& matching)
      : frame_(frame),
        engine_(frame.engine),
        list_(list),
        matching_(matching),
        subjects_(matching.subjects),
        is_static_(frame.is_strict && frame.voice == Voice::kOwn &&
                   std::ranges::all_of(subjects_, &Value::is_static)) {}

  void check() {
    if (matching_.site != nullptr && !may_report(frame_, *matching_.site)) return;
    const bool any_reached = std::ranges::find(list_.reached, true) != list_.reached.end();
    const bool all_impossible =
        std::ranges::all_of(list_.heads, [](const Head& head) { return head.guards.empty(); });
    if (frame_.voice == Voice::kOwn && (any_reached || all_impossible || matching_.role == Role::kFilter))
      check_dead_clauses();
    if (all_impossible || matching_.role == Role::kFilter || subjects_.empty()) return;
    if (is_static_) return check_exhaustive();
    const bool is_generated = std::ranges::all_of(list_.clauses, &Clause::generated);
    if (!is_generated && (!is_constant() || (matching_.role == Role::kLambda && !any_reached)))
      check_alternatives(any_reached);
  }

 private:
  bool is_constant() const {
    return !subjects_.empty() && std::ranges::all_of(subjects_, &Value::is_constant);
  }

  const notation::Signature* signature() const { return frame_.knowledge.signature(frame_.function); }

  bool meets_subjects(const Head& head) const {
    for (size_t index = 0; index < subjects_.size(); ++index) {
      if (!engine_.overlaps(subjects_[index].type, head.possibly[index])) return false;
    }
    return !head.guards.empty();
  }

  // Whether one earlier clause takes all that this one matches, whatever the subjects are.
  bool is_shadowed(const Head& head) const {
    return std::any_of(list_.heads.data(), &head, [&](const Head& earlier) {
      return std::ranges::equal(head.possibly, earlier.surely,
                                [&](Type later, Type sure) { return engine_.is_subtype(later, sure); });
    });
  }

  // A list of results says "none" by being empty.
  bool stands_for_empty_list(size_t index) const {
    const Type type = subjects_[index].type;
    return has_only(type, kListKinds) && has_some(type, types::kEmptyList) &&
           std::ranges::none_of(list_.heads, [&](const Head& head) {
             return has_some(head.possibly[index], types::kEmptyList);
           });
  }

  // An old spelling that is kept beside the right one is no slip.
  bool is_misspelt(const Head& head) const {
    for (size_t index = 0; index < subjects_.size(); ++index) {
      const auto misspelling = find_misspelling(engine_, head.possibly[index], subjects_[index].type);
      const auto names_it = [&](const Head& other) {
        return !is_any_data(other.possibly[index]) &&
               engine_.overlaps(other.possibly[index], misspelling->values);
      };
      if (misspelling && std::ranges::none_of(list_.heads, names_it)) return true;
    }
    return false;
  }

  // Whether it wants a tuple or map of a subject that is one, but has another tag or other keys.
  bool asks_for_other_tag(const Head& head) const {
    for (size_t index = 0; index < subjects_.size(); ++index) {
      const Value& subject = subjects_[index];
      const Type wanted = head.possibly[index];
      if (!subject.is_presumed && !subject.is_constant &&
          has_some(wanted, types::kinds_of(subject.type) & (types::kTuple | types::kMap | types::kAtom)) &&
          wanted != known().nil && !engine_.overlaps(subject.type, wanted))
        return true;
    }
    return false;
  }

  // A clause for what a spec rules out guards against callers that break the spec.
  bool is_defensive(const Clause& clause, const Head& head) const {
    if (takes_anything(clause)) return std::none_of(list_.clauses.data(), &clause, takes_anything);
    if (clause.body != nullptr && only_raises(*clause.body)) return true;
    if (head.guards.empty() || is_shadowed(head) || is_misspelt(head)) return false;
    // A helper may well be written for more than its callers give it today, but not for other tags.
    if (frame_.is_in_context && !asks_for_other_tag(head)) return true;
    if (meets_subjects(head) && std::ranges::any_of(subjects_, &Value::is_declared)) return true;
    for (size_t index = 0; index < subjects_.size(); ++index) {
      const Value& subject = subjects_[index];
      if (is_parameter(subject)) return true;
      if (is_any_data(subject.type) && !meets_subjects(head)) return true;
      if (!subject.is_declared) continue;
      if (head.possibly[index] == known().nil) return !stands_for_empty_list(index);
      const bool is_ruled_out_by_guard =
          !clause.guards.empty() && !engine_.overlaps(subject.type, head.possibly[index]) &&
          engine_.overlaps(subject.type, pattern_type(frame_, *clause.patterns[index]).type);
      if (is_ruled_out_by_guard && !is_catch_all(*clause.patterns[index])) return true;
    }
    return false;
  }

  void check_dead_clauses() {
    for (size_t index = 0; index < list_.clauses.size(); ++index) {
      const Clause& clause = list_.clauses[index];
      const Head& head = list_.heads[index];
      const bool is_excused = list_.reached[index] || clause.generated || is_constant() ||
                              (!is_static_ && is_defensive(clause, head));
      if (is_excused) {
        frame_.task.found_alive.push_back(&clause);
      } else {
        report_dead(clause, head);
      }
    }
  }

  void report_dead(const Clause& clause, const Head& head) {
    ReportBuilder report(frame_, Code::kDeadClause, Severity::kWarning, signature());
    report.title("this clause can never match");
    if (head.guards.empty()) {
      report.at(clause.position, std::string(head.impossibility));
    } else if (meets_subjects(head)) {
      report.at(clause.position, "earlier clauses take all that it matches");
    } else {
      size_t index = 0;
      while (engine_.overlaps(subjects_[index].type, head.possibly[index])) ++index;
      report.about(subjects_[index])
          .at(clause.position, "matches " + report.type(head.possibly[index]))
          .found(subjects_[index], {})
          .suggest(head.possibly[index], subjects_[index].type);
    }
    frame_.task.found_dead.emplace_back(&clause, report.take());
  }

  std::string owner(const ReportBuilder& report) const {
    switch (matching_.role) {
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
    const bool is_first_clause = matching_.site == nullptr || matching_.role == Role::kElse;
    return is_first_clause ? list_.clauses[0].position : matching_.site->position;
  }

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
                         signature());
    const std::string text = report.type(subjects_.size() == 1 ? engine_.element(uncovered, 0) : uncovered);
    std::string example;
    const std::vector<types::TupleShape> shapes =
        engine_.tuples(types::has_variables(uncovered) ? uncovered : engine_.example(uncovered));
    for (const Type argument : shapes.at(0).elements)
      example += (example.empty() ? "" : ", ") + report.example(argument);
    if (matching_.role == Role::kFunction)
      example = fmt::format("{}({})", frame_.function.name.name.text(), example);
    report.title(fmt::format("{} {} no clause for {}", owner(report), is_certain ? "has" : "may have", text))
        .at(position(), is_certain ? "these clauses do not cover their input"
                                   : "the types cannot show that these clauses cover their input")
        .note((is_certain ? "fails for example on: " : "may fail for example on: ") + example)
        .emit();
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
    return matching_.role == Role::kFunction && last.form == core::Form::kMatch &&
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
      if (list_.clauses[clause].guards.empty() && !surely.empty() && meets_subjects(list_.heads[clause]) &&
          engine_.is_subtype(filled, surely[index]))
        return true;
    }
    return false;
  }

  void check_alternatives(bool any_reached) {
    // Taking an argument apart in the head of a lone lambda clause asserts, like `=`, that it is no failure
    // and no other value of that kind.
    const bool is_assertive = matching_.role == Role::kLambda && list_.clauses.size() == 1;

    for (size_t index = 0; index < subjects_.size(); ++index) {
      const Value& subject = subjects_[index];
      if (any_reached && subject.definite.is_none() && !subject.is_static) continue;
      Types taken;
      for (const Head& head : list_.heads) {
        if (!any_reached || meets_subjects(head)) taken.push_back(head.possibly[index]);
      }
      if (std::ranges::find(taken, known().term) != taken.end()) continue;
      Type covered = engine_.unite(taken);
      if (is_parameter(subject) && misses_empty_string(index, covered))
        return report_missing(index, {Misfit::Degree::kSometimes, known().empty_string}, covered);
      if (is_assertive && any_reached)
        covered =
            engine_.unite(types::of_kinds(types::kinds_of(covered)),
                          types::of_kinds(types::kAtom | (has_some(covered, kListKinds) ? kListKinds : 0)));
      const Presumption presumption{.empty_lists = may_be_empty(subject) && !asks_for_elements(index),
                                    .absent_keys = subject.is_declared};
      if (const Misfit misfit = judge(frame_, subject, covered, presumption))
        return report_missing(index, misfit, covered);
    }
  }

  void report_missing(size_t index, const Misfit& misfit, Type covered) {
    const bool is_spec = matching_.role == Role::kFunction && !frame_.is_strict;
    ReportBuilder report(frame_, Code::kMissingClause,
                         is_spec ? Severity::kWarning : severity_of(frame_, misfit), signature());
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
  const Matching& matching_;
  ValueSpan subjects_;
  bool is_static_;
};

}  // namespace

void check_coverage(Frame& frame, const ClauseList& list, const Matching& matching) {
  if (!list.clauses.empty()) Coverage(frame, list, matching).check();
}

}  // namespace vennet::check
