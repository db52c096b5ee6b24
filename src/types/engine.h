#pragma once

#include <memory>
#include <vector>

#include "types/type.h"

namespace vennet::types {

// Thrown by any operation once the task's steps are spent: the answer is "unknown".
struct OutOfBudget {};

struct Binding {
  Symbol variable;
  Type type;
};
using Substitution = std::vector<Binding>;

// Asks that `subtype` be contained in `supertype`.
struct Constraint {
  Type subtype;
  Type supertype;
};

struct WideningLimits {
  uint32_t depth = 4;
  uint32_t literals = 32;  // Atoms, strings or integer ranges in one union.
  uint32_t shapes = 16;    // Tuples, maps, lists or instances in one union.
};

// The values of `ground` that are inside all of some variables and outside all of others.
struct Summand {
  std::vector<Symbol> inside;
  std::vector<Symbol> outside;
  Type ground;
};

class Context;

// The operations on types. One thread uses an engine at a time; types pass freely between engines.
// Results and steps spent depend only on the calls made since begin_task, never on other threads.
class Engine {
 public:
  Engine();
  ~Engine();

  // Forgets all memos, in constant time, and sets the budget.
  void begin_task(uint64_t steps);
  // Charges the caller's own work to the budget.
  void charge(uint64_t steps);
  uint64_t steps_spent() const;

  // Structures. A tuple, map or list with a required part that is_none() is none().
  Type tuple(TypeSpan elements, bool open = false);
  Type map(const MapShape& shape);
  Type cons(Type head, Type tail);
  // Proper lists, [] included.
  Type list(Type element);
  // One or more elements, and then `terminator`, whose own lists are read as further elements.
  Type non_empty_list(Type element, Type terminator);
  Type arrow(TypeSpan parameters, Type result);
  Type functions_of_arity(size_t arity);
  // The processes that take at least `messages`: contravariant.
  Type pid(Type messages);
  Type instance(Symbol name, TypeSpan arguments = {});

  Type unite(Type left, Type right);
  // Much cheaper than uniting many types one by one.
  Type unite(TypeSpan types);
  Type intersect(Type left, Type right);
  Type subtract(Type left, Type right);
  Type negate(Type type);
  // The part of `type` that has the given kinds.
  Type restrict(Type type, Kinds kinds);

  bool is_empty(Type type);
  bool is_subtype(Type subtype, Type supertype);
  bool is_equivalent(Type left, Type right);
  bool overlaps(Type left, Type right);

  // Inhabited alternatives whose union is `type`: each listed atom and string alone, the integers as
  // one, and each tuple, map, list and instance shape and each arity of functions apart. A member keeps
  // its variables.
  std::vector<Type> members(Type type);
  // Few summands whose union is `type`.
  std::vector<Summand> summands(Type type);
  // The least superset that has no variable around the whole.
  Type ground(Type type);

  // The views below ignore variables and values of other kinds. They list inhabited shapes whose union
  // is the type, or the nearest superset where a negation cannot be written without `not`.
  std::vector<TupleShape> tuples(Type type);
  std::vector<MapShape> maps(Type type);
  std::vector<InstanceShape> instances(Type type);
  // The functions of one arity, as a union of intersections of arrows.
  std::vector<std::vector<Arrow>> arrows(Type type, size_t arity);
  // The atoms of `type`, by name, if they are finitely many.
  std::optional<std::vector<Symbol>> atoms(Type type);
  // The variables that contain all of `type`.
  std::vector<Symbol> enclosing_variables(Type type);

  // Projections, over the values that have the part. Variables around the whole are ignored.
  Type element(Type tuples, size_t index);
  Type head(Type lists);
  Type tail(Type lists);
  Type list_elements(Type lists);
  // What follows the last element: [] for proper lists.
  Type list_terminators(Type lists);
  // What a key of type `key` may hold, and whether it may be absent.
  Field lookup(Type maps, Type key);
  Type map_keys(Type maps);
  Type map_values(Type maps);
  // What all the processes take.
  Type messages(Type pids);

  // Updates: exact for a key that is one atom or one string, else a superset.
  Type put(Type maps, Type key, Type value);
  Type remove(Type maps, Type key);

  // The argument tuples that all the functions of this arity take.
  Type domain(Type functions, size_t arity);
  // The result of a call whose arguments are within the domain.
  Type apply(Type functions, TypeSpan arguments);

  Type substitute(Type type, const Substitution& substitution);
  bool mentions(Type type, Symbol variable);
  // The variables anywhere in `type`, by name.
  std::vector<Symbol> variables(Type type);
  // The recursive types that solve `variable = type` for all the equations, in their order. Nothing if a
  // variable depends on itself without a structure in between. Equal equations give equal handles.
  std::optional<Types> tie(std::span<const Binding> equations);
  // Substitutions for `flexible` that satisfy every constraint; none if there is no solution. A flexible
  // variable that remains in one is free: any type may replace it, and none() gives each its lower bound.
  std::vector<Substitution> tally(std::span<const Constraint> constraints, std::span<const Symbol> flexible);

  // A superset within the limits. Recursive types, and so declared ones, stay as they are.
  Type widen(Type type, const WideningLimits& limits);
  // A superset in which lists are uniform, integer and string literals become their kinds, and tuples
  // of one tag and size and maps of one struct merge part by part, at every depth.
  Type generalise(Type type);
  // A small subtype of an inhabited type that reads as one value: a singleton where there is one.
  Type example(Type type);

  // The task's budget and memos, for the engine's own files.
  Context& context() { return *context_; }

 private:
  std::unique_ptr<Context> context_;
};

}  // namespace vennet::types
