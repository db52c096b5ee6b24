#include "check/driver/inference.h"

#include <algorithm>

#include "check/evaluate/clauses.h"
#include "check/evaluate/structures.h"
#include "check/flow/passed_arguments.h"
#include "check/flow/tests.h"

namespace vennet::check {
namespace {

// Each call looks at every arrow, so the later clauses of a longer function are merged in groups.
constexpr size_t kMostArrows = 48;
// Past this many literals, a domain is widened to their kinds anyway.
constexpr ptrdiff_t kFewestTableRows = 512;
constexpr uint32_t kLargestDomain = 150;
constexpr types::WideningLimits kDomainLimits{.depth = 3, .literals = 256, .shapes = 24};

Type compact(Engine& engine, Type domain) {
  return types::size_of(domain) > kLargestDomain ? engine.widen(domain, kDomainLimits) : domain;
}

// Nothing that lives in the task may be kept.
Value published(Engine& engine, Value value) {
  value.origin = nullptr;
  value.callable = nullptr;
  value.is_probed = false;
  return widen(engine, value);
}

// The leading clauses that match literals alone, if they are so many that they are data.
std::span<const core::Clause> leading_table(std::span<const core::Clause> clauses) {
  const auto is_literal = [](const core::Expr* pattern) {
    return pattern->form == core::Form::kInteger || pattern->form == core::Form::kString;
  };
  const auto end = std::ranges::find_if_not(clauses, [&](const core::Clause& clause) {
    return clause.guards.empty() && std::ranges::all_of(clause.patterns, is_literal);
  });
  return clauses.first(end - clauses.begin() >= kFewestTableRows ? end - clauses.begin() : 0);
}

class SummaryBuilder {
 public:
  SummaryBuilder(Frame& frame, Summary& summary) : frame_(frame), engine_(frame.engine), summary_(summary) {}

  Value add_clause(const MatchedClause& matched) {
    frame_.clause = &matched.clause;
    frame_.clause_raises = false;
    frame_.clause_entry.clear();
    for (const core::Expr* pattern : matched.clause.patterns)
      frame_.clause_entry.push_back(current_type(frame_, *pattern));
    const Value result = evaluate(frame_, *matched.clause.body);
    InferredArrow arrow{.surely = matched.head.surely, .result = published(engine_, result)};
    for (const Value& value : matched.values) arrow.head.push_back(compact(engine_, value.type));
    arrow.domain = result.arrives() ? domain(arrow.head) : arrow.head;
    arrow.raises = frame_.clause_raises && !result.arrives();
    summary_.may_raise |= frame_.clause_raises;
    summary_.is_generic |= result.is_generic;
    if (!split_predicate(arrow)) summary_.arrows.push_back(std::move(arrow));
    // The clauses have nothing to tell each other.
    return {};
  }

  // One arrow for the clauses of a table.
  void add_table(std::span<const core::Clause> rows) {
    InferredArrow arrow;
    for (size_t index = 0; index < rows[0].patterns.size(); ++index) {
      Kinds kinds = 0;
      for (const core::Clause& row : rows)
        kinds |= types::kinds_of(literal_type(frame_, *row.patterns[index])->type);
      arrow.head.push_back(types::of_kinds(kinds));
    }
    arrow.domain = arrow.head;
    const Type integer_lists = engine_.non_empty_list(known().integer, known().empty_list);
    bool holds_integers = false;
    for (const core::Clause& row : rows) {
      // A row of characters like those before it adds nothing.
      if (holds_integers && is_integer_list(*row.body)) continue;
      const Type result = evaluate(frame_, *row.body).type;
      if (!engine_.is_subtype(result, arrow.result.type))
        arrow.result = accelerate(engine_, join(engine_, arrow.result, dynamic(result)));
      holds_integers = engine_.is_subtype(integer_lists, arrow.result.type);
    }
    summary_.arrows.push_back(std::move(arrow));
  }

