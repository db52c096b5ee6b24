#include "check/evaluate/comprehensions.h"

#include "check/evaluate/clauses.h"
#include "check/evaluate/demands.h"
#include "check/flow/tests.h"
#include "check/knowledge/abstraction.h"
#include "check/values/alternatives.h"

namespace vennet::check {
namespace {

using core::Expr;
using core::Form;
using Role = Matching::Role;

// Acceleration settles nearly every accumulator in three rounds.
constexpr int kMostRounds = 4;

Type struct_elements(Engine& engine, Type structs, Symbol name) {
  static const Type set_key = types::atom(Symbol("map"));
  // Stream's signatures keep the element type in an optional field that no stream really has.
  static const Type stream_key = types::atom(Symbol("element"));
  if (name == known().range) return known().integer;
  if (name == known().map_set) {
    const Type inner = engine.lookup(structs, set_key).value;
    return has_only(inner, types::kMap) ? engine.map_keys(inner) : known().term;
  }
  const Type element = name.text() == "Elixir.Stream" ? engine.lookup(structs, stream_key).value : Type();
  return element.is_none() ? known().term : element;
}

Type map_elements(Engine& engine, Type map) {
  if (const std::optional<Symbol> name = struct_name(engine, map)) return struct_elements(engine, map, *name);
  const types::Field tag = engine.lookup(map, known().struct_key);
  const Type values = engine.map_values(map);
  // A map of which nothing is known may be a struct, with elements of any type.
  if (!tag.optional || (tag.value == known().term && values == known().term)) return known().term;
  return engine.tuple({{engine.map_keys(map), values}});
}

Type elements(Engine& engine, Type enumerable) {
  if (has_some(enumerable, types::kFunction)) return known().term;
  Type all = engine.list_elements(enumerable);
  if (!has_some(enumerable, types::kMap)) return all;
  for (const Type map : engine.members(engine.restrict(enumerable, types::kMap)))
    all = engine.unite(all, map_elements(engine, map));
  return all;
}

Value generated_elements(Frame& frame, const Expr& generator) {
  const Expr& written = *generator.operands[0];
  Value source = evaluate(frame, written);
  if (!source.arrives()) return {};
  Demand demand{
      .site = generator, .written = &written, .expected = known().proper_list, .what = "this generator"};
  ModuleInfo* protocol = frame.function.module->facts().language == core::Language::kElixir
                             ? frame.knowledge.module(known().enumerable)
                             : nullptr;
  if (generator.form == Form::kBitGenerator) {
    demand.expected = known().bitstring;
  } else if (protocol != nullptr) {
    demand.protocol = known().enumerable;
    demand.expected = implementers(frame.knowledge, *protocol);
    demand.learnt = frame.engine.unite(demand.expected, known().any_struct);
  }
  if (!require(frame, source, demand) || generator.form == Form::kBitGenerator) return dynamic();
  return enumerated(frame, source);
}

// The body may never run, so nothing that it learns is kept.
Value comprehend(Frame& frame, core::Exprs qualifiers, absl::FunctionRef<Value()> body) {
  if (qualifiers.empty()) return body();
  const Expr& qualifier = *qualifiers[0];
  const bool is_generator = qualifier.form == Form::kGenerator || qualifier.form == Form::kBitGenerator;
  const Value value = is_generator ? generated_elements(frame, qualifier) : evaluate(frame, qualifier);
  const Environment::Mark mark = frame.environment.mark();
  Value result;
  if (is_generator && value.arrives()) {
    result =
        match_clauses(frame, qualifier.clauses, {Role::kFilter, {&value, 1}, &qualifier},
                      [&](const MatchedClause&) { return comprehend(frame, qualifiers.subspan(1), body); });
  } else if (frame.engine.overlaps(value.type, known().truthy) &&
             assume(frame, given(frame, qualifier, known().truthy))) {
    result = comprehend(frame, qualifiers.subspan(1), body);
  }
  frame.environment.undo(mark);
  return result;
}

}  // namespace

Value enumerated(Frame& frame, const Value& enumerable) {
  Value element = project(frame.engine, enumerable, [&](Type type) { return elements(frame.engine, type); });
  if (element.type == known().term && !has_only(enumerable.type, kListKinds)) element.is_static = false;
  return element;
}

Value evaluate_for(Frame& frame, const Expr& expr) {
  const core::Exprs qualifiers = expr.operands.first(expr.operands.size() - 1);
  const Value element = comprehend(frame, qualifiers, [&] { return evaluate(frame, *expr.operands.back()); });
  // That a comprehension is empty rests on its filters, which other builds and callers may pass.
  if (!element.arrives() && !frame.is_strict) return dynamic(known().proper_list);
  return frame.from(list_of(frame.engine, element), expr);
}

Value evaluate_reduce(Frame& frame, const Expr& expr) {
  Value accumulator = evaluate(frame, *expr.operands.back());
  if (!accumulator.arrives()) return {};
  settle(frame, {{&accumulator}}, [&] {
    const Value next = comprehend(frame, expr.operands.first(expr.operands.size() - 1), [&] {
      return evaluate_clauses(frame, expr.clauses, {Role::kLambda, {&accumulator, 1}, &expr}, nullptr);
    });
    accumulator = frame.join(accumulator, next);
  });
  return accumulator;
}

void settle(Frame& frame, std::span<Value* const> accumulators, absl::FunctionRef<void()> round) {
  Task& task = frame.task;
  const size_t own_reports = task.diagnostics.size();
  const size_t reports_on_behalf = frame.on_behalf.size();
  for (Value* accumulator : accumulators) {
    accumulator->is_constant = false;
    if (has_only(accumulator->type, types::kInteger | types::kBinary))
      *accumulator = accelerate(frame.engine, *accumulator);
  }
  for (int count = 1;; ++count) {
    Values before;
    for (const Value* accumulator : accumulators) before.push_back(*accumulator);
    round();
    bool has_grown = false;
    for (size_t index = 0; index < before.size(); ++index) {
      Value& accumulator = *accumulators[index];
      // Where the rest is unknown, so is whether a step's odd result can occur. A forgotten `else` can.
      if (is_any_data(accumulator.type))
        accumulator.definite = prune(frame.engine, accumulator.definite,
                                     frame.engine.unite(known().nil, frame.engine.negate(known().atom)));
      if (is_covered(frame.engine, accumulator, before[index])) continue;
      has_grown = true;
      accumulator = accelerate(frame.engine, accumulator);
      if (count < kMostRounds) continue;
      task.count(Fallback::kUnsettledAccumulator);
      accumulator = dynamic();
    }
    // A fault makes its result dynamic, which would hide it from the next round. Static ones are certain.
    if (!has_grown || (frame.is_strict && task.diagnostics.size() > own_reports)) return;
    task.diagnostics.resize(own_reports);
    frame.on_behalf.resize(reports_on_behalf);
  }
}

}  // namespace vennet::check
