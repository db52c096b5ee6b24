#pragma once

#include "check/driver/call_graph.h"

namespace vennet::check {

// What the last check found, kept so that the next one evaluates only what a change can affect. It points
// into no module that has changed.
class EarlierPass {
 public:
  // Call it while the changed modules are still the old ones.
  EarlierPass(Knowledge& knowledge, CallGraph& graph, std::span<const Symbol> changed);

  // Types, structs, callbacks and the set of modules reach everywhere, so nothing outlasts their change.
  bool holds_for(Knowledge& knowledge) const;
  // Gives the component its earlier results, unless it must be checked again. Thread-safe.
  bool restore(Knowledge& knowledge, Component& component) const;
  // The same for what a module's functions gave in their contexts, after all components are done.
  bool restore_contexts(CallGraph& graph, const ModuleInfo& module) const;
  // Tells the callers of a component that was checked again whether they must be too.
  void compare(Component& component) const;

 private:
  struct Result {
    std::optional<Summary> summary;
    Outcome outcome;
    Outcome in_context;
    bool was_called = false;
  };

  const Result* find(const Function& function) const;
  bool is_affected(Knowledge& knowledge, const Node& node) const;

  std::vector<Symbol> targets_;
  absl::flat_hash_map<Symbol, size_t> changed_;  // With a hash of their declarations.
  absl::flat_hash_map<std::pair<Symbol, core::FunctionName>, Result> results_;
};

}  // namespace vennet::check
