#pragma once

#include <array>

#include "check/flow/environment.h"
#include "check/knowledge/knowledge.h"

namespace vennet::check {

// Why something was taken as dynamic() although the code does not say so.
enum class Fallback : uint8_t {
  kUnsupportedConstruct,
  kOutOfBudget,
  kInternalFault,
  kUnknownFunction,
  kNoSource,
  kUnsettledRecursion,
  kUnsettledAccumulator,
  kUnknownModuleCall,
};
inline constexpr std::array<std::string_view, 8> kFallbackNames = {
    "unsupported construct", "out of budget",       "internal fault",        "function not in sight",
    "no source and no spec", "unsettled recursion", "unsettled accumulator", "call on an unknown module"};
using FallbackCounts = std::array<uint32_t, kFallbackNames.size()>;

struct Frame;
struct Call;
// A function whose type the notation cannot say. Without a result, the function's signature applies.
using Intrinsic = std::optional<Value> (*)(Frame&, const Call&);

struct Callee {
  Intrinsic intrinsic = nullptr;
  Function* function = nullptr;
  bool is_resolved = false;  // Finding `function` may read a module, so it waits until it is needed.
};

// What one thread keeps from task to task.
struct Worker {
  using IntrinsicFinder = Intrinsic (*)(Symbol module, core::FunctionName name);

  Worker(Knowledge& knowledge, IntrinsicFinder find_intrinsic)
      : knowledge(knowledge), find_intrinsic(find_intrinsic) {}

  Callee& callee(Symbol module, core::FunctionName name);
  Function* function(Symbol module, core::FunctionName name);

  Knowledge& knowledge;
  Engine engine;
  IntrinsicFinder find_intrinsic;
  absl::flat_hash_map<std::pair<Symbol, core::FunctionName>, Callee> callees;
};

// Asks for the type of one variable.
struct Probe {
  void see(Engine& engine, const core::Expr& variable, Type seen);

  Position position;
  Symbol name;
  Type type;
  uint32_t distance = UINT32_MAX;
};

// A body that is being evaluated on the arguments of a call.
struct Specialisation {
  const Function* function = nullptr;
  Values arguments;  // Recursive calls add theirs.
  Value result;      // What they return, so far.
  bool has_grown = false;
  bool has_recursed = false;
};

// What several reports of one fault have in common. Only warnings on loose code have any of it.
struct Cause {
  const core::FunctionHead* broken_spec = nullptr;  // The function whose spec a result is outside of.
  const core::FunctionHead* source = nullptr;       // The project's function that returned the value,
  Symbol declaration;                               // or the struct whose t() declares it.
  const core::FunctionHead* taker = nullptr;        // The project's function that does not take it.
  const core::Expr* origin = nullptr;
  Type alternative;          // That is not handled, where others are.
  bool is_misspelt = false;  // A name in it is nearly one that would do.
};

struct Report : report::Diagnostic {
  Cause cause;
};

// The upper bounds of all that one function passes to a private function of its module.
struct Passed {
  core::FunctionName callee;
  Values arguments;
};

// The work of checking one function.
struct Task {
  void count(Fallback cause) { ++fallbacks[static_cast<size_t>(cause)]; }
  // Runs `branches`, which evaluates one expression `count` times, unless nested splits would be too many.
  bool try_split(size_t count, absl::FunctionRef<void()> branches);

  Worker& worker;
  Arena arena;
  std::vector<Report> diagnostics;
  // A body may be evaluated several times. A clause or comparison is dead only if it is so every time.
  std::vector<std::pair<const void*, Report>> found_dead;
  std::vector<const void*> found_alive;
  std::vector<Passed> passed;
  std::vector<Specialisation*> specialisations;  // Those under way, outermost first.
  uint64_t budget = 0;
  FallbackCounts fallbacks{};
  uint32_t nesting = 0;  // Of lambdas that are evaluated for a call.
  uint32_t splits = 1;   // How many times the current expression is evaluated for alternative guards.
  bool has_rejected_argument = false;
  bool has_hidden_callee = false;  // It has looked at a function that its body does not name.
  Probe* probe = nullptr;
};

enum class Voice : uint8_t {
  kOwn,       // The function is being checked.
  kOnBehalf,  // It is evaluated for a call: a fault that an argument causes is the caller's.
  kSilent,
};

// A value of type module(B): its abstract types are its own.
struct Package {
  Symbol identity;  // A variable that holds this module alone.
  Symbol behaviour;
  std::span<const notation::TypeExpr* const> pins;
};

struct Mailbox {
  Type declared;
  Type handled;    // By the function's receives together.
  Type inherited;  // What the functions that it calls receive.
  const core::Expr* first_receive = nullptr;
};

// See correlations.h.
struct Tie {
  uint32_t tested = 0;
  uint32_t dependent = 0;
};

// One evaluation of a function's body.
struct Frame {
  Frame(Task& task, Function& function, const core::Body& body, Voice voice, bool is_strict)
      : task(task),
        engine(task.worker.engine),
        knowledge(task.worker.knowledge),
        function(function),
        body(body),
        environment(body.slot_count),
        voice(voice),
        is_strict(is_strict) {}

  Value join(const Value& left, const Value& right) const {
    return check::join(engine, left, right, &task.arena);
  }
  Branches branches() { return {engine, environment, task.arena}; }
  // The value, marked as coming from `expr`.
  Value from(Value value, const core::Expr& expr, Origin::Form form = Origin::Form::kBuilt) const;
  // The same for a declared parameter, or a field of one, which is or is in a value of type `whole`.
  Value declared(Value value, const core::Expr& expr, Type whole) const;
  // A value that `expr` makes afresh.
  Value built(Type type, const core::Expr& expr) const;

  Task& task;
  Engine& engine;
  Knowledge& knowledge;
  Function& function;
  const core::Body& body;
  Environment environment;
  Voice voice;
  bool is_strict;  // Values are static unless something says otherwise.
  uint32_t protected_by_try = 0;

  // While a summary is inferred: the clause at hand, its parameters' first types, and what is found.
  const core::Clause* clause = nullptr;
  Types clause_entry;
  bool clause_raises = false;
  Summary* summary = nullptr;

  bool is_in_context = false;    // Its parameters are what its callers pass.
  bool notes_arguments = false;  // See passed_arguments.h.
  std::vector<const core::Expr*> noted_calls;

  Mailbox mailbox;
  std::vector<Tie> ties;
  std::vector<Package> packages;
  std::vector<Report> on_behalf;
};

// A call whose arguments have been evaluated.
struct Call {
  const core::Expr& site;
  Symbol module;
  core::FunctionName name;
  ValueSpan arguments;
  core::Exprs written;  // The arguments' expressions, where the call is written out.
};

}  // namespace vennet::check
