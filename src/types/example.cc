// Finds one small value of a type, by looking a level deeper each time.

#include <limits>
#include <string>

#include "types/shape.h"

namespace vennet::types {
namespace {

// The member that comes first by name, or else a name that the set does not exclude.
Symbol pick_symbol(std::span<const Symbol> listed, bool excludes, const std::string& stem) {
  if (!excludes) return *std::min_element(listed.begin(), listed.end());
  for (size_t attempt = 0;; ++attempt) {
    const Symbol name(attempt == 0 ? stem : stem + std::to_string(attempt));
    if (std::ranges::find(listed, name) == listed.end()) return name;
  }
}

// The member nearest to zero.
int64_t pick_integer(const Node& node) {
  const auto above = std::ranges::upper_bound(node.cuts(), 0);
  const bool holds_zero = ((node.base & kInteger) != 0) == ((above - node.cuts().begin()) % 2 == 0);
  if (holds_zero) return 0;
  return above != node.cuts().end() ? *above : above[-1] - 1;
}

Type scalar_example(const Node& node) {
  const bool lists_atoms = (node.kinds & ~node.base & kAtom) != 0;
  if (!lists_atoms && (node.kinds & kInteger) != 0) return integers(pick_integer(node), pick_integer(node));
  if ((node.kinds & kAtom) != 0) return atom(pick_symbol(node.atoms(), !lists_atoms, "other"));
  if ((node.kinds & kBinary) != 0)
    return string(pick_symbol(node.strings(), (node.base & kBinary) != 0, "text"));
  if ((node.kinds & kEmptyList) != 0) return of_kinds(kEmptyList);
  return of_kinds(first_kind(node.kinds & kScalarKinds));
}

class Finder {
 public:
  explicit Finder(Engine& engine) : engine_(engine) {}

  // none() if every value is deeper.
  Type find(Type type, uint32_t depth) const {
    const Node& node = unfold(type);
    if (node.is_decision()) {
      const Type outside = find(node.outside(), depth);
      return outside.is_none() ? find(node.inside(), depth) : outside;
    }
    if ((node.kinds & kScalarKinds) != 0) return scalar_example(node);
    if (depth == 0) return none();
    return engine_.context().memo.recall(memo_key(Question::kExample, node.summary.hash, depth),
                                         [&] { return find_structure(node, depth); });
  }

 private:
  Type find_structure(const Node& node, uint32_t depth) const {
    const Descent descent(engine_);
    for (const Kind kind : {kTuple, kMap, kCons, kInstance, kFunction, kPid}) {
      for (const Clause* clause : clauses_of(node, kind)) {
        if (is_empty(engine_, *clause)) continue;
        if ((kind & (kTuple | kMap | kCons)) == 0) return type_of(clause);
        Type found;
        every_piece(engine_, *clause, Mode::kSimplifying, [&](const Draft& piece) {
          found = fill(piece, *clause, depth - 1);
          return found.is_none();
        });
        if (!found.is_none()) return found;
      }
    }
    return none();
  }

  Type fill(const Draft& piece, const Clause& clause, uint32_t depth) const {
    Draft value{.kind = piece.kind};
    for (const Field& slot : piece.slots) {
      if (slot.optional) continue;
      const bool ends_list =
          piece.kind == kCons && !value.slots.empty() && (whole_kinds_of(slot.value) & kEmptyList) != 0;
      value.slots.push_back({slot.key, ends_list ? of_kinds(kEmptyList) : find(slot.value, depth)});
    }
    Type result = type_of(build(value));
    if (piece.kind != kMap || result.is_none()) return result;
    for (size_t index = 0; index < clause.negatives().size(); ++index) {
      const Literal& negative = *clause.negatives()[index];
      if (engine_.overlaps(result, negative.type()))
        result = add_escaping_key(result, piece, clause, negative, depth);
    }
    return result;
  }

  // Adds an unlisted key that the piece allows and the negative does not.
  Type add_escaping_key(Type map, const Draft& piece, const Clause& clause, const Literal& negative,
                        uint32_t depth) const {
    Type result;
    every_domain_pair(piece.shape(), negative, [&](Kinds kinds, const SlotPair& pair) {
      const Type value = find(engine_.subtract(pair.left.value, pair.right.value), depth);
      if (value.is_none()) return true;
      Type keys = engine_.subtract(of_kinds(first_kind(kinds)), engine_.map_keys(map));
      for (const Literals side : {clause.positives(), clause.negatives()}) {
        for (const Literal* literal : side) {
          for (const Field& field : literal->slots) keys = engine_.subtract(keys, field.key);
        }
      }
      const Type key =
          (kinds_of(keys) & (kAtom | kBinary)) != 0 ? find(keys, 0) : of_kinds(first_kind(kinds));
      result = engine_.put(map, key, value);
      // No field can have a key of another kind, so the map must be kept from lacking it.
      if (!as_atom(key) && !as_string(key)) result = engine_.subtract(result, negative.type());
      return false;
    });
    return result;
  }

  Engine& engine_;
};

}  // namespace

Type Engine::example(Type type) {
  if (is_empty(type)) return none();
  for (uint32_t depth = 1; depth <= Descent::kDeepest; depth *= 2) {
    const Type found = Finder(*this).find(type, depth);
    if (!found.is_none()) return found;
  }
  throw OutOfBudget();
}

}  // namespace vennet::types
