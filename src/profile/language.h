#pragma once

#include "profile/ir.h"
#include "profile/signature.h"

namespace vennet::profile {

struct Split {
  Value yes;
  Value no;
};

// What the interpreter needs to know of a language's built-in objects. Set it before anything runs.
struct Builtins {
  Value nil;
  Value yes;  // true
  Value no;   // false
  // What a variable holds before it is assigned. Where that is empty, reading it gives a dummy.
  Value unassigned;
  // An optional nil that nothing in the code asks for, as from an index that may be out of range. It is
  // not printed, and becomes `tested_nil` in a branch that tests for it.
  Value implicit_nil;
  Value tested_nil;               // If empty, `nil`.
  Class* rest = nullptr;          // Holds *args: one type parameter.
  Class* keyword_rest = nullptr;  // Holds **kwargs: two.
  Class* keyword = nullptr;       // The class of its keys.
};

// Where precision is traded for time. The best values depend on how a language's programs are written.
struct Tuning {
  size_t context_budget = 600;  // A function has about this many Exprs over all its contexts.
  // After this many runs a changed callee waits its turn, and so takes in several changes at once.
  uint32_t max_eager_runs = 2;
};

// What differs between languages. A hook runs again whenever a cell that it read has grown, so it must
// keep nothing from one run to the next outside cells.
class Language {
 public:
  virtual ~Language() = default;

  virtual Value constant(const Expr& expr) = 0;
  // An empty result means that it does not return, or not yet.
  virtual Value evaluate(const Expr& expr, std::span<const Value> operands) = 0;
  // Parts operands[0] into what passes the kTest and what fails it.
  virtual Split split(const Expr& expr, std::span<const Value> operands) = 0;
  // For a function that checks_returns: sees each returned value, and gives what callers get instead.
  virtual Value returned(const Function& /*function*/, const Expr& /*expr*/, Value value) { return value; }

  // Fills in the lazy part of a class.
  virtual void complete(Class& type) = 0;
  // The class in which the object's methods are looked up; null if it is vague.
  virtual Class* class_of(const Object* object) = 0;
  // Calls what was passed to a declared function, and reports nothing.
  virtual Value call_value(Value callable, const Arguments& arguments) = 0;
  virtual bool is_callable(const Object* object) = 0;
  virtual bool has_member(Class& type, Symbol name) = 0;
  // Whether an object that does not inherit from `protocol` has its members. If so, and `arguments` is
  // not null, sets what it has for each of the protocol's parameters; empty where it is not known yet.
  virtual bool conforms(const Object* object, Class& protocol, Values* arguments) = 0;
  // Whether an object is taken for an unrelated class, as an int is for a float.
  virtual bool is_promoted(const Object* /*object*/, Class& /*type*/) { return false; }

  Class& completed(Class& type) {
    if (!type.is_complete) {
      type.is_complete = true;
      complete(type);
    }
    return type;
  }
  bool inherits(Class& type, const Class& ancestor) {
    for (const Class* candidate : completed(type).ancestors) {
      if (candidate == &ancestor) return true;
    }
    return false;
  }

  Builtins builtins;
  Tuning tuning;
};

}  // namespace vennet::profile
