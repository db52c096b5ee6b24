#include "check/driver/threaded_state.h"

#include <algorithm>

#include "check/driver/obligations.h"
#include "check/driver/stray_keys.h"
#include "check/evaluate/comprehensions.h"
#include "check/evaluate/specialisation.h"
#include "check/knowledge/servers.h"
#include "check/values/alternatives.h"

namespace vennet::check {
namespace {

struct Handler {
  std::string_view name;
  uint32_t arity;
};
// Each takes the state last.
constexpr Handler kHandlers[] = {
    {"handle_call", 3}, {"handle_cast", 2}, {"handle_info", 2}, {"handle_continue", 2}};

struct StatePlace {
  std::string_view tag;
  size_t index;
};
constexpr StatePlace kStatePlaces[] = {{"ok", 1}, {"noreply", 1}, {"reply", 2}};

constexpr int kMostRounds = 5;

Value state_in(Engine& engine, const Value& result) {
  Value state;
  for (const StatePlace& place : kStatePlaces) {
    const Value tagged = narrow(engine, result, tuple_with(engine, 0, types::atom(Symbol(place.tag))));
    state = join(engine, state, element_of(engine, tagged, place.index));
  }
  return state;
}

// Which values a field has at which request is the server's own protocol, so only its keys are definite.
Type keys_only(Engine& engine, Type alternatives) {
  if (alternatives.is_none() || !has_only(alternatives, types::kMap)) return {};
  const std::vector<types::MapShape> shapes = engine.maps(engine.generalise(alternatives));
  if (shapes.size() != 1) return {};
  types::MapShape shape = shapes[0];
  for (types::Field& field : shape.fields) {
    if (field.key != known().struct_key) field.value = known().term;
  }
  return engine.map(shape);
}

Value first_state(Task& task, Function& init) {
  Engine& engine = task.worker.engine;
  return accelerate(engine, state_in(engine, evaluate_silently(task, init, {{dynamic()}})));
}

Value settled_state(Task& task, Value state, std::span<Function* const> handlers) {
  Engine& engine = task.worker.engine;
  for (int round = 0; round < kMostRounds && state.arrives(); ++round) {
    Value next = state;
    for (Function* handler : handlers) {
      Values arguments(handler->name.arity, dynamic());
      arguments.back() = state;
      next = join(engine, next, state_in(engine, evaluate_silently(task, *handler, arguments)));
    }
    if (is_covered(engine, next, state) && engine.is_subtype(next.definite, state.definite)) {
      return {.type = state.type, .definite = keys_only(engine, state.definite)};
    }
    state = accelerate(engine, next);
  }
  task.count(Fallback::kUnsettledAccumulator);
  return dynamic();
}

class StateCheck {
 public:
  StateCheck(Worker& worker, CallGraph& graph, ModuleInfo& module)
      : worker_(worker), graph_(graph), module_(module), init_(own_function({Symbol("init"), 1})) {}

  void run() {
    if (init_ == nullptr) return;
    if (server_facts(module_).is_server) return check_server();
    for (const Symbol name : module_.facts().behaviours) {
      if (const ModuleInfo* behaviour = worker_.knowledge.module(name)) check_options(*behaviour);
    }
  }

 private:
  Function* own_function(core::FunctionName name) {
    Function* function = module_.find_function(name);
    const bool is_own = function != nullptr && graph_.find(*function) != nullptr &&
                        !function->head->generated && module_.core().body(*function->head) != nullptr;
    return is_own ? function : nullptr;
  }

  void check_server() {
    std::vector<Function*> handlers;
    for (const Handler& handler : kHandlers) {
      if (Function* function = own_function({Symbol(handler.name), handler.arity}))
        handlers.push_back(function);
    }
    if (handlers.empty()) return;
    const Function* largest = std::ranges::max(
        handlers, {}, [&](const Function* handler) { return module_.core().body(*handler->head)->size; });
    const Value state = find(*largest, [&](Task& task) {
      const Value first = first_state(task, *init_);
      Value settled = settled_state(task, first, handlers);
      // Where a handler hides what becomes of the state, a misspelt key can still be told.
      if (is_any_data(settled.type) || settled.definite.is_none())
        settled.definite = without_stray_keys(worker_.engine, module_, first.definite);
      return settled;
    });
    for (Function* handler : handlers) check_with(*handler, {handler->name.arity - 1, state});
  }

  // A type that init/1 returns and other callbacks take, such as Plug.opts(), is the implementation's own.
  void check_options(const ModuleInfo& behaviour) {
    const core::Callback* init = behaviour.find_callback(init_->name);
    if (init == nullptr || init->signature == nullptr) return;
    const notation::TypeDefinition* options =
        worker_.knowledge.definition(*init->signature->arrows[0]->parts.back());
    if (options == nullptr) return;
    const Value value = find(*init_, [&](Task& task) {
      const Value result = accelerate(worker_.engine, evaluate_silently(task, *init_, {{dynamic()}}));
      return Value{.type = result.type, .definite = keys_only(worker_.engine, result.definite)};
    });
    for (const core::Callback& callback : behaviour.core().callbacks()) {
      Function* function = own_function(callback.name);
      if (function == nullptr || function == init_ || callback.signature == nullptr) continue;
      for (size_t index = 0; index < callback.name.arity; ++index) {
        if (worker_.knowledge.definition(*callback.signature->arrows[0]->parts[index]) == options)
          check_with(*function, {index, value});
      }
    }
  }

  Value find(const Function& budgeted, absl::FunctionRef<Value(Task&)> evaluate) {
    Value value = dynamic();
    graph_.find(*init_)->in_context.add(
        attempt(worker_, budgeted, [&](Task& task) { value = evaluate(task); }).outcome);
    return value;
  }

  void check_with(Function& function, const KnownParameter& parameter) {
    if (!parameter.value.arrives() ||
        (parameter.value.type == known().term && parameter.value.definite.is_none()))
      return;
    const auto check = [&](Task& task) {
      const std::optional<Obligation> obligation = find_obligation(worker_.knowledge, function);
      if (obligation && obligation->interface != nullptr)
        check_obligation(task, function, *obligation, &parameter);
      // A clause for a state that is never reached may be there for a code upgrade, or for a direct call.
      std::erase_if(task.found_dead, [](const auto& dead) { return !dead.second.cause.is_misspelt; });
    };
    graph_.find(function)->in_context.add(attempt(worker_, function, check).outcome);
  }

  Worker& worker_;
  CallGraph& graph_;
  ModuleInfo& module_;
  Function* init_;
};

}  // namespace

void check_threaded_state(Worker& worker, CallGraph& graph, ModuleInfo& module) {
  if (!module.facts().behaviours.empty()) StateCheck(worker, graph, module).run();
}

}  // namespace vennet::check
