#pragma once

#include <vector>

#include "beam/term.h"
#include "beam/typespecs.h"
#include "notation/builtins.h"

namespace vennet::beam {

// Turns one typespec from Erlang's abstract format into our syntax. docs/core.md has the rules.
class TypeConverter {
 public:
  TypeConverter(Typespecs& owner, Arena& arena, Position position)
      : owner_(owner), arena_(arena), position_(position), build_(arena, position) {}

  // From the list of a spec's clauses.
  const notation::Signature* signature(const Term& clauses);
  // From `{name, body, parameters}`.
  const notation::TypeDefinition* definition(notation::TypeDefinition::Form form, const Term& form_term);
  // `overrides` are the `field :: type` of a use of the record.
  const notation::TypeExpr* record(const Typespecs::Record& record, std::span<const Term> overrides);

 private:
  using TypeExpr = notation::TypeExpr;
  using Parts = absl::InlinedVector<const TypeExpr*, 8>;

  // Where a variable of a spec's clause occurs, once bounds are put in.
  enum Place : uint8_t { kInput = 1, kResult = 2, kRecursion = 4 };
  struct Variable {
    std::string_view name;
    const Term* bound = nullptr;
    uint8_t places = 0;
    bool visiting = false;
    uint32_t uses = 0;
    bool recursive = false;
    const TypeExpr* meaning = nullptr;
  };

  const TypeExpr* clause(const Term& form, size_t index, std::vector<notation::Quantifier>& quantifiers);
  Variable& variable_named(std::string_view name);
  void note_variables(const Term& type, Place place);
  const TypeExpr* variable(std::string_view name);
  const TypeExpr* recursive_bound(size_t index);
  const TypeExpr* rigid(Symbol name);

  const TypeExpr* convert(const Term& type);
  Parts convert_all(std::span<const Term> types);
  const TypeExpr* built_in(const Term& type);
  const TypeExpr* remote(const Term& reference);
  const TypeExpr* named(Symbol module, Symbol name, notation::TypeExprs arguments);
  const TypeExpr* arrow(std::span<const Term> parts);
  const TypeExpr* record_use(std::span<const Term> parts);
  const TypeExpr* any_native_record();
  const TypeExpr* atom(Symbol name);
  std::optional<int64_t> integer(const Term& form);

  Typespecs& owner_;
  Arena& arena_;
  Position position_;
  notation::TypeExprBuilder build_;
  std::vector<Variable> variables_;
  std::vector<Symbol> open_records_;
  size_t clause_index_ = 0;
  int depth_ = 0;
};

}  // namespace vennet::beam
