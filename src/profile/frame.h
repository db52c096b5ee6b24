#pragma once

#include "profile/interpreter.h"

namespace vennet::profile {

// One run of one context: the walk over its body.
class Frame {
 public:
  Frame(Interpreter& interpreter, Context& context);

  // What it returns.
  Value run();

 private:
  // The slots at one point. An empty slot is an unassigned variable, or a path that is not narrowed.
  struct State {
    absl::InlinedVector<Value, 12> slots;
    bool is_reachable = false;

    bool operator==(const State&) const = default;
  };
  // The states in which a condition holds and fails, and its value in each.
  struct Branches {
    State yes;
    State no;
    Split value;
  };
  struct Loop {
    State broken;
    State continued;
    Value result;
  };
  struct Guard {
    State raised;
    State retried;
    bool is_handling = false;
  };

  // frame.cc
  void enter();
  Value evaluate(const Expr& expr);
  Value dispatch(const Expr& expr);
  bool evaluate_operands(const Expr& expr, Values& values);
  Value primitive(const Expr& expr);
  Value load(uint32_t slot);
  Value load_path(const Expr& expr);
  Value assign(const Expr& expr);
  void set(uint32_t slot, Value value);
  void forget_paths_from(uint32_t slot);
  void weaken_paths();
  Value make_closure(const Expr& expr);
  void take_assignments(const Closure& closure);

  // control.cc
  void join(State& target, const State& source);
  Value condense(uint32_t slot, Value value);
  State without_paths(State state) const;
  Branches test(const Expr& expr);
  Branches test_value(const Expr& subject, Split value, Split narrowed);
  Branches test_split(const Expr& expr);
  Branches test_if(const Expr& expr);
  Branches test_logical(const Expr& expr);
  Branches test_in(State state, const Expr& expr);
  void narrow(State& state, const Expr& subject, Value value);
  Value harden(Value value);
  Value merge(Branches branches);
  Value sequence(const Expr& expr);
  Value statements(const Expr& expr);
  Value branch(const Expr& expr);
  Value loop(const Expr& expr);
  Value guard(const Expr& expr);
  Value guard_once(const Expr& expr, Guard& guard);
  Value jump(const Expr& expr);
  void deliver(Context& context, const Expr& expr, Value value);

  Interpreter& interpreter_;
  Language& language_;
  const Builtins& builtins_;
  Universe& universe_;
  Heap& heap_;
  Context& context_;
  const Function& function_;
  State state_;
  Value result_;
  Loop* loop_ = nullptr;
  absl::InlinedVector<Guard*, 2> guards_;
  // The states that loops began with when last reached, so that nested ones take linear time.
  absl::flat_hash_map<const Expr*, State> loop_heads_;
  uint32_t loop_depth_ = 0;
  absl::flat_hash_map<uint32_t, Cell*> crowded_;    // For the slots that have held too many containers.
  absl::InlinedVector<const Closure*, 2> escaped_;  // Those made here that may run at any later time.
};

}  // namespace vennet::profile
