#include "check/driver/component_check.h"

#include <algorithm>
#include <utility>

#include "check/driver/base_case.h"
#include "check/driver/inference.h"
#include "check/driver/obligations.h"
#include "check/driver/state_machine.h"
#include "check/driver/threaded_state.h"
#include "check/flow/report_builder.h"
#include "check/knowledge/servers.h"
#include "check/values/alternatives.h"

namespace vennet::check {
namespace {

// After this many evaluations, a recursive function's results become dynamic().
constexpr uint32_t kMostEvaluations = 5;

struct Member {
  Node* node = nullptr;
  std::optional<Obligation> obligation;
  bool is_checked = false;  // It is the user's own code.
  bool needs_summary = false;

  Summary latest;
  Outcome inferred;
  std::vector<Member*> callers;
  uint32_t evaluations = 0;
  bool is_stale = true;
};

Member prepare(Worker& worker, Node& node) {
  Function& function = *node.function;
  Member member{.node = &node};
  if (!node.outcome.failures.empty() || function.module->core().body(*function.head) == nullptr)
    return member;
  member.is_checked =
      function.module->is_target() && (!function.head->generated || function.written_signature != nullptr);
  if (member.is_checked) {
    node.outcome.add(attempt(worker, function, [&](Task&) {
                       member.obligation = find_obligation(worker.knowledge, function);
                     }).outcome);
  }
  member.needs_summary = node.is_called || !member.obligation;
  return member;
}

void infer(Worker& worker, Member& member, bool is_recursive) {
  Function& function = *member.node->function;
  const Voice voice = member.is_checked && !member.obligation ? Voice::kOwn : Voice::kSilent;
  Attempt result = attempt(worker, function, [&](Task& task) {
    member.latest = infer_summary(task, function, voice, is_recursive);
  });
  if (!result.finished) member.latest = unknown_summary(function);
  result.outcome.steps += member.inferred.steps;
  member.inferred = std::move(result.outcome);
}

// Raises the kinds on which recursive calls are assumed to return. True if that changed them.
bool raise_kinds(Member& member, Summary& assumed) {
  const std::vector<InferredArrow>& found = member.latest.arrows;
  const bool is_first = assumed.returns_on.empty();
  assumed.returns_on.resize(member.node->function->name.arity);
  bool has_changed = false;
  for (size_t index = 0; index < assumed.returns_on.size(); ++index) {
    Kinds kinds = types::kinds_of(assumed.returns_on[index]);
    for (const InferredArrow& arrow : found) {
      // A clause that asks for a kind most likely returns on it. Assuming so saves a round.
      const bool is_likely = is_first && !arrow.raises && !is_any_data(arrow.head[index]);
      if (arrow.result.arrives() || is_likely) kinds |= types::kinds_of(arrow.domain[index]);
    }
    if (types::of_kinds(kinds) == assumed.returns_on[index]) continue;
    has_changed = true;
    const bool keeps_growing = !assumed.returns_on[index].is_none();
    assumed.returns_on[index] = keeps_growing ? known().term : types::of_kinds(kinds);
  }
  return has_changed;
}

// Raises what recursive calls are assumed to give until it covers what was found. True if that changed it.
bool raise_assumption(Engine& engine, Member& member) {
  Summary& assumed = *member.node->function->summary;
  const std::vector<InferredArrow>& found = member.latest.arrows;
  if (assumed.arrows.size() != found.size() || member.evaluations == 1) {
    assumed = member.latest;
    assumed.is_provisional = true;
    // A clause that has only recursed so far most likely gives what the others do. Assuming so saves a round.
    Value all;
    for (const InferredArrow& arrow : found) all = join(engine, all, dynamic(arrow.result.type));
    for (InferredArrow& arrow : assumed.arrows) {
      if (!arrow.result.arrives()) arrow.result = all;
      arrow.result.is_constant = false;
    }
    raise_kinds(member, assumed);
    return true;
  }
  assumed.refused = member.latest.refused;
  bool has_changed = raise_kinds(member, assumed);
  for (size_t index = 0; index < found.size(); ++index) {
    Value& result = assumed.arrows[index].result;
    if (is_covered(engine, found[index].result, result)) continue;
    has_changed = true;
    result = accelerate(engine, join(engine, result, found[index].result));
    if (member.evaluations < kMostEvaluations) continue;
    ++member.node->outcome.fallbacks[static_cast<size_t>(Fallback::kUnsettledRecursion)];
    result = dynamic();
  }
  return has_changed;
}

void link_callers(std::vector<Member>& members) {
  absl::flat_hash_map<const Node*, Member*> by_node;
  for (Member& member : members) by_node[member.node] = &member;
  for (Member& member : members) {
    for (const Node* callee : member.node->callees) {
      if (const auto found = by_node.find(callee); found != by_node.end())
        found->second->callers.push_back(&member);
    }
  }
}

// Passing each exit's result from state to state would take as many rounds as the longest path has steps.
void assume_all_exits(Worker& worker, std::vector<Member>& members) {
  Value exits;
  for (Member& member : members) {
    ++member.evaluations;
    infer(worker, member, true);
    attempt(worker, *member.node->function, [&](Task&) {
      for (const InferredArrow& arrow : member.latest.arrows)
        exits = join(worker.engine, exits, arrow.result);
    });
  }
  attempt(worker, *members[0].node->function, [&](Task&) { exits = accelerate(worker.engine, exits); });
  exits.is_constant = false;
  for (Member& member : members) {
    Function& function = *member.node->function;
    Summary& assumed = function.summary.emplace(member.latest);
    assumed.is_provisional = true;
    assumed.returns_on.assign(function.name.arity, known().term);
    for (InferredArrow& arrow : assumed.arrows) arrow.result = exits;
  }
}

void settle_recursion(Worker& worker, const Component& component, std::vector<Member>& members) {
  link_callers(members);
  std::deque<Member*> queue;
  for (Member& member : members) {
    member.node->function->summary = Summary{.is_provisional = true};
    queue.push_back(&member);
  }
  if (is_state_machine(component)) assume_all_exits(worker, members);
  for (; !queue.empty(); queue.pop_front()) {
    Member& member = *queue.front();
    Function& function = *member.node->function;
    member.is_stale = false;
    ++member.evaluations;
    infer(worker, member, true);
    bool has_changed = true;
    if (!attempt(worker, function, [&](Task&) { has_changed = raise_assumption(worker.engine, member); })
             .finished ||
        member.evaluations > 4 * kMostEvaluations) {
      member.latest = unknown_summary(function);
      function.summary = member.latest;
      member.is_stale = true;  // So it is never queued again.
    }
    for (Member* caller : member.callers) {
      if (has_changed && !std::exchange(caller->is_stale, true)) queue.push_back(caller);
    }
  }
}

}  // namespace

void check_component(Worker& worker, Component& component) {
  std::vector<Member> members;
  for (Node* node : component.members) members.push_back(prepare(worker, *node));
  if (component.is_recursive) {
    settle_recursion(worker, component, members);
  } else if (members[0].needs_summary) {
    infer(worker, members[0], false);
  }
  for (Member& member : members) {
    if (member.needs_summary) member.node->function->summary = std::move(member.latest);
  }
  for (Member& member : members) {
    Function& function = *member.node->function;
    member.node->outcome.add(std::move(member.inferred));
    if (function.summary && replies_from_state(function))
      infer_replies(worker, function, member.node->outcome);
    if (member.is_checked && component.is_recursive && !member.obligation) {
      member.node->outcome.add(
          attempt(worker, function, [&](Task& task) { check_base_case(task, function, component); }).outcome);
    }
    if (!member.obligation) continue;
    Attempt checked =
        attempt(worker, function, [&](Task& task) { check_obligation(task, function, *member.obligation); });
    // A `$` signature promises a proof, so the lack of one must not pass in silence.
    if (!checked.finished && checked.outcome.failures.empty() && function.written_signature != nullptr) {
      checked.outcome.diagnostics.push_back(
          report_on(*function.module, function.head, report::Code::kBadSignature, report::Severity::kWarning,
                    "the types grow too large for this signature to be checked"));
    }
    member.node->outcome.add(std::move(checked.outcome));
  }
}

}  // namespace vennet::check
