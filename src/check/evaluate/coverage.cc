#include "check/evaluate/coverage.h"

#include <algorithm>

#include "check/evaluate/dead_clauses.h"
#include "check/evaluate/missing_clauses.h"
#include "check/flow/judgement.h"

namespace vennet::check {

bool ClauseList::any_reached() const {
  return std::ranges::find(reached, true) != reached.end();
}

bool ClauseList::meets_subjects(Engine& engine, const Head& head) const {
  return !head.guards.empty() &&
         std::ranges::equal(matching.subjects, head.possibly, [&](const Value& subject, Type taken) {
           return engine.overlaps(subject.type, taken);
         });
}

bool ClauseList::is_constant() const {
  return !matching.subjects.empty() && std::ranges::all_of(matching.subjects, &Value::is_constant);
}

bool ClauseList::is_static(const Frame& frame) const {
  return frame.is_strict && frame.voice == Voice::kOwn &&
         std::ranges::all_of(matching.subjects, &Value::is_static);
}

void check_coverage(Frame& frame, const ClauseList& list) {
  const Matching& matching = list.matching;
  if (list.clauses.empty() || (matching.site != nullptr && !may_report(frame, *matching.site))) return;
  const bool all_impossible =
      std::ranges::all_of(list.heads, [](const Head& head) { return head.guards.empty(); });
  const bool may_miss = all_impossible || matching.role == Matching::Role::kFilter;
  // Where no clause is reached, the one that is missing is the fault.
  if (frame.voice == Voice::kOwn && (may_miss || list.any_reached())) check_dead_clauses(frame, list);
  if (!may_miss && !matching.subjects.empty()) check_missing_clauses(frame, list);
}

}  // namespace vennet::check
