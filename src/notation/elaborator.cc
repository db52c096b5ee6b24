// A definition's meaning depends only on it, its arguments and the reading. It is worked out in a task of
// its own and under no lock, so threads that race to it agree, and none waits for another.

#include "notation/elaborator.h"

#include <absl/container/flat_hash_set.h>
#include <fmt/format.h>

#include <deque>

#include "notation/components.h"
#include "notation/evaluator.h"
#include "types/node.h"

namespace vennet::notation {
namespace {

using types::Engine;
using types::Type;

// Ample for OTP's largest family of types, the abstract syntax of Erlang.
constexpr uint64_t kStepsPerDefinition = 2'000'000;
// In levels of syntax; each takes a few hundred bytes of stack.
constexpr size_t kGreatestHeight = 1000;
// A regular definition soon comes back to arguments that it has had; t(a) = {t([a])} never does.
constexpr size_t kLongestDerivation = 8;

// An engine with a fresh task, for as long as this lives. Leases nest.
class EngineLease {
 public:
  EngineLease() {
    if (in_use_ == engines_.size()) engines_.push_back(std::make_unique<Engine>());
    engine_ = engines_[in_use_++].get();
    engine_->begin_task(kStepsPerDefinition);
  }
  ~EngineLease() { --in_use_; }
  EngineLease(const EngineLease&) = delete;
  EngineLease& operator=(const EngineLease&) = delete;

  Engine& engine() const { return *engine_; }

 private:
  static inline thread_local std::vector<std::unique_ptr<Engine>> engines_;
  static inline thread_local size_t in_use_ = 0;
  Engine* engine_;
};

uint64_t hash_arguments(std::span<const Bounds> arguments) {
  uint64_t hash = 0;
  for (const Bounds& argument : arguments) {
    hash = types::mix(types::mix(hash, types::hash_of(argument.lower)), types::hash_of(argument.upper));
  }
  return hash;
}

}  // namespace

struct Elaborator::State {
  using Key = std::tuple<const TypeDefinition*, uint64_t, Reading>;

  explicit State(const Scope& scope) : scope(scope), components(scope) {}

  Bounds instantiate(const TypeDefinition& definition, std::span<const Bounds> arguments, Reading reading);

  void remember(const Key& key, Bounds bounds) {
    const std::lock_guard lock(mutex);
    instances.try_emplace(key, bounds);
  }

  void abandon(const TypeExpr* expr) {
    const std::lock_guard lock(mutex);
    abandoned.insert(expr);
  }

  const Scope& scope;
  Components components;
  std::mutex mutex;
  absl::flat_hash_map<Key, Bounds> instances;
  absl::flat_hash_set<const TypeExpr*> abandoned;
};

namespace {

using State = Elaborator::State;

class PlainEvaluator : public Evaluator {
 public:
  PlainEvaluator(State& state, Engine& engine, Reading reading)
      : Evaluator(state.scope, engine, reading), state_(state) {}

 protected:
  Bounds apply(const TypeDefinition& definition, std::span<const Bounds> arguments) override {
    return state_.instantiate(definition, arguments, reading());
  }

  State& state() const { return state_; }

 private:
  State& state_;
};

// Turns instances of one recursive component into equations over variables, and ties them.
class Solver : public PlainEvaluator {
 public:
  Solver(State& state, Engine& engine, Reading reading, const Component& component)
      : PlainEvaluator(state, engine, reading), component_(component) {}

  // One meaning for each root. Either none of them has parameters, or there is only one.
  std::vector<Bounds> solve(std::span<const TypeDefinition* const> roots, std::span<const Bounds> arguments) {
    solves_parameterless_ = arguments.empty();
    // Most types are static, and then one equation serves both bounds.
    if (!write_equations(roots, arguments)) {
      is_gradual_ = true;
      write_equations(roots, arguments);
    }
    std::vector<Bounds> meanings(roots.size(), dynamic_bounds());
    const std::optional<types::Types> solutions = engine().tie(equations_);
    if (!solutions) state().abandon(roots.front()->body);
    const size_t stride = is_gradual_ ? 2 : 1;
    for (size_t index = 0; solutions && index < roots.size(); ++index) {
      meanings[index] = {(*solutions)[index * stride], (*solutions)[index * stride + stride - 1]};
    }
    return meanings;
  }

 private:
  struct Instance {
    const TypeDefinition* definition;
    Arguments arguments;
    size_t derivation;
    Symbol lower;
    Symbol upper;
  };

