#pragma once

// Declared types, as RBS and typeshed give them. Languages build these lazily, and own them.

#include <vector>

#include "profile/arguments.h"

namespace vennet::profile {

struct Signature;

struct Alias {
  Symbol name;
  std::vector<Symbol> parameters;
  const TypeExpr* body = nullptr;  // May mention the alias.
};

struct TypeExpr {
  enum class Kind : uint8_t {
    kUnknown,      // Takes anything, and gives the unknown. So does a type that has no better spelling.
    kNever,        // Takes and gives nothing.
    kValue,        // `value`: nil, the booleans, a literal.
    kInstance,     // `type` or a subclass, with `arguments`; those left out are unknown.
    kClassObject,  // The class of arguments[0], which is a kInstance, kVariable, kSelf or kUnknown.
    kVariable,     // `name`, with its bound in arguments[0] if it has one.
    kSelf,
    kUnion,
    kIntersection,
    kTuple,     // A `type` with exactly the elements `arguments`.
    kRecord,    // A `type` with the literal keys arguments[2n] and the values arguments[2n + 1].
    kCallable,  // `signature`, or any arguments if that is null. `type` is the class of such values.
    kAlias,     // `alias`, with `arguments`.
  };

  Kind kind = Kind::kUnknown;
  Symbol name;
  Class* type = nullptr;
  Value value;
  std::vector<const TypeExpr*> arguments;
  const Signature* signature = nullptr;
  const Alias* alias = nullptr;
};

// One overload. A block is a kBlock parameter of a kCallable type; an overload without one takes a
// block only if no other overload fits.
struct Signature {
  std::vector<Parameter> parameters;
  const TypeExpr* result = nullptr;
  const TypeExpr* self = nullptr;  // What the receiver must be, if that is declared.
};

}  // namespace vennet::profile
