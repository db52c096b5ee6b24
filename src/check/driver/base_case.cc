#include "check/driver/base_case.h"

#include <fmt/core.h>

#include <algorithm>

#include "check/flow/report_builder.h"

namespace vennet::check {

void check_base_case(Task& task, Function& function, const Summary& summary) {
  const auto returns = [](const InferredArrow& arrow) { return arrow.result.arrives(); };
  const bool raises_on_purpose = !std::ranges::all_of(summary.refused, &Type::is_none);
  if (summary.arrows.empty() || raises_on_purpose || std::ranges::any_of(summary.arrows, returns)) return;

  Engine& engine = task.worker.engine;
  for (size_t index = 0; index < function.name.arity; ++index) {
    Type taken;
    for (const InferredArrow& arrow : summary.arrows) taken = engine.unite(taken, arrow.head[index]);
    const Type empty = has_only(taken, types::kCons) ? known().empty_list : known().empty_string;
    if (!(has_only(taken, types::kCons) || has_only(taken, kBitstringKinds)) || engine.overlaps(taken, empty))
      continue;
    Frame frame(task, function, *function.module->core().body(*function.head), Voice::kOwn, false);
    ReportBuilder report(frame, report::Code::kMissingClause, report::Severity::kWarning);
    report
        .title(fmt::format("{} has no clause for {}", report.function(function.module_name, function.name),
                           report.type(empty)))
        .at(function.head->position, "every clause recurses, so it never returns")
        .emit();
    return;
  }
}

}  // namespace vennet::check
