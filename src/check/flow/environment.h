#pragma once

#include <vector>

#include "check/values/value.h"

namespace vennet::check {

// What is known of each variable at one point of a function. Changes can be undone, for the next branch.
class Environment {
 public:
  using Mark = size_t;

  struct Slot {
    Value value = dynamic();
    const core::Expr* definition = nullptr;  // So that a test of the variable also tests this.
    bool is_bound = false;
  };

  explicit Environment(size_t slot_count) : slots_(slot_count), variable_count_(slot_count) {}

  const Slot& operator[](size_t slot) const { return slots_[slot]; }
  void bind(size_t slot, const Value& value, const core::Expr* definition = nullptr);
  void update(size_t slot, const Value& value);

  // A tested call gets a slot like a variable's, since code often tests a call and then repeats it.
  std::optional<size_t> slot_for_call(const core::Expr& call);
  // What the tests so far have left of this call's result.
  Type tested_result(const core::Expr& call) const;

  Mark mark() const { return trail_.size(); }
  void undo(Mark mark);
  // Each slot that has changed, once.
  absl::InlinedVector<uint32_t, 8> changed_since(Mark mark) const;

 private:
  std::vector<Slot> slots_;
  size_t variable_count_;
  std::vector<const core::Expr*> calls_;  // Their slots follow the variables'.
  std::vector<std::pair<uint32_t, Slot>> trail_;
};

// Joins the branches of a conditional: their values, and what all that return have learnt.
class Branches {
 public:
  Branches(Engine& engine, Environment& environment, Arena& origins)
      : engine_(engine), environment_(environment), origins_(origins), start_(environment.mark()) {}

  // Ends a branch, and puts the environment back as it was before it.
  void add(const Value& result);
  Value merge();

 private:
  // Ends a later branch.
  void keep_common_changes();

  Engine& engine_;
  Environment& environment_;
  Arena& origins_;
  Environment::Mark start_;
  Value result_;
  size_t returning_ = 0;
  std::vector<std::pair<uint32_t, Environment::Slot>> learnt_;
};

}  // namespace vennet::check
