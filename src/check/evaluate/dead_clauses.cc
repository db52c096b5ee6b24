#include "check/evaluate/dead_clauses.h"

#include <algorithm>

#include "check/flow/misspelling.h"
#include "check/flow/report_builder.h"
#include "check/values/alternatives.h"

namespace vennet::check {
namespace {

using core::Clause;
using core::Expr;
using report::Code;
using report::Severity;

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

class DeadClauses {
 public:
  DeadClauses(Frame& frame, const ClauseList& list)
      : frame_(frame), engine_(frame.engine), list_(list), subjects_(list.matching.subjects) {}

  void check() {
    for (size_t index = 0; index < list_.clauses.size(); ++index) {
      const Clause& clause = list_.clauses[index];
      const Head& head = list_.heads[index];
      const bool is_excused = list_.reached[index] || clause.generated || list_.is_constant() ||
                              (!list_.is_static(frame_) && is_defensive(clause, head));
      if (is_excused) {
        frame_.task.found_alive.push_back(&clause);
      } else {
        report_dead(clause, head);
      }
    }
  }

 private:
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
    if (list_.meets_subjects(engine_, head) && std::ranges::any_of(subjects_, &Value::is_declared))
      return true;
    for (size_t index = 0; index < subjects_.size(); ++index) {
      const Value& subject = subjects_[index];
      if (is_parameter(subject)) return true;
      if (is_any_data(subject.type) && !list_.meets_subjects(engine_, head)) return true;
      if (!subject.is_declared) continue;
      if (head.possibly[index] == known().nil) return !stands_for_empty_list(index);
      const bool is_ruled_out_by_guard =
          !clause.guards.empty() && !engine_.overlaps(subject.type, head.possibly[index]) &&
          engine_.overlaps(subject.type, pattern_type(frame_, *clause.patterns[index]).type);
      if (is_ruled_out_by_guard && !is_catch_all(*clause.patterns[index])) return true;
    }
    return false;
  }

  void report_dead(const Clause& clause, const Head& head) {
    ReportBuilder report(frame_, Code::kDeadClause, Severity::kWarning,
                         frame_.knowledge.signature(frame_.function));
    report.title("this clause can never match");
    if (head.guards.empty()) {
      report.at(clause.position, std::string(head.impossibility));
    } else if (list_.meets_subjects(engine_, head)) {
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

  Frame& frame_;
  Engine& engine_;
  const ClauseList& list_;
  ValueSpan subjects_;
};

}  // namespace

void check_dead_clauses(Frame& frame, const ClauseList& list) {
  DeadClauses(frame, list).check();
}

}  // namespace vennet::check
