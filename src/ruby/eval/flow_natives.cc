// The methods that carry values from one block to another: enumerators, threads, `catch` and `throw`.

#include "ruby/eval/natives.h"

namespace vennet::ruby {
namespace {

// The cell of an Enumerator that holds the Array that `map` is building, and that of a Thread's result.
profile::Cell& result_of(Machine& machine, const Object* object) {
  return machine.heap.cell(object, Symbol("result"));
}

const Object* new_enumerator(Machine& machine) {
  return machine.heap.container(machine.interpreter.site(),
                                machine.completed(machine.world.core("Enumerator")));
}

NativeResult enumerator_for(Machine& machine, const Invocation& call) {
  const Object* enumerator = new_enumerator(machine);
  const bool is_named = !call.arguments.positional.empty();
  Arguments arguments = is_named ? without_first(call.arguments) : call.arguments;
  arguments.block = machine.collector(*enumerator->contents->arguments[0]);
  const auto names = is_named ? literal_names(call.arguments.positional[0]) : std::vector{Symbol("each")};
  const Machine::Quiet quiet(machine, true);
  for (const Symbol name : names.value_or(std::vector<Symbol>())) machine.send_indirectly(name, arguments);
  return enumerator->value;
}

NativeResult map_later(Machine& machine, const Invocation& call) {
  if (!call.arguments.block.empty()) return std::nullopt;
  const Object* enumerator = new_enumerator(machine);
  const Value mapped = machine.array_of({});
  machine.send_quietly(Symbol("each"), {.self = call.receiver->value,
                                        .block = machine.collector(*enumerator->contents->arguments[0])});
  machine.heap.write(*enumerator->contents->arguments[1], mapped);
  machine.heap.write(result_of(machine, enumerator), mapped);
  return enumerator->value;
}

NativeResult with_index(Machine& machine, const Invocation& call) {
  const Value mapped = machine.heap.watch(result_of(machine, call.receiver));
  if (mapped.empty() || call.arguments.block.empty()) return std::nullopt;
  const Value elements = machine.heap.argument(call.receiver, 0);
  if (elements.empty()) return mapped;
  const Value results = machine.call_value(
      call.arguments.block, {.positional = {elements, machine.instance(*machine.core.integer)}});
  for (const Object* array : mapped) machine.heap.grow(array, 0, machine.loosen(results));
  return mapped;
}

NativeResult generate(Machine& machine, const Invocation& call) {
  if (call.receiver->contents == nullptr) return std::nullopt;
  Module& type = machine.world.ensure_module(machine.world.core("Enumerator"), Symbol("Yielder"));
  const Object* yielder =
      machine.universe.special(kCollector, &type, {}, call.receiver->contents->arguments[0]);
  machine.call_value(call.arguments.block, {.positional = {yielder->value}});
  return call.receiver->value;
}

NativeResult give_to_yielder(Machine& machine, const Invocation& call) {
  if (call.receiver->tag != kCollector) return std::nullopt;
  machine.call_value(call.receiver->value, call.arguments);
  return call.name.text() == "<<" ? call.receiver->value : machine.loose_nil();
}

NativeResult start_thread(Machine& machine, const Invocation& call) {
  Module& type = as_module(*call.receiver->type);
  if (!type.is_library) return machine.construct(type, call.arguments);
  const Object* thread =
      machine.heap.container({.place = machine.interpreter.expr()}, machine.completed(type));
  Arguments arguments = call.arguments;
  const Value block = std::exchange(arguments.block, {});
  machine.heap.write(result_of(machine, thread), machine.call_value(block, arguments));
  return thread->value;
}

NativeResult thread_value(Machine& machine, const Invocation& call) {
  if (call.receiver->contents == nullptr) return std::nullopt;
  return machine.heap.read(result_of(machine, call.receiver));
}

// `Thread.current[:key]`, which is as good as a global.
NativeResult thread_local_value(Machine& machine, const Invocation& call) {
  const Values& given = call.arguments.positional;
  const Object* key = given.empty() ? nullptr : given[0].only();
  if (key == nullptr || key->kind != ObjectKind::kLiteral) return std::nullopt;
  profile::Cell& cell = machine.heap.cell(&machine.world.core("Thread"), key->text);
  if (given.size() == 1) return machine.universe.unite(machine.heap.read(cell), machine.loose_nil());
  machine.heap.write(cell, machine.loosen(given[1]));
  return given[1];
}

// What is thrown with a tag. Tags that are not literals are not told apart.
profile::Cell& thrown(Machine& machine, const Invocation& call) {
  const Object* tag = call.arguments.positional.empty() ? nullptr : call.arguments.positional[0].only();
  return machine.heap.cell(&machine.core, tag != nullptr ? tag->text : Symbol());
}

NativeResult catch_thrown(Machine& machine, const Invocation& call) {
  const Value tag = call.arguments.positional.empty() ? machine.instance(machine.world.object())
                                                      : call.arguments.positional[0];
  const Value result = machine.call_value(call.arguments.block, {.positional = {tag}});
  const Value all = machine.universe.unite(result, machine.heap.watch(thrown(machine, call)));
  return all.empty() ? machine.wait() : machine.heap.doubt(all);
}

NativeResult throw_value(Machine& machine, const Invocation& call) {
  const Values& given = call.arguments.positional;
  machine.heap.write(thrown(machine, call),
                     given.size() > 1 ? machine.loosen(given[1]) : machine.loose_nil());
  return Value();
}

}  // namespace

void install_flow_natives(World& world) {
  install(world, "Object", "enum_for to_enum", enumerator_for);
  install(world, "Enumerable", "enum_for to_enum", enumerator_for);
  install(world, "Array", "map collect", map_later);
  install(world, "Enumerable", "map collect", map_later);
  install(world, "Enumerator", "with_index each_with_index", with_index);
  install(world, "Enumerator", "initialize", generate);
  install(world, "Enumerator::Yielder", "<< yield", give_to_yielder);
  install(world, "Thread.", "new start fork", start_thread);
  install(world, "Thread", "value", thread_value);
  install(world, "Thread", "[] []= thread_variable_get thread_variable_set", thread_local_value);
  install(world, "Object", "catch", catch_thrown);
  install(world, "Object", "throw", throw_value);
}

}  // namespace vennet::ruby
