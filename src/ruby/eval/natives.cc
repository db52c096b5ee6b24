// The methods of Kernel, Proc and the numbers that RBS cannot describe.

#include "ruby/eval/natives.h"

#include <absl/algorithm/container.h>
#include <absl/strings/str_split.h>

#include "ruby/eval/guesses.h"

namespace vennet::ruby {
namespace {

NativeResult class_of_receiver(Machine& machine, const Invocation& call) {
  Module& type = *machine.class_of(call.receiver);
  if (call.name.text() == "singleton_class" || type.attached == nullptr) {
    return type.is_module ? machine.universe.dummy() : machine.universe.class_object(type)->value;
  }
  return machine.universe.class_object(machine.world.core(type.attached->is_module ? "Module" : "Class"))
      ->value;
}

NativeResult receiver_itself(Machine&, const Invocation& call) {
  return call.receiver->value;
}

NativeResult send_by_value(Machine& machine, const Invocation& call) {
  const bool is_spread = call.arguments.positional.empty();
  Arguments arguments = is_spread ? call.arguments : without_first(call.arguments);
  const Value names = machine.without_nil(is_spread ? call.arguments.rest : call.arguments.positional[0]);
  const auto operands = machine.interpreter.expr()->operands;
  const bool is_spelt_out = operands.size() > 1 && operands[1]->op == profile::Op::kConstant;
  // Which arguments go with which name is not known, so faults are not sure.
  if (machine.reports && names.size() > 1) {
    for (Value& value : arguments.positional) machine.universe.add(value, machine.universe.unknown());
    if (arguments.block.empty()) arguments.block = machine.loose_nil();
  }
  Value result;
  for (const Object* name : names) {
    const bool is_known = name->kind == ObjectKind::kLiteral;
    const Machine::Quiet quiet(machine, !is_spelt_out);
    const std::vector<Symbol> meant =
        is_known ? std::vector{name->text} : guess_names(machine, call.receiver, name, arguments);
    for (const Symbol each : meant) machine.universe.add(result, machine.send_indirectly(each, arguments));
    const bool is_name =
        name->is_vague() || name->type == machine.core.symbol || name->type == machine.core.string;
    if (meant.empty() && is_name) {
      machine.call_with_vague(arguments.block, machine.universe.dummy());
      machine.universe.add(result, name->kind == ObjectKind::kDummy
                                       ? name->value
                                       : machine.give_up("send with a computed name"));
    }
  }
  return result.empty() ? machine.wait() : machine.heap.doubt(result);
}

NativeResult bound_method(Machine& machine, const Invocation& call) {
  const auto names =
      call.arguments.positional.size() == 1 ? literal_names(call.arguments.positional[0]) : std::nullopt;
  if (!names) return std::nullopt;
  Value methods;
  for (const Symbol name : *names) {
    // A method of a method could go on for ever.
    if (call.receiver->tag == kBoundMethod) return std::nullopt;
    machine.universe.add(
        methods,
        machine.universe.special(kBoundMethod, &machine.world.core("Method"), name, call.receiver)->value);
  }
  return methods;
}

NativeResult raise(Machine& machine, const Invocation& call) {
  if (call.arguments.positional.empty()) return Value();
  Arguments arguments = without_first(call.arguments);
  arguments.positional.resize(std::min<size_t>(arguments.positional.size(), 1));
  arguments.self = machine.universe.filter(
      call.arguments.positional[0], [](const Object* object) { return object->kind == ObjectKind::kClass; });
  machine.send_quietly(Symbol("new"), arguments);
  return Value();
}

NativeResult reveal(Machine& machine, const Invocation& call) {
  const Values& given = call.arguments.positional;
  if (given.empty() && call.arguments.keywords.empty()) return machine.builtins.nil;
  if (given.empty()) return std::nullopt;
  const Value value =
      given.size() == 1
          ? given[0]
          : machine.heap.sequence(machine.interpreter.site(), machine.completed(*machine.core.array), given)
                ->value;
  if (call.name.text() == "p") machine.reveal(value);
  return value;
}

NativeResult variable_by_name(Machine& machine, const Invocation& call) {
  const Values& given = call.arguments.positional;
  const auto names = given.empty() ? std::nullopt : literal_names(given[0]);
  if (!names) return given.size() == 2 ? given[1] : machine.give_up("instance variable with a computed name");
  Value value;
  for (const Symbol name : *names) {
    if (given.size() == 2)
      machine.write_variable(call.arguments.self, name, given[1], *machine.class_of(call.receiver));
    machine.universe.add(value,
                         given.size() == 2 ? given[1] : machine.read_variable(call.arguments.self, name));
  }
  return value;
}

NativeResult evaluate_on_receiver(Machine& machine, const Invocation& call) {
  Arguments arguments = call.arguments;
  const Value block = machine.without_nil(std::exchange(arguments.block, {}));
  if (block.empty()) {
    if (call.receiver->kind == ObjectKind::kClass) as_module(*call.receiver->type).is_open = true;
    return machine.give_up("code in a string");
  }
  if (call.name.text().ends_with("eval")) arguments.positional = {arguments.self};
  return machine.call_as_method(block, arguments);
}

NativeResult to_array(Machine& machine, const Invocation& call) {
  if (call.arguments.positional.size() != 1) return std::nullopt;
  const Value value = call.arguments.positional[0];
  const Value arrays =
      machine.universe.filter(value, [&](const Object* object) { return machine.is_array(object); });
  if (arrays == value) return value;
  return machine.universe.unite(
      arrays, machine.array_of(machine.splat_elements(machine.universe.subtract(value, arrays))));
}

NativeResult call_proc(Machine& machine, const Invocation& call) {
  const Value result = machine.call_value(call.receiver->value, call.arguments);
  if (machine.is_own_block_call()) machine.note_yield(call.arguments, result);
  return result;
}

size_t count_composed(const Object* callable) {
  if (callable->tag != kComposed) return 1;
  return count_composed(static_cast<const Object*>(callable->parts[0])) +
         count_composed(static_cast<const Object*>(callable->parts[1]));
}

NativeResult compose(Machine& machine, const Invocation& call) {
  // A loop could make the chain longer for ever.
  constexpr size_t kMaxComposed = 6;
  const Object* other = call.arguments.positional.size() == 1 ? call.arguments.positional[0].only() : nullptr;
  if (other == nullptr || !machine.is_callable(other) ||
      count_composed(call.receiver) + count_composed(other) > kMaxComposed)
    return std::nullopt;
  const bool goes_first = call.name.text() == ">>";
  return machine.universe
      .special(kComposed, machine.core.proc, {}, goes_first ? call.receiver : other,
               goes_first ? other : call.receiver)
      ->value;
}

NativeResult block_itself(Machine& machine, const Invocation& call) {
  return call.arguments.block.empty() ? machine.instance(*machine.core.proc) : call.arguments.block;
}

NativeResult symbol_to_proc(Machine& machine, const Invocation& call) {
  if (call.receiver->kind != ObjectKind::kLiteral) return std::nullopt;
  return machine.universe.special(kSymbolProc, machine.core.proc, call.receiver->text)->value;
}

// Names keep their spelling from one class to the other, for `define_method` and `send`.
NativeResult string_to_symbol(Machine& machine, const Invocation& call) {
  if (call.receiver->kind != ObjectKind::kLiteral) return std::nullopt;
  return machine.universe.literal(*machine.core.symbol, call.receiver->text)->value;
}

NativeResult scan(Machine& machine, const Invocation& call) {
  if (call.arguments.positional.size() != 1) return std::nullopt;
  const Value text = machine.instance(*machine.core.string);
  Value matches;
  for (const Object* pattern : machine.without_nil(call.arguments.positional[0])) {
    if (pattern->kind != ObjectKind::kLiteral && pattern->type != machine.core.string) return std::nullopt;
    const bool has_groups = pattern->type == machine.core.regexp && !pattern->text.text().empty();
    machine.universe.add(
        matches, has_groups
                     ? machine.array_of(machine.universe.unite(text, machine.builtins.implicit_nil), pattern)
                     : text);
  }
  if (matches.empty()) return std::nullopt;
  if (call.arguments.block.empty()) return machine.array_of(matches);
  machine.call_value(call.arguments.block, {.positional = {matches}});
  return text;
}

// Signatures would do, but this is the commonest call by far, and a vague operand needs care.
NativeResult arithmetic(Machine& machine, const Invocation& call) {
  if (call.arguments.positional.size() != 1) return std::nullopt;
  Module& left = as_module(*call.receiver->type);
  const Value operands = call.arguments.positional[0];
  Value result;
  for (const Object* operand : operands) {
    if (operand->tag == kLooseNil || operand->tag == kImplicitNil) continue;
    if (operand->is_vague()) {
      if (machine.guesses) note_wanted(machine, 1, machine.instance(left));
      machine.universe.add(result, machine.instance(left));
      if (&left == machine.core.integer) machine.universe.add(result, operand->value);
    } else if (operand->kind != ObjectKind::kClass &&
               (operand->type == machine.core.integer || operand->type == machine.core.floating)) {
      machine.universe.add(
          result, machine.instance(operand->type == machine.core.integer ? left : *machine.core.floating));
    } else {
      return std::nullopt;
    }
  }
  return result.empty() ? machine.wait() : result;
}

}  // namespace

std::optional<std::vector<Symbol>> literal_names(Value value) {
  std::vector<Symbol> names;
  for (const Object* object : value) {
    if (object->tag == kImplicitNil) continue;
    if (object->kind != ObjectKind::kLiteral) return std::nullopt;
    names.push_back(object->text);
  }
  return names;
}

// The rbs gem's versions differ in which of Kernel, Object and BasicObject declares what.
void install(World& world, std::string_view owner, std::string_view names, Native native) {
  const bool on_singleton = owner.ends_with('.');
  if (on_singleton) owner.remove_suffix(1);
  const size_t inner = owner.find("::");
  Module& outer = world.core(owner.substr(0, inner));
  Module& named =
      inner == std::string_view::npos ? outer : world.ensure_module(outer, Symbol(owner.substr(inner + 2)));
  Module& module = on_singleton ? world.singleton(named) : named;
  for (const absl::string_view text : absl::StrSplit(absl::string_view(names.data(), names.size()), ' ')) {
    const Symbol name(std::string_view(text.data(), text.size()));
    Method* method = world.find_method(module, name);
    if (method == nullptr || (method->owner != &module && &module != &world.object())) {
      Method own = method != nullptr ? *method : Method{.name = name, .is_library = true};
      if (method != nullptr)
        own = {.kind = Method::Kind::kAlias, .name = name, .original = method, .is_library = true};
      method = &world.add_method(module, std::move(own));
    }
    method->native = native;
  }
}

void install_natives(World& world) {
  install(world, "Object", "class singleton_class", class_of_receiver);
  install(world, "Object", "dup clone itself freeze", receiver_itself);
  install(world, "Object", "send __send__ public_send", send_by_value);
  install(world, "Object", "method", bound_method);
  install(world, "Object", "raise fail", raise);
  install(world, "Kernel.", "raise fail", raise);
  install(world, "Object", "p pp", reveal);
  install(world, "Object", "instance_variable_get instance_variable_set", variable_by_name);
  install(world, "Object", "instance_eval instance_exec", evaluate_on_receiver);
  install(world, "Module", "class_eval class_exec module_eval module_exec", evaluate_on_receiver);
  install(world, "Object", "Array", to_array);

  install(world, "Object", "lambda proc", block_itself);
  install(world, "Proc", "call [] yield ===", call_proc);
  install(world, "Method", "call [] ===", call_proc);
  install(world, "Proc", ">> <<", compose);
  install(world, "Method", ">> <<", compose);
  install(world, "Proc", "to_proc", receiver_itself);
  install(world, "Method", "to_proc", receiver_itself);
  install(world, "Symbol", "to_proc", symbol_to_proc);
  install(world, "String", "to_sym intern", string_to_symbol);
  install(world, "String", "scan", scan);
  install(world, "Integer", "+ - * / % **", arithmetic);
  install(world, "Float", "+ - * / % **", arithmetic);
  install_collection_natives(world);
  install_flow_natives(world);
  install_module_natives(world);
}

}  // namespace vennet::ruby
