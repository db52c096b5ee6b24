#include "check/analysis.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for_each.h>

#include <algorithm>
#include <chrono>
#include <list>

#include "base/input_error.h"
#include "check/driver/causes.h"
#include "check/driver/component_check.h"
#include "check/driver/earlier_pass.h"
#include "check/driver/module_check.h"
#include "check/driver/private_functions.h"
#include "check/driver/queries.h"
#include "check/driver/threaded_state.h"
#include "check/evaluate/intrinsics.h"

namespace vennet::check {
namespace {

class Stopwatch {
 public:
  double lap() {
    const auto now = std::chrono::steady_clock::now();
    return std::chrono::duration<double>(now - std::exchange(start_, now)).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

void add_to(Findings& findings, std::vector<Report>& reports, const Outcome& outcome) {
  reports.insert(reports.end(), outcome.diagnostics.begin(), outcome.diagnostics.end());
  findings.failures.insert(findings.failures.end(), outcome.failures.begin(), outcome.failures.end());
  findings.statistics.steps += outcome.steps;
  for (size_t cause = 0; cause < outcome.fallbacks.size(); ++cause) {
    if (outcome.fallbacks[cause] != 0)
      findings.statistics.fallbacks[std::string(kFallbackNames[cause])] += outcome.fallbacks[cause];
  }
}

struct Target {
  Symbol name;
  ModuleInfo* module = nullptr;
  Outcome outcome;
};

// The largest modules are begun first, so that no thread is left alone with one at the end.
size_t weight_of(ModuleInfo* module) {
  return module != nullptr ? module->functions().size() : 0;
}

// One check of the program as it is now.
class Pass {
 public:
  Pass(const core::Program& program, const Options& options)
      : knowledge_(program, options),
        workers_([this] { return std::make_unique<Worker>(knowledge_, find_intrinsic); }) {}

  Knowledge& knowledge() { return knowledge_; }
  Worker& worker() { return *workers_.local(); }

  // Nothing if no check has run. The pass is of no further use.
  std::optional<EarlierPass> retire(std::span<const Symbol> changed) {
    return targets_.empty() ? std::nullopt : std::make_optional<EarlierPass>(knowledge_, graph_, changed);
  }

  Findings run(const std::optional<EarlierPass>& earlier) {
    Findings findings;
    auto& seconds = findings.statistics.seconds;
    Stopwatch stopwatch;
    if (targets_.empty()) {
      read_targets();
      seconds.emplace_back("read and lower", stopwatch.lap());
      const std::vector<Component*> components = graph_.make_components();
      seconds.emplace_back("order", stopwatch.lap());
      const EarlierPass* usable = earlier && earlier->holds_for(knowledge_) ? &*earlier : nullptr;
      check_components(components, usable);
      check_in_context(usable);
      seconds.emplace_back("infer and check", stopwatch.lap());
    }
    collect(findings);
    return findings;
  }

 private:
  // Damage in a module may show at any time that it is read.
  static void guard(Target& target, absl::FunctionRef<void()> work) {
    try {
      work();
    } catch (const InputError& error) {
      target.outcome.failures.emplace_back(error.what());
    } catch (const types::OutOfBudget&) {
      ++target.outcome.fallbacks[static_cast<size_t>(Fallback::kOutOfBudget)];
    }
  }

  void read_targets() {
    for (const Symbol name : knowledge_.program().targets()) targets_.push_back({name});
    tbb::parallel_for_each(targets_, [&](Target& target) {
      guard(target, [&] {
        target.module = knowledge_.module(target.name);
        if (target.module == nullptr) return;
        graph_.add_module(worker(), *target.module);
        target.outcome = check_module(knowledge_, *target.module);
      });
    });
  }

  void check_components(std::vector<Component*> components, const EarlierPass* earlier) {
    std::erase_if(components, [](const Component* component) { return component->unfinished_callees != 0; });
    std::ranges::stable_sort(components, std::greater(), [](const Component* component) {
      return weight_of(component->members[0]->function->module);
    });
    tbb::parallel_for_each(components, [&](Component* component, tbb::feeder<Component*>& ready) {
      if (earlier == nullptr || !earlier->restore(knowledge_, *component)) {
        check_component(worker(), *component);
        if (earlier != nullptr) earlier->compare(*component);
      }
      for (Component* caller : component->callers) {
        if (--caller->unfinished_callees == 0) ready.add(caller);
      }
    });
  }

  void check_in_context(const EarlierPass* earlier) {
    // TBB hands out a list in order, but would split a vector in halves.
    std::list<std::reference_wrapper<Target>> largest_first(targets_.begin(), targets_.end());
    largest_first.sort([](const Target& left, const Target& right) {
      return weight_of(left.module) > weight_of(right.module);
    });
    tbb::parallel_for_each(largest_first, [&](Target& target) {
      if (target.module == nullptr ||
          (earlier != nullptr && earlier->restore_contexts(graph_, *target.module)))
        return;
      guard(target, [&] {
        check_threaded_state(worker(), graph_, *target.module);
        check_private_functions(worker(), graph_, *target.module);
      });
    });
  }

  void collect(Findings& findings) {
    Statistics& statistics = findings.statistics;
    std::vector<Report> reports;
    for (const Target& target : targets_) {
      add_to(findings, reports, target.outcome);
      if (target.module == nullptr) continue;
      ++statistics.modules;
      for (const Function& function : target.module->functions()) {
        if (const Node* node = graph_.find(function)) {
          Outcome outcome = node->outcome;
          outcome.add(node->in_context);
          add_to(findings, reports, outcome);
          ++statistics.functions;
        }
      }
    }
    for (const auto& [function, node] : graph_.nodes()) {
      if (function->module->is_target()) continue;
      add_to(findings, reports, node.outcome);
      ++statistics.library_functions;
    }
    findings.diagnostics = one_for_each_cause(std::move(reports));
    if (const size_t abandoned = knowledge_.abandoned_types())
      statistics.fallbacks["declared type too large"] = abandoned;
    std::ranges::sort(findings.failures);
    findings.failures.erase(std::unique(findings.failures.begin(), findings.failures.end()),
                            findings.failures.end());
  }

  Knowledge knowledge_;
  tbb::enumerable_thread_specific<std::unique_ptr<Worker>> workers_;
  std::vector<Target> targets_;
  CallGraph graph_;
};

}  // namespace

struct Analysis::State {
  Pass& current() {
    if (!pass) pass.emplace(program, options);
    return *pass;
  }

