#include "check/values/value.h"

#include <algorithm>

#include "check/values/alternatives.h"

namespace vennet::check {
namespace {

// Past these sizes, operations cost more than the precision is worth. Widening makes a static type
// gradual, so it waits much longer for those.
constexpr uint32_t kLargestLooseType = 250;
constexpr uint32_t kLargestStaticType = 20'000;
constexpr types::WideningLimits kLimits{.depth = 4, .literals = 64, .shapes = 16};
constexpr types::WideningLimits kLoopLimits{.depth = 3, .literals = 32, .shapes = 8};

const Origin* either(const Origin* left, const Origin* right, Arena* origins) {
  if (left == nullptr || left == right) return right;
  if (right == nullptr || origins == nullptr) return left;
  return origins->make<Origin>(Origin{.form = Origin::Form::kEither, .first = left, .second = right});
}

// A lambda needs the variables of its own branch, so only captures make a choice of functions.
Callable* either(Callable* left, Callable* right, Arena* arena) {
  if (left == right) return left;
  if (left == nullptr || right == nullptr || arena == nullptr) return nullptr;
  const auto is_alike = [&](const Callable& callable) {
    return callable.expr->form == core::Form::kFunctionRef && callable.frame == left->frame &&
           callable.expr->integer == left->expr->integer;
  };
  if (!is_alike(*left) || !is_alike(*right)) return nullptr;
  for (; right != nullptr; right = right->other) {
    const Callable* same = left;
    while (same != nullptr && same->expr != right->expr) same = same->other;
    if (same == nullptr) left = arena->make<Callable>(right->expr, right->frame, true, left);
  }
  return left;
}

// Merging many structs field by field would give one map with the fields of them all.
Type widened(Engine& engine, Type type, const types::WideningLimits& limits) {
  if (has_some(type, types::kMap) && types::size_of(type) > limits.shapes) {
    const Type names = engine.lookup(type, known().struct_key).value;
    const std::optional<std::vector<Symbol>> listed = engine.atoms(names);
    if (listed && listed->size() > limits.shapes)
      type = engine.unite(engine.subtract(type, known().any_struct),
                          map_with(engine, known().struct_key, names));
  }
  return engine.widen(type, limits);
}

Value map_types(Value value, absl::FunctionRef<Type(Type)> coarsen) {
  const Type type = coarsen(value.type);
  if (!value.definite.is_none())
    value.definite = value.definite == value.type ? type : coarsen(value.definite);
  value.type = type;
  return value;
}

}  // namespace

Type as_part(const Value& part) {
  if (!part.definite.is_none()) return part.definite;
  const Kinds kinds = types::kinds_of(part.type);
  const bool has_one_alternative = kinds == types::kInteger || kinds == types::kFloat ||
                                   kinds == types::kBinary || is_singleton(part.type);
  return has_one_alternative || !part.arrives() ? part.type : known().term;
}

Types types_of(ValueSpan values) {
  Types types;
  for (const Value& value : values) types.push_back(value.type);
  return types;
}

Value retype(Engine& engine, Value value, Type type) {
  if (type == value.type) return value;
  if (engine.is_empty(type)) return {};
  value.type = type;
  value.definite = prune(engine, value.definite, type);
  return value;
}

Value narrow(Engine& engine, const Value& value, Type to) {
  if (to == known().term || engine.is_subtype(value.type, to)) return value;
  return retype(engine, value, engine.intersect(value.type, to));
}

Value exclude(Engine& engine, const Value& value, Type excluded) {
  if (excluded.is_none() || !engine.overlaps(value.type, excluded)) return value;
  return retype(engine, value, engine.subtract(value.type, excluded));
}

Value join(Engine& engine, const Value& left, const Value& right, Arena* origins) {
  if (!left.arrives()) return right;
  if (!right.arrives()) return left;
  Value joined{.type = engine.unite(left.type, right.type)};
  const bool all_definite = left.definite == left.type && right.definite == right.type;
  joined.definite = all_definite ? joined.type : engine.unite(left.definite, right.definite);
  joined.origin = either(left.origin, right.origin, origins);
  joined.callable = either(left.callable, right.callable, origins);
  joined.is_static = left.is_static && right.is_static;
  joined.is_declared = left.is_declared || right.is_declared;
  joined.is_constant = left.is_constant && right.is_constant && left.type == right.type;
  joined.is_presumed = left.is_presumed || right.is_presumed;
  joined.is_generic = left.is_generic || right.is_generic;
  const auto grew = [](Type whole, Type first, Type second) {
    return types::size_of(whole) >
           std::max(types::size_of(first), types::size_of(second)) + kLargestLooseType / 2;
  };
  const bool is_new = joined.type != left.type && joined.type != right.type;
  const bool is_large = (is_new && types::size_of(joined.type) > 4 * kLargestLooseType) ||
                        grew(joined.type, left.type, right.type) ||
                        grew(joined.definite, left.definite, right.definite);
  return is_large ? widen(engine, joined) : joined;
}

Value widen(Engine& engine, Value value) {
  const uint32_t largest = value.is_static ? kLargestStaticType : kLargestLooseType;
  if (std::max(types::size_of(value.type), types::size_of(value.definite)) <= largest) return value;
  value.is_static = false;
  return map_types(value, [&](Type type) { return widened(engine, type, kLimits); });
}

Value accelerate(Engine& engine, Value value) {
  return map_types(value, [&](Type type) {
    const Type general = engine.generalise(type);
    return value.is_static ? general : widened(engine, general, kLoopLimits);
  });
}

bool is_covered(Engine& engine, const Value& later, const Value& earlier) {
  return engine.is_subtype(later.type, earlier.type) &&
         (later.is_static || !earlier.is_static || !later.arrives());
}

Value project(Engine& engine, const Value& whole, absl::FunctionRef<Type(Type)> part) {
  Value value = whole;
  value.callable = nullptr;
  value.type = part(whole.type);
  if (value.type.is_none()) return {};
  if (!whole.definite.is_none()) {
    value.definite =
        prune(engine, whole.definite == whole.type ? value.type : part(whole.definite), value.type);
  }
  return value;
}

Value compose(ValueSpan parts, absl::FunctionRef<Type(TypeSpan)> make) {
  Value whole{.is_static = true, .is_constant = true};
  Types types;
  Types alternatives;
  for (const Value& part : parts) {
    types.push_back(part.type);
    alternatives.push_back(as_part(part));
    if (!part.arrives()) continue;
    whole.is_static &= part.is_static;
    whole.is_constant &= part.is_constant;
    whole.is_declared |= part.is_declared;
    whole.is_presumed |= part.is_presumed;
    whole.is_generic |= part.is_generic;
  }
  whole.type = make(types);
  whole.definite = types == alternatives ? whole.type : make(alternatives);
  return whole;
}

Value tuple_of(Engine& engine, ValueSpan elements) {
  return compose(elements, [&](TypeSpan types) { return engine.tuple(types); });
}

Value list_of(Engine& engine, const Value& element) {
  Value list = compose({&element, 1}, [&](TypeSpan types) { return engine.list(types[0]); });
  list.origin = element.origin;
  list.is_constant = false;
  return list;
}

Value element_of(Engine& engine, const Value& tuple, size_t index) {
  return project(engine, tuple, [&](Type type) { return engine.element(type, index); });
}

Value list_elements_of(Engine& engine, const Value& list) {
  return project(engine, list, [&](Type type) { return engine.list_elements(type); });
}

}  // namespace vennet::check
