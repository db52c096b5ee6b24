#include <absl/container/fixed_array.h>

#include "types/shape.h"

namespace vennet::types {

Type Engine::tuple(TypeSpan elements, bool open) {
  if (std::ranges::any_of(elements, &Type::is_none)) return none();
  absl::FixedArray<Field, 32> slots(elements.size());
  std::ranges::transform(elements, slots.begin(), [](Type element) { return Field{.value = element}; });
  return intern(Shape{.kind = kTuple, .open = open, .slots = slots})->type();
}

std::vector<TupleShape> Engine::tuples(Type type) {
  const LiteralList literals = pieces(*this, type, kTuple);
  std::vector<TupleShape> shapes;
  shapes.reserve(literals.size());
  for (const Literal* literal : literals) shapes.push_back({values_of(literal->slots), literal->open});
  return shapes;
}

Type Engine::element(Type tuples, size_t index) {
  Types found;
  for (const Literal* literal : pieces(*this, tuples, kTuple)) {
    if (index < literal->slots.size()) {
      found.push_back(literal->slots[index].value);
    } else if (literal->open) {
      return term();
    }
  }
  return unite(found);
}

}  // namespace vennet::types
