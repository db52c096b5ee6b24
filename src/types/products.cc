// Tuples, list cells and maps are all products, and one procedure takes their negatives away.

#include "types/shape.h"

namespace vennet::types {
namespace {

// Past this many pieces of one clause, a view gives up on its negatives.
constexpr size_t kMostPieces = 128;

class Splitter {
 public:
  Splitter(Engine& engine, Mode mode, absl::FunctionRef<bool(const Draft&)> visit)
      : engine_(engine), mode_(mode), visit_(visit) {}

  bool is_empty(const Field& slot) const { return !slot.optional && engine_.is_empty(slot.value); }

  // Every slot of `piece` is inhabited.
  bool split(const Draft& piece, Literals negatives) const {
    const Descent descent(engine_);
    for (; !negatives.empty(); negatives = negatives.subspan(1)) {
      engine_.context().charge();
      const Literal& negative = *negatives.front();
      if (!may_overlap(engine_, piece.shape(), negative)) continue;
      if (piece.kind == kTuple && !sizes_are_within(piece.shape(), negative))
        return split_by_size(piece, negatives);
      if (piece.kind == kMap && unlisted_keys_escape(piece, negative)) continue;
      return split_on(piece, negative, negatives.subspan(1));
    }
    return visit_(piece);
  }

 private:
  // There is always a fresh key to escape by, whatever the other negatives ask of the listed ones.
  bool unlisted_keys_escape(const Draft& piece, const Literal& negative) const {
    return !every_domain_pair(piece.shape(), negative, [&](Kinds, const SlotPair& pair) {
      return engine_.is_empty(bare_subtract(engine_, pair.left.value, pair.right.value));
    });
  }

  bool split_by_size(Draft piece, Literals negatives) const {
    piece.open = false;
    if (!split(piece, negatives)) return false;
    piece.open = true;
    piece.slots.push_back({.value = term()});
    return split(piece, negatives);
  }

  // One piece for each place at which a value can first escape the negative.
  bool split_on(const Draft& piece, const Literal& negative, Literals rest) const {
    Draft next = align(engine_, piece.shape(), negative);
    size_t place = 0;
    bool stopped = false;
    every_pair(engine_, piece.shape(), negative, [&](const SlotPair& pair) {
      Field& slot = next.slots[place++];
      const Field outside = combine_slots(engine_, Operation::kSubtract, pair, mode_);
      if (is_empty(outside)) return true;
      slot = outside;
      stopped = !split(next, rest);
      if (stopped) return false;
      slot = combine_slots(engine_, Operation::kIntersect, pair, mode_);
      return !is_empty(slot);
    });
    return !stopped;
  }

  Engine& engine_;
  Mode mode_;
  absl::FunctionRef<bool(const Draft&)> visit_;
};

void add_pieces(Engine& engine, const Clause& clause, LiteralList& result) {
  const size_t start = result.size();
  const auto add = [&](Draft piece) {
    if (const Literal* literal = build(piece)) result.push_back(literal);
    return result.size() - start <= kMostPieces;
  };
  const bool splits = !clause.negatives().empty() && (clause.kind() & (kTuple | kCons | kMap)) != 0;
  if (splits && every_piece(engine, clause, Mode::kSimplifying, add)) return;
  result.resize(start);
  add(meet_all(engine, clause.positives(), Mode::kSimplifying));
}

}  // namespace

bool every_piece(Engine& engine, const Clause& clause, Mode mode,
                 absl::FunctionRef<bool(const Draft&)> visit) {
  const Splitter splitter(engine, mode, visit);
  const Draft whole = unrolled_meet(engine, clause.positives(), mode);
  if (std::ranges::any_of(whole.slots, [&](const Field& slot) { return splitter.is_empty(slot); }))
    return true;
  return splitter.split(whole, clause.negatives());
}

LiteralList pieces(Engine& engine, Type type, Kind kind) {
  return pieces(engine, type, kind, [](const Clause& clause) { return &clause; });
}

LiteralList pieces(Engine& engine, Type type, Kind kind,
                   absl::FunctionRef<const Clause*(const Clause&)> loosen) {
  LiteralList result;
  if ((kinds_of(type) & kind) == 0) return result;
  if (unfold(type).is_decision()) type = engine.ground(engine.restrict(type, kind));
  const Clauses clauses = clauses_of(unfold(type), kind);
  engine.context().charge(1 + clauses.size() / 4);
  for (const Clause* clause : clauses) {
    if (!clause->is_literal()) clause = loosen(*clause);
    if (is_empty(engine, *clause)) continue;
    if (clause->is_literal()) {
      result.push_back(&clause->first());
    } else {
      add_pieces(engine, *clause, result);
    }
  }
  return result;
}

}  // namespace vennet::types
