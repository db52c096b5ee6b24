// Supersets that are simpler. Negatives are dropped first, and then shapes merge part by part.

#include "types/shape.h"

namespace vennet::types {
namespace {

// How alike two shapes must be to merge, from the mildest loss to the worst.
enum class Likeness : uint8_t { kSameLayout, kSameTag, kSameSize, kSameKind };

bool same_keys(const Shape& left, const Shape& right) {
  return std::ranges::equal(left.slots, right.slots, {}, &Field::key, &Field::key);
}

bool are_alike(const Literal& left, const Literal& right, Likeness likeness) {
  if (left.name != right.name) return false;
  if (left.group != right.group && likeness < Likeness::kSameSize) return false;
  if (left.kind != kMap) return left.kind != kTuple || left.slots.size() == right.slots.size();
  return is_tagged(left.group) || likeness > Likeness::kSameLayout || same_keys(left, right);
}

LiteralList merge_alike(Engine& engine, Literals literals, Likeness likeness) {
  if (likeness == Likeness::kSameKind) return {top_literal(literals.front()->kind)};
  LiteralList merged;
  for (const Literal* literal : literals) {
    engine.context().charge(1 + merged.size() / 16);
    const auto alike = std::ranges::find_if(
        merged, [&](const Literal* other) { return are_alike(*other, *literal, likeness); });
    if (alike == merged.end()) {
      merged.push_back(literal);
    } else {
      Draft both = join(engine, **alike, *literal);
      *alike = build(both);
    }
  }
  return merged;
}

LiteralList positives_of(Engine& engine, Clauses clauses) {
  LiteralList literals;
  for (const Clause* clause : clauses) {
    if (is_empty(engine, *clause)) continue;
    Draft whole = meet_all(engine, clause->positives(), Mode::kSimplifying);
    literals.push_back(clause->positives().size() == 1 ? &clause->first() : build(whole));
  }
  return literals;
}

// Applies `change` to the ground types below the variables. Both branches only grow, so the type does.
Type change_leaves(Engine& engine, const Node& decision, absl::FunctionRef<Type(Type)> change) {
  const Descent descent(engine);
  const Type inside = type_of(unfold(change(decision.inside())));
  return intern_decision(decision.variable(), inside, type_of(unfold(change(decision.outside()))));
}

void drop_listed(NodeDraft& draft, Kind kind) {
  if (kind == kAtom) draft.atoms.clear();
  if (kind == kBinary) draft.strings.clear();
  if (kind == kInteger) draft.cuts.clear();
  draft.base |= kind;
}

Type uniform_lists(Engine& engine, const Node& node, absl::FunctionRef<Type(Type)> change) {
  const Type lists = engine.restrict(type_of(node), kCons);
  const Type element = change(engine.list_elements(lists));
  return engine.non_empty_list(element, change(engine.list_terminators(lists)));
}

class Widener {
 public:
  Widener(Engine& engine, const WideningLimits& limits) : engine_(engine), limits_(limits) {}

  Type widen(Type type, uint32_t depth) const {
    const Node& node = stored(type);
    if (fits(node.summary, depth)) return type;
    const uint64_t key = memo_key(Question::kWiden, node.summary.hash,
                                  uint64_t{limits_.literals} << 32 | limits_.shapes, depth);
    return engine_.context().memo.recall(key, [&] {
      if (node.is_decision())
        return change_leaves(engine_, node, [&](Type leaf) { return widen(leaf, depth); });
      return widen_ground(node, depth);
    });
  }

 private:
  bool fits(const Summary& summary, uint32_t depth) const {
    constexpr uint32_t kLargestExactCount = std::numeric_limits<uint8_t>::max() - 1;
    return summary.depth <= std::min(depth, kLargestExactCount) &&
           summary.literals <= std::min(limits_.literals, kLargestExactCount) &&
           summary.shapes <= std::min(limits_.shapes, kLargestExactCount);
  }

  Type widen_ground(const Node& node, uint32_t depth) const {
    const Descent descent(engine_);
    NodeDraft scalars = NodeDraft::without_clauses(node);
    if (node.atoms().size() > limits_.literals) drop_listed(scalars, kAtom);
    if (node.strings().size() > limits_.literals) drop_listed(scalars, kBinary);
    if ((node.cuts().size() + 1) / 2 > limits_.literals) drop_listed(scalars, kInteger);
    Types parts{intern(scalars)};
    for (Kinds rest = node.kinds & ~node.whole & kStructuredKinds; rest != 0; rest &= rest - 1) {
      widen_kind(node, first_kind(rest), depth, parts);
    }
    return engine_.unite(parts);
  }

