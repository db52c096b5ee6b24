#include "check/flow/environment.h"

#include <algorithm>

namespace vennet::check {
namespace {

using core::Expr;
using core::Form;

// Enough for any function that a person wrote; the search is linear.
constexpr size_t kMostTestedCalls = 32;
// Past this, what the branches agree on is forgotten rather than carried along.
constexpr uint32_t kLargestLearntGrowth = 40;

bool is_repeatable(const Expr& expr) {
  switch (expr.form) {
    case Form::kAtom:
    case Form::kInteger:
    case Form::kString:
    case Form::kVariable:
    case Form::kList:
    case Form::kField:
    case Form::kCall:
      return std::ranges::all_of(expr.operands, [](const Expr* operand) { return is_repeatable(*operand); });
    default:
      return false;
  }
}

bool is_same(const Expr* left, const Expr* right) {
  return left->form == right->form && left->name == right->name && left->module == right->module &&
         left->integer == right->integer && std::ranges::equal(left->operands, right->operands, is_same);
}

}  // namespace

void Environment::bind(size_t slot, const Value& value, const Expr* definition) {
  trail_.emplace_back(slot, slots_[slot]);
  slots_[slot] = {value, definition, true};
}

void Environment::update(size_t slot, const Value& value) {
  trail_.emplace_back(slot, slots_[slot]);
  slots_[slot].value = value;
}

std::optional<size_t> Environment::slot_for_call(const Expr& call) {
  for (size_t index = 0; index < calls_.size(); ++index) {
    if (is_same(calls_[index], &call)) return variable_count_ + index;
  }
  if (calls_.size() == kMostTestedCalls || !is_repeatable(call)) return std::nullopt;
  calls_.push_back(&call);
  slots_.push_back({.is_bound = true});
  return slots_.size() - 1;
}

Type Environment::tested_result(const Expr& call) const {
  for (size_t index = 0; index < calls_.size(); ++index) {
    if (is_same(calls_[index], &call)) return slots_[variable_count_ + index].value.type;
  }
  return known().term;
}

void Environment::undo(Mark mark) {
  for (; trail_.size() > mark; trail_.pop_back()) slots_[trail_.back().first] = trail_.back().second;
}

absl::InlinedVector<uint32_t, 8> Environment::changed_since(Mark mark) const {
  absl::InlinedVector<uint32_t, 8> changed;
  for (size_t index = mark; index < trail_.size(); ++index) changed.push_back(trail_[index].first);
  std::ranges::sort(changed);
  changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
  return changed;
}

void Branches::add(const Value& result) {
  if (result.arrives()) {
    result_ = join(engine_, result_, result, &origins_);
    if (++returning_ == 1) {
      for (const uint32_t slot : environment_.changed_since(start_))
        learnt_.emplace_back(slot, environment_[slot]);
    } else if (!learnt_.empty()) {
      return keep_common_changes();
    }
  }
  environment_.undo(start_);
}

void Branches::keep_common_changes() {
  const auto changed = environment_.changed_since(start_);
  std::erase_if(learnt_,
                [&](const auto& entry) { return !std::ranges::binary_search(changed, entry.first); });
  Values found;
  for (const auto& entry : learnt_) found.push_back(environment_[entry.first].value);
  environment_.undo(start_);

  size_t kept = 0;
  for (size_t index = 0; index < found.size(); ++index) {
    const uint32_t slot = learnt_[index].first;
    const Environment::Slot& before = environment_[slot];
    const auto is_useless = [&](const Value& value) {
      return before.is_bound &&
             (value.type == before.value.type ||
              types::size_of(value.type) > types::size_of(before.value.type) + kLargestLearntGrowth);
    };
    if (is_useless(learnt_[index].second.value) || is_useless(found[index])) continue;
    const Value joined = join(engine_, learnt_[index].second.value, found[index], &origins_);
    if (!is_useless(joined)) learnt_[kept++] = {slot, {.value = joined, .is_bound = true}};
  }
  learnt_.resize(kept);
}

Value Branches::merge() {
  for (const auto& [slot, learnt] : learnt_) {
    const Environment::Slot& before = environment_[slot];
    if (!before.is_bound) {
      environment_.bind(slot, learnt.value, learnt.definition);
    } else if (returning_ == 1) {
      environment_.update(slot, learnt.value);
    } else {
      const Value narrowed = narrow(engine_, before.value, learnt.value.type);
      if (narrowed.type != before.value.type) environment_.update(slot, narrowed);
    }
  }
  return result_;
}

}  // namespace vennet::check
