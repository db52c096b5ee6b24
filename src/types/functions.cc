// An arrow holds the functions that take all of its domain, and give its result or do not return.

#include "types/shape.h"

namespace vennet::types {
namespace {

Type result_of(const Shape& arrow) {
  return arrow.slots.back().value;
}

// Whether the arrows forbid each of `arguments` to give any of `results`.
bool rule_out(Engine& engine, Literals arrows, Type arguments, Type results) {
  const Descent descent(engine);
  if (engine.is_empty(arguments) || engine.is_empty(results)) return true;
  while (!arrows.empty() && !may_overlap(engine, arguments, parameters_of(*arrows.front()))) {
    engine.context().charge();
    arrows = arrows.subspan(1);
  }
  if (arrows.empty()) return false;
  const Literal& arrow = *arrows.front();
  const Type domain = parameters_of(arrow);
  return rule_out(engine, arrows.subspan(1), bare_intersect(engine, arguments, domain),
                  bare_intersect(engine, results, result_of(arrow))) &&
         rule_out(engine, arrows.subspan(1), bare_subtract(engine, arguments, domain), results);
}

bool imply(Engine& engine, Literals arrows, const Literal& goal) {
  Type uncovered = parameters_of(goal);
  for (const Literal* arrow : arrows) uncovered = bare_subtract(engine, uncovered, parameters_of(*arrow));
  return engine.is_empty(uncovered) &&
         rule_out(engine, arrows, parameters_of(goal), bare_subtract(engine, term(), result_of(goal)));
}

const Literal* top_of_arity(size_t arity) {
  Draft draft{.kind = kFunction, .slots = Slots(arity)};
  draft.slots.push_back({.value = term()});
  return intern(draft.shape());
}

// The positive arrows of each inhabited clause that has functions of this arity.
absl::InlinedVector<LiteralList, 2> intersections(Engine& engine, Type type, size_t arity) {
  absl::InlinedVector<LiteralList, 2> result;
  const Literal* top = top_of_arity(arity);
  for (const Clause* clause : clauses_of(unfold(engine.ground(type)), kFunction)) {
    const Clause* part =
        clause->first().is_top() ? conjoin(engine, *clause, {&top, 1}, {}, Mode::kBare) : clause;
    if (part == nullptr || !frames_meet(part->first(), *top) || is_empty(engine, *part)) continue;
    result.emplace_back(part->positives().begin(), part->positives().end());
  }
  return result;
}

// Cuts the arguments by the arrows' domains. A part gives what all the arrows that take it promise.
void collect_results(Engine& engine, Literals arrows, Type arguments, std::optional<Type> promised,
                     Types& results) {
  const Descent descent(engine);
  for (; !arrows.empty(); arrows = arrows.subspan(1)) {
    const Literal& arrow = *arrows.front();
    const Type domain = parameters_of(arrow);
    engine.context().charge();
    if (!engine.overlaps(arguments, domain)) continue;
    collect_results(engine, arrows.subspan(1), engine.intersect(arguments, domain),
                    engine.intersect(promised.value_or(term()), result_of(arrow)), results);
    arguments = engine.subtract(arguments, domain);
    if (engine.is_empty(arguments)) return;
  }
  if (promised) results.push_back(*promised);
}

}  // namespace

const Literal* build_arrow(Draft& draft) {
  if (draft.open) return top_literal(kFunction);
  const size_t arity = draft.slots.size() - 1;
  for (size_t index = 0; index < arity; ++index) {
    if (draft.slots[index].value.is_none()) return top_of_arity(arity);
  }
  return intern(draft.shape());
}

Type parameters_of(const Shape& arrow) {
  const auto parameters = arrow.slots.first(arrow.slots.size() - 1);
  if (!parameters.empty() && parameters.front().value.is_none()) return none();
  return type_of(intern(Shape{.kind = kTuple, .slots = parameters}));
}

bool functions_are_empty(Engine& engine, const Clause& clause) {
  return !clause.first().is_top() && std::ranges::any_of(clause.negatives(), [&](const Literal* goal) {
    return imply(engine, clause.positives(), *goal);
  });
}

Type Engine::arrow(TypeSpan parameters, Type result) {
  Draft draft = Draft::of(kFunction, parameters);
  draft.slots.push_back({.value = result});
  return type_of(build(draft));
}

Type Engine::functions_of_arity(size_t arity) {
  return type_of(top_of_arity(arity));
}

std::vector<std::vector<Arrow>> Engine::arrows(Type type, size_t arity) {
  std::vector<std::vector<Arrow>> result;
  for (const LiteralList& literals : intersections(*this, type, arity)) {
    std::vector<Arrow>& arrows = result.emplace_back();
    for (const Literal* arrow : literals)
      arrows.push_back({values_of(arrow->slots.first(arity)), result_of(*arrow)});
  }
  return result;
}

Type Engine::domain(Type functions, size_t arity) {
  Type shared = tuple(Types(arity, term()));
  for (const LiteralList& arrows : intersections(*this, functions, arity)) {
    Types domains;
    for (const Literal* arrow : arrows) domains.push_back(parameters_of(*arrow));
    shared = intersect(shared, unite(domains));
  }
  return shared;
}

Type Engine::apply(Type functions, TypeSpan arguments) {
  const Type given = tuple(arguments);
  if (is_empty(given)) return none();
  Types results;
  for (const LiteralList& arrows : intersections(*this, functions, arguments.size())) {
    const size_t before = results.size();
    collect_results(*this, arrows, given, std::nullopt, results);
    // Nothing is promised outside the domain.
    if (results.size() == before) return term();
  }
  return unite(results);
}

}  // namespace vennet::types
