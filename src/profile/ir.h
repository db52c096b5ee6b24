#pragma once

// The profiler's IR: a tree of control flow over numbered slots. All that depends on a language's object
// model is a kPrimitive or a kTest, which the Language evaluates. It holds no Value until it runs, so
// any thread may build it.

#include <span>
#include <string>
#include <vector>

#include "base/position.h"
#include "profile/arguments.h"

namespace vennet::profile {

struct Context;
struct Function;

enum class Op : uint8_t {
  kConstant,  // Language::constant, asked once.
  kLocal,     // The variable `slot`.
  kAssign,    // Sets `slot` to operand 0, and yields it.
  // Operand 0 reads something such as `a.b` or `@c`. Tests narrow it, in the path slot `slot`.
  kPath,
  kAssignPath,  // Operand 0 writes that place and yields what it wrote.
  kSequence,    // Yields its last operand, or nil.
  kStatements,  // The same, but it goes on after an operand that never returns. For top-level code.
  kIf,          // Condition, then, else.
  kAnd,         // These two yield one of their two operands.
  kOr,
  kNot,
  kTest,      // Language::split parts operand 0, given the other operands. Yields a boolean.
  kLoop,      // Condition, body, and what it yields when the condition fails.
  kBreak,     // Leaves the loop with operand 0.
  kContinue,  // No operand.
  kReturn,    // Operand 0.
  // From a closure, returns operand 0 from the enclosing function `slot` levels up.
  kReturnOuter,
  // From a closure, makes operand 0 a result of the kPrimitive that has the kClosure as an operand.
  kBreakOuter,
  kRaise,  // Evaluates its operands, and does not return.
  // Body, handler, else, finally; all but the body may be null. The handler starts from any state within
  // the body, and tests and raises again as it needs.
  kTry,
  kRetry,      // In a handler: runs the body again.
  kClosure,    // `function`, with the variables that it captures.
  kPrimitive,  // Language::evaluate, on the values of the operands, if none is empty.
  kRecord,     // Yields operand 0, and adds it to Interpreter::recorded.
};

struct Expr {
  Op op = Op::kSequence;
  uint8_t flags = 0;  // These two, and `name` and `data`, are the language's.
  uint16_t code = 0;
  uint32_t slot = 0;  // The language's too in kConstant, kTest, kPrimitive and kRecord.
  Position position;
  Symbol name;
  std::span<const Expr* const> operands;
  Function* function = nullptr;
  const void* data = nullptr;
  mutable Value cache;  // Of a kConstant or a kRecord. In a kPrimitive it is the language's.
};

inline constexpr uint32_t kNoSlot = UINT32_MAX;

// A variable of the directly enclosing function. One from further out is captured at each level.
struct Capture {
  uint32_t outer_slot = 0;
  uint32_t slot = 0;
  bool is_assigned = false;  // By this function, or by one within it.
};

struct Path {
  uint32_t slot = 0;
  uint32_t base = kNoSlot;  // The variable or path that it starts from; assigning that ends the narrowing.
};

// Languages may derive from this.
struct Function {
  Symbol name;
  Symbol file;  // Absolute.
  Position position;
  std::vector<Parameter> parameters;
  const Expr* body = nullptr;
  uint32_t slot_count = 0;
  uint32_t self_slot = kNoSlot;  // Takes Arguments::self, if that is given.
  uint32_t size = 0;             // Roughly its number of Exprs. Small functions get more contexts.
  std::vector<Capture> captures;
  std::vector<Path> paths;
  // It runs during the kPrimitive that has it as an operand, as Ruby's blocks do. It has one context for
  // each closure, and does not see later assignments to what it captures.
  bool is_block = false;
  bool checks_returns = false;   // Calls Language::returned.
  bool is_plain_reader = false;  // Calling it changes nothing, so all narrowing of paths holds.

  // The interpreter's own.
  std::vector<Context*> contexts;
  const Object* closure = nullptr;
};

// As an S-expression, with the functions within it.
std::string dump(const Function& function);

}  // namespace vennet::profile
