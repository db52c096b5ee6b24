// Values are finite, so a clause is assumed empty while it is being examined. "Inhabited" is final at
// once. "Empty" is final only when every assumption that it used has been confirmed, and is forgotten if
// one of them fails.

#include "types/shape.h"

namespace vennet::types {
namespace {

// In the memo. An assumption is kFirstAssumption plus its index.
enum Status : uint64_t { kUnknown, kInhabited, kEmpty, kFirstAssumption };

class Assumption {
 public:
  Assumption(Context& context, uint64_t key)
      : context_(context), key_(key), index_(context.assumptions.size()), outer_oldest_(context.oldest_used) {
    context.assumptions.push_back(key);
    context.memo.set(key, kFirstAssumption + index_);
    context.oldest_used = index_;
  }

  ~Assumption() {
    if (!concluded_) settle(kUnknown);
  }

  Assumption(const Assumption&) = delete;
  Assumption& operator=(const Assumption&) = delete;

  void conclude(bool empty) {
    concluded_ = true;
    if (!empty) {
      settle(kUnknown);
      context_.memo.set(key_, kInhabited);
    } else if (context_.oldest_used >= index_) {
      settle(kEmpty);
    } else {
      context_.oldest_used = std::min(context_.oldest_used, outer_oldest_);
    }
  }

 private:
  // Decides this assumption and all that were made after it.
  void settle(Status status) {
    for (size_t index = index_; index < context_.assumptions.size(); ++index) {
      context_.memo.set(context_.assumptions[index], status);
    }
    context_.assumptions.resize(index_);
    context_.oldest_used = outer_oldest_;
  }

  Context& context_;
  uint64_t key_;
  size_t index_;
  size_t outer_oldest_;
  bool concluded_ = false;
};

template <typename Examine>
bool decide(Engine& engine, uint64_t key, Examine examine) {
  Context& context = engine.context();
  const uint64_t status = context.memo.find(key).value_or(kUnknown);
  if (status >= kFirstAssumption)
    context.oldest_used = std::min(context.oldest_used, status - kFirstAssumption);
  if (status != kUnknown) return status != kInhabited;

  const Descent descent(engine);
  Assumption assumption(context, key);
  const bool empty = examine();
  assumption.conclude(empty);
  return empty;
}

}  // namespace

bool is_empty(Engine& engine, const Clause& clause) {
  if (clause.summary.inhabited) return false;
  return decide(engine, memo_key(Question::kEmpty, clause.summary.hash), [&] {
    if (clause.kind() == kFunction) return functions_are_empty(engine, clause);
    if (clause.kind() == kPid || clause.kind() == kInstance) return nominals_are_empty(engine, clause);
    return every_piece(engine, clause, Mode::kBare, [](const Draft&) { return false; });
  });
}

bool Engine::is_empty(Type type) {
  if (type.is_none()) return true;
  const Node& node = unfold(type);
  if (node.summary.inhabited) return false;
  if (node.is_decision()) {
    return decide(*this, memo_key(Question::kEmpty, node.summary.hash),
                  [&] { return is_empty(node.inside()) && is_empty(node.outside()); });
  }
  return std::ranges::all_of(node.clauses(),
                             [&](const Clause* clause) { return types::is_empty(*this, *clause); });
}

}  // namespace vennet::types