  const core::Program& program;
  Options options;
  std::optional<Pass> pass;
  std::optional<EarlierPass> earlier;
};

Analysis::Analysis(const core::Program& program, Options options)
    : state_(new State{program, std::move(options)}) {
  state_->current();
}

Analysis::~Analysis() = default;

Findings Analysis::run() {
  return state_->current().run(std::exchange(state_->earlier, std::nullopt));
}

void Analysis::invalidate(std::span<const Symbol> modules) {
  if (modules.empty()) return;
  state_->earlier = state_->pass ? state_->pass->retire(modules) : std::nullopt;
  state_->pass.reset();
}

std::vector<InferredSignature> Analysis::signatures(Symbol module, SignatureStyle style) {
  Pass& pass = state_->current();
  ModuleInfo* info = pass.knowledge().module(module);
  return info != nullptr && info->is_target() ? infer_signatures(pass.worker(), *info, style)
                                              : std::vector<InferredSignature>();
}

std::optional<std::string> Analysis::describe(Symbol file, Position position, std::string_view name) {
  return describe_at(state_->current().worker(), file, position, name);
}

std::optional<std::string> Analysis::witnesses(Symbol module) {
  Pass& pass = state_->current();
  ModuleInfo* info = pass.knowledge().module(module);
  return info != nullptr ? witness_table(pass.worker(), *info) : std::nullopt;
}

Analysis::Verdict Analysis::admits(Symbol module, core::FunctionName function, types::TypeSpan arguments,
                                   types::Type result) {
  return judge_observation(state_->current().worker(), module, function, arguments, result);
}

}  // namespace vennet::check
