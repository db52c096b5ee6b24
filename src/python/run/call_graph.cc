#include "python/run/call_graph.h"

namespace vennet::python {

using profile::Context;

void CallGraph::add(Context* caller, const profile::Expr* expr, Context& callee) {
  Calls& calls = calls_[caller];
  if (caller != nullptr && std::exchange(calls.run, caller->runs) != caller->runs) calls.made.clear();
  calls.made.emplace_back(expr, &callee);
}

absl::flat_hash_set<const Context*> CallGraph::trace() {
  absl::flat_hash_set<const Context*> reached;
  std::vector<Context*> queue = {nullptr};
  for (size_t next = 0; next < queue.size(); ++next) {
    Context* caller = queue[next];
    const auto calls = calls_.find(caller);
    if (calls == calls_.end() || (caller != nullptr && calls->second.run != caller->runs)) continue;
    for (const auto& [expr, callee] : calls->second.made) {
      if (callee->is_merged || !reached.insert(callee).second) continue;
      callee->caller = caller;
      callee->call = expr;
      queue.push_back(callee);
    }
  }
  return reached;
}

}  // namespace vennet::python
