#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/arena.h"
#include "base/symbol.h"
#include "types/type.h"

namespace vennet::calculus {

// Every walk over a term or a type recurses, and this keeps it well within a thread's stack.
inline constexpr size_t kDeepestNesting = 1000;

// Why an entry has no type. `place` is a part of the entry, or empty.
struct Rejection {
  std::string_view place;
  std::string reason;
};

Rejection nested_too_deeply(std::string_view place);

struct TypeTree;

// A type variable. Its address is its identity, so no substitution can capture one.
struct Binder {
  std::string_view name;
  const TypeTree* bound = nullptr;
};

// A type as it is written and printed. The engine decides all questions about it.
struct TypeTree {
  enum class Form : uint8_t {
    kTop,
    kInt,
    kBool,
    kUnit,
    kArrow,     // parts: the parameter and the result
    kRecord,    // One part for each label.
    kVariable,  // `binder`
    kForall,    // `binder`, and parts[0]
    kExists,
    kUnknown,  // To be inferred. `number` counts from 1.
  };

  Form form = Form::kTop;
  std::span<const TypeTree* const> parts;
  std::span<const Symbol> labels;
  const Binder* binder = nullptr;
  size_t number = 0;
  mutable const TypeTree* solution = nullptr;
  mutable types::Type meaning;  // A cache; no type here is empty.
};

inline constinit const TypeTree kTop{TypeTree::Form::kTop};
inline constinit const TypeTree kInt{TypeTree::Form::kInt};
inline constinit const TypeTree kBool{TypeTree::Form::kBool};
inline constinit const TypeTree kUnit{TypeTree::Form::kUnit};

// What is known of the type so far.
const TypeTree& resolve(const TypeTree& type);
const TypeTree* make_arrow(Arena& arena, const TypeTree* parameter, const TypeTree* result);
const TypeTree* make_quantified(Arena& arena, TypeTree::Form form, const Binder* binder,
                                const TypeTree* body);
// Null if the record lacks it.
const TypeTree* field_of(const TypeTree& record, Symbol label);

struct Term {
  enum class Form : uint8_t {
    kInteger,
    kBoolean,
    kVariable,         // `name`
    kArithmetic,       // Two or more operands.
    kComparison,       // The same.
    kIf,               // The test and both arms.
    kFunction,         // Of `name`. `type` is that of the whole function, or null if it is to be inferred.
    kApplication,      // The function and its argument.
    kRecord,           // One operand for each label.
    kProjection,       // operands[0].name
    kAscription,       // operands[0] :: type
    kLet,              // `name` is operands[0] in operands[1].
    kTypeFunction,     // Of `binder`.
    kTypeApplication,  // operands[0] [type]
    kPack,             // pack witness, operands[0] as type
    kOpen,             // open operands[0] as binder, name in operands[1]
    kAssignment,       // name = operands[0], for the rest of the sequence.
    kSequence,
  };

  Form form = Form::kInteger;
  std::string_view text;  // In the entry.
  std::span<const Term* const> operands;
  Symbol name;
  std::span<const Symbol> labels;
  const TypeTree* type = nullptr;
  const TypeTree* witness = nullptr;
  Binder* binder = nullptr;
};

// A term, or else the question `subtype <: supertype`.
struct Entry {
  const Term* term = nullptr;
  const TypeTree* subtype = nullptr;
  const TypeTree* supertype = nullptr;
};

// The result points into `text` and `arena`. These throw Rejection.
Entry parse_funsub(std::string_view text, Arena& arena);
Entry parse_python(std::string_view text, Arena& arena);

}  // namespace vennet::calculus
