#include "check/driver/call_graph.h"

#include <algorithm>

#include "base/input_error.h"
#include "check/knowledge/servers.h"

namespace vennet::check {
namespace {

using core::Expr;

bool has_body(const Function& function) {
  return function.module->core().body(*function.head) != nullptr;
}

// A request is answered by a handler, and a pid from start_link may be sent requests.
void for_each_handler(Knowledge& knowledge, ModuleInfo& own, const Expr& call,
                      absl::FunctionRef<void(Function*)> visit) {
  const auto visit_server = [&](ModuleInfo* module) {
    if (module == nullptr || !server_facts(*module).is_server) return;
    visit(request_handler(*module, "call"));
    visit(request_handler(*module, "cast"));
  };
  if (const std::optional<Symbol> started = started_module(call)) visit_server(knowledge.module(*started));
  if (!is_request(call)) return;
  visit_server(&own);
  if (call.operands[0]->form == core::Form::kAtom) visit_server(knowledge.module(call.operands[0]->name));
}

}  // namespace

std::pair<Node*, bool> CallGraph::claim(Function& function, bool is_called) {
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = nodes_.try_emplace(&function);
  if (is_new) {
    entry->second.function = &function;
    claimed_.push_back(&entry->second);
  }
  entry->second.is_called |= is_called;
  return {&entry->second, is_new};
}

Node* CallGraph::find(const Function& function) {
  const auto found = nodes_.find(&function);
  return found == nodes_.end() ? nullptr : &found->second;
}

void CallGraph::add_module(Worker& worker, ModuleInfo& module) {
  if (module.facts().is_protocol) return;
  std::vector<Node*> unvisited;
  for (Function& function : module.functions()) {
    // What macros have written is only looked at if it is called.
    if (function.head->generated && function.written_signature == nullptr) continue;
    if (const auto [node, is_new] = claim(function, false); is_new) unvisited.push_back(node);
  }
  while (!unvisited.empty()) {
    Node& node = *unvisited.back();
    unvisited.pop_back();
    try {
      visit(worker, node, unvisited);
    } catch (const InputError& error) {
      node.outcome.failures.emplace_back(error.what());
    }
  }
}

void CallGraph::visit(Worker& worker, Node& node, std::vector<Node*>& unvisited) {
  ModuleInfo& module = *node.function->module;
  const core::Body* body = module.core().body(*node.function->head);
  if (body == nullptr) return;
  absl::InlinedVector<Function*, 16> callees;
  const auto add = [&](Function* callee) {
    if (callee != nullptr && callee->module != nullptr) callees.push_back(callee);
  };
  for (const Expr* call : body->calls) {
    add(worker.function(call->module, core::function_named_by(*call)));
    for_each_handler(worker.knowledge, module, *call, add);
  }
  std::ranges::sort(callees);
  callees.erase(std::unique(callees.begin(), callees.end()), callees.end());
  const auto depend_on = [&](Function& function, bool is_called) {
    const auto [other, is_new] = claim(function, is_called);
    node.callees.push_back(other);
    if (is_new) unvisited.push_back(other);
  };
  for (Function* callee : callees) {
    if (has_summary(worker.knowledge, *callee) && has_body(*callee)) depend_on(*callee, true);
  }
  if (!replies_from_state(*node.function)) return;
  // The state comes of them all, so all that they call must be known first.
  std::vector<Function*> sources = state_handlers(module);
  sources.push_back(initialiser(module));
  for (Function* source : sources) {
    if (source != node.function) depend_on(*source, false);
  }
}

// Tarjan's algorithm, with a stack of its own because chains of calls can be very long.
std::vector<Component*> CallGraph::make_components() {
  std::vector<Component*> made;
  std::vector<Node*> stack;
  std::vector<std::pair<Node*, size_t>> path;
  uint32_t visits = 0;
  const auto enter = [&](Node& node) {
    node.visit_order = node.low_link = ++visits;
    stack.push_back(&node);
    path.emplace_back(&node, 0);
  };
  for (Node* root : claimed_) {
    if (root->visit_order == 0) enter(*root);
    while (!path.empty()) {
      auto& [node, next] = path.back();
      if (next < node->callees.size()) {
        Node& callee = *node->callees[next++];
        if (callee.visit_order == 0) {
          enter(callee);
        } else if (callee.component == nullptr) {
          node->low_link = std::min(node->low_link, callee.visit_order);
        }
        continue;
      }
      Node& finished = *node;
      path.pop_back();
      if (finished.low_link == finished.visit_order) close_component(stack, finished, made);
      if (!path.empty())
        path.back().first->low_link = std::min(path.back().first->low_link, finished.low_link);
    }
  }
  return made;
}

void CallGraph::close_component(std::vector<Node*>& stack, Node& root, std::vector<Component*>& made) {
  Component& component = components_.emplace_back();
  while (root.component == nullptr) {
    stack.back()->component = &component;
    component.members.push_back(stack.back());
    stack.pop_back();
  }
  std::ranges::sort(component.members, [](const Node* left, const Node* right) {
    const Function& first = *left->function;
    const Function& second = *right->function;
    return first.module == second.module ? first.head > second.head : first.module_name < second.module_name;
  });
  for (const Node* member : component.members) {
    for (const Node* callee : member->callees) {
      Component& other = *callee->component;
      if (&other == &component) {
        component.is_recursive = true;
      } else if (other.callers.empty() || other.callers.back() != &component) {
        other.callers.push_back(&component);
        component.depth = std::max(component.depth, other.depth + 1);
        ++component.unfinished_callees;
      }
    }
  }
  made.push_back(&component);
}

}  // namespace vennet::check
