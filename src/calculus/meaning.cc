// The calculi's types as the engine's.
//
// A record is an open map, and a bounded variable is its intersection with the bound. A quantifier is an
// instance whose variable is named by its depth and whose bound is invariant, as in kernel F<:. Python's
// arrows are instances too: none is empty, so equal arrows have equal parts and an equation has at most one
// most general solution.

#include <fmt/format.h>

#include <algorithm>

#include "calculus/relations.h"

namespace vennet::calculus {
namespace {

using Form = TypeTree::Form;
using types::Type;

Type base_meaning(Form form) {
  switch (form) {
    case Form::kInt:
      return types::of_kinds(types::kInteger);
    case Form::kBool:
      return types::of_kinds(types::kAtom);
    case Form::kUnit:
      return types::of_kinds(types::kEmptyList);
    default:
      return types::term();
  }
}

const TypeTree* unknown_named(const std::vector<const TypeTree*>& unknowns, Symbol name) {
  return unknowns[std::stoul(std::string(name.text())) - 1];
}

}  // namespace

void Relations::descend(size_t depth) {
  engine_.charge(1);
  if (depth > kDeepestNesting) throw nested_too_deeply({});
}

Type Relations::meaning(const TypeTree& given, size_t depth) {
  descend(depth);
  const TypeTree& type = resolve(given);
  if (type.form <= Form::kUnit) return base_meaning(type.form);
  if (type.form == Form::kUnknown) return types::variable(Symbol(std::to_string(type.number)));
  // Under a quantifier a meaning depends on the place, and with unknowns on the time.
  if (!quantified_.empty() || language_ == Language::kPython) return compound_meaning(type, depth);
  if (type.meaning.is_none()) type.meaning = compound_meaning(type, depth);
  return type.meaning;
}

Type Relations::compound_meaning(const TypeTree& type, size_t depth) {
  if (type.form == Form::kForall || type.form == Form::kExists) return quantified_meaning(type, depth);
  if (type.form == Form::kVariable) {
    const bool is_bound = std::ranges::find(quantified_, type.binder) != quantified_.end();
    if (!is_bound && std::ranges::find(free_, type.binder) == free_.end()) free_.push_back(type.binder);
    const auto& binders = is_bound ? quantified_ : free_;
    const auto place = std::find(binders.rbegin(), binders.rend(), type.binder);
    const Symbol name(fmt::format("{} {}", is_bound ? "bound" : "free", binders.rend() - place));
    return engine_.intersect(types::variable(name), meaning(*type.binder->bound, depth + 1));
  }
  types::Types parts;
  for (const TypeTree* part : type.parts) parts.push_back(meaning(*part, depth + 1));
  if (type.form == Form::kArrow) {
    return language_ == Language::kPython ? engine_.instance(Symbol("->"), parts)
                                          : engine_.arrow({parts.data(), 1}, parts[1]);
  }
  types::MapShape record{.domains = {{types::kAllKinds, types::term()}}};
  for (size_t index = 0; index < parts.size(); ++index)
    record.fields.push_back({types::atom(type.labels[index]), parts[index]});
  return engine_.map(record);
}

Type Relations::quantified_meaning(const TypeTree& type, size_t depth) {
  const Type bound = meaning(*type.binder->bound, depth + 1);
  quantified_.push_back(type.binder);
  const Type body = meaning(*type.parts[0], depth + 1);
  quantified_.pop_back();
  const Symbol name(type.form == Form::kForall ? "forall" : "exists");
  return engine_.instance(name, std::array{engine_.arrow({&bound, 1}, bound), body});
}

bool Relations::is_subtype(const TypeTree& subtype, const TypeTree& supertype) {
  if (&subtype == &supertype) return true;
  const Type smaller = meaning(subtype);
  return engine_.is_subtype(smaller, meaning(supertype));
}

const TypeTree* Relations::make_unknown() {
  return unknowns_.emplace_back(
      arena_.make<TypeTree>(TypeTree{.form = Form::kUnknown, .number = unknowns_.size() + 1}));
}

// Null for a recursive type.
const TypeTree* Relations::read_back(Type type, size_t depth) {
  descend(depth);
  if (types::is_reference(type)) return nullptr;
  if (const auto names = engine_.enclosing_variables(type); !names.empty())
    return unknown_named(unknowns_, names.front());
  for (const TypeTree* base : {&kInt, &kBool, &kUnit}) {
    if (type == base_meaning(base->form)) return base;
  }
  const types::Types parts = engine_.instances(type).at(0).arguments;
  const TypeTree* parameter = read_back(parts[0], depth + 1);
  const TypeTree* result = parameter != nullptr ? read_back(parts[1], depth + 1) : nullptr;
  return result != nullptr ? make_arrow(arena_, parameter, result) : nullptr;
}

Relations::Outcome Relations::equate(const TypeTree& left, const TypeTree& right,
                                     std::vector<const TypeTree*>& solved) {
  if (&resolve(left) == &resolve(right)) return Outcome::kSolved;
  const std::array sides{meaning(left), meaning(right)};
  if (sides[0] == sides[1]) return Outcome::kSolved;
  const std::array<types::Constraint, 2> equation{{{sides[0], sides[1]}, {sides[1], sides[0]}}};
  const std::vector<types::Substitution> solutions =
      engine_.tally(equation, engine_.variables(engine_.tuple(sides)));
  if (solutions.empty()) return Outcome::kClash;
  std::vector<std::pair<const TypeTree*, const TypeTree*>> found;
  for (const types::Binding& binding : solutions.front()) {
    found.emplace_back(unknown_named(unknowns_, binding.variable), read_back(binding.type, 0));
    if (found.back().second == nullptr) return Outcome::kRecursive;
  }
  std::ranges::sort(found, {}, [](const auto& pair) { return pair.first->number; });
  for (const auto& [unknown, solution] : found) {
    if (unknown == solution) continue;
    unknown->solution = solution;
    solved.push_back(unknown);
  }
  return Outcome::kSolved;
}

}  // namespace vennet::calculus