  void widen_kind(const Node& node, Kind kind, uint32_t depth, Types& parts) const {
    const Clauses clauses = clauses_of(node, kind);
    if (clauses.size() <= limits_.shapes &&
        std::ranges::all_of(clauses, [&](const Clause* clause) { return fits(clause->summary, depth); })) {
      parts.push_back(engine_.restrict(type_of(node), kind));
    } else if (kind == kFunction) {
      for (const Clause* clause : clauses) parts.push_back(widen_functions(*clause, depth, clauses.size()));
    } else if (kind == kPid || (kind == kCons && depth == 0)) {
      parts.push_back(kind == kPid ? of_kinds(kind)
                                   : uniform_lists(engine_, node, [&](Type part) { return cut(part); }));
    } else if (kind == kCons) {
      parts.push_back(uniform_lists(engine_, node, [&](Type part) { return widen(part, depth - 1); }));
    } else {
      LiteralList literals = positives_of(engine_, clauses);
      for (const Likeness likeness :
           {Likeness::kSameLayout, Likeness::kSameTag, Likeness::kSameSize, Likeness::kSameKind}) {
        if (literals.size() > limits_.shapes) literals = merge_alike(engine_, literals, likeness);
      }
      for (const Literal* literal : literals) parts.push_back(widen_literal(*literal, depth));
    }
  }

  // Past the depth limit, a list still says whether it is proper.
  static Type cut(Type part) { return part.is_none() || part == of_kinds(kEmptyList) ? part : term(); }

  Type widen_literal(const Literal& literal, uint32_t depth) const {
    if (depth > 0) return type_of(transform(literal, [&](Type part) { return widen(part, depth - 1); }));
    // A struct or an instance keeps its name, which costs no depth worth counting.
    if (literal.kind == kInstance) return type_of(transform(literal, [](Type) { return term(); }));
    if (literal.kind != kMap || !is_tagged(literal.group)) return of_kinds(literal.kind);
    return engine_.map(
        {{*std::ranges::find(literal.slots, struct_key(), &Field::key)}, {{kAllKinds, term()}}});
  }

  // Parameters could only shrink, so they stay as they are or the arrow goes.
  Type widen_functions(const Clause& clause, uint32_t depth, size_t alternatives) const {
    if (clause.first().is_top()) return of_kinds(kFunction);
    const size_t arity = clause.first().slots.size() - 1;
    Type result = engine_.functions_of_arity(arity);
    if (depth == 0 || std::max(alternatives, clause.positives().size()) > limits_.shapes) return result;
    for (const Literal* arrow : clause.positives()) {
      if (!fits(stored(parameters_of(*arrow)).summary, depth)) continue;
      const Type widened =
          engine_.arrow(values_of(arrow->slots.first(arity)), widen(arrow->slots[arity].value, depth - 1));
      result = engine_.intersect(result, widened);
    }
    return result;
  }

  Engine& engine_;
  const WideningLimits& limits_;
};

Type generalise_ground(Engine& engine, const Node& node) {
  const Descent descent(engine);
  const auto generalise = [&](Type part) { return engine.generalise(part); };
  NodeDraft scalars = NodeDraft::without_clauses(node);
  if (!node.strings().empty()) drop_listed(scalars, kBinary);
  // A half-line, such as pos_integer(), is no literal.
  if (node.cuts().size() > 1) drop_listed(scalars, kInteger);
  Types parts{intern(scalars)};
  for (Kinds rest = node.kinds & ~node.whole & kStructuredKinds; rest != 0; rest &= rest - 1) {
    const Kind kind = first_kind(rest);
    if (kind == kFunction || kind == kPid) {
      parts.push_back(engine.restrict(type_of(node), kind));
    } else if (kind == kCons) {
      parts.push_back(uniform_lists(engine, node, generalise));
    } else {
      for (const Literal* literal :
           merge_alike(engine, positives_of(engine, clauses_of(node, kind)), Likeness::kSameLayout)) {
        parts.push_back(type_of(transform(*literal, generalise)));
      }
    }
  }
  return engine.unite(parts);
}

// Merging can unfold a reference without end, so generalising stops at this depth.
constexpr uint32_t kDeepestGeneralised = 24;

}  // namespace

Type Engine::widen(Type type, const WideningLimits& limits) {
  return Widener(*this, limits).widen(type, limits.depth);
}

Type Engine::generalise(Type type) {
  const Node& node = stored(type);
  if (is_reference(type) || node.is_plain()) return type;
  if (node.summary.recursive && context_->nesting > kDeepestGeneralised) return type;
  const uint64_t key = memo_key(Question::kGeneralise, node.summary.hash);
  return context_->memo.recall(key, [&] {
    // Meeting a type inside itself leaves it as it is.
    context_->memo.set(key, std::bit_cast<uintptr_t>(type));
    if (node.is_decision()) return change_leaves(*this, node, [&](Type leaf) { return generalise(leaf); });
    return generalise_ground(*this, node);
  });
}

}  // namespace vennet::types
