#include "check/evaluate/demands.h"
#include "check/evaluate/intrinsics.h"

namespace vennet::check {
namespace {

// Larger tuples are tables, whose elements are not told apart.
constexpr int64_t kLargestIndex = 255;

enum class Edit : uint8_t { kReplace, kInsert, kDelete };

std::optional<size_t> tuple_index(const Value& position) {
  const std::optional<int64_t> index = types::as_integer(position.type);
  return index && *index >= 1 && *index <= kLargestIndex ? std::optional<size_t>(*index - 1) : std::nullopt;
}

Answer element(Frame& frame, const Call& call) {
  Engine& engine = frame.engine;
  Value tuple = call.arguments[1];
  check_not_opaque(frame, tuple, call.site);
  const std::optional<size_t> index = tuple_index(call.arguments[0]);
  if (!index) return std::nullopt;
  if (!require(frame, tuple, argument_demand(call, 1, tuple_with(engine, *index, known().term))))
    return dynamic();
  return element_of(engine, tuple, *index);
}

// The arguments are a position, the tuple and, unless it deletes, the new element.
template <Edit kEdit>
Answer edit(Frame& frame, const Call& call) {
  Engine& engine = frame.engine;
  const std::optional<size_t> index = tuple_index(call.arguments[0]);
  if (!index) return std::nullopt;
  const Type long_enough = engine.tuple(Types(*index + (kEdit == Edit::kInsert ? 0 : 1), known().term), true);
  Values parts(call.arguments.begin() + 1, call.arguments.end());
  if (!require(frame, parts[0], argument_demand(call, 1, long_enough))) return dynamic();
  return compose(parts, [&](TypeSpan types) {
    Type edited;
    for (auto& [elements, open] : engine.tuples(engine.intersect(types[0], long_enough))) {
      if (kEdit != Edit::kInsert) elements.erase(elements.begin() + *index);
      if (kEdit != Edit::kDelete) elements.insert(elements.begin() + *index, types[1]);
      edited = engine.unite(edited, engine.tuple(elements, open));
    }
    return edited;
  });
}

constexpr IntrinsicEntry kEntries[] = {
    {"erlang", "element", 2, element},
    {"erlang", "setelement", 3, edit<Edit::kReplace>},
    {"erlang", "insert_element", 3, edit<Edit::kInsert>},
    {"erlang", "delete_element", 2, edit<Edit::kDelete>},
};

}  // namespace

std::span<const IntrinsicEntry> tuple_intrinsics() {
  return kEntries;
}

}  // namespace vennet::check
