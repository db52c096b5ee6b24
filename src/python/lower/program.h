#pragma once

// Python's side of the profiler's IR: its constants, primitives and tests, and a lowered module.

#include <algorithm>

#include "base/arena.h"
#include "profile/ir.h"
#include "profile/signature.h"
#include "python/parse/module.h"

namespace vennet::python {

using profile::Expr;

enum class Constant : uint16_t {
  kNone,
  kAlways,  // Conditions that are known.
  kNever,
  kBool,  // These three are literals if they have a `name`.
  kInt,
  kStr,
  kPrefixed,  // A string that starts with `name`.
  kUnblamedNone,
  kFloat,
  kComplex,
  kBytes,
  kEllipsis,
  kSlice,
  kUnknown,
};

// Each with its operands. Expr::data is the syntax node unless another is named.
enum class Primitive : uint16_t {
  kGlobal,         // `name`; with kBeforeBinding, the built-in one if there is one.
  kMember,         // `name` of the class body being run. Data: its Scope.
  kDefine,         // value; sets `name` of a module or class. Data: its Scope.
  kAttribute,      // object; `name`.
  kSetAttribute,   // value, object; `name`.
  kImport,         // The module `name`.
  kImportFrom,     // module; `name`.
  kCall,           // callee, arguments... Data: CallShape.
  kDecorate,       // decorator, value.
  kSuper,          // receiver. Data: the class's Scope.
  kClass,          // bases... Data: its Scope.
  kSetDefault,     // value. Data: the default's node.
  kDefault,        // Data: the default's node.
  kParameter,      // value; gives it the declared type of parameter `slot`.
  kAnnotated,      // value; gives it the type of the annotation that is the node.
  kParametrize,    // value; what pytest passes as `name`. Data: the test's node.
  kFixture,        // What pytest passes as `name`.
  kBinary,         // left, right; `slot` indexes kOperators.
  kUnary,          // operand; `name` is the method.
  kCompare,        // left, right; `name` is the method.
  kSubscript,      // object, index.
  kSlice,          // object; the node is the slice.
  kSetItem,        // value, object, index.
  kDeleteItem,     // object, index.
  kSequence,       // elements...; `slot` is a Collection.
  kTable,          // key, value, ...
  kCollection,     // An empty one; `slot` is a Collection.
  kAdd,            // collection, element.
  kAddPair,        // dict, key, value.
  kAddPairs,       // dict, mapping.
  kElement,        // iterable; gives any of its elements.
  kUnpack,         // iterable. Data: Unpacking.
  kYield,          // value.
  kAwait,          // awaitable.
  kDelegate,       // iterable; `yield from`.
  kEnter,          // manager.
  kCatch,          // classes; gives an instance.
  kThrow,          // exception, or its class.
  kMatchArgument,  // subject, class; the positional pattern `slot`.
};

enum class Test : uint16_t {
  kIs,               // subject, other.
  kEquals,           // subject, other.
  kIn,               // subject, container.
  kIsInstance,       // subject, classes.
  kHasType,          // subject, class.
  kIsCallable,       // subject.
  kHasAttribute,     // subject, name.
  kIsSequence,       // subject; a pattern of `slot` elements, or at least that many with kStarred.
  kIsMapping,        // subject.
  kPassesPredicate,  // subject; a function that we cannot see through has tested it.
};

enum Flag : uint8_t {
  kExpectsFailure = 1 << 0,  // A type fault would be caught, or may be one only on our platform.
  kOnReceiver = 1 << 1,      // The object is a method's `self` or `cls`.
  kInPlace = 1 << 2,
  kAsync = 1 << 3,
  kStarred = 1 << 4,
  kBeforeBinding = 1 << 5,
  kConditional = 1 << 6,  // It is in a branch of an `if`, or in a handler.
};

enum class Collection : uint32_t { kTuple, kList, kSet, kDict, kGenerator, kAsyncGenerator };

struct Operator {
  std::string_view mark;
  std::string_view method;  // Without its underscores.
};
inline constexpr Operator kOperators[] = {
    {"+", "add"},  {"-", "sub"},     {"*", "mul"},     {"//", "floordiv"}, {"%", "mod"},
    {"**", "pow"}, {"/", "truediv"}, {"<<", "lshift"}, {">>", "rshift"},   {"&", "and"},
    {"|", "or"},   {"^", "xor"},     {"@", "matmul"}};

struct CallShape {
  enum class Passing : uint8_t { kPositional, kKeyword, kStar, kDoubleStar };
  struct Argument {
    Passing passing;
    Symbol keyword;
  };

  Node node;
  std::span<const Argument> arguments;

  bool spreads() const {
    return std::ranges::any_of(arguments,
                               [](const Argument& argument) { return argument.passing >= Passing::kStar; });
  }
};

// Null if it is no call.
inline const CallShape* call_shape(const Expr& expr) {
  const bool is_call =
      expr.op == profile::Op::kPrimitive && static_cast<Primitive>(expr.code) == Primitive::kCall;
  return is_call ? static_cast<const CallShape*>(expr.data) : nullptr;
}

// One of the `count` targets of an unpacking, of which the one at `star` takes the rest.
struct Unpacking {
  uint32_t index = 0;
  uint32_t count = 0;
  uint32_t star = UINT32_MAX;
  bool is_direct = false;  // Of a call or a display, whose length no code can have tested.
};

inline Node node_of(const Expr& expr) {
  return Node(static_cast<const syntax::NodeData*>(expr.data));
}

struct PyFunction : profile::Function {
  Scope* scope = nullptr;
  bool is_async = false;
  bool is_annotated = false;     // Or may be, by a stub.
  bool keeps_literals = false;   // It uses a parameter as a key, so calls with different ones are kept apart.
  bool is_placeholder = false;   // It is abstract: its body says nothing of its result.
  bool is_run_by_tests = false;  // It is a test or a fixture, which the test runner calls.
  bool has_several_results = false;
  absl::flat_hash_set<uint32_t> slots_given_none;  // By an assignment, or as a default.
  // The parameter that each of its `return`s gives back, if there is one.
  std::optional<uint32_t> returned_parameter;
  // Its signature and the `def` that has it, which may be in a stub. Runtime::declared_signature sets both.
  const profile::Signature* declared = nullptr;
  Node declaration;

  Module& module() const { return *scope->module; }
  bool is_method() const { return is(scope->node, Syntax::kFunctionDefinition) && scope->parent->is_class(); }
};

inline PyFunction& py(profile::Function* function) {
  return *static_cast<PyFunction*>(function);
}

// A place where a variable, an attribute or an item is assigned, or where a type is asked for.
struct Observation {
  Node target;
  const Scope* scope = nullptr;
  const Expr* record = nullptr;
};

struct LoweredModule {
  Arena arena;
  std::deque<PyFunction> functions;  // The module's own code is the first.
  absl::flat_hash_map<const void*, PyFunction*> by_node;
  std::vector<Observation> assignments;
  std::vector<Observation> revelations;
  absl::flat_hash_set<Symbol> used_names;  // Of the globals and attributes that it reads.
  std::vector<std::string> problems;       // What did not parse.

  // Null for an overload, and for what did not parse.
  PyFunction* function_at(Node definition) const {
    const auto found = by_node.find(definition.data());
    return found != by_node.end() ? found->second : nullptr;
  }
};

// Touches nothing but `module`, so modules may be lowered in parallel.
std::unique_ptr<LoweredModule> lower(Module& module, bool records_assignments);

}  // namespace vennet::python
