#include "check/driver/state_machine.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>

namespace vennet::check {
namespace {

using core::Expr;
using core::Form;
using Calls = absl::flat_hash_set<const Expr*>;

// A smaller group settles quickly, and may tell its results apart by the arguments.
constexpr size_t kFewestStates = 64;

void add_tail_calls(const Expr& expr, Calls& calls) {
  switch (expr.form) {
    case Form::kCall:
      calls.insert(&expr);
      return;
    case Form::kBlock:
      if (!expr.operands.empty()) add_tail_calls(*expr.operands.back(), calls);
      return;
    case Form::kIf:
      add_tail_calls(*expr.operands[1], calls);
      return add_tail_calls(*expr.operands[2], calls);
    case Form::kCase:
      for (const core::Clause& clause : expr.clauses) add_tail_calls(*clause.body, calls);
      return;
    default:
      return;
  }
}

}  // namespace

bool is_state_machine(const Component& component) {
  if (component.members.size() < kFewestStates) return false;
  absl::flat_hash_set<std::pair<Symbol, core::FunctionName>> states;
  for (const Node* member : component.members)
    states.emplace(member->function->module_name, member->function->name);
  return std::ranges::all_of(component.members, [&](const Node* member) {
    const core::Body* body = member->function->module->core().body(*member->function->head);
    if (body == nullptr) return false;
    Calls last;
    for (const core::Clause& clause : body->clauses) add_tail_calls(*clause.body, last);
    return std::ranges::all_of(body->calls, [&](const Expr* call) {
      return last.contains(call) || !states.contains({call->module, core::function_named_by(*call)});
    });
  });
}

}  // namespace vennet::check
