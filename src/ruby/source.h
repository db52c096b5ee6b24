#pragma once

// One Ruby file once it is lowered: its code in the profiler's IR, and what it evidently declares.

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "base/arena.h"
#include "profile/heap.h"
#include "profile/ir.h"
#include "ruby/rbs/syntax.h"

namespace vennet::ruby {

struct Code;
struct Method;
struct Module;
struct Scope;
struct SourceFile;

// Expr::code of a kConstant.
enum class Literal : uint16_t {
  kNil,
  kLooseNil,  // A nil that is no cause for a report.
  kImplicitNil,
  kTrue,
  kFalse,
  kBoolean,
  kUnknown,
  kSymbol,  // These three are spelt Expr::name.
  kString,
  kInteger,
  kInstance,  // Of the core class Expr::name.
  kRegexp,    // Expr::name is "()" if it has groups, and else empty.
};

// Expr::code of a kPrimitive.
enum class Primitive : uint16_t {
  kSend,   // Receiver, arguments; `data` is a CallShape.
  kSuper,  // The same, with `self` first.
  kYield,  // The same, with the block first.
  kArray,  // Elements; `data` is a CallShape.
  kHash,   // Keys and values in turn; `data` is a CallShape, in which a `**` takes one operand.
  kRange,
  kInterpolate,  // Gives a String, or a Symbol with kMakesSymbol.
  kGetVariable,  // Of any sigil. Operand 0 is `self`.
  kSetVariable,
  kGetConstant,  // Within operand 0 if there is one, else from the lexical scope.
  kSetConstant,
  kElement,   // Of operand 0 as it is destructured; `data` is a Place.
  kElements,  // What a splat at that Place takes.
  kPresent,   // Operand 0 without the implicit nil.
  kDeconstruct,
  kPatternKey,  // The value that a hash pattern finds under Expr::name.
  kRescued,     // An instance of any of the classes.
  kClassBody,   // Runs the closure in operand 0 for the Scope in `data`.
  kDefine,      // A `def` whose owner shows only when it runs: operand 0, and Expr::function.
  kAssert,      // Operand 0 under the Annotation in `data`.
  kEvaluate,    // `class_eval` on operand 0, of the Template in `data`.
  kUnsupported,
};

// Expr::code of a kTest.
enum class Test : uint16_t {
  kIsNil,
  kIsA,
  kInstanceOf,
  kRespondsTo,
  kCaseEquals,
  kCaseEqualsAny,
  kHasLength,
  kHasKey,
  kHasTag,  // Operand 0 has the symbol in operand 2 under the literal index or key in operand 1.

};

// Expr::flags.
enum Flag : uint8_t {
  kImplicitSelf = 1 << 0,
  kMakesSymbol = 1 << 1,
  kIsAbsolute = 1 << 2,
  kOnSingleton = 1 << 3,

  kIsGuarded = 1 << 4,  // It may fail by design: under `defined?`, `rescue NoMethodError` and the like.
  kCallsOwnBlock = 1 << 5,
  kIsConditional = 1 << 6,  // It is in a branch of an `if` or a `case`.
};

struct ArgumentShape {
  enum class Kind : uint8_t { kPlain, kSplat, kKeyword, kKeywordSplat, kBlock };

  Kind kind = Kind::kPlain;
  Symbol name;
};

struct CallShape {
  std::span<const ArgumentShape> arguments;
};

inline bool has_splat(const profile::Expr& call) {
  const bool is_call =
      static_cast<Primitive>(call.code) <= Primitive::kArray && call.op == profile::Op::kPrimitive;
  return is_call &&
         std::ranges::any_of(static_cast<const CallShape*>(call.data)->arguments, [](ArgumentShape shape) {
           return shape.kind == ArgumentShape::Kind::kSplat ||
                  shape.kind == ArgumentShape::Kind::kKeywordSplat;
         });
}

// A place in a destructuring: `index` among `count` targets, of which the one at `splat` is a splat.
struct Place {
  uint32_t index = 0;
  uint32_t count = 0;
  uint32_t splat = UINT32_MAX;
};

// Code in a string.
struct Template {
  struct Piece {
    std::string text;
    size_t operand = 0;  // What is interpolated after the text, if not zero.
    bool is_inspected = false;
  };

