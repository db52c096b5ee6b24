#pragma once

// The whole-program abstract interpreter. A function runs once for each different list of arguments, up
// to a limit past which its calls share one context. Within a run, variables are flow-sensitive.
//
// A language drives it: run the top-level code and settle; give each function that has no context yet
// a dummy run and settle; then finish, and read the contexts.

#include <absl/container/flat_hash_map.h>

#include "profile/context.h"
#include "profile/language.h"

namespace vennet::profile {

struct CallResult {
  Value result;
  Mismatch mismatch;           // Of arity or keywords. The function did not run.
  Context* context = nullptr;  // For cells of the language's own, such as what a generator yields.
};

class Interpreter {
 public:
  explicit Interpreter(Language& language) : language_(language), heap_(universe_) {}

  Universe& universe() { return universe_; }
  Heap& heap() { return heap_; }

  // A function that captures nothing, as a value.
  const Object* closure(Function& function);
  // Within a hook or from outside. A new context runs at once, unless the calls nest too deeply.
  CallResult call(const Object* closure, const Arguments& arguments);
  // Runs the code of a file that the running code loads. Nothing waits for its result.
  void run_top_level(Function& function);
  // Dummy execution. `parameters` has a value for each parameter (each element, for a rest); where one is
  // empty or left out, the parameter gets its default and a dummy.
  Context* speculate(const Object* closure, Value self, std::span<const Value> parameters = {});
  // Runs contexts until no cell grows.
  void settle();
  // The same, and gives a dummy to each cell that something still waits for.
  void finish();
  // Every closure so far, in order of creation. It grows while code runs.
  const std::vector<const Object*>& closures() const { return closures_; }

  // For hooks: the running context and expression, which are null outside any run.
  Context* context() const { return heap_.reader_; }
  const Expr* expr() const { return expr_; }
  Site site(const void* detail = nullptr) const { return {expr_, context(), detail}; }
  // Says that the running hook has changed an attribute, as a call may.
  void note_effect() { ++effects_; }
  // Holds until the context runs again. A null `expr` is the running one.
  void report(Finding finding);

  // Expressions evaluated: the work done, the same on any machine.
  uint64_t steps() const { return steps_; }
  // What a kRecord has seen, in all contexts.
  static Value recorded(const Expr& record) { return record.cache; }
  // What a parameter holds (the container, for a rest) and what the function returns, in all contexts.
  // A dummy is left out where a better-informed run gives evidence.
  Value parameter_type(const Function& function, size_t index);
  Value result_type(const Function& function);
  // One for each expression at fault, with the path of calls that led there, in order of place.
  std::vector<report::Diagnostic> diagnostics() const;

 private:
  friend class Frame;

  const Object* closure(Function& function, Context* parent);
  Context& select_context(Closure& closure, const Arguments& arguments, const Binding& binding);
  Context* find_outgrown(Closure& closure, std::span<const Value> key);
  Context& make_context(Closure& closure);
  void pass(Context& context, const Arguments& arguments, const Binding& binding);
  Value pack_rest(Context& context, const Parameter& parameter, Value rest, const Values& extra);
  Value pack_keywords(Context& context, const Parameter& parameter, Value rest, const Keywords& extra);
  Cell& make_local_cell();
  void confirm(Context& context);
  void run(Context& context);
  void publish(Context& context, Value result);

  Language& language_;
  Universe universe_;
  Heap heap_;
  std::deque<Context> contexts_;
  std::deque<Closure> closure_store_;
  std::vector<const Object*> closures_;
  absl::flat_hash_map<std::pair<const Function*, const Context*>, const Object*> closure_index_;
  absl::flat_hash_map<std::pair<const Closure*, absl::Span<const Value>>, Context*> context_index_;
  const Expr* expr_ = nullptr;
  uint32_t depth_ = 0;  // Of expressions, through all running contexts.
  uint32_t run_count_ = 0;
  uint64_t steps_ = 0;
  uint64_t effects_ = 0;  // Calls that may have changed the heap.
};

}  // namespace vennet::profile
