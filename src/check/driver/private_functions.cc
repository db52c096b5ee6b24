#include "check/driver/private_functions.h"

#include <algorithm>

#include "check/evaluate/clauses.h"
#include "check/flow/passed_arguments.h"
#include "check/values/alternatives.h"

namespace vennet::check {
namespace {

// Each evaluation gives up on the parameters that recursive calls change, so few are ever needed.
constexpr uint32_t kMostEvaluations = 2;
constexpr uint64_t kStepsForArguments = 1'000'000;

struct Member {
  Node* node = nullptr;
  Values context;  // Does not arrive until a call is seen.
  uint32_t evaluations = 0;
  bool is_stale = true;
};

class ContextCheck {
 public:
  ContextCheck(Worker& worker, CallGraph& graph, ModuleInfo& module)
      : worker_(worker), graph_(graph), module_(module) {}

  void run() {
    for (const Function& function : module_.functions()) {
      Node* node = graph_.find(function);
      if (node != nullptr && is_checked_in_context(worker_.knowledge, function))
        members_.push_back({node, Values(function.name.arity)});
    }
    if (members_.empty()) return;
    std::ranges::stable_sort(members_, std::greater(),
                             [](const Member& member) { return member.node->component->depth; });
    for (Member& member : members_) by_name_[member.node->function->name] = &member;
    for (const Function& function : module_.functions()) {
      if (!by_name_.contains(function.name)) pass_on(function);
    }
    for (auto first = members_.begin(); first != members_.end();) {
      const uint32_t depth = first->node->component->depth;
      const auto last = std::find_if(first, members_.end(), [&](const Member& member) {
        return member.node->component->depth != depth;
      });
      settle({first, last});
      first = last;
    }
  }

 private:
  // All their callers are done, but for those among themselves.
  void settle(std::span<Member> peers) {
    for (bool waits_for_calls = true; std::ranges::any_of(peers, &Member::is_stale);) {
      bool has_evaluated = false;
      for (Member& member : peers) {
        if (!member.is_stale || (waits_for_calls && !member.context[0].arrives())) continue;
        if (!member.context[0].arrives()) std::ranges::fill(member.context, dynamic());
        member.is_stale = false;
        ++member.evaluations;
        member.node->in_context = evaluate_in_context(*member.node->function, member.context);
        pass_on(*member.node->function);
        has_evaluated = true;
      }
      waits_for_calls = has_evaluated;
    }
  }

  void pass(core::FunctionName callee, ValueSpan arguments) {
    const auto found = by_name_.find(callee);
    if (found == by_name_.end()) return;
    Member& member = *found->second;
    const Types before = types_of(member.context);
    worker_.engine.begin_task(kStepsForArguments);
    if (!add_arguments(worker_.engine, member.context, arguments) || member.evaluations == 0) return;
    member.is_stale = true;
    for (size_t index = 0; index < before.size(); ++index) {
      if (member.context[index].type != before[index] || member.evaluations >= kMostEvaluations)
        member.context[index] = dynamic();
    }
  }

  void pass_on(const Function& function) {
    // What follows a fault is no evidence against a callee.
    const Node* node = graph_.find(function);
    if (node != nullptr && node->outcome.diagnostics.empty() && node->in_context.diagnostics.empty()) {
      const std::vector<Passed>& passed =
          node->in_context.passed.empty() ? node->outcome.passed : node->in_context.passed;
      for (const auto& [callee, arguments] : passed) pass(callee, arguments);
      if (!passed.empty()) return;
    }

    const core::Body* body = module_.core().body(*function.head);
    for (const core::Expr* call : body != nullptr ? body->calls : core::Exprs()) {
      const core::FunctionName callee = core::function_named_by(*call);
      if (call->local) pass(callee, Values(callee.arity, dynamic()));
    }
  }

  // Whether the context knows of a tag, tuple or map what the function's own code does not ask for.
  bool is_telling(const Function& function, ValueSpan context) {
    worker_.engine.begin_task(kStepsForArguments);
    return function.summary && std::ranges::any_of(function.summary->arrows, [&](const InferredArrow& arrow) {
             return !std::ranges::equal(arrow.domain, context, [&](Type taken, const Value& given) {
               const Kinds telling = types::kTuple | types::kMap | (given.is_constant ? 0 : types::kAtom);
               return is_any_data(given.type) || !has_some(given.type, telling) ||
                      worker_.engine.is_subtype(taken, given.type);
             });
           });
  }

  Outcome evaluate_in_context(Function& function, ValueSpan context) {
    if (!is_telling(function, context)) return {};
    const auto evaluate_body = [&](Task& task) {
      const core::Body& body = *module_.core().body(*function.head);
      Frame frame(task, function, body, function.head->generated ? Voice::kSilent : Voice::kOwn, false);
      frame.notes_arguments = true;
      frame.is_in_context = true;
      evaluate_clauses(frame, body.clauses, {Matching::Role::kFunction, context}, nullptr);
      note_unreached_calls(frame);
      // The first evaluation has counted these.
      task.fallbacks = {};
    };
    return attempt(worker_, function, evaluate_body).outcome;
  }

  Worker& worker_;
  CallGraph& graph_;
  ModuleInfo& module_;
  std::vector<Member> members_;  // Callers first.
  absl::flat_hash_map<core::FunctionName, Member*> by_name_;
};

}  // namespace

void check_private_functions(Worker& worker, CallGraph& graph, ModuleInfo& module) {
  ContextCheck(worker, graph, module).run();
}

}  // namespace vennet::check
