#include "ruby/eval/guesses.h"

#include <absl/algorithm/container.h>

namespace vennet::ruby {
namespace {

using profile::Expr;
using profile::ParameterKind;
using profile::TypeExpr;

// The definitions that a call on a dummy may stand for. More would spread its arguments too far.
constexpr size_t kMaxNamesakes = 3;
// The classes on which one dummy run stands for all.
constexpr size_t kMaxReceivers = 24;
// A library parameter that takes more classes says little.
constexpr size_t kMaxWantedClasses = 2;

// The use of the method's parameter that an operand of the running expression reads, or null.
ParameterUse* use_behind(Machine& machine, size_t operand) {
  const Expr* expr = machine.interpreter.expr();
  if (expr == nullptr || operand >= expr->operands.size() ||
      expr->operands[operand]->op != profile::Op::kLocal)
    return nullptr;
  uint32_t slot = expr->operands[operand]->slot;
  const profile::Context* context = machine.interpreter.context();
  for (; context->closure->parent != nullptr; context = context->closure->parent) {
    const auto& captures = context->function->captures;
    const auto capture =
        absl::c_find_if(captures, [&](const profile::Capture& each) { return each.slot == slot; });
    if (capture == captures.end()) return nullptr;
    slot = capture->outer_slot;
  }
  Code& code = static_cast<Code&>(*context->function);
  for (size_t index = 0; index < code.parameters.size(); ++index) {
    if (code.parameters[index].slot == slot) return &code.uses[index];
  }
  return nullptr;
}

bool is_after_splat(const Expr& call, size_t argument) {
  if (!has_splat(call)) return false;
  const auto shapes = static_cast<const CallShape*>(call.data)->arguments;
  return absl::c_any_of(shapes.first(std::min(argument + 1, shapes.size())),
                        [](ArgumentShape shape) { return shape.kind != ArgumentShape::Kind::kPlain; });
}

// The plain classes that a declared type names. False if it takes much else.
bool add_classes(Machine& machine, const TypeExpr& type, Value& classes, size_t depth = 0) {
  switch (type.kind) {
    case TypeExpr::Kind::kInstance:
      if (type.type->is_protocol) return depth > 0;
      if (!type.arguments.empty()) return false;
      machine.universe.add(classes, machine.instance(as_module(*type.type)));
      return true;
    case TypeExpr::Kind::kAlias:
      return depth < 4 && type.alias->body != nullptr &&
             add_classes(machine, *type.alias->body, classes, depth + 1);
    case TypeExpr::Kind::kUnion:
      return absl::c_all_of(type.arguments, [&](const TypeExpr* member) {
        return add_classes(machine, *member, classes, depth + 1);
      });
    default:
      return type.kind == TypeExpr::Kind::kValue && !type.value.has(profile::kMarkMayBeTrue);
  }
}

// The parameter that takes the positional argument, where that does not depend on their number.
std::optional<size_t> positional_parameter(std::span<const profile::Parameter> parameters, size_t argument) {
  for (size_t index = 0; index < parameters.size() && index <= argument; ++index) {
    if (parameters[index].kind == ParameterKind::kRest) return index;
    if (parameters[index].kind != ParameterKind::kPositional) break;
    if (index == argument) return index;
  }
  return std::nullopt;
}

// The classes that most values are of.
std::array<Module*, 10> common_classes(Machine& machine) {
  const Machine::Core& core = machine.core;
  return {core.string, core.array, core.hash,     core.integer, core.regexp,
          core.proc,   core.range, core.floating, core.symbol,  &machine.world.core("IO")};
}

// Whether the running method has a dummy for a parameter of which another run has evidence.
bool is_superseded(Machine& machine) {
  const profile::Context* context = machine.interpreter.context();
  while (context->closure->parent != nullptr) context = context->closure->parent;
  for (size_t index = 0; index < context->entry.size(); ++index) {
    const Value value = context->entry[index];
    if (value.has(profile::kMarkDummy) && !value.has(profile::kMarkEvidence) &&
        machine.interpreter.parameter_type(*context->function, index).has(profile::kMarkEvidence))
      return true;
  }
  return false;
}

}  // namespace

std::vector<Module*> common_classes_with(Machine& machine, std::span<const Symbol> names) {
  std::vector<Module*> found;
  for (Module* type : common_classes(machine)) {
    const bool is_mirror =
        (type == machine.core.symbol && absl::c_linear_search(found, machine.core.string)) ||
        (type == machine.core.floating && absl::c_linear_search(found, machine.core.integer));
    if (!is_mirror && absl::c_all_of(names, [&](Symbol name) { return machine.has_member(*type, name); }))
      found.push_back(type);
  }
  return found;
}

Value wanted_by_signatures(Machine& machine, Method& method, const Arguments* arguments, size_t argument) {
  Value classes;
  for (const profile::Signature* signature : machine.resolver.signatures(method)) {
    const auto index = positional_parameter(signature->parameters, argument);
    if (!index || (arguments != nullptr &&
                   bind_arguments(machine.universe, signature->parameters, *arguments).mismatch))
      continue;
    if (!add_classes(machine, *signature->parameters[*index].type, classes)) return {};
  }
  return classes.size() <= kMaxWantedClasses ? classes : Value();
}

bool is_own(const Method& method) {
  return !method.is_library && !method.is_private && method.kind != Method::Kind::kUndefined &&
         method.owner->attached == nullptr && method.owner->methods.at(method.name) == &method &&
         (method.code == nullptr || !method.code->source->is_test);
}

void note_wanted(Machine& machine, size_t operand, Value wanted) {
  ParameterUse* use = use_behind(machine, operand);
  if (use != nullptr && !wanted.empty() && !absl::c_linear_search(use->wanted, wanted))
    use->wanted.push_back(wanted);
}

void note_stored(Machine& machine, size_t operand, profile::Cell& cell) {
  ParameterUse* use = use_behind(machine, operand);
  if (use != nullptr && !absl::c_linear_search(use->stored_in, &cell)) use->stored_in.push_back(&cell);
}

void note_passed(Machine& machine, Method& method, const Arguments& arguments) {
  const Expr* expr = machine.interpreter.expr();
  const auto has_dummy = [](Value value) { return value.has(profile::kMarkDummy); };
  if (machine.interpreter.context() == nullptr || absl::c_none_of(arguments.positional, has_dummy)) return;
  const bool is_called_here = expr->name == method.name || expr->name.text() == "super" ||
                              (expr->name.text() == "new" && method.name.text() == "initialize");
  for (size_t argument = 0; is_called_here && argument < arguments.positional.size(); ++argument) {
    if (!arguments.positional[argument].has(profile::kMarkDummy)) continue;
    ParameterUse* use = use_behind(machine, argument + 1);
    if (use == nullptr || is_after_splat(*expr, argument)) continue;
    if (!method.declared.empty()) {
      note_wanted(machine, argument + 1, wanted_by_signatures(machine, method, &arguments, argument));
    } else if (const auto index = positional_parameter(method.code->parameters, argument)) {
      const std::pair<Code*, size_t> callee(method.code, *index);
      const bool is_rest = method.code->parameters[*index].kind == ParameterKind::kRest;
      if (!is_rest && !absl::c_linear_search(use->passed_to, callee)) use->passed_to.push_back(callee);
    }
  }
}

std::optional<Value> send_by_name(Machine& machine, Symbol name, const Arguments& given) {
  World& world = machine.world;
  if (world.find_method(world.object(), name) != nullptr || !machine.has_settled() || is_superseded(machine))
    return std::nullopt;
  std::vector<Method*> own;
  for (Method* method : world.methods_named(name)) {
    if (is_own(*method) && !method->owner->is_library) own.push_back(method);
    if (own.size() > kMaxNamesakes) return std::nullopt;
  }
  const std::vector<Module*> common = common_classes_with(machine, {&name, 1});
  if (common.size() > (own.empty() ? 1 : 0) ||
      own.size() > (given.self.has(profile::kMarkUnknown) ? 0 : kMaxNamesakes))
    return std::nullopt;
  Arguments arguments = given;
  arguments.self =
      common.empty() ? Value() : machine.solver.any_instance(*common[0], machine.universe.dummy());
  for (const Method* method : own) {
    const bool has_keywords = given.has_keywords();
    if (method->code != nullptr && !has_keywords &&
        bind_arguments(machine.universe, method->code->parameters, given).mismatch)
      continue;
    machine.universe.add(arguments.self, likely_receivers(machine, *method->owner, method));
  }
  // A class of the program's own is likelier than a bare module, or a core class that has been given one.
  const Value concrete = machine.universe.filter(arguments.self, [](const Object* object) {
    return !as_module(*object->type).is_module && !as_module(*object->type).is_library;
  });
  if (!concrete.empty()) arguments.self = concrete;
  if (arguments.self.empty()) return std::nullopt;
  machine.heap.count_fallback("receiver guessed from the method's name", machine.interpreter.expr());
  return machine.send_quietly(name, arguments);
}

std::vector<Symbol> guess_names(Machine& machine, const Object* receiver, const Object* name,
                                const Arguments& arguments) {
  std::vector<Symbol> names;
  const bool is_dispatch = name->type == machine.core.symbol &&
                           (machine.interpreter.expr()->flags & kImplicitSelf) != 0 &&
                           machine.running_code().name.text() != "method_missing";
  if (!machine.guesses || (name->tag != kPrefixed && !is_dispatch)) return names;
  for (const profile::Class* ancestor : machine.world.ancestors(*machine.class_of(receiver))) {
    if (as_module(*ancestor).is_library) continue;
    for (const auto& [known, method] : as_module(*ancestor).methods) {
      if (method->code == nullptr) continue;
      const bool is_meant = name->tag == kPrefixed
                                ? known.text().starts_with(name->text.text())
                                : method->code->source->symbols.contains(known) &&
                                      method->code != machine.running_code().enclosing_method;
      if (is_meant && !bind_arguments(machine.universe, method->code->parameters, arguments).mismatch)
        names.push_back(known);
    }
  }
  absl::c_sort(names);
  if (!names.empty())
    machine.heap.count_fallback("method guessed for a computed name", machine.interpreter.expr());
  return names;
}

Value likely_receivers(Machine& machine, Module& owner, const Method* method) {
  World& world = machine.world;
  const auto object_of = [&](Module& type) {
    return type.attached != nullptr ? machine.universe.class_object(*type.attached)->value
                                    : machine.solver.any_instance(type, machine.universe.dummy());
  };
  if (owner.is_library) return object_of(owner);
  std::vector<Module*> types = world.descendants(owner);
  types.insert(types.begin(), &owner);
  Value receivers;
  for (Module* type : types) {
    const bool is_concrete =
        type->attached != nullptr || type->is_instantiated || (!type->is_module && type->children.empty());
    // Of the library's classes, only those that the program itself gives the module.
    const bool mixes_in =
        absl::c_any_of(type->includes, [](const Module* mixin) { return !mixin->is_library; }) ||
        !type->prepends.empty();
    if (!(type->is_library ? mixes_in : is_concrete) ||
        (method != nullptr && world.find_method(*type, method->name) != method))
      continue;
    machine.universe.add(receivers, object_of(*type));
    if (receivers.size() == kMaxReceivers) break;
  }
  return receivers.empty() ? object_of(owner) : receivers;
}

}  // namespace vennet::ruby
