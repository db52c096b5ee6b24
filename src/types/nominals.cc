// Processes and instances. Their parts are parameters, not components: one is inhabited whatever they are,
// and a union of several holds it only if one of them does.

#include "types/shape.h"

namespace vennet::types {

bool nominals_are_empty(Engine& engine, const Clause& clause) {
  const Draft whole = meet_all(engine, clause.positives(), Mode::kBare);
  return std::ranges::any_of(clause.negatives(), [&](const Literal* negative) {
    return whole.name == negative->name && every_pair(engine, whole.shape(), *negative, [&](SlotPair pair) {
             if (whole.kind == kPid) std::swap(pair.left, pair.right);
             return engine.is_empty(bare_subtract(engine, pair.left.value, pair.right.value));
           });
  });
}

Type Engine::pid(Type messages) {
  Draft draft = Draft::of(kPid, {&messages, 1});
  return type_of(build(draft));
}

Type Engine::instance(Symbol name, TypeSpan arguments) {
  Draft draft = Draft::of(kInstance, arguments);
  draft.name = name;
  return type_of(build(draft));
}

std::vector<InstanceShape> Engine::instances(Type type) {
  std::vector<InstanceShape> shapes;
  for (const Literal* literal : pieces(*this, type, kInstance)) {
    shapes.push_back({literal->name, values_of(literal->slots)});
  }
  return shapes;
}

Type Engine::messages(Type pids) {
  Type shared = term();
  for (const Literal* literal : pieces(*this, pids, kPid))
    shared = intersect(shared, literal->slots[0].value);
  return shared;
}

}  // namespace vennet::types
