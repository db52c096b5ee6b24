#include "check/driver/queries.h"

#include <fmt/format.h>

#include <algorithm>

#include "check/driver/inference.h"
#include "check/driver/obligations.h"
#include "check/driver/outcome.h"
#include "check/driver/signature_writer.h"
#include "check/evaluate/calls.h"
#include "check/flow/report_builder.h"
#include "check/knowledge/abstraction.h"

namespace vennet::check {
namespace {

constexpr size_t kHoverWidth = 400;

bool is_written(const Function& function) {
  return !function.head->generated && function.module->core().body(*function.head) != nullptr;
}

std::vector<std::string> signature_lines(Worker& worker, Function& function, SignatureStyle style) {
  std::vector<std::string> lines;
  attempt(worker, function, [&](Task& task) {
    lines = write_signature(
        task, function,
        function.summary ? *function.summary : infer_summary(task, function, Voice::kSilent, false), style);
  });
  return lines;
}

// The declared type of a function, or else the inferred one.
std::optional<std::string> function_type(Worker& worker, const ModuleInfo& from, Function& function) {
  std::optional<std::string> text;
  attempt(worker, function, [&](Task& task) {
    if (const Contract* contract = worker.knowledge.contract(function))
      text = write_contract(task, from, *contract);
  });
  if (text || function.module == nullptr || function.module->core().body(*function.head) == nullptr)
    return text;
  constexpr size_t kLead = std::string_view("# $ ").size();
  for (const std::string& line : signature_lines(worker, function, SignatureStyle::kDollar)) {
    text = (text ? *text + " " : "") + line.substr(kLead);
  }
  return text;
}

// The function that starts last at or before the line.
Function* function_at(Knowledge& knowledge, Symbol file, uint32_t line) {
  Function* nearest = nullptr;
  for (const Symbol name : knowledge.program().targets()) {
    const ModuleInfo* module = knowledge.module(name);
    if (module == nullptr || module->facts().file != file || module->facts().is_protocol) continue;
    for (Function& function : module->functions()) {
      const core::FunctionHead& head = *function.head;
      if (head.file != file || head.position.line > line || head.fills_defaults || !is_written(function))
        continue;
      if (nearest == nullptr || head.position.line >= nearest->head->position.line) nearest = &function;
    }
  }
  return nearest;
}

std::optional<std::string> variable_type(Worker& worker, Function& function, Position position, Symbol name) {
  Probe probe{.position = position, .name = name};
  std::optional<std::string> text;
  attempt(worker, function, [&](Task& task) {
    task.probe = &probe;
    const std::optional<Obligation> obligation = find_obligation(worker.knowledge, function);
    if (obligation) {
      check_obligation(task, function, *obligation);
    } else {
      infer_summary(task, function, Voice::kSilent, false);
    }
    if (probe.type.is_none()) return;
    const auto aliases =
        aliases_in_sight(worker.knowledge, *function.module, worker.knowledge.signature(function));
    const bool is_unknown = probe.type == known().term && worker.knowledge.trust(function) != Trust::kStatic;
    text = is_unknown ? "dynamic()"
                      : notation::print(worker.engine, probe.type,
                                        {dialect_of(*function.module), aliases, kHoverWidth});
  });
  return text;
}

Function* called_at(Worker& worker, Function& function, Position position, Symbol name) {
  const core::Body& body = *function.module->core().body(*function.head);
  const core::Expr* nearest = nullptr;
  const auto distance = [&](const core::Expr* call) {
    return std::abs(int64_t{call->position.column} - position.column);
  };
  for (const core::Expr* call : body.calls) {
    if (call->name != name || call->position.line != position.line) continue;
    if (nearest == nullptr || distance(call) < distance(nearest)) nearest = call;
  }
  if (nearest == nullptr) return function.name.name == name ? &function : nullptr;
  return worker.function(nearest->module, core::function_named_by(*nearest));
}

std::string witness(Worker& worker, const ModuleInfo& interface, const ModuleInfo& module, Symbol shown) {
  std::string text = notation::print_atom(shown) + "\n";
  for (const types::Binding& chosen : associated_types(worker.knowledge, interface, module)) {
    const SpareEngine spare;
    Engine& engine = *spare;
    text += fmt::format("  type {} = {}\n", notation::print(engine, types::variable(chosen.variable)),
                        notation::print(engine, chosen.type));
  }
  for (const core::Callback& callback : interface.core().callbacks()) {
    Function* function = module.find_function(callback.name);
    // Inferring a library's function would need all that it calls to have been checked.
    const bool can_type = function != nullptr && ((module.is_target() && is_written(*function)) ||
                                                  worker.knowledge.signature(*function) != nullptr);
    const std::optional<std::string> type =
        can_type ? function_type(worker, module, *function) : std::nullopt;
    const std::string_view state = function != nullptr ? "defined"
                                   : callback.optional ? "not defined (optional)"
                                                       : "missing";
    text += fmt::format("  {}: {}\n", function_text(module, module.facts().name, callback.name),
                        type ? *type : state);
  }
  return text;
}

}  // namespace

std::vector<InferredSignature> infer_signatures(Worker& worker, ModuleInfo& module, SignatureStyle style) {
  std::vector<InferredSignature> signatures;
  if (module.facts().is_protocol) return signatures;
  for (Function& function : module.functions()) {
    if (!is_written(function) || function.head->fills_defaults) continue;
    std::vector<std::string> lines = signature_lines(worker, function, style);
    if (lines.empty()) continue;
    signatures.push_back({function.module_name, *function.head,
                          worker.knowledge.signature(function) != nullptr, std::move(lines)});
  }
  return signatures;
}

std::optional<std::string> describe_at(Worker& worker, Symbol file, Position position,
                                       std::string_view name) {
  Function* function = function_at(worker.knowledge, file, position.line);
  if (function == nullptr) return std::nullopt;
  if (auto type = variable_type(worker, *function, position, Symbol(name))) return type;
  Function* callee = called_at(worker, *function, position, Symbol(name));
  return callee != nullptr ? function_type(worker, *function->module, *callee) : std::nullopt;
}

std::optional<std::string> witness_table(Worker& worker, ModuleInfo& interface) {
  Knowledge& knowledge = worker.knowledge;
  const Symbol name = interface.facts().name;
  if (interface.core().callbacks().empty()) return std::nullopt;
  std::string table;
  if (interface.facts().is_protocol) {
    for (const Symbol target : knowledge.program().implementations(name)) {
      const ModuleInfo* module =
          knowledge.module(Symbol(fmt::format("{}.{}", name.text(), notation::print_atom(target))));
      if (module != nullptr) table += witness(worker, interface, *module, target);
    }
    return table;
  }
  for (const Symbol target : knowledge.program().targets()) {
    const ModuleInfo* module = knowledge.module(target);
    if (module != nullptr && implements(*module, name)) table += witness(worker, interface, *module, target);
  }
  return table;
}

Analysis::Verdict judge_observation(Worker& worker, Symbol module, core::FunctionName name,
                                    TypeSpan arguments, Type result) {
  Function* function = worker.function(module, name);
  Analysis::Verdict verdict;
  if (function == nullptr) return verdict;
  verdict.from_spec = function->module != nullptr && worker.knowledge.signature(*function) != nullptr;
  attempt(worker, *function, [&](Task& task) {
    const core::Body no_body;
    Frame frame(task, *function, no_body, Voice::kSilent, false);
    Values values;
    for (const Type argument : arguments) values.push_back(definitely(argument));
    const core::Expr site{.form = core::Form::kFunctionRef, .local = true};
    const Type held = call_function(frame, {site, module, name, values}).type;
    verdict.holds = !task.has_rejected_argument && worker.engine.overlaps(held, result);
    if (!verdict.holds)
      verdict.expected =
          task.has_rejected_argument ? "other arguments" : notation::print(worker.engine, held);
  });
  return verdict;
}

}  // namespace vennet::check
