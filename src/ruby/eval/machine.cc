#include "ruby/eval/machine.h"

#include <absl/algorithm/container.h>

namespace vennet::ruby {

using profile::Truth;

namespace {

// The symbols that one value may be, and one interpolation of literals. They name methods and options.
constexpr uint8_t kMaxSymbols = 40;
// A longer one is no name.
constexpr size_t kMaxNameLength = 80;

}  // namespace

void Machine::start() {
  const auto named = [&](std::string_view name) { return &world.core(name); };
  core = {named("NilClass"), named("Array"),      named("Hash"),       named("String"),    named("Symbol"),
          named("Integer"),  named("Float"),      named("Numeric"),    named("Proc"),      named("Range"),
          named("Regexp"),   named("Enumerable"), named("Comparable"), named("Exception"), named("Class")};
  core.symbol->max_literals = kMaxSymbols;
  core.nil->truth = world.core("FalseClass").truth = Truth::kFalse;
  loose_nil_ = universe.special(kLooseNil, core.nil, {}, nullptr, nullptr, Truth::kFalse)->value;
  builtins = {
      .nil = instance(*core.nil),
      .yes = instance(world.core("TrueClass")),
      .no = instance(world.core("FalseClass")),
      .unassigned = loose_nil_,
      .implicit_nil = universe.special(kImplicitNil, core.nil, {}, nullptr, nullptr, Truth::kFalse)->value,
      .tested_nil = loose_nil_,
      .rest = core.array,
      .keyword_rest = core.hash,
      .keyword = core.symbol};
  boolean_ = universe.unite(builtins.yes, builtins.no);
  tuning = {.context_budget = 400, .max_eager_runs = 1000};
  heap.forget_jumbles();
  install_natives(world);
}

void Machine::run_file(SourceFile& file) {
  if (file.top != nullptr && file.top->contexts.empty()) {
    interpreter.call(interpreter.closure(*file.top), {.self = instance(world.object())});
  }
}

void Machine::end_loading() {
  world.is_loading = false;
  heap.write(loaded_, builtins.yes);
}

Value Machine::constant(const Expr& expr) {
  switch (static_cast<Literal>(expr.code)) {
    // clang-format off
    case Literal::kNil: return builtins.nil;
    case Literal::kLooseNil: return loose_nil_;
    case Literal::kImplicitNil: return builtins.implicit_nil;
    case Literal::kTrue: return builtins.yes;
    case Literal::kFalse: return builtins.no;
    case Literal::kBoolean: return boolean_;
    case Literal::kUnknown: return universe.unknown();
    case Literal::kSymbol: return universe.literal(*core.symbol, expr.name)->value;
    case Literal::kString: return universe.literal(*core.string, expr.name)->value;
    case Literal::kInteger: return universe.literal(*core.integer, expr.name)->value;
    case Literal::kRegexp: return universe.literal(*core.regexp, expr.name)->value;
    case Literal::kInstance: return instance(world.core(expr.name.text()));
      // clang-format on
  }
  return {};
}

Value Machine::evaluate(const Expr& expr, std::span<const Value> operands) {
  // Reports are held back only for the call that asked for that, not for the code that it runs.
  const uint32_t quiet_depth = std::exchange(quiet_depth_, 0);
  const uint32_t indirection_depth = std::exchange(indirection_depth_, 0);
  const Value value = dispatch(expr, operands);
  quiet_depth_ = quiet_depth;
  indirection_depth_ = indirection_depth;
  return value;
}

Value Machine::dispatch(const Expr& expr, std::span<const Value> operands) {
  switch (static_cast<Primitive>(expr.code)) {
    // clang-format off
    case Primitive::kSend: return send(expr.name, arguments_of(expr, operands));
    case Primitive::kSuper: return send_super(arguments_of(expr, operands));
    case Primitive::kYield: return yield(operands[0], arguments_of(expr, operands));
    case Primitive::kArray: return make_array(expr, operands);
    case Primitive::kHash: return make_hash(expr, operands);
    case Primitive::kRange: return make_range(operands[0], operands[1]);
    case Primitive::kInterpolate: return interpolate(expr, operands);
    case Primitive::kGetVariable: return get_variable(expr, operands[0]);
    case Primitive::kSetVariable: return set_variable(expr, operands[0], operands[1]);
    case Primitive::kGetConstant: return get_constant(expr, operands);
    case Primitive::kSetConstant: return set_constant(expr, operands);
    case Primitive::kElement: return element(operands[0], *static_cast<const Place*>(expr.data));
    case Primitive::kElements: return elements(operands[0], *static_cast<const Place*>(expr.data));
    case Primitive::kDeconstruct: return deconstruct(operands[0]);
    case Primitive::kPatternKey: return pattern_key(operands[0], expr.name);
    case Primitive::kRescued: return rescued(splat_elements(operands[0]));
    case Primitive::kClassBody: return run_class_body(expr, operands[0]);
    case Primitive::kDefine: return define_method(expr, operands[0]);
    case Primitive::kEvaluate: return evaluate_string(expr, operands);
    case Primitive::kUnsupported: return give_up("code that does not parse");
    // clang-format on
    case Primitive::kPresent: {
      const Value present = universe.subtract(operands[0], builtins.implicit_nil);
      return present.empty() ? wait() : present;
    }
    case Primitive::kAssert: {
      const Annotation& annotation = *static_cast<const Annotation*>(expr.data);
      const Namespace*& names = annotation_names_[&annotation];
      if (names == nullptr) names = &world.names_of(*running_code().scope);
      return declared_value({&*annotation.type, names});
    }
  }
  return {};
}

Value Machine::declared_value(DeclaredType type, Value self) {
  const profile::TypeExpr& resolved = resolver.type(type);
  profile::TypeBindings bindings{.self = self};
  if (self.only() != nullptr) bindings = solver.view_as(self.only(), *type.names->module);
  return solver.instantiate(resolved, bindings);
}

Value Machine::interpolate(const Expr& expr, std::span<const Value> parts) {
  Module& type = (expr.flags & kMakesSymbol) != 0 ? *core.symbol : *core.string;
  std::vector<std::string> texts{""};
  for (const Value part : parts) {
    const auto is_literal = [&](const Object* object) {
      return object->kind == ObjectKind::kLiteral && object->type != core.regexp;
    };
    if (!absl::c_all_of(part, is_literal) || texts.size() * part.size() > type.max_literals) {
      if (texts.size() > 1 || texts[0].empty()) return instance(type);
      return universe.special(kPrefixed, &type, Symbol(texts[0]))->value;
    }
    std::vector<std::string> longer;
    for (const std::string& text : texts) {
      for (const Object* object : part) longer.push_back(text + std::string(object->text.text()));
    }
    texts = std::move(longer);
  }
  Value value;
  for (const std::string& text : texts) {
    // A loop may feed the result back in.
    universe.add(value,
                 text.size() > kMaxNameLength ? instance(type) : universe.literal(type, Symbol(text))->value);
  }
  return value;
}

Value Machine::run_class_body(const Expr& expr, Value body) {
  const Scope& scope = *static_cast<const Scope*>(expr.data);
  const Value self = universe.class_object(*scope.module)->value;
  if (Module* superclass = scope.module->superclass; superclass != nullptr && !superclass->is_library) {
    send_quietly(Symbol("inherited"),
                 {.self = universe.class_object(*superclass)->value, .positional = {self}});
  }
  interpreter.call(body.only(), {.self = self});
  return scope.hides_constants || scope.kind == Scope::Kind::kSingleton ? self : loose_nil_;
}

Value Machine::define_method(const Expr& expr, Value owners) {
  Code& code = static_cast<Code&>(*expr.function);
  for (const Object* object : owners) {
    const bool is_own = object->kind == ObjectKind::kClass && (expr.flags & kOnSingleton) == 0;
    Module* owner = is_own ? &as_module(*object->type) : class_of(object);
    if (owner == nullptr) continue;
    // One object's own method must not displace that of its class.
    const Method* known = world.find_method(*owner, expr.name);
    if (known != nullptr &&
        (known->code == &code || object->kind != ObjectKind::kClass || known->owner == owner))
      continue;
    Method& method = declare_code(world, *owner, expr.name, code);
    if (object->kind == ObjectKind::kClass && !code.source->is_test)
      owner->defined_at_run_time.push_back(&method);
  }
  return instance(*core.symbol);
}

Value Machine::rescued(Value classes) {
  Value value;
  for (const Object* object : classes) {
    universe.add(value, object->kind == ObjectKind::kClass ? instance(as_module(*object->type))
                                                           : universe.vague_like(object->value));
  }
  return value.empty() ? wait() : value;
}

void Machine::complete(profile::Class& type) {
  Module& module = as_module(type);
  for (profile::Class* ancestor : std::vector(world.ancestors(module))) completed(*ancestor);
  module.generic_bases.clear();
  for (const DeclaredType base : std::vector(module.declared_bases)) {
    const profile::TypeExpr& resolved = resolver.type(base);
    if (resolved.kind == profile::TypeExpr::Kind::kInstance) module.generic_bases.push_back(&resolved);
  }
}

Module* Machine::class_of(const Object* object) {
  if (object->kind == ObjectKind::kClosure) return core.proc;
  if (object->type == nullptr) return nullptr;
  Module& type = as_module(*object->type);
  return object->kind == ObjectKind::kClass ? &world.singleton(type) : &type;
}

bool Machine::is_callable(const Object* object) {
  return class_of(object) == core.proc || object->tag == kBoundMethod;
}

bool Machine::conforms(const Object* object, profile::Class& protocol, Values* arguments) {
  Module& type = *class_of(object);
  if (!has_members(type, protocol)) return false;
  if (arguments == nullptr) return true;
  // Arrays meet these interfaces too often to be called each time.
  const std::string_view interface = protocol.name.text();
  if (is_array(object) && (interface == "_Each" || interface == "_ToA" || interface == "_ToAry")) {
    arguments->front() = heap.watch(*object->contents->arguments[0]);
    return true;
  }
  std::vector<Method*> methods;
  for (const auto& [name, method] : as_module(protocol).methods) methods.push_back(method);
  absl::c_sort(methods, [](const Method* left, const Method* right) { return left->name < right->name; });
  profile::TypeBindings bindings;
  for (Method* method : methods) {
    if (!method->declared.empty())
      observe(object, method->name, *resolver.signatures(*method).front(), bindings);
  }
  for (size_t index = 0; index < protocol.parameters.size(); ++index) {
    if (const auto* variable = bindings.find(protocol.parameters[index]))
      (*arguments)[index] = variable->value;
  }
  return true;
}

// Once all is loaded, the answer is taken to stay.
bool Machine::has_members(Module& type, profile::Class& protocol) {
  if (const auto known = conformances_.find({&type, &protocol}); known != conformances_.end())
    return known->second;
  const bool has_all =
      absl::c_all_of(completed(protocol).ancestors,
                     [&](profile::Class* part) {
                       return absl::c_all_of(as_module(*part).methods, [&](const auto& member) {
                         return has_member(type, member.first);
                       });
                     }) ||
      world.is_open(type);
  if (!world.is_loading) conformances_[{&type, &protocol}] = has_all;
  return has_all;
}

// Calls a method of an interface, to see what the object has for the interface's variables.
void Machine::observe(const Object* object, Symbol name, const profile::Signature& signature,
                      profile::TypeBindings& bindings) {
  Arguments call{.self = object->value};
  profile::Cell& yielded = heap.cell(object, name);
  const profile::Signature* block = nullptr;
  for (const profile::Parameter& parameter : signature.parameters) {
    if (parameter.kind == profile::ParameterKind::kBlock) {
      block = parameter.type->signature;
      call.block = collector(yielded);
    } else if (parameter.kind == profile::ParameterKind::kPositional && !parameter.is_optional) {
      call.positional.push_back(universe.dummy());
    }
  }
  solver.match(*signature.result, send_quietly(name, call), bindings);
  if (block != nullptr && !block->parameters.empty())
    solver.match(*block->parameters[0].type, heap.watch(yielded), bindings);
}

// A value of a declared class may be of any subclass.
bool Machine::is_promoted(const Object* object, profile::Class& type) {
  Module& actual = *class_of(object);
  return (is_inexact(object) && world.inherits(as_module(type), actual)) ||
         (!actual.is_library && world.is_open(actual));
}

Value Machine::without_nil(Value value) {
  return value.has(profile::kMarkMayBeFalse)
             ? universe.select(value, [&](const Object* object) { return !is_nil(object); })
             : value;
}

Value Machine::loosen(Value value) {
  if (!value.has(profile::kMarkMayBeFalse) || !value.contains(builtins.nil.only())) return value;
  return universe.unite(universe.subtract(value, builtins.nil), loose_nil_);
}

Value Machine::wait() {
  return heap.read(heap.cell(interpreter.context(), Symbol()));
}

Value Machine::give_up(std::string_view cause) {
  heap.count_fallback(cause, interpreter.expr());
  return interpreter.context() != nullptr && interpreter.context()->is_speculative ? universe.dummy()
                                                                                   : universe.unknown();
}

}  // namespace vennet::ruby
