#include "check/evaluate/spec_strays.h"

#include "base/spelling.h"
#include "check/flow/patterns.h"

namespace vennet::check {
namespace {

// Libraries leave options out of their specs, so only one that looks misspelt is worth a report.
bool is_other_option(Engine& engine, Type name, Type listed) {
  const std::optional<Symbol> atom = types::as_atom(name);
  const auto names = engine.atoms(listed);
  return atom && name != known().nil && names && !engine.overlaps(name, listed) &&
         !nearest_name(atom->text(), *names);
}

bool has_only_other_options(Engine& engine, Type given, Type expected) {
  if (!has_only(given, kListKinds)) return false;
  // Options that are put before an unknown list are judged alone.
  Type elements = engine.list_elements(given);
  if (elements == known().term && has_only(given, types::kCons)) elements = engine.head(given);
  const Type listed = engine.list_elements(expected);
  const Type names = engine.element(listed, 0);
  if (names.is_none() || !engine.is_subtype(elements, engine.tuple({{known().atom, known().term}})))
    return false;
  return std::ranges::all_of(engine.members(elements), [&](Type option) {
    return engine.overlaps(option, listed) || is_other_option(engine, engine.element(option, 0), names);
  });
}

}  // namespace

std::pair<Function*, size_t> past_defaults(Worker& worker, Function& callee, size_t index) {
  const core::Body* body = callee.head->fills_defaults ? callee.module->core().body(*callee.head) : nullptr;
  if (body == nullptr) return {&callee, index};
  const core::Expr& parameter = *body->clauses[0].patterns[index];
  for (const core::Expr* call : body->calls) {
    const auto passed = std::ranges::find_if(call->operands, [&](const core::Expr* operand) {
      return operand->form == core::Form::kVariable && operand->integer == parameter.integer;
    });
    if (call->name != callee.name.name || passed == call->operands.end()) continue;
    Function* full = worker.function(call->module, core::function_named_by(*call));
    if (full != nullptr && full->module != nullptr) return {full, passed - call->operands.begin()};
  }
  return {&callee, index};
}

Stray weigh_stray(Frame& frame, const Demand& demand, Type offending) {
  Engine& engine = frame.engine;
  const Call* call = demand.call;
  Function* callee =
      call != nullptr && call->module ? frame.task.worker.function(call->module, call->name) : nullptr;
  if (callee == nullptr || callee->module == nullptr) return Stray::kSuspect;
  if (!callee->module->is_target() && has_only_other_options(engine, offending, demand.expected))
    return Stray::kHarmless;

  const bool is_other_kind = !has_some(offending, types::kinds_of(demand.expected));
  const auto [taker, index] = past_defaults(frame.task.worker, *callee, demand.index);
  const core::Body* body = taker->module->core().body(*taker->head);
  if (body == nullptr && is_other_kind) return Stray::kFatal;
  if (body == nullptr)
    return is_other_option(engine, offending, demand.expected) ? Stray::kHarmless : Stray::kSuspect;
  Frame inner(frame.task, *taker, *body, Voice::kSilent, false);
  Stray stray = Stray::kFatal;
  for (const core::Clause& clause : body->clauses) {
    const Type taken = read_head(inner, clause).possibly[index];
    if (!engine.overlaps(taken, offending)) continue;
    if (!engine.overlaps(taken, demand.expected)) return Stray::kHarmless;
    stray = Stray::kSuspect;
  }
  return stray;
}

}  // namespace vennet::check
