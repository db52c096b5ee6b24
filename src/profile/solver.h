#pragma once

// Applies declared signatures to values: picks overloads, solves type variables, calls the functions
// that are passed, and builds the result. Containers are allocated at the running expression.

#include "profile/cache.h"
#include "profile/heap.h"
#include "profile/signature.h"

namespace vennet::profile {

class Interpreter;
class Language;

// The tag of the special that a kCallable gives. Its first part is the Signature, which may be null.
inline constexpr uint16_t kDeclaredCallable = UINT16_MAX;

// What `self` and the type variables stand for.
struct TypeBindings {
  struct Variable {
    Symbol name;
    Value value;
    Cell* cell = nullptr;   // The type argument of the receiver that it is, if any.
    bool is_fixed = false;  // It belongs to the receiver, so arguments add nothing unless they are stored.
  };

  Value self;
  absl::InlinedVector<Variable, 4> variables;

  Variable* find(Symbol name);
};

struct Callee {
  std::span<const Signature* const> overloads;
  // The class that declares it, whose parameters are read from Arguments::self; that is then one object.
  Class* owner = nullptr;
  // Arguments that meet the owner's parameters are stored in the receiver, as by `append` or a constructor.
  bool stores = false;
};

struct Application {
  Value result;
  Mismatch mismatch;  // With kWrongType, `result` still covers the part of the arguments that fits.
};

class Solver {
 public:
  Solver(Interpreter& interpreter, Language& language);

  Application apply(const Callee& callee, const Arguments& arguments);

  // The value of a declared type. A variable that is not bound is a dummy.
  Value instantiate(const TypeExpr& type, TypeBindings& bindings);
  // Any instance of `type`; a container of `content` if it is generic.
  Value any_instance(Class& type, Value content);
  // The part of `value` that fits `type`. What meets a variable is added to `bindings`.
  Value match(const TypeExpr& type, Value value, TypeBindings& bindings);
  // Binds the parameters of `ancestor` as `object` has them: E of Enumerable[E] for a Hash, say.
  TypeBindings view_as(const Object* object, Class& ancestor);
  Value read(TypeBindings::Variable& variable);

 private:
  struct Attempt;

  Application apply_afresh(const Callee& callee, const Arguments& arguments);
  bool attempt(const Signature& signature, const Arguments& arguments, Attempt& attempt);
  Value complete(const Signature& signature, const Callee& callee, Attempt& attempt);
  static bool may_differ(const Signature& signature, const Callee& callee);
  void mark_waiting(const TypeExpr& type, TypeBindings& bindings);
  Site site_for(const TypeExpr& type) const;
  Value instantiate_part(const TypeExpr& type, TypeBindings& bindings);
  void call_back(const Signature& signature, Value callable, TypeBindings& bindings);
  bool fits(const TypeExpr& type, const Object* object, TypeBindings& bindings);
  bool fits_instance(const TypeExpr& type, const Object* object, TypeBindings& bindings);
  bool fits_protocol(const TypeExpr& type, const Object* object, TypeBindings& bindings);
  bool fits_tuple(const TypeExpr& type, const Object* object, TypeBindings& bindings);
  bool fits_contents(const TypeExpr& type, Value contents, TypeBindings& bindings);
  Value match_union(const TypeExpr& type, Value value, TypeBindings& bindings);
  Value match_variable(const TypeExpr& type, Value value, TypeBindings& bindings);
  Value match_alias(const TypeExpr& type, Value value, TypeBindings& bindings);
  void spread_vague(const TypeExpr& type, Value vague, TypeBindings& bindings);
  void fill(Cell& cell, const TypeExpr& type, TypeBindings& bindings);
  Value instantiate_instance(const TypeExpr& type, TypeBindings& bindings);
  Value instantiate_alias(const TypeExpr& type, TypeBindings& bindings);
  bool climb(Class& from, Class& ancestor, TypeBindings& bindings);

  Interpreter& interpreter_;
  Language& language_;
  Universe& universe_;
  Heap& heap_;
  // The results of calls that fit, and that used no cell and called nothing.
  Cache<5, Value, 11> results_;
  Cache<2, Value, 9> matches_;  // Likewise, what fits an alias without parameters.
  uint64_t callbacks_ = 0;
  uint32_t depth_ = 0;
  uint32_t climb_depth_ = 0;
  std::vector<const Alias*> open_aliases_;
};

}  // namespace vennet::profile
