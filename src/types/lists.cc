// A list literal is one cell, or a uniform run of cells, which unfolds to a cell whose tail holds the run
// again. So patterns by length are exact, and list(t) needs no recursive reference.

#include <absl/container/flat_hash_set.h>

#include "types/shape.h"

namespace vennet::types {
namespace {

// Whether the run surely ends where its terminator begins.
bool ends_plainly(const Shape& list) {
  const Node& terminator = stored(list.slots[1].value);
  return list.repeats && terminator.form == Node::Form::kGround && (terminator.kinds & kCons) == 0;
}

Type tail_of_run(const Literal& run) {
  const Node* tail = run.tail.load(std::memory_order_acquire);
  if (tail == nullptr) {
    const Node& terminator = stored(run.slots[1].value);
    NodeDraft draft = NodeDraft::without_clauses(terminator);
    draft.clauses.assign(terminator.clauses().begin(), terminator.clauses().end());
    draft.clauses.push_back(run.clause);
    tail = intern(draft).node();
    run.tail.store(tail, std::memory_order_release);
  }
  return Type(tail);
}

// The run that a cell merely unfolds, if there is one.
const Literal* run_behind(Type head, Type tail) {
  const Node& node = stored(tail);
  if (node.form != Node::Form::kGround) return nullptr;
  const Clauses lists = clauses_of(node, kCons);
  if (lists.size() != 1 || !lists.front()->is_literal()) return nullptr;
  const Literal& run = lists.front()->first();
  return ends_plainly(run) && run.slots[0].value == head && tail_of_run(run) == tail ? &run : nullptr;
}

const Literal* build_list(Type first, Type second, bool repeats) {
  if (first.is_none() || second.is_none()) return nullptr;
  if (!repeats) {
    if (const Literal* run = run_behind(first, second)) return run;
  } else if (first == term() && (stored(second).whole | kCons) == kAllKinds) {
    return top_literal(kCons);
  }
  const std::array<Field, 2> slots{{{.value = first}, {.value = second}}};
  return intern(Shape{.kind = kCons, .repeats = repeats, .slots = slots});
}

Type build_run(Type element, Type terminator) {
  return type_of(build_list(element, terminator, true));
}

// Visits each literal along the spines of the lists.
template <typename Visit>
void walk_spines(Engine& engine, Type lists, Visit visit) {
  absl::flat_hash_set<Type> seen;
  for (Types pending{lists}; !pending.empty();) {
    const Type next = pending.back();
    pending.pop_back();
    if ((kinds_of(next) & kCons) == 0) continue;
    for (const Clause* clause : clauses_of(unfold(engine.ground(next)), kCons)) {
      engine.context().charge();
      if (is_empty(engine, *clause)) continue;
      // Cutting a run by its negatives gives cells that lead back to the same elements.
      const bool stays_whole =
          clause->positives().size() == 1 && (clause->negatives().empty() || clause->first().repeats);
      for (const Literal* literal :
           stays_whole ? LiteralList{&clause->first()} : pieces(engine, type_of(clause), kCons)) {
        visit(*literal);
        const Type rest = literal->slots[1].value;
        if ((kinds_of(rest) & kCons) != 0 && seen.insert(rest).second) pending.push_back(rest);
      }
    }
  }
}

}  // namespace

const Literal* build_list(const Shape& list) {
  return build_list(list.slots[0].value, list.slots[1].value, list.repeats);
}

bool repeat_alike(const Shape& left, const Shape& right) {
  return left.repeats && right.repeats && ends_plainly(left) && ends_plainly(right);
}

Type tail_of(Engine& engine, const Shape& list) {
  if (!list.repeats) return list.slots[1].value;
  const Literal* run = build_list(list);
  if (run == nullptr) return none();
  if (ends_plainly(*run)) return tail_of_run(*run);
  return combine(engine, Operation::kUnite, list.slots[1].value, run->type(), Mode::kBare);
}

SlotPair pair_of_tails(Engine& engine, const Shape& left, const Shape& right) {
  SlotPair pair{{.value = tail_of(engine, left)}, {.value = tail_of(engine, right)}};
  const auto comes_back = [](const Shape& list) {
    const Type tail = list.slots[1].value;
    return list.repeats || stored(tail).is_knot || (tail == term() && list.slots[0].value == term());
  };
  pair.knotted = comes_back(left) && comes_back(right);
  return pair;
}

Type Engine::cons(Type head, Type tail) {
  return type_of(build_list(head, tail, false));
}

Type Engine::list(Type element) {
  const Type run = build_run(element, of_kinds(kEmptyList));
  return run.is_none() ? of_kinds(kEmptyList) : tail_of_run(run.node()->clauses().front()->first());
}

Type Engine::non_empty_list(Type element, Type terminator) {
  if (element.is_none() || (kinds_of(terminator) & kCons) == 0 || unfold(terminator).is_decision()) {
    return build_run(element, terminator);
  }
  const Type last = unite(restrict(terminator, kAllKinds & ~kCons), list_terminators(terminator));
  return build_run(unite(element, list_elements(terminator)), last);
}

Type Engine::head(Type lists) {
  Type heads;
  for (const Literal* literal : pieces(*this, lists, kCons)) heads = unite(heads, literal->slots[0].value);
  return heads;
}

Type Engine::tail(Type lists) {
  Type tails;
  for (const Literal* literal : pieces(*this, lists, kCons)) {
    tails = unite(tails, ends_plainly(*literal) ? tail_of_run(*literal) : tail_of(*this, *literal));
  }
  return tails;
}

Type Engine::list_elements(Type lists) {
  if ((whole_kinds_of(lists) & kCons) != 0) return term();
  return context_->memo.recall(memo_key(Question::kElements, hash_of(lists)), [&] {
    Types elements;
    walk_spines(*this, lists, [&](const Literal& literal) { elements.push_back(literal.slots[0].value); });
    return unite(elements);
  });
}

Type Engine::list_terminators(Type lists) {
  return context_->memo.recall(memo_key(Question::kTerminators, hash_of(lists)), [&] {
    Type terminators;
    walk_spines(*this, lists, [&](const Literal& literal) {
      terminators = unite(terminators, restrict(literal.slots[1].value, kAllKinds & ~kCons));
    });
    return terminators;
  });
}

}  // namespace vennet::types
