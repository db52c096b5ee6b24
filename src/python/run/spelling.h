#pragma once

// Values and declared types in Python's notation.

#include "profile/description.h"
#include "python/run/runtime.h"

namespace vennet::python {

// As messages name types: a class by its own name, and the unknown as `Any`.
class Speller {
 public:
  explicit Speller(Runtime& runtime) : runtime_(runtime) {}
  virtual ~Speller() = default;

  std::string spell(Value value);
  std::string spell(const TypeExpr& type);

 protected:
  // The class that stands for `type` in print. Null if none can.
  virtual PyClass* nameable(PyClass& type) { return &type; }
  virtual std::string class_name(PyClass& type) { return std::string(type.local_name.text()); }
  // Of a name that the library exports, such as `Callable`.
  virtual std::string library_name(std::string_view /*module*/, std::string_view name) {
    return std::string(name);
  }
  virtual std::string unknown() { return "Any"; }

  Runtime& runtime_;

 private:
  std::string spell(const profile::Description& description);
  std::string spell(const profile::Alternative& alternative);
  std::string spell_instance(const profile::Alternative& alternative);
  std::string spell_callables(std::span<const Object* const> callables);
  std::string spell_all(std::span<const TypeExpr* const> types, std::string_view separator);

  uint32_t callable_depth_ = 0;
};

// What calls of the function give, in all contexts; for a coroutine, once it is awaited.
Value result_of(Runtime& runtime, PyFunction& function);
// Without the unknown, if all that is known is of one kind: what we cannot see is most likely more of it.
Value settled(Runtime& runtime, Value value);
// What a parameter holds in all contexts: the container, for a rest.
Value parameter_of(Runtime& runtime, PyFunction& function, size_t index);

}  // namespace vennet::python
