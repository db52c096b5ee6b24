// The methods of Array and Hash that depend on a shape, or whose results RBS cannot spell.

#include <absl/algorithm/container.h>

#include "ruby/eval/guesses.h"
#include "ruby/eval/natives.h"

namespace vennet::ruby {
namespace {

bool is_plain(const Invocation& call, size_t count) {
  return call.arguments.positional.size() == count && call.arguments.rest.empty() &&
         call.arguments.keywords.empty();
}

// Where some of it is an Integer and none a Range, the rest is taken not to arrive.
bool is_index(Machine& machine, Value value) {
  const auto is_of = [&](Module* type) {
    return absl::c_any_of(value, [&](const Object* object) { return object->type == type; });
  };
  const bool has_integer =
      is_of(machine.core.integer) && (machine.guesses || !value.has(profile::kMarkMixed));
  return !is_of(machine.core.range) && (has_integer || value.is_vague() || machine.definite(value).empty());
}

NativeResult array_read(Machine& machine, const Invocation& call) {
  const std::string_view name = call.name.text();
  const bool is_end = name == "first" || name == "last";
  if (!machine.is_array(call.receiver) || !is_plain(call, is_end ? 0 : 1)) return std::nullopt;
  if (!is_end && !is_index(machine, call.arguments.positional[0])) return std::nullopt;
  const auto index =
      is_end ? machine.universe.literal(*machine.core.integer, Symbol(name == "first" ? "0" : "-1"))->value
             : call.arguments.positional[0];
  if (profile::Cell* cell = machine.position_of(call.receiver, index)) return machine.heap.read(*cell);
  if (index.only() != nullptr && index.has(profile::kMarkLiteral) && machine.heap.is_shaped(call.receiver) &&
      !call.receiver->contents->positions.empty())
    return machine.loose_nil();
  if (!is_end && machine.guesses) note_wanted(machine, 1, machine.instance(*machine.core.integer));
  return machine.universe.unite(machine.heap.argument(call.receiver, 0),
                                is_end ? machine.missing_element() : machine.builtins.implicit_nil);
}

NativeResult array_write(Machine& machine, const Invocation& call) {
  const Values& given = call.arguments.positional;
  if (!machine.is_array(call.receiver) || !(is_plain(call, 2) || is_plain(call, 3))) return std::nullopt;
  const Value value = given.back();
  if (given.size() == 3 || !is_index(machine, given[0])) {
    const auto is_range = [&](const Object* object) { return object->type == machine.core.range; };
    if (given.size() == 2 && absl::c_none_of(given[0], is_range)) return std::nullopt;
    machine.heap.dissolve(call.receiver);
    machine.heap.grow(call.receiver, 0, machine.splat_elements(value));
    return value;
  }
  if (profile::Cell* cell = machine.position_of(call.receiver, call.arguments.positional[0])) {
    machine.heap.write(*cell, machine.loosen(value));
  } else {
    machine.heap.grow(call.receiver, 0, machine.loosen(value));
  }
  return value;
}

// A copy has contents of its own, so that what is added to it does not show in the original.
NativeResult copy(Machine& machine, const Invocation& call) {
  const Object* original = call.receiver;
  if (machine.is_hash(original)) {
    const Object* hash = machine.heap.table(machine.interpreter.site(), *machine.core.hash);
    machine.merge_into(hash, original->value);
    for (const Symbol name : {machine.names.default_value, machine.names.default_block})
      machine.heap.connect(machine.heap.cell(original, name), machine.heap.cell(hash, name));
    return hash->value;
  }
  if (!machine.is_array(original)) return original->value;
  Values elements;
  if (machine.heap.is_shaped(original)) {
    for (profile::Cell* cell : original->contents->positions) elements.push_back(machine.heap.watch(*cell));
    return machine.heap.sequence(machine.interpreter.site(), *machine.core.array, elements)->value;
  }
  return machine.array_of(machine.heap.watch(*original->contents->arguments[0]));
}

NativeResult compact(Machine& machine, const Invocation& call) {
  if (!machine.is_array(call.receiver)) return std::nullopt;
  return machine.array_of(machine.without_nil(machine.heap.watch(*call.receiver->contents->arguments[0])));
}

NativeResult flatten(Machine& machine, const Invocation& call) {
  if (!machine.is_array(call.receiver)) return std::nullopt;
  const bool is_shallow = !call.arguments.positional.empty();
  Value leaves;
  std::vector<const Object*> arrays{call.receiver};
  for (size_t next = 0; next < arrays.size(); ++next) {
    for (const Object* object : machine.heap.watch(*arrays[next]->contents->arguments[0])) {
      if (!machine.is_array(object) || (is_shallow && next > 0)) {
        machine.universe.add(leaves, object->value);
      } else if (!absl::c_linear_search(arrays, object)) {
        arrays.push_back(object);
      }
    }
  }
  if (call.name.text() == "flatten") return machine.array_of(leaves);
  machine.heap.grow(call.receiver, 0, leaves);
  return machine.universe.unite(call.receiver->value, machine.loose_nil());
}

Value elements_of(Machine& machine, const Object* enumerable) {
  if (!machine.class_of(enumerable)->is_library) return machine.splat_elements(enumerable->value);
  profile::TypeBindings view = machine.solver.view_as(enumerable, *machine.core.enumerable);
  return machine.solver.read(view.variables[0]);
}

NativeResult transpose(Machine& machine, const Invocation& call) {
  if (!machine.is_array(call.receiver)) return std::nullopt;
  return machine.array_of(
      machine.array_of(machine.splat_elements(elements_of(machine, call.receiver)), call.receiver->type));
}

NativeResult pairs_to_hash(Machine& machine, const Invocation& call) {
  if (!call.arguments.block.empty()) return std::nullopt;
  const Object* hash =
      machine.heap.container(machine.interpreter.site(), machine.completed(*machine.core.hash));
  const Value pairs = machine.without_nil(elements_of(machine, call.receiver));
  for (uint32_t index = 0; index < 2; ++index)
    machine.heap.grow(hash, index, machine.element(pairs, {index, 2}));
  return hash->value;
}

// `[a, b].max` is never nil.
NativeResult extreme(Machine& machine, const Invocation& call) {
  if (!machine.is_array(call.receiver) || !is_plain(call, 0) || !call.arguments.block.empty())
    return std::nullopt;
  const bool is_tuple = machine.heap.is_shaped(call.receiver) && !call.receiver->contents->positions.empty();
  return machine.universe.unite(machine.heap.argument(call.receiver, 0),
                                is_tuple ? Value() : machine.loose_nil());
}

// `inject` and `sum`: the accumulator has the types that it starts with and that each step gives.
NativeResult fold(Machine& machine, const Invocation& call) {
  Values given = call.arguments.positional;
  const bool is_sum = call.name.text() == "sum";
  Value step = machine.without_nil(call.arguments.block);
  Value elements = elements_of(machine, call.receiver);
  if (is_sum) {
    if (!step.empty() && !elements.empty()) elements = machine.call_value(step, {.positional = {elements}});
    step = machine.universe.special(kSymbolProc, machine.core.proc, Symbol("+"))->value;
    if (given.empty()) given.push_back(machine.instance(*machine.core.integer));
  } else if (step.empty()) {
    const Object* name = given.empty() ? nullptr : given.back().only();
    if (name == nullptr || name->kind != ObjectKind::kLiteral)
      return machine.give_up("send with a computed name");
    step = machine.universe.special(kSymbolProc, machine.core.proc, name->text)->value;
    given.pop_back();
  }
  Value total = given.empty() ? elements : given[0];
  Value stepped;
  const Machine::Quiet quiet(machine, true);
  for (Value before; before != total && !elements.empty();) {
    before = total;
    machine.universe.add(stepped, machine.call_value(step, {.positional = {total, elements}}));
    machine.universe.add(total, stepped);
  }
  // A person calls the sum of Floats a Float, though that of none is the Integer 0.
  if (is_sum) return stepped;
  return given.empty() && !total.empty() ? machine.universe.unite(total, machine.builtins.implicit_nil)
                                         : total;
}

NativeResult new_hash(Machine& machine, const Invocation& call) {
  if (!machine.is_hash(call.receiver)) return std::nullopt;
  if (!call.arguments.positional.empty()) {
    const Value value = machine.loosen(call.arguments.positional[0]);
    machine.heap.write(machine.heap.cell(call.receiver, machine.names.default_value), value);
    machine.heap.grow(call.receiver, 1, value);
  }
  machine.heap.write(machine.heap.cell(call.receiver, machine.names.default_block), call.arguments.block);
  return call.receiver->value;
}

NativeResult hash_read(Machine& machine, const Invocation& call) {
  const Object* hash = call.receiver;
  if (!machine.is_hash(hash) || !is_plain(call, 1)) return std::nullopt;
  const Value key = call.arguments.positional[0];
  if (machine.guesses && key.has(profile::kMarkDummy)) {
    note_wanted(machine, 1,
                machine.universe.without_literals(machine.heap.watch(*hash->contents->arguments[0])));
  }
  const Value value = machine.lookup(hash, key);
  if (machine.heap.is_shaped(hash)) {
    const bool is_sure = !hash->contents->is_irregular && absl::c_all_of(key, [&](const Object* each) {
      return machine.heap.field(hash, each) != nullptr;
    });
    return is_sure ? value : machine.universe.unite(value, machine.missing_element());
  }
  if (const Value block = machine.heap.watch(machine.heap.cell(hash, machine.names.default_block));
      !block.empty()) {
    return machine.universe.unite(value, machine.call_value(block, {.positional = {hash->value, key}}));
  }
  const bool has_default = !machine.heap.watch(machine.heap.cell(hash, machine.names.default_value)).empty();
  return has_default ? value : machine.universe.unite(value, machine.missing_element());
}

NativeResult hash_write(Machine& machine, const Invocation& call) {
  if (!machine.is_hash(call.receiver) || !is_plain(call, 2)) return std::nullopt;
  machine.store(call.receiver, call.arguments.positional[0], call.arguments.positional[1]);
  return call.arguments.positional[1];
}

NativeResult hash_fetch(Machine& machine, const Invocation& call) {
  const Values& given = call.arguments.positional;
  if (!machine.is_hash(call.receiver) || given.empty() || given.size() > 2 ||
      !call.arguments.keywords.empty())
    return std::nullopt;
  Value value = machine.lookup(call.receiver, given[0]);
  if (given.size() == 2) machine.universe.add(value, given[1]);
  machine.universe.add(value, machine.call_value(call.arguments.block, {.positional = {given[0]}}));
  if (call.name.text() == "delete") {
    machine.universe.add(value, call.arguments.block.empty() ? machine.loose_nil() : Value());
  }
  return value.empty() ? machine.wait() : value;
}

NativeResult hash_merge(Machine& machine, const Invocation& call) {
  if (!machine.is_hash(call.receiver) || !call.arguments.block.empty()) return std::nullopt;
  const bool is_copy = call.name.text() == "merge";
  const Object* hash = is_copy ? copy(machine, call)->only() : call.receiver;
  if (!is_copy) hash->contents->is_irregular = true;
  const bool has_keywords = call.arguments.has_keywords();
  const Arguments arguments = has_keywords ? machine.keywords_to_hash(call.arguments) : call.arguments;
  for (const Value others : arguments.positional) machine.merge_into(hash, others);
  machine.merge_into(hash, arguments.rest);
  return hash->value;
}

NativeResult dig(Machine& machine, const Invocation& call) {
  if (!call.arguments.rest.empty()) return std::nullopt;
  Value value = call.receiver->value;
  Value absent;
  for (const Value key : call.arguments.positional) {
    const Value present = machine.without_nil(value);
    machine.universe.add(absent, machine.universe.subtract(value, present));
    value = present.empty() ? Value()
                            : machine.send_quietly(Symbol("[]"), {.self = present, .positional = {key}});
  }
  return machine.universe.unite(value, absent);
}

// `grep(Integer)` gives Integers.
NativeResult grep(Machine& machine, const Invocation& call) {
  if (!is_plain(call, 1)) return std::nullopt;
  const Value elements = elements_of(machine, call.receiver);
  const profile::Split parts = machine.split_by_pattern(elements, call.arguments.positional[0]);
  const Value kept = call.name.text() == "grep" ? parts.yes : parts.no;
  const bool maps = !call.arguments.block.empty() && !kept.empty();
  return machine.array_of(maps ? machine.call_value(call.arguments.block, {.positional = {kept}}) : kept);
}

NativeResult record_to_array(Machine& machine, const Invocation& call) {
  return machine.record_of(call.receiver) != nullptr ? NativeResult(machine.deconstruct(call.receiver->value))
                                                     : std::nullopt;
}

NativeResult record_to_hash(Machine& machine, const Invocation& call) {
  const Scope* record = machine.record_of(call.receiver);
  if (record == nullptr || !call.arguments.block.empty()) return std::nullopt;
  const Object* hash =
      machine.heap.table(machine.interpreter.site(record), machine.completed(*machine.core.hash));
  for (const Symbol field : record->fields) {
    machine.heap.write_field(hash, machine.universe.literal(*machine.core.symbol, field),
                             machine.send_quietly(field, {.self = call.receiver->value}));
  }
  return hash->value;
}

// `record[:name]`, `record[0]`, and their assignments.
NativeResult record_field(Machine& machine, const Invocation& call) {
  const Scope* record = machine.record_of(call.receiver);
  const Values& given = call.arguments.positional;
  if (record == nullptr || given.empty()) return std::nullopt;
  const auto keys = literal_names(given[0]);
  Value value;
  for (size_t index = 0; index < record->fields.size(); ++index) {
    const Symbol field = record->fields[index];
    if (keys && !absl::c_linear_search(*keys, field) &&
        !absl::c_linear_search(*keys, Symbol(std::to_string(index))))
      continue;
    profile::Cell& cell =
        machine.heap.cell(machine.class_of(call.receiver), Symbol("@" + std::string(field.text())));
    if (given.size() > 1) machine.heap.write(cell, machine.loosen(given[1]));
    machine.universe.add(value, machine.heap.read(cell));
  }
  return given.size() > 1 ? given[1] : value.empty() ? machine.wait() : machine.heap.doubt(value);
}

NativeResult record_with(Machine& machine, const Invocation& call) {
  return machine.construct(as_module(*call.receiver->type), call.arguments);
}

}  // namespace

void install_collection_natives(World& world) {
  install(world, "Array", "[] at first last", array_read);
  install(world, "Array", "[]=", array_write);
  install(world, "Array", "dup clone", copy);
  install(world, "Array", "compact", compact);
  install(world, "Array", "flatten flatten!", flatten);
  install(world, "Array", "sum", fold);
  install(world, "Array", "transpose", transpose);
  install(world, "Array", "min max", extreme);
  install(world, "Array", "to_h", pairs_to_hash);
  install(world, "Enumerable", "to_h", pairs_to_hash);
  install(world, "Array", "dig", dig);
  install(world, "Enumerable", "inject reduce sum", fold);
  install(world, "Enumerable", "grep grep_v", grep);
  install(world, "Range", "sum", fold);
  install(world, "Hash", "initialize", new_hash);
  install(world, "Hash", "dup clone", copy);
  install(world, "Hash", "[]", hash_read);
  install(world, "Hash", "[]= store", hash_write);
  install(world, "Hash", "fetch delete", hash_fetch);
  install(world, "Hash", "merge merge! update", hash_merge);
  install(world, "Hash", "dig", dig);
  install(world, "Struct", "to_a deconstruct values", record_to_array);
  install(world, "Struct", "to_h", record_to_hash);
  install(world, "Struct", "[] []=", record_field);
  install(world, "Data", "to_h", record_to_hash);
  install(world, "Data", "with", record_with);
}

}  // namespace vennet::ruby
