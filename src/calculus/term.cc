#include "calculus/term.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace vennet::calculus {

Rejection nested_too_deeply(std::string_view place) {
  return {place, fmt::format("terms and types may nest at most {} deep", kDeepestNesting)};
}

const TypeTree& resolve(const TypeTree& type) {
  const TypeTree* end = &type;
  while (end->solution != nullptr) end = end->solution;
  if (end != &type) type.solution = end;
  return *end;
}

const TypeTree* make_arrow(Arena& arena, const TypeTree* parameter, const TypeTree* result) {
  return arena.make<TypeTree>(TypeTree::Form::kArrow, arena.copy(std::array{parameter, result}));
}

const TypeTree* make_quantified(Arena& arena, TypeTree::Form form, const Binder* binder,
                                const TypeTree* body) {
  return arena.make<TypeTree>(
      TypeTree{.form = form, .parts = arena.copy(std::array{body}), .binder = binder});
}

const TypeTree* field_of(const TypeTree& record, Symbol label) {
  const auto found = std::ranges::find(record.labels, label);
  return found != record.labels.end() ? record.parts[found - record.labels.begin()] : nullptr;
}

}  // namespace vennet::calculus
