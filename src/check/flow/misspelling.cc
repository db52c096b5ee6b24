#include "check/flow/misspelling.h"

#include <algorithm>

#include "base/spelling.h"

namespace vennet::check {
namespace {

constexpr int kDeepestName = 2;

std::string_view text_of(Type name) {
  return types::as_atom(name).value_or(types::as_string(name).value_or(Symbol())).text();
}

std::optional<Type> nearest(Type name, const std::vector<Type>& candidates) {
  // The same word as a string where an atom was written, or the reverse.
  const auto same_word = std::ranges::find(candidates, text_of(name), text_of);
  if (same_word != candidates.end()) return *same_word;
  NearestName nearest(text_of(name));
  for (const Type candidate : candidates) nearest.consider(text_of(candidate));
  if (!nearest.result()) return std::nullopt;
  return *std::ranges::find(candidates, *nearest.result(), text_of);
}

class Finder {
 public:
  explicit Finder(Engine& engine) : engine_(engine) {}

  std::optional<Misspelling> find(Type written, Type available, int depth) {
    if (written.is_none() || available.is_none() || engine_.overlaps(written, available)) return std::nullopt;
    if (types::as_atom(written)) return in_atoms(written, available);
    if (depth == kDeepestName) return std::nullopt;
    if (has_only(written, types::kTuple)) return in_tuples(written, available, depth + 1);
    if (has_only(written, types::kMap)) return in_maps(written, available, depth + 1);
    return std::nullopt;
  }

 private:
  std::optional<Misspelling> in_atoms(Type written, Type available) {
    std::vector<Type> candidates;
    for (const Symbol name : engine_.atoms(available).value_or(std::vector<Symbol>()))
      candidates.push_back(types::atom(name));
    const std::optional<Type> meant = nearest(written, candidates);
    return meant ? std::optional(Misspelling{written, *meant, *meant}) : std::nullopt;
  }

  std::optional<Misspelling> in_tuples(Type written, Type available, int depth) {
    const std::vector<types::TupleShape> shapes = engine_.tuples(written);
    if (shapes.size() != 1) return std::nullopt;
    const Types& elements = shapes[0].elements;
    Type alike = engine_.intersect(available, engine_.tuple(Types(elements.size(), known().term)));
    for (size_t index = 0; index < elements.size(); ++index) {
      if (const auto found = find(elements[index], engine_.element(alike, index), depth))
        return Misspelling{found->written, found->meant,
                           engine_.intersect(alike, tuple_with(engine_, index, found->values))};
      alike = engine_.intersect(alike, tuple_with(engine_, index, elements[index]));
    }
    return std::nullopt;
  }

  std::optional<Misspelling> in_maps(Type written, Type available, int depth) {
    const std::vector<types::MapShape> shapes = engine_.maps(written);
    if (shapes.size() != 1) return std::nullopt;
    for (const types::Field& field : shapes[0].fields) {
      if (field.optional || field.key == known().struct_key) continue;
      const Type held = engine_.lookup(available, field.key).value;
      if (held.is_none()) {
        if (const std::optional<Type> meant = nearest(field.key, keys_of(available)))
          return Misspelling{field.key, *meant};
      } else if (const auto found = find(field.value, held, depth)) {
        return Misspelling{found->written, found->meant, map_with(engine_, field.key, found->values)};
      }
    }
    return std::nullopt;
  }

  std::vector<Type> keys_of(Type maps) {
    std::vector<Type> keys;
    for (const types::MapShape& shape : engine_.maps(maps)) {
      for (const types::Field& field : shape.fields) {
        if (!field.value.is_none()) keys.push_back(field.key);
      }
    }
    return keys;
  }

  Engine& engine_;
};

}  // namespace

std::optional<Misspelling> find_misspelling(Engine& engine, Type written, Type available) {
  return Finder(engine).find(written, available, 0);
}

}  // namespace vennet::check
