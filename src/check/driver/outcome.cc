#include "check/driver/outcome.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/input_error.h"
#include "check/flow/report_builder.h"

namespace vennet::check {
namespace {

// Ordinary code spends some tens of steps a node. Static code cannot be widened, and gets more.
constexpr uint64_t kBaseSteps = 200'000;
constexpr uint64_t kStepsPerNode = 500;
constexpr uint64_t kStaticFactor = 10;

uint64_t budget_of(Knowledge& knowledge, const Function& function) {
  const core::Body* body =
      function.module != nullptr ? function.module->core().body(*function.head) : nullptr;
  const uint64_t steps = kBaseSteps + kStepsPerNode * (body != nullptr ? body->size : 0);
  return knowledge.trust(function) == Trust::kStatic ? steps * kStaticFactor : steps;
}

std::vector<Report> reports_of(Task& task) {
  std::vector<Report> reports = std::move(task.diagnostics);
  if (!task.found_dead.empty()) std::ranges::sort(task.found_alive);
  for (auto& [place, report] : task.found_dead) {
    if (!std::ranges::binary_search(task.found_alive, place)) reports.push_back(std::move(report));
  }
  return reports;
}

}  // namespace

void Outcome::add(Outcome other) {
  // An expression is evaluated once for each arrow, alternative or call, and one fault often upsets the
  // rest of its line too. The first report on a line stands for them all.
  for (Report& report : other.diagnostics) {
    const bool is_repeat = std::ranges::any_of(diagnostics, [&](const report::Diagnostic& earlier) {
      return earlier.primary.position.line == report.primary.position.line &&
             earlier.primary.file == report.primary.file;
    });
    if (!is_repeat) diagnostics.push_back(std::move(report));
  }
  failures.insert(failures.end(), other.failures.begin(), other.failures.end());
  for (size_t index = 0; index < fallbacks.size(); ++index) fallbacks[index] += other.fallbacks[index];
  if (!other.passed.empty()) passed = std::move(other.passed);
  steps += other.steps;
  has_hidden_callee |= other.has_hidden_callee;
}

Attempt attempt(Worker& worker, const Function& function, absl::FunctionRef<void(Task&)> work) {
  Task task{.worker = worker, .budget = budget_of(worker.knowledge, function)};
  worker.engine.begin_task(task.budget);
  Attempt result;
  try {
    work(task);
    result.outcome.diagnostics = reports_of(task);
    result.outcome.passed = std::move(task.passed);
    result.finished = true;
  } catch (const types::OutOfBudget&) {
    task.count(Fallback::kOutOfBudget);
  } catch (const InputError& error) {
    result.outcome.failures.emplace_back(error.what());
  } catch (const std::exception& error) {
    task.count(Fallback::kInternalFault);
    result.outcome.failures.push_back(fmt::format(
        "a fault in vennet stopped the check of {}.{}/{}: {}", notation::print_atom(function.module_name),
        function.name.name.text(), function.name.arity, error.what()));
  }
  result.outcome.fallbacks = task.fallbacks;
  result.outcome.has_hidden_callee = task.has_hidden_callee;
  result.outcome.steps = worker.engine.steps_spent();
  return result;
}

}  // namespace vennet::check
