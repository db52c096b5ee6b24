// The Machine's instance, class and global variables, and its constants.

#include <absl/algorithm/container.h>
#include <absl/strings/ascii.h>

#include "ruby/eval/guesses.h"
#include "ruby/eval/machine.h"

namespace vennet::ruby {
namespace {

void note_writer(Module& writer, Symbol name, profile::Cell& cell) {
  auto entry =
      absl::c_find_if(writer.variables, [&](const auto& variable) { return variable.first == name; });
  if (entry == writer.variables.end()) entry = writer.variables.insert(entry, {name, {}});
  if (!absl::c_linear_search(entry->second, &cell)) entry->second.push_back(&cell);
}

bool is_initialised(World& world, Module& type, Symbol name) {
  return absl::c_any_of(world.ancestors(type), [&](const profile::Class* ancestor) {
    return as_module(*ancestor).initialised.contains(name);
  });
}

Symbol global_read_by(const profile::Expr& expr) {
  const bool reads =
      expr.op == profile::Op::kPrimitive && static_cast<Primitive>(expr.code) == Primitive::kGetVariable;
  return reads && expr.name.text().starts_with('$') ? expr.name : Symbol();
}

Module& lexical_class(const Scope* scope) {
  while (scope->parent != nullptr && (scope->kind == Scope::Kind::kSingleton || scope->hides_constants))
    scope = scope->parent;
  return *scope->module;
}

}  // namespace

Value Machine::get_variable(const Expr& expr, Value self) {
  const std::string_view name = expr.name.text();
  if (name.starts_with("@@")) {
    const DeclaredType* declared = declared_variable(lexical_class(running_code().scope), expr.name);
    return declared != nullptr ? declared_value(*declared)
                               : universe.unite(heap.read(class_variable(expr.name)), builtins.implicit_nil);
  }
  if (name.starts_with('@')) return read_variable(self, expr.name);
  // Code reads a group where it knows that the group has matched.
  if (name.size() > 1 &&
      ((absl::ascii_isdigit(name[1]) && name[1] != '0') || name == "$&" || name == "$'" || name == "$`")) {
    return universe.unite(instance(*core.string), builtins.implicit_nil);
  }
  const auto declared = world.declared_globals.find(expr.name);
  if (declared != world.declared_globals.end()) return declared_value(declared->second);
  return universe.unite(heap.read(heap.cell(&world, expr.name)), builtins.implicit_nil);
}

Value Machine::set_variable(const Expr& expr, Value self, Value value) {
  const Code& code = running_code();
  if (expr.name.text().starts_with("@@")) {
    heap.write(class_variable(expr.name), loosen(value));
    note_writer(lexical_class(code.scope), expr.name, class_variable(expr.name));
  } else if (expr.name.text().starts_with('@')) {
    const Method* method = code.enclosing_method != nullptr ? code.enclosing_method->method : nullptr;
    write_variable(self, expr.name, value,
                   method != nullptr ? *method->owner : world.singleton(*code.scope->module));
    if (Module* type = class_of(*self.begin());
        type != nullptr && guesses && value.has(profile::kMarkDummy)) {
      note_stored(*this, 1, heap.cell(type, expr.name));
    }
  } else {
    heap.write(heap.cell(&world, expr.name), loosen(value));
    // What reaches the original later reaches the copy too, without another run of all the code around it.
    if (const Symbol original = global_read_by(*expr.operands[1]))
      heap.connect(heap.cell(&world, original), heap.cell(&world, expr.name));
  }
  return value;
}

// It belongs to the highest class that has it, and so to the highest of the project's own.
profile::Cell& Machine::class_variable(Symbol name) {
  Module* owner = &lexical_class(running_code().scope);
  while (owner->superclass != nullptr && !owner->superclass->is_library) owner = owner->superclass;
  for (profile::Class* ancestor : world.ancestors(lexical_class(running_code().scope))) {
    if (profile::Cell* cell = heap.find_cell(ancestor, name)) return *cell;
  }
  return heap.cell(owner, name);
}

const DeclaredType* Machine::declared_variable(Module& type, Symbol name) {
  for (profile::Class* ancestor : world.ancestors(type)) {
    const auto& variables = as_module(*ancestor).declared_variables;
    if (variables.empty()) continue;
    const auto found = variables.find(name);
    if (found != variables.end() && !found->second.names->is_library) return &found->second;
  }
  return nullptr;
}

Value Machine::read_variable(Value self, Symbol name) {
  Value value;
  for (const Object* object : self) {
    Module* type = class_of(object);
    if (type == nullptr) {
      universe.add(value, object->value);
    } else if (const DeclaredType* declared = declared_variable(*type, name)) {
      universe.add(value, declared_value(*declared, object->value));
    } else {
      universe.add(value, heap.read(heap.cell(type, name)));
      if (!is_initialised(world, *type, name))
        universe.add(value, may_be_unset(*type, name) ? loose_nil_ : builtins.implicit_nil);
    }
  }
  return value;
}

bool Machine::may_be_unset(Module& type, Symbol name) {
  return world.tested_variables.contains(name) && !type.set_early.contains(name) &&
         !is_initialised(world, type, name);
}

// Whether the running code is the object's `initialize` or class body, or is first called from there.
bool Machine::is_setting_up(const Object* object) const {
  constexpr size_t kMaxCalls = 4;
  const profile::Context* context = interpreter.context();
  for (size_t calls = 0; context != nullptr && calls < kMaxCalls; ++calls, context = context->caller) {
    const Code& code = static_cast<const Code&>(*context->function);
    const bool sets_up = code.kind == Code::Kind::kClassBody || code.name.text() == "initialize";
    if (sets_up && context->self->value.contains(object)) return true;
  }
  return false;
}

void Machine::write_variable(Value self, Symbol name, Value value, Module& writer) {
  for (const Object* object : self) {
    Module* type = class_of(object);
    if (type == nullptr) continue;
    if (const DeclaredType* declared = declared_variable(*type, name))
      check_assignment(name, *declared, value);
    profile::Cell& cell = heap.cell(type, name);
    // A guess must not widen what real calls have shown.
    const bool is_real = interpreter.context() == nullptr || !interpreter.context()->is_speculative;
    if (is_real && guesses && value.has(profile::kMarkEvidence)) witnessed_.insert(&cell);
    if (is_real || !is_guessing || !witnessed_.contains(&cell)) heap.write(cell, loosen(value));
    Module& owner = world.inherits(*type, writer) ? writer : *type;
    note_writer(owner, name, cell);
    if (world.tested_variables.contains(name) && is_setting_up(object)) {
      type->set_early.insert(name);
      owner.set_early.insert(name);
    }
  }
}

Value Machine::read_constant(Constant& constant) {
  if (constant.module != nullptr && !constant.module->is_placeholder)
    return universe.class_object(*constant.module)->value;
  if (constant.declared.syntax != nullptr &&
      (constant.source == nullptr || !constant.declared.names->is_library)) {
    return declared_value(constant.declared);
  }
  if (constant.module != nullptr) return universe.class_object(*constant.module)->value;
  if (constant.cell->value.empty() && constant.source != nullptr) run_file(*constant.source);
  return heap.read(*constant.cell);
}

Value Machine::missing_constant(Symbol name) {
  heap.watch(heap.cell(&constants_, name));
  return heap.watch(loaded_).empty() ? Value() : give_up("unknown constant");
}

Value Machine::constant_within(Value scopes, Symbol name) {
  Value value;
  for (const Object* scope : scopes) {
    Constant* constant =
        scope->kind == ObjectKind::kClass ? world.find_member(as_module(*scope->type), name) : nullptr;
    if (constant != nullptr) {
      universe.add(value, read_constant(*constant));
    } else if (!is_nil(scope)) {
      universe.add(value, scope->is_vague() ? scope->value : missing_constant(name));
    }
  }
  return value;
}

Value Machine::get_constant(const Expr& expr, std::span<const Value> operands) {
  if (!operands.empty()) return constant_within(operands[0], expr.name);
  if (const auto known = constants_.find(&expr); known != constants_.end())
    return read_constant(*known->second);
  const Scope* scope = (expr.flags & kIsAbsolute) != 0 ? nullptr : running_code().scope;
  Constant* constant = world.find_lexical(scope, expr.name);
  if (constant == nullptr && world.load_library_of(expr.name))
    constant = world.find_lexical(scope, expr.name);
  if (constant == nullptr) return missing_constant(expr.name);
  constants_[&expr] = constant;
  return read_constant(*constant);
}

void Machine::write_constant(Module& owner, Symbol name, Value value) {
  if (!owner.constants.contains(name)) heap.notify(heap.cell(&constants_, name));
  Constant& constant = world.ensure_constant(owner, name);
  if (constant.declared.syntax != nullptr && !constant.declared.names->is_library)
    check_assignment(name, constant.declared, value);
  heap.write(*constant.cell, loosen(value));
}

Value Machine::set_constant(const Expr& expr, std::span<const Value> operands) {
  const Scope* scope = running_code().scope;
  while (scope->hides_constants) scope = scope->parent;
  if (operands.size() == 1) write_constant(*scope->module, expr.name, operands[0]);
  for (const Object* owner : operands.size() > 1 ? operands[1] : Value()) {
    if (owner->kind == ObjectKind::kClass) write_constant(as_module(*owner->type), expr.name, operands[0]);
  }
  return operands[0];
}

}  // namespace vennet::ruby
