#pragma once

#include <span>

#include "base/position.h"
#include "base/symbol.h"
#include "types/type.h"

namespace vennet::notation {

// A type as it was written, in our notation or in a typespec. Nodes live in an arena.
struct TypeExpr {
  enum class Form : uint8_t {
    kConstant,       // `constant`: a built-in type or a literal, without term() inside.
    kTerm,           // term() or any(): the top type, which a loose reading takes as dynamic().
    kDynamic,        // dynamic(); dynamic(t) is its intersection with t.
    kInferred,       // _
    kVariable,       // `name`
    kNamed,          // `module`.`name`(parts). Whoever builds the node fills in the current module.
    kUnion,          // parts
    kIntersection,   // parts
    kNegation,       // parts[0]
    kTuple,          // parts, and `open`
    kList,           // Proper lists of parts[0].
    kNonEmptyList,   // parts[0], ended by parts[1].
    kMap,            // parts are entries; `open`; `name` is the row variable, `module` the struct.
    kRequiredEntry,  // parts[0] => parts[1]. A singleton key wins over a domain, else the leftmost.
    kOptionalEntry,  // The same. not_set() is an optional none().
    kArrow,          // The parameters, then the result. With `open`, any arity: (... -> t).
    kPid,            // pid(parts[0])
    kModule,         // module(`module`); parts are kPinned.
    kPinned,         // The associated type `name` is parts[0].
    kCons,           // [parts[0] | parts[1]]
    kRecursive,      // rec(`name`, parts[0]), where the variable stands for the whole.
  };

  Form form = Form::kDynamic;
  bool open = false;
  Position position;
  types::Type constant;
  Symbol module;
  Symbol name;
  std::span<const TypeExpr* const> parts;
};

struct Quantifier {
  Symbol name;
  const TypeExpr* bound = nullptr;  // Null for term().
};

// A `$` signature, or all the clauses of a @spec or @callback.
struct Signature {
  std::span<const TypeExpr* const> arrows;  // Each a kArrow.
  std::span<const Quantifier> variables;
  const TypeExpr* receives = nullptr;
  Position position;
};

struct TypeDefinition {
  enum class Form : uint8_t { kTransparent, kOpaque, kNominal, kAbstract };

  Form form = Form::kTransparent;
  Symbol module;
  Symbol name;
  std::span<const Symbol> parameters;
  const TypeExpr* body = nullptr;  // The bound of an abstract type: kTerm if none was given.
  Position position;
};

}  // namespace vennet::notation
