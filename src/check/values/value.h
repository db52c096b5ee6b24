#pragma once

#include <absl/functional/function_ref.h>

#include "base/arena.h"
#include "check/values/vocabulary.h"
#include "core/expr.h"

namespace vennet::check {

struct Frame;

// A lambda or a captured function. It must not outlive its frame.
struct Callable {
  const core::Expr* expr = nullptr;
  Frame* frame = nullptr;
  bool was_evaluated = false;
  Callable* other = nullptr;  // A further captured function that the value may be.
};

// Where a value came from, for reports.
struct Origin {
  enum class Form : uint8_t {
    kBuilt,      // By `expr`.
    kReturned,   // By the call `expr`.
    kDerived,    // From another value, by `expr`.
    kParameter,  // `expr` is the pattern of a parameter whose type is declared.
    kEither,     // `first` or `second`.
  };

  Form form = Form::kBuilt;
  const core::Expr* expr = nullptr;
  Symbol file;
  Type type;
  Symbol structure;               // Of a kParameter: the struct that it is, or is a field of.
  bool is_inside_callee = false;  // A call in a body that is evaluated for its caller.
  const Origin* first = nullptr;
  const Origin* second = nullptr;
};

// What is known of the result of an expression. The default never arrives.
struct Value {
  Type type;      // Holds every value that can arrive. Only this can prove a failure.
  Type definite;  // The alternatives that the code builds or a spec names: see alternatives.h.
  const Origin* origin = nullptr;
  Callable* callable = nullptr;  // The function that it is, where that can be evaluated.
  bool is_static = false;        // Every value of `type` must be handled, as a `$` signature asks.
  bool is_declared = false;      // Its alternatives rest on a spec's word.
  bool is_constant = false;      // Fixed at compile time, so another build may see another value.
  bool is_generic = false;       // It holds part of a parameter, so a caller may know it better.

  bool is_presumed = false;  // Its type rests on one of the project's own specs, which nothing enforces.

  bool is_probed = false;  // A predicate that the types cannot follow has been asked about it.

  bool operator==(const Value&) const = default;
  bool arrives() const { return !type.is_none(); }
};

using Values = absl::InlinedVector<Value, 4>;
using ValueSpan = std::span<const Value>;

inline Value dynamic() {
  return {.type = types::term()};
}
inline Value dynamic(Type bound) {
  return {.type = bound};
}
inline Value definitely(Type type) {
  return {.type = type, .definite = type == types::term() ? Type() : type};
}

// What stands for `part` inside the alternatives of a structure.
Type as_part(const Value& part);
Types types_of(ValueSpan values);

// `value` with the smaller type `type`.
Value retype(Engine& engine, Value value, Type type);
Value narrow(Engine& engine, const Value& value, Type to);
Value exclude(Engine& engine, const Value& value, Type excluded);
// `origins` may be null where neither value has one.
Value join(Engine& engine, const Value& left, const Value& right, Arena* origins = nullptr);
// Keeps `value` small enough to be passed on.
Value widen(Engine& engine, Value value);
// Makes a value that grows in a loop stop growing.
Value accelerate(Engine& engine, Value value);
// Whether `later` says nothing that `earlier` does not.
bool is_covered(Engine& engine, const Value& later, const Value& earlier);

// A part of `whole`, given how to take it from a type.
Value project(Engine& engine, const Value& whole, absl::FunctionRef<Type(Type)> part);
// A structure of `parts`, given how to make it of types.
Value compose(ValueSpan parts, absl::FunctionRef<Type(TypeSpan)> make);

Value tuple_of(Engine& engine, ValueSpan elements);
Value list_of(Engine& engine, const Value& element);
Value element_of(Engine& engine, const Value& tuple, size_t index);
Value list_elements_of(Engine& engine, const Value& list);

}  // namespace vennet::check
