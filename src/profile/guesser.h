#pragma once

// What a parameter that no call gives a value is likely meant to take. A language gathers the clues from its
// syntax and its library, and these rules weigh them. Guesses serve signatures, never reports.

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>

#include "profile/ir.h"
#include "profile/language.h"

namespace vennet::profile {

class Interpreter;

// A member that more classes declare does not tell them apart.
inline constexpr size_t kMaxDeclarers = 200;
// The overriding methods that are asked what they are given.
inline constexpr size_t kMaxRelatives = 32;

class Guesser {
 public:
  // The members that a function uses on its parameter.
  using Members = std::span<const Symbol>;

  Guesser(Interpreter& interpreter, Language& language) : interpreter_(interpreter), language_(language) {}

  // Adds what the function's parameters have been given so far to their namesakes in `group`, which is any
  // address.
  void enrol(const void* group, const Function& function);
  Value namesakes(const void* group, Symbol parameter) const;

  bool has_all(Class& type, Members members);
  // Of the first hint that has any, the objects with all the members.
  Value first_fitting(std::span<const Value> hints, Members members);
  // The nearest class that all of `family` are or inherit from, among those that `may_stand`. Else null.
  Class* common_ancestor(std::span<Class* const> family, absl::FunctionRef<bool(Class&)> may_stand);

 private:
  Interpreter& interpreter_;
  Language& language_;
  absl::flat_hash_map<std::pair<const void*, Symbol>, Value> namesakes_;
};

}  // namespace vennet::profile
