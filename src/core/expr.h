#pragma once

#include <cstdint>
#include <span>

#include "base/position.h"
#include "base/slice.h"
#include "base/symbol.h"

namespace vennet::core {

struct Expr;
using Exprs = std::span<const Expr* const>;
using ExprSlice = Slice<const Expr* const>;  // As a node holds them. It converts to Exprs.

struct Clause {
  Position position;
  bool generated = false;  // Written by a macro or by the compiler, not by the user.
  ExprSlice patterns;
  ExprSlice guards;  // Alternatives: each is tried, even if an earlier one raised. None means true.
  const Expr* body = nullptr;
};

// Expressions, patterns and guards share these forms. Operators, guards and the functions that a
// compiler inlines are calls, spelt the same for every compiler version (docs/core.md).
enum class Form : uint8_t {
  kAtom,     // `name`
  kInteger,  // `integer`
  kBigInteger,
  kFloat,
  kString,   // Of `integer` bytes. `name` is the text if that is at most kLongestKeptString.
  kForeign,  // A pid, reference or function inside a compile-time constant.

  // `integer` is the slot. In a pattern it binds; `name` is for messages. Each binding has a slot of its
  // own, except that an Erlang variable bound in several branches has one for them all.
  kVariable,
  kWildcard,
  kPin,  // In a pattern: equal to the value of operands[0]. Also a variable's repeat in one head.

  kTuple,
  kList,       // [operands...]
  kCons,       // [operands... | last operand]
  kMap,        // Keys and values alternate. A struct has its __struct__ key first. Pattern keys are values.
  kMapUpdate,  // operands[0], then keys and values that must be there already.
  kBinary,     // Its operands are segments.
  kSegment,    // operands[0], and operands[1] if the size is no literal. See `segment` and `integer`.
  kField,      // operands[0].name, without parentheses.

  kMatch,  // operands[0] = operands[1]. In a pattern, both match.
  kBlock,
  kCase,  // operands[0] against `clauses`; no operand and no patterns for Erlang's `if`.
  // operands: test, then, else. Falsy is nil or false. All of if, unless, cond, &&, || and ! that are
  // known for what they are. A `cond` that runs out ends in a call of :erlang.error.
  kIf,
  kOrElse,   // Elixir's `||`: operands[0] if it is truthy, else operands[1].
  kAndThen,  // Elixir's `&&`: operands[0] if it is falsy, else operands[1].
  kOr,       // `or` and `orelse`, in guards too: operands[0] must be a boolean.
  kAnd,      // `and` and `andalso`.
  kOneOf,    // operands[0] is strictly equal to one of the other operands: `x in [a, b]`.

  kWith,  // operands: steps, each a kBind or any expression, then the body. `clauses` are the else.
  kBind,  // clauses[0], without a body, takes operands[0].
  // operands: qualifiers (generators, or else filters), then the body. `into` is a call of Enum.into on
  // the list. Erlang's binary and map comprehensions are calls on it too.
  kFor,
  kReduce,        // operands: qualifiers, then the first accumulator. `clauses` take the accumulator.
  kGenerator,     // clauses[0], without a body, takes each element of the enumerable operands[0].
  kBitGenerator,  // The same for the leading bits of a bitstring.
  kReceive,       // `clauses`; operands are the timeout and its body, if there is an `after`.
  // operands: body, a kHandlers, and the `after` body if any. `clauses` are the else (Erlang's `of`).
  kTry,
  kHandlers,   // `clauses` with three patterns: class, reason, stack. A rescue's reason is a kException.
  kException,  // In a pattern: operands[0] takes an exception of the modules that follow, or of any.

  kLambda,       // `clauses`. For Erlang's named funs, operands[0] is the variable.
  kFunctionRef,  // &module.name/integer
  kCall,         // module.name(operands). A local call names its own module.
  kApply,        // operands[0].(other operands)
  kDynamicCall,  // operands[0].name(other operands)
  kUnsupported,  // `name` says what; it counts as a fallback.
};

enum class SegmentType : uint8_t { kInteger, kFloat, kBinary, kBits, kCodePoint };

inline constexpr size_t kLongestKeptString = 40;
// A segment's `integer` is its size in bits, or one of these.
inline constexpr int64_t kWholeBytes = -1;  // Not known, but a multiple of 8.
inline constexpr int64_t kAnyBits = -2;

struct Expr {
  Form form = Form::kUnsupported;
  bool generated = false;  // Known to be the output of a macro other than Kernel's own control flow.
  bool local = false;      // A call or reference that may reach private functions.
  SegmentType segment = SegmentType::kInteger;
  Position position;  // A literal has that of the nearest expression or clause around it.
  ExprSlice operands;
  Slice<const Clause> clauses;
  Symbol module;
  Symbol name;
  int64_t integer = 0;
};
// These are most of the memory of a check.
static_assert(sizeof(Expr) == 48 && sizeof(Clause) == 32);

}  // namespace vennet::core