  void merge_surplus() {
    std::vector<InferredArrow>& arrows = summary_.arrows;
    if (arrows.size() <= kMostArrows) return;
    const size_t group = (arrows.size() + kMostArrows - 1) / kMostArrows;
    std::vector<InferredArrow> merged;
    for (size_t start = 0; start < arrows.size(); start += group) {
      merged.push_back(merge(std::span(arrows).subspan(start, std::min(group, arrows.size() - start))));
    }
    arrows = std::move(merged);
  }

 private:
  Types domain(const Types& head) {
    Types types = head;
    for (size_t index = 0; index < types.size(); ++index) {
      const Type current = current_type(frame_, *frame_.clause->patterns[index]);
      if (current != frame_.clause_entry[index])
        types[index] = compact(engine_, engine_.intersect(head[index], current));
    }
    return types;
  }

  // A predicate gets an arrow for each answer, so that testing it narrows its arguments.
  bool split_predicate(const InferredArrow& whole) {
    const Type result = whole.result.type;
    const bool is_predicate = result == known().boolean || frame_.function.name.name.text().ends_with('?');
    if (!is_predicate || summary_.is_recursive || whole.head.empty()) return false;
    std::vector<InferredArrow> halves;
    for (const Type outcome : {known().truthy, known().falsy}) {
      const Environment::Mark mark = frame_.environment.mark();
      if (engine_.overlaps(result, outcome) && assume(frame_, given(frame_, *frame_.clause->body, outcome))) {
        halves.push_back({whole.head, domain(whole.head), {}, narrow(engine_, whole.result, outcome)});
      }
      frame_.environment.undo(mark);
    }
    if (halves.size() != 2 || halves[0].domain == halves[1].domain) return false;
    halves[1].surely = whole.surely;
    summary_.arrows.insert(summary_.arrows.end(), halves.begin(), halves.end());
    return true;
  }

  InferredArrow merge(std::span<const InferredArrow> arrows) {
    InferredArrow all;
    for (size_t index = 0; index < arrows[0].head.size(); ++index) {
      Types heads;
      Types domains;
      for (const InferredArrow& arrow : arrows) {
        heads.push_back(arrow.head[index]);
        domains.push_back(arrow.domain[index]);
      }
      all.head.push_back(compact(engine_, engine_.unite(heads)));
      all.domain.push_back(compact(engine_, engine_.unite(domains)));
    }
    for (const InferredArrow& arrow : arrows) all.result = join(engine_, all.result, arrow.result);
    all.raises = std::ranges::any_of(arrows, &InferredArrow::raises);
    // Which of the results a call gets is no longer known.
    all.result.definite = {};
    return all;
  }

  Frame& frame_;
  Engine& engine_;
  Summary& summary_;
};

}  // namespace

Summary infer_summary(Task& task, Function& function, Voice voice, bool is_recursive) {
  const core::Body& body = *function.module->core().body(*function.head);
  const size_t arity = function.name.arity;
  Summary summary{.refused = Types(arity),
                  .asserted = Types(arity),
                  .presumed = Types(arity),
                  .is_recursive = is_recursive};
  Frame frame(task, function, body, voice, false);
  frame.summary = &summary;
  frame.notes_arguments = function.module->is_target();
  SummaryBuilder builder(frame, summary);
  const Values parameters(arity, {.type = known().term, .is_generic = true});
  // Only the user's own code is searched for rows that repeat.
  const std::span<const core::Clause> table =
      voice == Voice::kSilent ? leading_table(body.clauses) : std::span<const core::Clause>();
  if (!table.empty()) builder.add_table(table);
  match_clauses(frame, body.clauses.subspan(table.size()), {Matching::Role::kFunction, parameters},
                [&](const MatchedClause& matched) { return builder.add_clause(matched); });
  note_unreached_calls(frame);
  builder.merge_surplus();
  summary.receives = frame.mailbox.inherited;
  return summary;
}

Summary unknown_summary(const Function& function) {
  const Types anything(function.name.arity, known().term);
  const Types nothing(function.name.arity);
  return {.arrows = {{anything, anything, {}, dynamic()}},
          .refused = nothing,
          .asserted = nothing,
          .presumed = nothing};
}

}  // namespace vennet::check
