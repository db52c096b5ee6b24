// The methods that change classes while code runs. Each may run many times, to the same effect.

#include "ruby/eval/natives.h"

namespace vennet::ruby {
namespace {

// The module that the call changes, or null if its receiver is not a known one.
Module* target_of(Machine& machine, const Invocation& call) {
  const bool on_singleton = call.name.text() == "extend" || call.name.text() == "define_singleton_method";
  if (call.receiver->kind == ObjectKind::kClass)
    return on_singleton ? machine.class_of(call.receiver) : &as_module(*call.receiver->type);
  // One object's singleton is taken for its class, unless that would change a library's.
  Module* type = machine.class_of(call.receiver);
  return on_singleton &&
                 (!type->is_library || (type == &machine.world.object() && call.name.text() == "extend"))
             ? type
             : nullptr;
}

bool has_own(const Module& module, Symbol name) {
  const auto found = module.methods.find(name);
  return found != module.methods.end() &&
         (found->second->kind != Method::Kind::kDeclared || !found->second->is_library);
}

// Calls `define` for each name that `value` may be, and opens the module if they are not known.
template <typename Define>
void for_names(Machine& machine, Module& module, Value value, Define define) {
  const auto names = literal_names(value);
  for (const Symbol name : names.value_or(std::vector<Symbol>())) define(name);
  // Dummy execution of a macro says nothing of the class that it happens to run on.
  if (!names && !value.has(profile::kMarkDummy)) {
    module.is_open = true;
    machine.give_up("method defined with a computed name");
  }
}

NativeResult attributes(Machine& machine, const Invocation& call) {
  Module* module = target_of(machine, call);
  if (module == nullptr) return machine.loose_nil();
  const std::string_view kind = call.name.text();
  Values all = call.arguments.positional;
  all.push_back(call.arguments.rest);
  for (const Value names : all) {
    for_names(machine, *module, names, [&](Symbol name) {
      for (const bool writes : {false, true}) {
        const bool is_wanted = kind == "attr_accessor" || writes == (kind == "attr_writer");
        if (!is_wanted || has_own(*module, writes ? Symbol(std::string(name.text()) + "=") : name)) continue;
        module->defined_at_run_time.push_back(&declare_attribute(machine.world, *module, name, writes));
      }
    });
  }
  return machine.array_of(machine.instance(*machine.core.symbol));
}

NativeResult define_method(Machine& machine, const Invocation& call) {
  const Values& given = call.arguments.positional;
  Module* module = target_of(machine, call);
  const Value body = machine.without_nil(given.size() > 1 ? given[1] : call.arguments.block);
  if (module == nullptr || given.empty() || body.empty()) return machine.instance(*machine.core.symbol);
  for (const Object* closure : body) {
    if (closure->kind == ObjectKind::kClosure)
      static_cast<Code&>(*closure->closure->function).defined_on = module;
  }
  for_names(machine, *module, given[0], [&](Symbol name) {
    const Method* known = has_own(*module, name) ? module->methods[name] : nullptr;
    if (known != nullptr &&
        (known->closures.empty() || machine.universe.unite(known->closures, body) == known->closures))
      return;
    Method method{.kind = Method::Kind::kCode,
                  .name = name,
                  .closures = machine.universe.unite(body, known != nullptr ? known->closures : Value())};
    if ((*body.begin())->kind == ObjectKind::kClosure)
      method.code = static_cast<Code*>((*body.begin())->closure->function);
    method.redefines_library = known != nullptr ? known->redefines_library : module->methods.contains(name);
    module->defined_at_run_time.push_back(&machine.world.add_method(*module, std::move(method)));
  });
  return machine.instance(*machine.core.symbol);
}

NativeResult alias_method(Machine& machine, const Invocation& call) {
  const Values& given = call.arguments.positional;
  Module* module = target_of(machine, call);
  if (module == nullptr || given.size() != 2) return std::nullopt;
  const auto targets = literal_names(given[1]);
  const bool is_paired = targets && targets->size() == 1;
  for_names(machine, *module,
            is_paired                           ? given[0]
            : given[1].has(profile::kMarkDummy) ? given[1]
                                                : machine.universe.unknown(),
            [&](Symbol name) {
              if (!has_own(*module, name)) declare_alias(machine.world, *module, name, targets->front());
            });
  return machine.instance(*machine.core.symbol);
}

void extend_some_object(World& world, Module& mixin) {
  if (std::ranges::all_of(mixin.children, [](const Module* child) { return static_cast<bool>(child->name); }))
    world.mix_in(world.anonymous_module(), mixin);
}

NativeResult mix_in(Machine& machine, const Invocation& call) {
  Module* module = target_of(machine, call);
  const std::string_view kind = call.name.text();
  if (module == nullptr && call.receiver->type == &machine.world.object()) module = &machine.world.object();
  for (const Value mixins : call.arguments.positional) {
    for (const Object* mixin : mixins) {
      if (module == nullptr && mixin->kind == ObjectKind::kClass)
        extend_some_object(machine.world, as_module(*mixin->type));
      if (module == nullptr || mixin->kind == ObjectKind::kDummy) continue;
      if (mixin->kind != ObjectKind::kClass || !as_module(*mixin->type).is_module) {
        module->is_open |= !module->is_library;
        continue;
      }
      machine.world.mix_in(*module, as_module(*mixin->type), kind == "prepend");
      if (mixin->type->name.text() == "Singleton")
        machine.world.mix_in(machine.world.singleton(*module), machine.world.core("SingletonClassMethods"));
      const Symbol hook(kind == "include" ? "included" : kind == "extend" ? "extended" : "prepended");
      const Method* method = machine.world.find_method(*machine.class_of(mixin), hook);
      if (method != nullptr && !method->is_library)
        machine.send_quietly(hook, {.self = mixin->value, .positional = {call.receiver->value}});
    }
  }
  return call.receiver->value;
}

NativeResult constant_by_name(Machine& machine, const Invocation& call) {
  const Values& given = call.arguments.positional;
  if (given.empty() || call.receiver->kind != ObjectKind::kClass) return std::nullopt;
  const auto names = literal_names(given[0]);
  const bool sets = call.name.text() == "const_set" && given.size() == 2;
  if (!names) return sets ? given[1] : machine.give_up("constant with a computed name");
  Value value;
  for (const Symbol name : *names) {
    if (sets) machine.write_constant(as_module(*call.receiver->type), name, given[1]);
    machine.universe.add(value, sets ? given[1] : machine.constant_within(call.receiver->value, name));
  }
  return value;
}

NativeResult allocate(Machine& machine, const Invocation& call) {
  if (call.receiver->kind != ObjectKind::kClass) return machine.give_up("instance of an unknown class");
  Module& type = as_module(*call.receiver->type);
  return call.name.text() == "new" ? machine.construct(type, call.arguments)
                                   : machine.solver.any_instance(type, {});
}

// `Class.new` and the like, where no constant names the result.
NativeResult anonymous_class(Machine& machine, const Invocation& call) {
  Module& type = as_module(*call.receiver->type);
  if (!type.is_library) return machine.construct(type, call.arguments);
  const Value unknown = machine.give_up("anonymous class");
  machine.call_as_method(call.arguments.block, {.self = unknown, .rest = unknown});
  return unknown;
}

NativeResult superclass(Machine& machine, const Invocation& call) {
  if (call.receiver->kind != ObjectKind::kClass) return std::nullopt;
  Module* above = machine.world.superclass_of(as_module(*call.receiver->type));
  // Code that climbs stops where it knows to, which we do not see.
  return above == nullptr || above->is_library ? machine.universe.dummy()
                                               : machine.universe.class_object(*above)->value;
}

NativeResult delegate(Machine& machine, const Invocation& call) {
  Values given = call.arguments.positional;
  Module* module =
      call.name.text().starts_with("def_single") ? machine.class_of(call.receiver) : target_of(machine, call);
  if (module == nullptr) return machine.loose_nil();
  const Object* accessor = given.empty() ? nullptr : given[0].only();
  const bool is_known = accessor != nullptr && accessor->kind == ObjectKind::kLiteral;
  const bool renames = given.size() == 3 && !call.name.text().ends_with('s');
  if (!is_known || renames) given = {{}, machine.universe.unknown()};
  given.push_back(call.arguments.rest);
  for (const Value names : std::span(given).subspan(1)) {
    for_names(machine, *module, names, [&](Symbol name) {
      if (!is_known || has_own(*module, name)) return;
      Method method{
          .kind = Method::Kind::kDelegate, .name = name, .target = name, .accessor = accessor->text};
      module->defined_at_run_time.push_back(&machine.world.add_method(*module, std::move(method)));
    });
  }
  return machine.loose_nil();
}

// What a refinement adds is taken to hold everywhere.
NativeResult refine(Machine& machine, const Invocation& call) {
  if (call.arguments.positional.size() != 1) return std::nullopt;
  machine.call_as_method(call.arguments.block, {.self = call.arguments.positional[0]});
  return call.receiver->value;
}

NativeResult new_instance(Machine& machine, const Invocation& call) {
  return machine.construct(as_module(*call.receiver->type), call.arguments);
}

}  // namespace

void install_module_natives(World& world) {
  install(world, "Module", "attr attr_reader attr_writer attr_accessor", attributes);
  install(world, "Module", "define_method", define_method);
  install(world, "Object", "define_singleton_method", define_method);
  install(world, "Module", "alias_method", alias_method);
  install(world, "Module", "refine", refine);
  install(world, "Module", "include prepend", mix_in);
  // At the top level, `include` is a method of the main object.
  install(world, "Object", "extend include", mix_in);
  install(world, "Module", "const_get const_set", constant_by_name);
  install(world, "Forwardable",
          "def_delegator def_delegators def_instance_delegator def_instance_delegators instance_delegate "
          "delegate",
          delegate);
  install(world, "SingleForwardable", "def_single_delegator def_single_delegators single_delegate", delegate);
  install(world, "Struct.", "[]", new_instance);
  install(world, "Data.", "[]", new_instance);
  install(world, "SingletonClassMethods", "instance", new_instance);
  install(world, "Class", "new allocate", allocate);
  install(world, "Class", "superclass", superclass);
  install(world, "Class.", "new", anonymous_class);
  install(world, "Module.", "new", anonymous_class);
  install(world, "Struct.", "new", anonymous_class);
  install(world, "Data.", "define", anonymous_class);
}

}  // namespace vennet::ruby
