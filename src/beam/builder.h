#pragma once

#include <absl/container/inlined_vector.h>

#include <initializer_list>
#include <optional>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "beam/site.h"
#include "core/module.h"

namespace vennet::beam {

using ExprList = absl::InlinedVector<const core::Expr*, 8>;

// Names that lowering uses all the time.
struct Names {
  Symbol erlang{"erlang"};
  Symbol yes{"true"};
  Symbol no{"false"};
  Symbol nil{"nil"};
  Symbol error{"error"};
  Symbol apply{"apply"};
  Symbol strictly_equal{"=:="};
  Symbol minus{"-"};
  Symbol plus{"+"};
  Symbol member{"member"};
  Symbol struct_key{"__struct__"};
};
const Names& names();

// The size and type of a segment, gathered from its specifiers.
struct SegmentSpec {
  std::optional<core::SegmentType> type;
  const core::Expr* size = nullptr;
  int64_t unit = 0;  // Zero for the type's own.

  // Takes a specifier without arguments. Those of sign and byte order change nothing.
  void add(std::string_view specifier);
};

// Makes the core nodes of one function, in the canonical forms of docs/core.md.
class Builder {
 public:
  using Expr = core::Expr;
  using Operands = std::initializer_list<const Expr*>;

  explicit Builder(Arena& arena) : arena_(arena) {}

  // Operands are copied, except by `adopt`.
  Expr* adopt(core::Form form, Site site, core::ExprSlice operands) {
    ++size_;
    return arena_.make<Expr>(form, site.generated, false, core::SegmentType::kInteger, site.position,
                             operands);
  }
  Slice<const Expr*> make_operands(size_t count) { return arena_.make_slice<const Expr*>(count); }
  Expr* node(core::Form form, Site site) { return adopt(form, site, {}); }
  Expr* node(core::Form form, Site site, core::Exprs operands) { return adopt(form, site, copy(operands)); }
  Expr* node(core::Form form, Site site, Operands operands) { return adopt(form, site, copy(operands)); }
  Slice<core::Clause> make_clauses(size_t count) { return arena_.make_slice<core::Clause>(count); }
  template <typename Range>
  Slice<typename Range::value_type> copy(const Range& range) {
    return arena_.copy_slice(range);
  }

  Expr* atom(Symbol name, Site site);
  Expr* integer(int64_t value, Site site);
  Expr* string(std::string_view text, Site site);
  Expr* variable(Symbol name, int64_t slot, Site site);
  Expr* unsupported(std::string_view what, Site site);
  // `[heads... | tail]`, merged with a tail that is written as a list.
  const Expr* cons(ExprList heads, const Expr* tail, Site site);
  // Brings a __struct__ key to the front.
  const Expr* map(ExprList& keys_and_values, Site site);
  const Expr* segment(const Expr* value, const SegmentSpec& spec, Site site);
  const Expr* block(core::Exprs steps, Site site);
  // A kBind, kGenerator or kBitGenerator.
  const Expr* binder(core::Form form, const Expr* pattern, core::Exprs guards, const Expr* source, Site site);

  // Folds signs into literals, `apply` into what it calls, and `lists:member` on a written list to kOneOf.
  const Expr* call(Symbol module, Symbol name, core::Exprs arguments, Site site, bool local = false);
  const Expr* call(std::string_view module, std::string_view name, Operands arguments, Site site);
  const Expr* function_ref(Symbol module, Symbol name, int64_t arity, Site site, bool local = false);
  const Expr* dynamic_call(const Expr* module, Symbol name, core::Exprs arguments, Site site);
  // `a orelse b orelse ...`, with runs of strict comparisons of one subject as kOneOf.
  const Expr* any_of(core::Exprs alternatives, Site site);

  // Slots are numbered from 0 in each clause of the function.
  void begin_clause() { next_slot_ = 0; }
  int64_t new_slot();
  // Null for the stub of a native function.
  const core::Body* finish(std::span<const core::Clause> clauses);

 private:
  const Expr* fold_erlang_call(Symbol name, core::Exprs arguments, Site site);

  Arena& arena_;
  std::vector<const Expr*> calls_;
  uint32_t size_ = 0;
  uint32_t next_slot_ = 0;
  uint32_t slot_count_ = 0;
};

inline bool is_atom(const core::Expr& expr, Symbol name) {
  return expr.form == core::Form::kAtom && expr.name == name;
}

inline bool is_erlang_call(const core::Expr& expr, std::string_view name) {
  return expr.form == core::Form::kCall && expr.module == names().erlang && expr.name.text() == name;
}

}  // namespace vennet::beam
