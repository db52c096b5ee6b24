#include "check/driver/base_case.h"

#include <fmt/core.h>

#include <algorithm>

#include "check/flow/report_builder.h"

namespace vennet::check {
namespace {

using core::Expr;
using core::Form;

// Functions of other names are other states of a parser, whose input has an end of its own.
bool calls_back(const Expr& call, const Component& component) {
  return std::ranges::all_of(component.members,
                             [&](const Node* member) { return member->function->name.name == call.name; }) &&
         std::ranges::any_of(component.members, [&](const Node* member) {
           const Function& function = *member->function;
           return call.module == function.module_name && call.operands.size() == function.name.arity;
         });
}

// Whether every path through `expr` recurses or raises.
bool goes_on(const Expr* expr, const Component& component) {
  const auto always = [&](const Expr* operand) { return goes_on(operand, component); };
  switch (expr->form) {
    case Form::kCall:
      if (calls_back(*expr, component) || (expr->module == known().erlang && expr->name.text() == "error"))
        return true;
      return std::ranges::any_of(expr->operands, always);
    case Form::kIf:
      return always(expr->operands[1]) && always(expr->operands[2]);
    case Form::kCase:
      return std::ranges::all_of(expr->clauses, always, &core::Clause::body);
    case Form::kBlock:
    case Form::kMatch:
    case Form::kTuple:
    case Form::kCons:
    case Form::kBinary:
    case Form::kSegment:
      return std::ranges::any_of(expr->operands, always);
    default:
      return false;
  }
}

// Whether the function passes itself what follows the first element of its argument at `index`.
bool recurses_on_tail(const Function& function, const core::Body& body, size_t index) {
  const auto is_tail = [&](const Expr& argument) {
    return argument.form == Form::kVariable &&
           std::ranges::any_of(body.clauses, [&](const core::Clause& clause) {
             const Expr& pattern = *clause.patterns[index];
             if ((pattern.form != Form::kCons && pattern.form != Form::kBinary) ||
                 pattern.operands.size() != 2)
               return false;
             const Expr& tail =
                 pattern.form == Form::kCons ? *pattern.operands[1] : *pattern.operands[1]->operands[0];
             return tail.form == Form::kVariable && tail.name == argument.name &&
                    tail.integer == argument.integer;
           });
  };
  return std::ranges::any_of(body.calls, [&](const Expr* call) {
    return call->name == function.name.name && call->module == function.module_name &&
           call->operands.size() == function.name.arity && is_tail(*call->operands[index]);
  });
}

}  // namespace

void check_base_case(Task& task, Function& function, const Component& component) {
  Engine& engine = task.worker.engine;
  const core::Body& body = *function.module->core().body(*function.head);
  for (size_t index = 0; index < function.name.arity; ++index) {
    if (!recurses_on_tail(function, body, index)) continue;
    Kinds kinds = 0;
    for (const InferredArrow& arrow : function.summary->arrows) kinds |= types::kinds_of(arrow.head[index]);
    const Type empty = (kinds & types::kCons) != 0 ? known().empty_list : known().empty_string;
    const auto takes_empty = [&](const InferredArrow& arrow) {
      return engine.overlaps(arrow.head[index], empty);
    };
    const auto never_ends = [&](const core::Clause& clause) { return goes_on(clause.body, component); };
    if (std::ranges::any_of(function.summary->arrows, takes_empty) ||
        !std::ranges::all_of(body.clauses, never_ends))
      continue;
    Frame frame(task, function, body, Voice::kOwn, false);
    ReportBuilder report(frame, report::Code::kMissingClause, report::Severity::kWarning);
    report
        .title(fmt::format("{} has no clause for {}", report.function(function.module_name, function.name),
                           report.type(empty)))
        .at(function.head->position, "every clause recurses, and none ends the recursion")
        .emit();
    return;
  }
}

}  // namespace vennet::check
