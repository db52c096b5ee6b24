#pragma once

#include <absl/container/node_hash_map.h>

#include <atomic>
#include <deque>

#include "check/driver/outcome.h"

namespace vennet::check {

// A function whose body is evaluated: one of the targets', or a library's that has no signature.
struct Node {
  Function* function = nullptr;
  std::vector<Node*> callees;  // Those whose summaries it uses.
  bool is_called = false;
  Outcome outcome;
  Outcome in_context;  // Of checking it again, on its callers' arguments or the state that it is handed.

  // Since the earlier pass: whether anything that it can reach has changed, and whether callers can tell.
  bool reaches_change = false;
  bool is_altered = false;

  uint32_t visit_order = 0;
  uint32_t low_link = 0;
  struct Component* component = nullptr;
};

// Functions that call each other, in an order that does not depend on threads.
struct Component {
  std::vector<Node*> members;
  bool is_recursive = false;
  uint32_t depth = 0;  // Of the longest chain of components that it calls.

  std::vector<Component*> callers;
  std::atomic<uint32_t> unfinished_callees = 0;
};

class CallGraph {
 public:
  // Adds the functions of a target and all that they reach. Thread-safe.
  void add_module(Worker& worker, ModuleInfo& module);
  // Groups the functions that were added.
  std::vector<Component*> make_components();

  Node* find(const Function& function);
  absl::node_hash_map<const Function*, Node>& nodes() { return nodes_; }

 private:
  // The second is true for the one caller that must now visit it.
  std::pair<Node*, bool> claim(Function& function, bool is_called);
  void visit(Worker& worker, Node& node, std::vector<Node*>& unvisited);
  void close_component(std::vector<Node*>& stack, Node& root, std::vector<Component*>& made);

  std::mutex mutex_;
  absl::node_hash_map<const Function*, Node> nodes_;
  // Checking in this order finds a module's code and types still in the processor's cache.
  std::vector<Node*> claimed_;
  std::deque<Component> components_;
};

}  // namespace vennet::check