  uint32_t line = 0;
  std::vector<Piece> pieces;
};

// An inline `#:` comment.
struct Annotation {
  std::string text;
  std::vector<rbs::MethodType> overloads;
  std::optional<rbs::Type> type;
};

// What a method's own text shows of a parameter.
struct ParameterUse {
  std::vector<Symbol> methods;  // Called on it.
  bool is_tested = false;       // For its class, so it has several.
  bool is_reassigned = false;
  bool is_optional = false;  // Tested for truth.
  bool has_symbol_keys = false;
  bool is_replaced = false;  // Reassigned on every path, so that what follows says nothing of it.
  size_t reads = 0;
  size_t reads_as_text = 0;  // By `to_s`, or in an interpolation.
  size_t reads_as_flag = 0;
  size_t reads_for_nil = 0;                 // By `nil?`.
  std::vector<const profile::Expr*> alike;  // Each a kRecord of what it defaults to, or is compared with.

  // Where the analysis saw it go while it held a dummy.
  std::vector<profile::Value> wanted;
  std::vector<profile::Cell*> stored_in;
  std::vector<std::pair<Code*, size_t>> passed_to;
};

struct Code : profile::Function {
  enum class Kind : uint8_t { kTop, kClassBody, kMethod, kBlock, kProc, kLambda };

  Kind kind = Kind::kTop;
  SourceFile* source = nullptr;
  Scope* scope = nullptr;
  Code* enclosing_method = nullptr;  // Itself, for a method.
  std::vector<ParameterUse> uses;
  std::vector<Symbol> initialised;  // The instance variables that its own statements assign.
  bool yields = false;
  bool tests_block = false;
  bool uses_block_result = false;
  bool destructures = false;  // `|a,|`
  const Annotation* annotation = nullptr;

  // Filled in by the analysis.
  Method* method = nullptr;
  Module* defined_on = nullptr;  // For the block of a `define_method`.
  std::vector<profile::Value> yielded;
  profile::Value yielded_rest;
  bool has_unknown_self = false;  // A block that code which we cannot see may run on any object.
  size_t fewest_yielded = SIZE_MAX;
  profile::Value block_result;
};

struct ConstantPath {
  std::vector<Symbol> names;  // Empty where the expression is no constant.
  bool is_absolute = false;
};

// One declaration in a scope.
struct Item {
  enum class Kind : uint8_t {
    kScope,
    kMethod,
    kReader,
    kWriter,
    kAlias,     // `name` for `target`.
    kDelegate,  // `name` calls `target` on `accessor`.
    kUndefine,
    kConstant,  // `path` is its value, if that is a constant.
    kInclude,   // These three mix in `path`, or the scope's own module if that is empty.
    kExtend,
    kPrepend,
    kMakePrivate,
    kMakePublic,
    kModuleFunction,
    kUnparsed,  // Text that may have declared anything.
  };

  Kind kind = Kind::kMethod;
  Symbol name;
  Symbol target;
  Symbol accessor;
  ConstantPath path;  // Also the owner of `def Name.method`.
  Scope* scope = nullptr;
  Code* code = nullptr;
  const Annotation* annotation = nullptr;
  bool on_singleton = false;
  bool is_private = false;

  Method* method = nullptr;  // Filled in when it is declared.
};

// The top level, or one `class` or `module` body.
struct Scope {
  enum class Kind : uint8_t { kTop, kClass, kModule, kSingleton };
  enum class Record : uint8_t { kNone, kStruct, kData };

  Kind kind = Kind::kTop;
  Scope* parent = nullptr;
  SourceFile* source = nullptr;
  ConstantPath path;  // Of a kSingleton: empty for `self`.
  ConstantPath superclass;
  bool has_unknown_superclass = false;
  bool hides_constants = false;  // A block, as after `Struct.new`, is no lexical scope for constants.
  Record record = Record::kNone;
  std::vector<Symbol> fields;
  bool has_keyword_fields = false;
  std::deque<Item> items;

  Module* module = nullptr;  // Filled in when it is declared.
};

struct Require {
  std::string name;
  bool is_relative = false;
};

struct SourceFile {
  std::string path;       // Absolute.
  bool is_input = false;  // Else it is only required by one.
  bool is_test = false;

  Code* top = nullptr;
  std::deque<Code> codes;
  std::deque<Scope> scopes;  // Outer ones first.
  std::deque<Annotation> annotations;
  std::vector<Require> required;
  std::vector<Symbol> called;  // Every method name that it calls.
  absl::flat_hash_set<Symbol> symbols;
  absl::flat_hash_set<Symbol> tested;  // The instance variables that it tests for nil, itself or by a reader.
  std::deque<Template> templates;
  std::vector<std::string> problems;
  Arena arena;
};

// Reads, parses and lowers `file.path`. What goes wrong is in `problems`. Any thread may call it.
void lower(SourceFile& file);
// The same for the `text` that code in `outer` gives to `class_eval` on `module`. False if it does not parse.
bool lower_evaluated(SourceFile& file, std::string text, Scope& outer, Module& module);

}  // namespace vennet::ruby
