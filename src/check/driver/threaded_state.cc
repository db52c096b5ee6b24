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

// Runs `evaluate` under the budget of one function. Nothing that lives in the task is kept.
Value find_value(Worker& worker, const Function& budgeted, Outcome& outcome,
                 absl::FunctionRef<Value(Task&)> evaluate) {
  Value value = dynamic();
  outcome.add(attempt(worker, budgeted, [&](Task& task) { value = evaluate(task); }).outcome);
  return {.type = value.type, .definite = value.definite};
}

Value infer_state(Worker& worker, const ModuleInfo& server, Outcome& outcome) {
  const std::vector<Function*> handlers = state_handlers(server);
  const Function* largest = std::ranges::max(
      handlers, {}, [&](const Function* handler) { return server.core().body(*handler->head)->size; });
  return find_value(worker, *largest, outcome, [&](Task& task) {
    const Value first = first_state(task, *initialiser(server));
    Value settled = settled_state(task, first, handlers);
    // Where a handler hides what becomes of the state, a misspelt key can still be told.
    if (is_any_data(settled.type) || settled.definite.is_none())
      settled.definite = without_stray_keys(worker.engine, server, first.definite);
    return settled;
  });
}

class StateCheck {
 public:
  StateCheck(Worker& worker, CallGraph& graph, ModuleInfo& module)
      : worker_(worker), graph_(graph), module_(module), init_(initialiser(module)) {}

  void run() {
    if (init_ == nullptr || graph_.find(*init_) == nullptr) return;
    if (server_facts(module_).is_server) return check_server();
    for (const Symbol name : module_.facts().behaviours) {
      if (const ModuleInfo* behaviour = worker_.knowledge.module(name)) check_options(*behaviour);
    }
  }

 private:
  void check_server() {
    const std::vector<Function*> handlers = state_handlers(module_);
    if (handlers.empty()) return;
    const bool is_known = replies_from_state(*handlers[0]) && handlers[0]->summary;
    const Value state = is_known ? handlers[0]->summary->state
                                 : infer_state(worker_, module_, graph_.find(*init_)->in_context);
    for (Function* handler : handlers) check_with(*handler, {handler->name.arity - 1, state});
  }

  // A type that init/1 returns and other callbacks take, such as Plug.opts(), is the implementation's own.
  void check_options(const ModuleInfo& behaviour) {
    const core::Callback* init = behaviour.find_callback(init_->name);
    if (init == nullptr || init->signature == nullptr) return;
    const notation::TypeDefinition* options =
        worker_.knowledge.definition(*init->signature->arrows[0]->parts.back());
    if (options == nullptr) return;
    const Value value = find_value(worker_, *init_, graph_.find(*init_)->in_context, [&](Task& task) {
      const Value result = accelerate(worker_.engine, evaluate_silently(task, *init_, {{dynamic()}}));
      return Value{.type = result.type, .definite = keys_only(worker_.engine, result.definite)};
    });
    for (const core::Callback& callback : behaviour.core().callbacks()) {
      Function* function = written_function(module_, callback.name);
      if (function == nullptr || function == init_ || callback.signature == nullptr) continue;
      for (size_t index = 0; index < callback.name.arity; ++index) {
        if (worker_.knowledge.definition(*callback.signature->arrows[0]->parts[index]) == options)
          check_with(*function, {index, value});
      }
    }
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

void infer_replies(Worker& worker, Function& handler, Outcome& outcome) {
  Summary& summary = *handler.summary;
  summary.state = infer_state(worker, *handler.module, outcome);
  outcome.has_hidden_callee = true;
  if (!summary.state.arrives() || summary.state.type == known().term) return;
  for (InferredArrow& arrow : summary.arrows) {
    if (!arrow.result.is_generic) continue;
    arrow.in_state = find_value(worker, handler, outcome, [&](Task& task) {
      const Values arguments = {dynamic(arrow.head[0]), dynamic(), dynamic(summary.state.type)};
      return widen(worker.engine, evaluate_silently(task, handler, arguments));
    });
  }
}

void check_threaded_state(Worker& worker, CallGraph& graph, ModuleInfo& module) {
  if (!module.facts().behaviours.empty()) StateCheck(worker, graph, module).run();
}

}  // namespace vennet::check
