#include "check/driver/earlier_pass.h"

#include <absl/hash/hash.h>

#include <algorithm>

#include "check/evaluate/specialisation.h"

namespace vennet::check {
namespace {

size_t hash_of(const notation::TypeExpr& expr) {
  size_t hash = absl::HashOf(expr.form, expr.open, expr.constant, expr.module, expr.name);
  for (const notation::TypeExpr* part : expr.parts) hash = absl::HashOf(hash, hash_of(*part));
  return hash;
}

size_t hash_of(const notation::Signature& signature) {
  size_t hash = 0;
  for (const notation::TypeExpr* arrow : signature.arrows) hash = absl::HashOf(hash, hash_of(*arrow));
  for (const auto& [name, bound] : signature.variables)
    hash = absl::HashOf(hash, name, bound != nullptr ? hash_of(*bound) : 0);
  return hash;
}

// All of a module but its functions and their signatures.
size_t hash_declarations(const ModuleInfo* module) {
  if (module == nullptr) return 0;
  const core::ModuleFacts& facts = module->facts();
  size_t hash = absl::HashOf(facts.behaviours, facts.is_protocol, facts.falls_back_to_any, facts.is_struct);
  for (const auto& types : {module->core().types(), module->annotations().types}) {
    for (const notation::TypeDefinition* type : types) {
      hash = absl::HashOf(hash, type->form, type->name, absl::MakeConstSpan(type->parameters),
                          hash_of(*type->body));
    }
  }
  for (const core::Callback& callback : module->core().callbacks()) {
    hash = absl::HashOf(hash, callback.name, callback.optional,
                        callback.signature != nullptr ? hash_of(*callback.signature) : 0);
  }
  for (const auto& [name, initial] : module->core().struct_fields()) {
    hash = absl::HashOf(hash, name);
    if (initial != nullptr)
      hash = absl::HashOf(hash, initial->form, initial->name, initial->integer, initial->operands.size());
  }
  return hash;
}

}  // namespace

EarlierPass::EarlierPass(Knowledge& knowledge, CallGraph& graph, std::span<const Symbol> changed)
    : targets_(knowledge.program().targets().begin(), knowledge.program().targets().end()) {
  for (const Symbol name : changed) changed_[name] = hash_declarations(knowledge.module(name));
  for (auto& [function, node] : graph.nodes()) {
    results_[{function->module_name, function->name}] = {std::move(node.function->summary),
                                                         std::move(node.outcome), std::move(node.in_context),
                                                         node.is_called};
  }
}

bool EarlierPass::holds_for(Knowledge& knowledge) const {
  return std::ranges::equal(targets_, knowledge.program().targets()) &&
         std::ranges::all_of(changed_, [&](const auto& entry) {
           return hash_declarations(knowledge.module(entry.first)) == entry.second;
         });
}

const EarlierPass::Result* EarlierPass::find(const Function& function) const {
  const auto found = results_.find(std::pair(function.module_name, function.name));
  return found == results_.end() ? nullptr : &found->second;
}

bool EarlierPass::is_affected(Knowledge& knowledge, const Node& node) const {
  const Function& function = *node.function;
  const Result* earlier = find(function);
  if (earlier == nullptr || earlier->was_called != node.is_called || earlier->outcome.has_hidden_callee ||
      changed_.contains(function.module_name))
    return true;
  // Static code evaluates the bodies of its callees however large they are.
  const bool is_static = knowledge.trust(function) == Trust::kStatic;
  if (std::ranges::any_of(node.callees, [&](const Node* callee) {
        return is_static ? callee->reaches_change : callee->is_altered;
      }))
    return true;
  const core::Body* body = function.module->core().body(*function.head);
  return body != nullptr && std::ranges::any_of(body->calls, [&](const core::Expr* call) {
           return changed_.contains(call->module);
         });
}

bool EarlierPass::restore(Knowledge& knowledge, Component& component) const {
  const bool must_check =
      std::ranges::any_of(component.members, [&](const Node* node) { return is_affected(knowledge, *node); });
  const bool reaches_change = must_check || std::ranges::any_of(component.members, [](const Node* node) {
                                return std::ranges::any_of(node->callees, &Node::reaches_change);
                              });
  for (Node* node : component.members) {
    node->reaches_change = reaches_change;
    if (must_check) continue;
    const Result& earlier = *find(*node->function);
    node->function->summary = earlier.summary;
    node->outcome = earlier.outcome;
  }
  return !must_check;
}

bool EarlierPass::restore_contexts(CallGraph& graph, const ModuleInfo& module) const {
  std::vector<Node*> nodes;
  for (const Function& function : module.functions()) {
    if (Node* node = graph.find(function)) nodes.push_back(node);
  }
  const bool holds = std::ranges::none_of(nodes, [&](const Node* node) {
    return node->reaches_change || find(*node->function)->in_context.has_hidden_callee;
  });
  for (Node* node : nodes) {
    if (holds) node->in_context = find(*node->function)->in_context;
  }
  return holds;
}

void EarlierPass::compare(Component& component) const {
  for (Node* node : component.members) {
    const Function& function = *node->function;
    const Result* earlier = find(function);
    node->is_altered =
        earlier == nullptr || earlier->summary != function.summary || is_evaluated_for_calls(function);
  }
}

}  // namespace vennet::check
