#include "check/driver/server_state.h"

#include <algorithm>

#include "check/driver/obligations.h"
#include "check/evaluate/apply_summary.h"
#include "check/evaluate/comprehensions.h"
#include "check/knowledge/servers.h"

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

Value settled_state(Task& task, Function& init, std::span<Function* const> handlers) {
  Engine& engine = task.worker.engine;
  Value state = accelerate(engine, state_in(engine, evaluate_silently(task, init, {{dynamic()}})));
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

}  // namespace

void check_server_state(Worker& worker, CallGraph& graph, ModuleInfo& module) {
  if (!server_facts(module).is_server) return;
  const auto own_function = [&](std::string_view name, uint32_t arity) {
    Function* function = module.find_function({Symbol(name), arity});
    const bool is_own = function != nullptr && graph.find(*function) != nullptr &&
                        !function->head->generated && module.core().body(*function->head) != nullptr;
    return is_own ? function : nullptr;
  };
  Function* init = own_function("init", 1);
  std::vector<Function*> handlers;
  for (const Handler& handler : kHandlers) {
    if (Function* function = own_function(handler.name, handler.arity)) handlers.push_back(function);
  }
  if (init == nullptr || handlers.empty()) return;

  Value state = dynamic();
  const auto largest = std::ranges::max(
      handlers, {}, [&](const Function* handler) { return module.core().body(*handler->head)->size; });
  graph.find(*init)->with_server_state.add(
      attempt(worker, *largest, [&](Task& task) { state = settled_state(task, *init, handlers); }).outcome);
  if (state.type == known().term && state.definite.is_none()) return;
  for (Function* handler : handlers) {
    graph.find(*handler)->with_server_state.add(attempt(worker, *handler, [&](Task& task) {
                                                  const std::optional<Obligation> obligation =
                                                      find_obligation(worker.knowledge, *handler);
                                                  if (obligation && obligation->interface != nullptr)
                                                    check_obligation(task, *handler, *obligation, &state);
                                                  // A clause for a state that is never reached may be there
                                                  // for a code upgrade.
                                                  task.found_dead.clear();
                                                }).outcome);
  }
}

}  // namespace vennet::check
