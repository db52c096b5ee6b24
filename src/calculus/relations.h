#pragma once

#include <vector>

#include "calculus/derivation.h"
#include "calculus/term.h"
#include "types/engine.h"

namespace vennet::calculus {

// Puts the calculi's questions about types to the engine. It may throw Rejection or OutOfBudget.
class Relations {
 public:
  Relations(types::Engine& engine, Arena& arena, Language language)
      : engine_(engine), arena_(arena), language_(language) {}

  bool is_subtype(const TypeTree& subtype, const TypeTree& supertype);
  // The engine's verdict on the pair and on its parts, under the names of the classic rules.
  Derivation derive_subtype(const TypeTree& subtype, const TypeTree& supertype);
  // The least common supertype; null if that is Top and neither type is.
  const TypeTree* join(const TypeTree& left, const TypeTree& right) { return extreme(left, right, true, 0); }

  const TypeTree* make_unknown();

  enum class Outcome : uint8_t { kSolved, kClash, kRecursive };
  // Makes the types equal, by the most general solution. Adds the unknowns that it settles to `solved`.
  Outcome equate(const TypeTree& left, const TypeTree& right, std::vector<const TypeTree*>& solved);

  const TypeTree* substitute(const TypeTree& type, const Binder* variable, const TypeTree* value);
  bool mentions(const TypeTree& type, const Binder* variable, size_t depth = 0);

 private:
  using Renaming = std::vector<std::pair<const Binder*, const TypeTree*>>;

  void descend(size_t depth);
  types::Type meaning(const TypeTree& given, size_t depth = 0);
  types::Type compound_meaning(const TypeTree& type, size_t depth);
  types::Type quantified_meaning(const TypeTree& type, size_t depth);
  const TypeTree* read_back(types::Type type, size_t depth);
  const TypeTree* rename(const TypeTree& type, Renaming& renaming, size_t depth);
  const TypeTree* rename_quantified(const TypeTree& type, Renaming& renaming, size_t depth);
  const TypeTree* extreme(const TypeTree& left, const TypeTree& right, bool upward, size_t depth);
  const TypeTree* extreme_record(const TypeTree& left, const TypeTree& right, bool upward, size_t depth);
  void derive_parts(const TypeTree& subtype, const TypeTree& supertype, Derivation& step);

  types::Engine& engine_;
  Arena& arena_;
  Language language_;
  std::vector<const TypeTree*> unknowns_;
  std::vector<const Binder*> quantified_;  // Those that enclose the type being translated.
  std::vector<const Binder*> free_;
};

}  // namespace vennet::calculus
