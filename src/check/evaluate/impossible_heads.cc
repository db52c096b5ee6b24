#include "check/evaluate/impossible_heads.h"

#include <fmt/core.h>

#include <algorithm>

#include "check/evaluate/binding.h"
#include "check/evaluate/maps.h"
#include "check/flow/report_builder.h"

namespace vennet::check {
namespace {

using core::Expr;
using core::Form;

// Whether a pattern reads a variable: its repeat, or the size of a segment.
bool reads_variable(const Expr* pattern) {
  return pattern->form == Form::kPin || (pattern->form == Form::kSegment && pattern->operands.size() > 1) ||
         std::ranges::any_of(pattern->operands, reads_variable);
}

bool has_impossible_segment(Frame& frame, const Expr& pattern) {
  const auto can_be = [&](const Expr& part, Type type) {
    const std::optional<Accepted> held = literal_type(frame, part);
    return !held || frame.engine.overlaps(held->type, type);
  };
  if (pattern.form != Form::kSegment)
    return std::ranges::any_of(pattern.operands,
                               [&](const Expr* part) { return has_impossible_segment(frame, *part); });
  const Expr& content = *pattern.operands[0];
  return (content.form == Form::kPin && !can_be(content, segment_value(frame, pattern).type)) ||
         (pattern.operands.size() > 1 && !can_be(*pattern.operands[1], known().integer));
}

// Binding narrows each variable by all its occurrences. A pattern may then be left without a value.
bool contradicts_itself(Frame& frame, const core::Clause& clause, const Head& head) {
  const Environment::Mark mark = frame.environment.mark();
  for (size_t index = 0; index < clause.patterns.size(); ++index)
    bind_pattern(frame, *clause.patterns[index], dynamic(head.possibly[index]));
  const bool contradicts = std::ranges::any_of(clause.patterns, [&](const Expr* pattern) {
    return frame.engine.is_empty(current_type(frame, *pattern)) || has_impossible_segment(frame, *pattern);
  });
  frame.environment.undo(mark);
  return contradicts;
}

}  // namespace

void rule_out_if_impossible(Frame& frame, const core::Clause& clause, Head& head) {
  if (head.guards.empty()) return;
  const auto lacks_field = [&](Type type) { return needs_undefined_field(frame, type); };
  if (std::ranges::any_of(head.possibly, &Type::is_none) ||
      (std::ranges::any_of(clause.patterns, reads_variable) && contradicts_itself(frame, clause, head))) {
    head = {.impossibility = "no value suits all of its parts", .possibly = head.possibly};
  } else if (!clause.guards.empty() && std::ranges::any_of(head.possibly, lacks_field)) {
    head = {.impossibility = "it reads a field that the struct does not have", .possibly = head.possibly};
  }
}

void check_rescued_modules(Frame& frame, const core::Clause& handler) {
  const Expr& reason = *handler.patterns[1];
  if (reason.form != Form::kException || handler.generated || frame.voice != Voice::kOwn) return;
  static const Symbol marker("__exception__");
  const core::Program& program = frame.knowledge.program();
  for (const Expr* name : reason.operands.subspan(1)) {
    if (name->form != Form::kAtom) continue;
    frame.task.has_hidden_callee = true;
    const ModuleInfo* module = frame.knowledge.module(name->name);
    const bool is_missing = !program.exists(name->name) && program.is_complete() &&
                            std::ranges::count(frame.function.module->facts().may_be_absent, name->name) == 0;
    const bool is_other =
        module != nullptr && module->facts().has_debug_info && module->find_field(marker) == nullptr;
    if (!is_missing && !is_other) continue;
    ReportBuilder report(frame, report::Code::kDeadClause, report::Severity::kWarning);
    report.title(fmt::format("{} can never be rescued", notation::print_atom(name->name)))
        .at(handler.position, is_missing ? "there is no such module" : "it is no exception")
        .emit();
  }
}

}  // namespace vennet::check