  // False if the types prove gradual while they are taken to be static.
  bool write_equations(std::span<const TypeDefinition* const> roots, std::span<const Bounds> arguments) {
    instances_.clear();
    unknowns_.clear();
    equations_.clear();
    derivation_ = 0;
    for (const TypeDefinition* root : roots) unknown_for(*root, arguments);
    for (size_t index = 0; index < instances_.size(); ++index) {
      const Instance& instance = instances_[index];
      derivation_ = instance.derivation;
      const Bounds body = evaluate_body(*instance.definition, instance.arguments);
      if (!is_gradual_ && !body.is_static()) return false;
      if (is_gradual_) equations_.push_back({instance.lower, body.lower});
      equations_.push_back({instance.upper, body.upper});
    }
    return true;
  }

  Bounds apply(const TypeDefinition& definition, std::span<const Bounds> arguments) override {
    const bool is_ours =
        &state().components.of(definition) == &component_ && (solves_parameterless_ || !arguments.empty());
    return is_ours ? unknown_for(definition, arguments) : PlainEvaluator::apply(definition, arguments);
  }

  Bounds unknown_for(const TypeDefinition& definition, std::span<const Bounds> arguments) {
    const uint64_t name =
        types::mix(types::mix(definition.module.hash(), definition.name.hash()), hash_arguments(arguments));
    if (const auto known = unknowns_.find(name); known != unknowns_.end()) return known->second;
    const size_t derivation = arguments.empty() ? 0 : derivation_ + 1;
    if (derivation > kLongestDerivation) return dynamic_bounds();
    const Symbol upper(fmt::format("#{:x}", name));
    const Symbol lower = is_gradual_ ? Symbol(fmt::format("#{:x} lower", name)) : upper;
    instances_.push_back({&definition, {arguments.begin(), arguments.end()}, derivation, lower, upper});
    return unknowns_[name] = {types::variable(lower), types::variable(upper)};
  }

  const Component& component_;
  bool solves_parameterless_ = false;
  bool is_gradual_ = false;
  size_t derivation_ = 0;  // Of the instance being evaluated.
  std::deque<Instance> instances_;
  absl::flat_hash_map<uint64_t, Bounds> unknowns_;
  types::Substitution equations_;
};

// The members without parameters are always solved together, so it does not matter which is asked for.
std::vector<const TypeDefinition*> roots_for(const TypeDefinition& definition, const Component& component) {
  if (!definition.parameters.empty()) return {&definition};
  std::vector<const TypeDefinition*> roots = component.members;
  std::erase_if(roots, [](const TypeDefinition* member) { return !member->parameters.empty(); });
  return roots;
}

}  // namespace

Bounds Elaborator::State::instantiate(const TypeDefinition& definition, std::span<const Bounds> arguments,
                                      Reading reading) {
  if (definition.body->form == TypeExpr::Form::kConstant)
    return {definition.body->constant, definition.body->constant};
  const uint64_t hash = hash_arguments(arguments);
  {
    const std::lock_guard lock(mutex);
    if (const auto known = instances.find(Key(&definition, hash, reading)); known != instances.end())
      return known->second;
  }
  const Component& component = components.of(definition);
  const std::vector<const TypeDefinition*> roots = roots_for(definition, component);
  std::vector<Bounds> meanings(roots.size(), dynamic_bounds());
  try {
    if (component.height > kGreatestHeight) throw types::OutOfBudget();
    const EngineLease lease;
    if (component.is_recursive) {
      meanings = Solver(*this, lease.engine(), reading, component).solve(roots, arguments);
    } else {
      meanings.front() = PlainEvaluator(*this, lease.engine(), reading).evaluate_body(definition, arguments);
    }
  } catch (const types::OutOfBudget&) {
    abandon(roots.front()->body);
  }
  for (size_t index = 0; index < roots.size(); ++index)
    remember({roots[index], hash, reading}, meanings[index]);
  return meanings[std::ranges::find(roots, &definition) - roots.begin()];
}

Elaborator::Elaborator(const Scope& scope) : state_(std::make_unique<State>(scope)) {}

Elaborator::~Elaborator() = default;

Type Elaborator::elaborate(const TypeExpr& expr, Bound bound,
                           std::span<const types::Binding> bindings) const {
  const Bounds both = bounds(expr, Reading::kStatic, bindings);
  return bound == Bound::kLower ? both.lower : both.upper;
}

Bounds Elaborator::bounds(const TypeExpr& expr, Reading reading,
                          std::span<const types::Binding> bindings) const {
  if (expr.form == TypeExpr::Form::kConstant) return {expr.constant, expr.constant};
  const EngineLease lease;
  PlainEvaluator evaluator(*state_, lease.engine(), reading);
  for (const types::Binding& binding : bindings)
    evaluator.bind(binding.variable, {binding.type, binding.type});
  try {
    return evaluator.evaluate(expr);
  } catch (const types::OutOfBudget&) {
    state_->abandon(&expr);
    return dynamic_bounds();
  }
}

size_t Elaborator::abandoned() const {
  const std::lock_guard lock(state_->mutex);
  return state_->abandoned.size();
}

}  // namespace vennet::notation
