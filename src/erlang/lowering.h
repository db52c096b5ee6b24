#pragma once

#include <absl/container/flat_hash_map.h>

#include <vector>

#include "beam/builder.h"
#include "beam/limits.h"
#include "beam/typespecs.h"

namespace vennet::erlang {

struct Imports {
  absl::flat_hash_map<core::FunctionName, Symbol> functions;
};

// What lowering needs to know of the module around a function.
struct Surroundings {
  const core::Module& module;
  beam::Typespecs& typespecs;
  const Imports& imports;
};

// Lowers one function from Erlang's abstract format. docs/core.md describes the result.
class Lowering {
 public:
  Lowering(const Surroundings& surroundings, const core::FunctionHead& head, Arena& arena)
      : surroundings_(surroundings), head_(head), build_(arena) {}

  // The reader stands at the list of clauses.
  const core::Body* function(beam::Reader clauses);

 private:
  using Expr = core::Expr;
  using Term = beam::Term;
  using Terms = std::span<const Term>;
  using Record = beam::Typespecs::Record;

  struct Binding {
    std::string_view name;
    int64_t slot = 0;
  };
  using Bindings = std::vector<Binding>;

  // Forgets the variables bound during its life: those of a fun, a comprehension or a `try`.
  class Scope {
   public:
    explicit Scope(Lowering& lowering)
        : lowering_(lowering), bound_(lowering.bound_.size()), shared_(std::exchange(lowering.shared_, {})) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
      lowering_.bound_.resize(bound_);
      lowering_.shared_ = std::move(shared_);
    }

   private:
    Lowering& lowering_;
    size_t bound_;
    Bindings shared_;
  };

  // Lets each branch of a `case`, `if` or `receive` start from the same variables, and gives a variable that
  // several of them bind one slot. All stay bound afterwards.
  class Branches {
   public:
    explicit Branches(Lowering& lowering)
        : lowering_(lowering), bound_(lowering.bound_.size()), shared_(lowering.shared_.size()) {}
    Branches(const Branches&) = delete;
    Branches& operator=(const Branches&) = delete;
    ~Branches();

    void end_branch();

   private:
    Lowering& lowering_;
    size_t bound_;
    size_t shared_;
  };

  [[nodiscard]] beam::SiteScope enter(const Term& form) { return {depth_, site_, site_of(form)}; }

  // lowering.cc
  Slice<const core::Clause> function_clauses(beam::Reader clauses);
  beam::Site site_of(const Term& form) const;
  const Expr* expr(const Term& form);
  const Expr* literal(const Term& form);
  const Expr* variable(std::string_view name);
  const Expr* operation(const Term& form);
  const Expr* or_else(const Term& form);
  const Expr* call(const Term& form);
  const Expr* named_call(Symbol name, Terms arguments);
  const Expr* erlang_call(Symbol name, Terms arguments);
  const Expr* fun(const Term& form);
  const Expr* function_ref(Symbol name, int64_t arity);
  Symbol home_of(core::FunctionName function) const;
  const Expr* body(const Term& forms);
  const Expr* atom(std::string_view name);
  beam::ExprList exprs(Terms forms);

  // data.cc: the forms that patterns and expressions share. `part` lowers what they hold.
  using Part = const Expr* (Lowering::*)(const Term&);
  const Expr* data(const Term& form, Part part);
  beam::ExprList parts(Terms forms, Part part);
  const Expr* list(const Term& form, Part part);
  const Expr* map(Terms fields, Part part);
  const Expr* map_update(const Term& form);
  const Expr* segment(const Term& form, Part part);
  const Expr* pattern(const Term& form);
  const Expr* constant_pattern(const Term& form);
  core::ExprSlice head(Terms patterns, bool shadows);
  const Expr* bind(std::string_view name);
  const Expr* temporary();

  // records.cc
  const Record* tuple_record(const Term& name);
  const Expr* record(const Term& form, Part part);
  const Expr* native_record(const Term& form, Part part);
  const Expr* initial_value(const beam::Typespecs::RecordField& field);
  const Expr* record_update(const Term& form);
  const Expr* record_field(const Term& form);
  const Expr* record_index(const Term& form);
  const Expr* record_test(Terms arguments);
  const Expr* record_info(Terms arguments);
  const Expr* native_key();
  const Expr* map_test(const Term& argument);
  const Expr* native_shape(const Term& name);

  // control.cc
  core::Clause clause(const Term& form, bool shadows);
  core::ExprSlice guards(const Term& alternatives);
  const Expr* all_of(Terms tests);
  Slice<const core::Clause> clauses(const Term& forms, size_t arity, Branches& branches);
  const Expr* case_of(const Term& form);
  const Expr* lambda(const Term& clause_forms, std::string_view own_name);
  const Expr* receive(const Term& form);
  const Expr* try_of(const Term& form);
  core::Clause handler(const Term& form);
  const Expr* catch_of(const Term& form);
  const Expr* maybe(const Term& form);

  // comprehensions.cc
  const Expr* comprehension(const Term& form);
  const Expr* element(const Term& form);
  void add_qualifier(const Term& form, beam::ExprList& operands);
  const Expr* filter(const Term& form);
  bool is_guard_test(const Term& form);
  void add_generators(Terms generators, beam::ExprList& operands);
  const Expr* source_of(const Term& generator);
  const Expr* generator_pattern(const Term& generator);

  Surroundings surroundings_;
  const core::FunctionHead& head_;
  beam::Builder build_;
  beam::Site site_;
  Bindings bound_;
  Bindings shared_;           // Bound by earlier branches of the constructs that are open.
  size_t first_visible_ = 0;  // In `bound_`, for a pattern: a fun's head and a generator hide the rest.
  bool has_native_records_ = false;
  bool in_guard_ = false;
  bool in_default_ = false;  // Inside a record field's default, whose lines may be another file's.
  int depth_ = 0;
};

}  // namespace vennet::erlang
