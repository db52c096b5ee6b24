#include "types/shape.h"

namespace vennet::types {

Type Engine::tuple(TypeSpan elements, bool open) {
  Draft draft = Draft::of(kTuple, elements);
  draft.open = open;
  return type_of(build(draft));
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
