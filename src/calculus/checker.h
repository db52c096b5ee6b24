#pragma once

#include <absl/container/flat_hash_map.h>

#include "calculus/relations.h"

namespace vennet::calculus {

// The typing rules of both languages. They differ in one thing: where FunSub asks for a subtype, the small
// Python asks for an equal type.
class Checker {
 public:
  // With a `record`, each rule that is used is added to its premises.
  Checker(types::Engine& engine, Arena& arena, Language language, Derivation* record)
      : relations_(engine, arena, language),
        engine_(engine),
        arena_(arena),
        language_(language),
        step_(record) {}

  // These throw Rejection or OutOfBudget.
  const TypeTree& check(const Term& term);
  bool is_subtype(const TypeTree& subtype, const TypeTree& supertype);

 private:
  const TypeTree& apply_rule(const Term& term);
  const TypeTree& variable(const Term& term);
  const TypeTree& comparison(const Term& term);
  const TypeTree& conditional(const Term& term);
  const TypeTree& function(const Term& term);
  const TypeTree& application(const Term& term);
  const TypeTree& record(const Term& term);
  const TypeTree& projection(const Term& term);
  const TypeTree& type_application(const Term& term);
  const TypeTree& pack(const Term& term);
  const TypeTree& open(const Term& term);
  const TypeTree& sequence(const Term& term);

  void bind(Symbol name, const TypeTree& type);
  const TypeTree& check_with(Symbol name, const TypeTree& type, const Term& body);
  // `role` names the term in the complaint.
  void expect(const Term& term, const TypeTree& wanted, std::string_view role);
  void require(const TypeTree& found, const TypeTree& wanted, const Term& blamed, std::string_view role);
  Relations::Outcome equate(const TypeTree& left, const TypeTree& right);
  // The type, or the bound of a variable, which must have this form.
  const TypeTree& expose(const TypeTree& type, TypeTree::Form form, const Term& blamed,
                         std::string_view complaint);
  [[noreturn]] void reject(const Term& blamed, std::string reason);

  std::string text(const TypeTree& type) const;
  std::string judgement(const Term& term) const;

  Relations relations_;
  types::Engine& engine_;
  Arena& arena_;
  Language language_;
  Derivation* step_;
  size_t depth_ = 0;
  // Each variable's types, the innermost last, and the variables in the order of their binding.
  absl::flat_hash_map<Symbol, std::vector<const TypeTree*>> variables_;
  std::vector<std::pair<Symbol, const TypeTree*>> context_;
};

}  // namespace vennet::calculus
