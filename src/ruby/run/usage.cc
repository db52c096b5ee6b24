#include "ruby/run/usage.h"

#include <absl/algorithm/container.h>

#include "ruby/eval/guesses.h"

namespace vennet::ruby {
namespace {

// More classes are a guess only if they are one family.
constexpr size_t kMaxUnrelatedClasses = 2;

}  // namespace

Usage::Usage(Machine& machine, std::span<SourceFile* const> files)
    : machine_(machine), world_(machine.world), guesser_(machine.interpreter, machine) {
  for (const SourceFile* file : files) {
    for (const Code& code : file->codes) {
      if (code.kind != Code::Kind::kMethod) continue;
      guesser_.enrol(code.scope, code);
      guesser_.enrol(code.name.text().data(), code);
    }
  }
}

Value Usage::expected(const Code& code, size_t index) {
  const ParameterUse& use = code.uses[index];
  profile::Universe& universe = machine_.universe;
  if (const Value declared = from_hook(code, index); !declared.empty()) return declared;
  if (use.reads > 0 && use.reads == use.reads_as_flag) return machine_.boolean();
  const Value printable = machine_.instance(world_.core("_ToS"));
  const size_t texts = use.reads_as_text + absl::c_count_if(use.passed_to, [&](const auto& callee) {
                         return machine_.without_nil(machine_.interpreter.parameter_type(
                                    *callee.first, callee.second)) == printable;
                       });
  if (texts > 0 && use.reads == texts + use.reads_as_flag + use.reads_for_nil) return printable;
  if (use.is_tested) return {};

  std::vector<Symbol> names = use.methods;
  std::erase_if(names, [&](Symbol name) { return machine_.has_member(world_.object(), name); });
  std::vector<Value> hints = hints_for(code, index);
  for (Value& hint : hints) {
    // That another method only prints its parameter says nothing of this one.
    hint = hint.has(profile::kMarkUnknown)
               ? Value()
               : machine_.without_nil(universe.without_literals(universe.subtract(hint, printable)));
  }
  const Value fitting = guesser_.first_fitting(hints, names);
  if (fitting.empty()) return from_methods(names);
  const bool is_flag = !universe.intersect(fitting, machine_.boolean()).empty();
  return is_flag ? universe.unite(fitting, machine_.boolean()) : fitting;
}

// Ruby itself calls a hook, with what it documents.
Value Usage::from_hook(const Code& code, size_t index) {
  const std::string_view name = code.name.text();
  const bool asks = name == "respond_to_missing?" || name == "respond_to?";
  const bool names = asks || name == "method_missing" || name == "const_missing" || name == "method_added";
  if (names && index == 0) return machine_.instance(*machine_.core.symbol);
  return asks && index == 1 ? machine_.boolean() : Value();
}

// The likeliest first.
std::vector<Value> Usage::hints_for(const Code& code, size_t index) {
  const ParameterUse& use = code.uses[index];
  std::vector<Value> hints;
  if (use.has_symbol_keys) {
    const Object* hash = machine_.heap.container({.place = &use}, machine_.completed(*machine_.core.hash));
    machine_.heap.grow(hash, 0, machine_.instance(*machine_.core.symbol));
    machine_.heap.grow(hash, 1, machine_.universe.dummy());
    hints.push_back(hash->value);
  }
  const std::string_view method = code.name.text();
  const bool copies =
      method == "initialize_copy" || method == "initialize_dup" || method == "initialize_clone";
  if (copies || (method == "<=>" && !use.methods.empty()))
    hints.push_back(likely_receivers(machine_, *code.method->owner));

  if (!use.is_reassigned) {
    for (const auto& [callee, parameter] : use.passed_to)
      hints.push_back(machine_.interpreter.parameter_type(*callee, parameter));
    for (const profile::Cell* cell : use.stored_in) hints.push_back(cell->value);
    hints.insert(hints.end(), use.wanted.begin(), use.wanted.end());
  }
  for (const profile::Expr* other : use.alike) hints.push_back(profile::Interpreter::recorded(*other));
  if (method != "initialize") add_relatives(code, index, hints);

  // Within one class, parameters of one name are one thing, if those that are known agree.
  const Symbol name = code.parameters[index].name;
  const Value namesakes = guesser_.namesakes(code.scope, name);
  if (use.reads > 0 && name.text().size() > 2 && !namesakes.has(profile::kMarkMixed))
    hints.push_back(namesakes);
  return hints;
}

// A method takes what the methods take that it overrides, that override it, or that are spelt like it.
void Usage::add_relatives(const Code& code, size_t index, std::vector<Value>& hints) {
  Module& owner = *code.method->owner;
  const std::span<Method* const> others = world_.methods_named(code.name);
  for (const Method* other : others.first(std::min(others.size(), profile::kMaxRelatives))) {
    if (other->code == nullptr || other->code == &code || index >= other->code->parameters.size()) continue;
    const profile::Parameter& theirs = other->code->parameters[index];
    const bool is_related = theirs.name == code.parameters[index].name ||
                            world_.inherits(owner, *other->owner) || world_.inherits(*other->owner, owner);
    if (is_related && theirs.kind == code.parameters[index].kind)
      hints.push_back(machine_.interpreter.parameter_type(*other->code, index));
  }
  hints.push_back(guesser_.namesakes(code.name.text().data(), code.parameters[index].name));
  Method* inherited = world_.find_super_method(owner, owner, code.name);
  if (inherited == nullptr && code.method->redefines_library) {
    const auto is_replaced = [&](const Method* other) { return other->owner == &owner && other->is_library; };
    if (const auto replaced = absl::c_find_if(others, is_replaced); replaced != others.end())
      inherited = *replaced;
  }
  if (inherited != nullptr && inherited->is_library && !world_.inherits(world_.object(), *inherited->owner))
    hints.push_back(wanted_by_signatures(machine_, *inherited, nullptr, index));
}

// The one class, or the one family of classes, that has all the methods.
Value Usage::from_methods(std::span<const Symbol> names) {
  if (names.empty() || world_.methods_named(names[0]).size() > profile::kMaxDeclarers) return {};
  const std::vector<Module*> common = common_classes_with(machine_, names);
  std::vector<const Object*> objects;
  std::vector<profile::Class*> classes;
  for (const Method* method : std::vector(world_.methods_named(names[0]))) {
    if (!is_own(*method) || method->owner->is_library) continue;
    for (const Object* object : likely_receivers(machine_, *method->owner)) {
      Module& type = *machine_.class_of(object);
      const auto is_its_base = [&](Module* base) { return world_.inherits(type, *base); };
      if (!guesser_.has_all(type, names) || absl::c_any_of(common, is_its_base)) continue;
      objects.push_back(object);
      classes.push_back(&type);
    }
  }
  const Value own = machine_.universe.of(objects);
  if (!common.empty()) {
    return common.size() == 1 && own.empty()
               ? machine_.solver.any_instance(*common[0], machine_.universe.dummy())
               : Value();
  }
  for (const std::string_view name : {"Module", "Time", "Exception", "Pathname"}) {
    const auto constant = world_.object().constants.find(Symbol(name));
    Module* type = constant != world_.object().constants.end() ? constant->second->module : nullptr;
    if (own.empty() && type != nullptr && guesser_.has_all(*type, names)) return machine_.instance(*type);
  }
  const auto is_programs = [](profile::Class& type) { return !as_module(type).is_library; };
  return own.size() <= kMaxUnrelatedClasses || guesser_.common_ancestor(classes, is_programs) != nullptr
             ? own
             : Value();
}

}  // namespace vennet::ruby
