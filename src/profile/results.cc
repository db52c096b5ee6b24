// What the Interpreter has found, read from its contexts once it has finished.

#include <algorithm>
#include <map>

#include "profile/interpreter.h"

namespace vennet::profile {
namespace {

// Calls shown with a report: enough to find the cause, and few enough to read.
constexpr size_t kMaxCallPath = 4;

size_t count_dummies(const Context& context) {
  return std::ranges::count_if(context.entry, [](Value value) { return value.has(kMarkDummy); });
}

std::vector<report::Label> call_path(const Context& start) {
  std::vector<report::Label> labels;
  const Context* context = &start;
  for (size_t steps = 0; context->caller != nullptr && steps < 4 * kMaxCallPath; ++steps) {
    if (!context->function->is_block && context->call != nullptr && labels.size() < kMaxCallPath) {
      labels.push_back({.file = std::string(context->caller->function->file.text()),
                        .position = context->call->position,
                        .text = "calls " + std::string(context->function->name.text())});
    }
    context = context->caller;
  }
  return labels;
}

// Those that the last runs reach. The others had arguments that were still growing.
absl::flat_hash_set<const Context*> live_contexts(const std::deque<Context>& contexts) {
  absl::flat_hash_map<const Context*, std::vector<const Context*>> callees;
  std::vector<const Context*> pending;
  for (const Context& context : contexts) {
    const bool is_only_run = context.closure->parent == nullptr && context.function->parameters.empty() &&
                             context.function->contexts.size() == 1;
    if (context.caller == nullptr || is_only_run) pending.push_back(&context);
    for (const auto& [caller, run] : context.result->readers) {
      if (caller->runs == run) callees[caller].push_back(&context);
    }
  }
  absl::flat_hash_set<const Context*> live;
  while (!pending.empty()) {
    const Context* context = pending.back();
    pending.pop_back();
    if (live.insert(context).second)
      pending.insert(pending.end(), callees[context].begin(), callees[context].end());
  }
  return live;
}

report::Diagnostic to_diagnostic(const Context& context, const Finding& finding) {
  return {.severity = finding.severity,
          .code = finding.code,
          .title = finding.title,
          .primary = {std::string(context.function->file.text()), finding.expr->position, finding.token,
                      finding.label},
          .related = call_path(context),
          .notes = finding.notes,
          .function = std::string(context.function->name.text())};
}

}  // namespace

Value Interpreter::parameter_type(const Function& function, size_t index) {
  Union all(universe_);
  for (const Context* context : function.contexts) {
    if (index < context->entry.size()) all.add(context->entry[index]);
  }
  return universe_.prefer_evidence(all.value());
}

// A dummy in the result stays only if the best-informed run gives one.
Value Interpreter::result_type(const Function& function) {
  Union all(universe_);
  std::pair<size_t, bool> best(SIZE_MAX, true);
  for (const Context* context : function.contexts) {
    const Value result = context->result->value;
    all.add(result);
    if (result.has(kMarkMayBeTrue | kMarkMayBeFalse))
      best = std::min(best, {count_dummies(*context), result.has(kMarkDummy)});
  }
  return best.second ? all.value() : universe_.without_dummy(all.value());
}

std::vector<report::Diagnostic> Interpreter::diagnostics() const {
  std::map<std::pair<std::string_view, Position>, std::pair<const Context*, const Finding*>> worst;
  const auto live = live_contexts(contexts_);
  for (const Context& context : contexts_) {
    if (!live.contains(&context)) continue;
    for (const Finding& finding : context.findings) {
      auto& known = worst[{context.function->file.text(), finding.expr->position}];
      if (known.second == nullptr || known.second->severity < finding.severity) known = {&context, &finding};
    }
  }
  std::vector<report::Diagnostic> diagnostics;
  for (const auto& [place, found] : worst) diagnostics.push_back(to_diagnostic(*found.first, *found.second));
  return diagnostics;
}

}  // namespace vennet::profile
