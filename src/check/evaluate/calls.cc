#include "check/evaluate/calls.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/spelling.h"
#include "check/evaluate/apply_contract.h"
#include "check/evaluate/apply_summary.h"
#include "check/evaluate/demands.h"
#include "check/evaluate/functions.h"
#include "check/evaluate/packages.h"
#include "check/flow/refusals.h"
#include "check/flow/report_builder.h"
#include "check/knowledge/abstraction.h"
#include "check/knowledge/contract.h"
#include "check/values/alternatives.h"

namespace vennet::check {
namespace {

using core::Expr;
using core::FunctionName;

// More modules than this are a registry, and a call on one of them is not worth reading them all.
constexpr size_t kMostChosenModules = 8;

// Code that works with several versions of a library asks first what is there.
bool asks_what_exists(const core::Body& body) {
  return std::ranges::any_of(body.calls, [](const Expr* call) {
    const std::string_view name = call->name.text();
    return name == "function_exported" || name == "function_exported?" || name.starts_with("ensure_loaded") ||
           name.starts_with("ensure_compiled") || name == "otp_release";
  });
}

void suggest_function(ReportBuilder& report, const ModuleInfo& module, FunctionName name) {
  NearestName nearest(name.name.text());
  for (const core::FunctionHead& head : module.core().functions()) {
    if (!head.exported) continue;
    if (head.name.name == name.name) {
      report.note(fmt::format("did you mean {}?", report.function(module.facts().name, head.name)));
      return;
    }
    if (head.name.arity == name.arity) nearest.consider(head.name.name.text());
  }
  if (!nearest.result()) return;
  report.note(fmt::format("did you mean {}?",
                          report.function(module.facts().name, {Symbol(*nearest.result()), name.arity})));
}

void report_undefined(Frame& frame, const Expr& site, Symbol module_name, FunctionName name) {
  if (frame.voice != Voice::kOwn || !may_report(frame, site) || frame.protected_by_try > 0 ||
      asks_what_exists(frame.body))
    return;
  const core::Program& program = frame.knowledge.program();
  const ModuleInfo* module = frame.knowledge.module(module_name);
  if (module == nullptr && (!program.is_complete() || program.exists(module_name))) return;
  if (std::ranges::count(frame.function.module->facts().may_be_absent, module_name) != 0) return;
  // A missing module may be an optional dependency.
  ReportBuilder report(frame, report::Code::kUndefinedFunction,
                       module != nullptr ? report::Severity::kError : report::Severity::kWarning);
  const bool is_private = module != nullptr && module->find_function(name) != nullptr;
  report
      .title(
          fmt::format("{} is {}", report.function(module_name, name), is_private ? "private" : "undefined"))
      .at(site, module != nullptr ? "its module does not export it" : "there is no such module");
  if (module != nullptr && !is_private) suggest_function(report, *module, name);
  report.emit();
}

// Every module has __info__/1, whose signature is filed under Module.
Value call_without_source(Frame& frame, const Call& call, Fallback cause) {
  static const FunctionName info{Symbol("__info__"), 1};
  static const Symbol any_module("Elixir.Module");
  if (call.name != info) {
    frame.task.count(cause);
    return dynamic();
  }
  Call named = call;
  if (!named.module) named.module = any_module;
  return apply_contract(frame, named,
                        *frame.knowledge.contract(*frame.task.worker.function(any_module, info)), nullptr);
}

// No order of checking ties this function to the callee, so only a declared type can be used.
Value call_on_known_module(Frame& frame, const Call& call, const Value& module) {
  frame.task.has_hidden_callee = true;
  Function* function = frame.task.worker.function(call.module, call.name);
  // A constant is often put in a variable to call a module that another build or version has.
  const bool is_meant =
      !module.is_constant &&
      (!module.is_presumed || frame.engine.overlaps(module.definite, types::atom(call.module)));
  if (function == nullptr && is_meant && frame.knowledge.program().exists(call.module))
    report_undefined(frame, call.site, call.module, call.name);
  const Contract* contract = function != nullptr ? frame.knowledge.contract(*function) : nullptr;
  if (contract == nullptr) return call_without_source(frame, call, Fallback::kUnknownModuleCall);
  Value result = apply_contract(frame, call, *contract, nullptr);
  result.is_constant = module.is_constant;
  return result;
}

}  // namespace

Function* resolve(Frame& frame, const Expr& site, Symbol module, FunctionName name) {
  Function* function = frame.task.worker.function(module, name);
  if (function != nullptr && (site.local || function->head == nullptr || function->head->exported))
    return function;
  frame.task.count(Fallback::kUnknownFunction);
  report_undefined(frame, site, module, name);
  return nullptr;
}

bool evaluate_arguments(Frame& frame, core::Exprs written, Values& arguments) {
  for (const Expr* expr : written) {
    const bool is_function = expr->form == core::Form::kLambda || expr->form == core::Form::kFunctionRef;
    if (!arguments.emplace_back(is_function ? defer_function(frame, *expr) : evaluate(frame, *expr))
             .arrives())
      return false;
  }
  return true;
}

void finish_arguments(ValueSpan arguments) {
  for (const Value& argument : arguments) {
    if (argument.callable != nullptr && !argument.callable->was_evaluated)
      evaluate_on_anything(*argument.callable);
  }
}

Value call_declared(Frame& frame, const Call& call) {
  Function* function = resolve(frame, call.site, call.module, call.name);
  if (function == nullptr) return dynamic();
  if (const Contract* contract = frame.knowledge.contract(*function))
    return apply_contract(frame, call, *contract, function);
  if (has_summary(frame.knowledge, *function) && function->summary)
    return apply_summary(frame, call, *function);
  return call_without_source(frame, call, Fallback::kNoSource);
}

Value call_function(Frame& frame, const Call& call) {
  const Intrinsic intrinsic = frame.task.worker.callee(call.module, call.name).intrinsic;
  const std::optional<Value> special = intrinsic != nullptr ? intrinsic(frame, call) : std::nullopt;
  Value result = special ? *special : call_declared(frame, call);
  const bool is_recursion = call.module == frame.function.module_name && call.name == frame.function.name;
  if (!result.arrives() && !is_recursion) {
    note_refusal(frame);
    const Function* callee = special ? nullptr : frame.task.worker.function(call.module, call.name);
    frame.clause_raises |= callee == nullptr || !has_summary(frame.knowledge, *callee) || !callee->summary ||
                           !callee->summary->is_provisional;
  }
  const bool can_fail = has_some(result.definite, types::kAtom | types::kTuple) && !is_singleton(result.type);
  if (can_fail && !special && std::ranges::any_of(call.arguments, &Value::is_probed)) {
    result.definite =
        frame.engine.restrict(result.definite, types::kAllKinds & ~(types::kAtom | types::kTuple));
  }
  // A call that the code has tested is taken to answer the same when it is repeated.
  if (!result.definite.is_none() && call.site.form == core::Form::kCall) {
    result.definite = prune(frame.engine, result.definite, frame.environment.tested_result(call.site));
  }
  return frame.from(result, call.site, Origin::Form::kReturned);
}

Value evaluate_call(Frame& frame, const Expr& call) {
  Values arguments;
  if (!evaluate_arguments(frame, call.operands, arguments)) return {};
  const Value result =
      call_function(frame, {call, call.module, core::function_named_by(call), arguments, call.operands});
  finish_arguments(arguments);
  return result;
}

Value call_one_of(Frame& frame, Values& arguments, absl::FunctionRef<Value()> calls) {
  if (frame.is_strict) return calls();
  for (Value& argument : arguments) argument.definite = {};
  const size_t earlier = frame.task.diagnostics.size();
  Value result = calls();
  for (Report& report : std::span(frame.task.diagnostics).subspan(earlier))
    report.severity = report::Severity::kWarning;
  result.definite = {};
  return result;
}

Value call_on_module(Frame& frame, const Expr& site, const Value& module, ValueSpan arguments,
                     core::Exprs written) {
  Call call{site, {}, {site.name, static_cast<uint32_t>(arguments.size())}, arguments, written};
  if (const std::optional<Package> package = open_package(frame, module, *site.operands[0]))
    return frame.from(call_callback(frame, *package, call), site, Origin::Form::kReturned);
  const std::vector<Symbol> names =
      frame.engine.atoms(frame.engine.intersect(module.type, known().module)).value_or(std::vector<Symbol>());
  Value result;
  if (names.empty() || names.size() > kMostChosenModules || !has_only(module.type, types::kAtom)) {
    result = call_without_source(frame, call, Fallback::kUnknownModuleCall);
  } else if (names.size() == 1) {
    call.module = names[0];
    result = call_on_known_module(frame, call, module);
  } else {
    Values given(arguments.begin(), arguments.end());
    result = call_one_of(frame, given, [&] {
      Value any;
      for (const Symbol name : names)
        any = frame.join(any, call_on_known_module(frame, {site, name, call.name, given}, module));
      return any;
    });
  }
  return frame.from(result, site, Origin::Form::kReturned);
}

Value evaluate_dynamic_call(Frame& frame, const Expr& call) {
  Value module = evaluate(frame, *call.operands[0]);
  Values arguments;
  if (!module.arrives() || !evaluate_arguments(frame, call.operands.subspan(1), arguments)) return {};
  // With parentheses and no arguments, a field of a map reads like a call.
  const Type expected = arguments.empty() ? frame.engine.unite(known().module, known().map) : known().module;
  const bool is_module = require(
      frame, module,
      {.site = call, .written = call.operands[0], .expected = expected, .what = "this call on a module"});
  const Value result =
      is_module ? call_on_module(frame, call, module, arguments, call.operands.subspan(1)) : dynamic();
  finish_arguments(arguments);
  return result;
}

}  // namespace vennet::check
