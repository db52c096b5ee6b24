#pragma once

// What a parameter that no call gives a value is meant to take, going by the method that its function
// overrides, or by how the function uses it.

#include "profile/guesser.h"
#include "python/run/runtime.h"

namespace vennet::python {

class Usage {
 public:
  explicit Usage(Runtime& runtime);

  // Nothing if that does not settle it.
  Value expected(PyFunction& function, size_t index);

  // The classes, and None, for which the function tests the parameter although no call gives them.
  Value tested(PyFunction& function, size_t index);

 private:
  Value named_instances(Scope& scope, Node classes);
  Value from_overridden(PyFunction& function, size_t index);
  Value from_relatives(PyClass& type, Symbol method, Symbol parameter, size_t index);
  Value from_uses(PyFunction& function, size_t index);
  Value from_callee(Scope& scope, Node argument);

  Value from_attributes(std::span<const Symbol> attributes);

  Value evidence(const PyFunction& function, size_t index);

  Runtime& runtime_;
  profile::Guesser guesser_;
  absl::flat_hash_map<Symbol, std::vector<PyClass*>> declarers_;  // The inputs' classes, by member.
};

}  // namespace vennet::python
