#include "python/run/runtime.h"

#include <tbb/parallel_for.h>

namespace vennet::python {

using profile::Truth;

namespace {

// Whether having this ancestor makes classes alike.
bool is_family(const PyClass& type) {
  const std::string_view module = type.module->name.text();
  return type.ancestors.size() > 1 && !type.module->is_test && module != "typing" && module != "abc";
}

}  // namespace

KnownClasses::KnownClasses(Library& library)
    : object(library.typeshed_class("builtins", "object")),
      type(library.typeshed_class("builtins", "type")),
      function(library.typeshed_class("builtins", "function")),
      none(library.typeshed_class("types", "NoneType")),
      boolean(library.typeshed_class("builtins", "bool")),
      integer(library.typeshed_class("builtins", "int")),
      real(library.typeshed_class("builtins", "float")),
      complex(library.typeshed_class("builtins", "complex")),
      string(library.typeshed_class("builtins", "str")),
      bytes(library.typeshed_class("builtins", "bytes")),
      tuple(library.typeshed_class("builtins", "tuple")),
      list(library.typeshed_class("builtins", "list")),
      set(library.typeshed_class("builtins", "set")),
      dict(library.typeshed_class("builtins", "dict")),
      slice(library.typeshed_class("builtins", "slice")),
      module(library.typeshed_class("types", "ModuleType")),
      not_implemented(library.typeshed_class("types", "NotImplementedType")),
      generator(library.typeshed_class("typing", "Generator")),
      async_generator(library.typeshed_class("typing", "AsyncGenerator")),
      coroutine(library.typeshed_class("typing", "Coroutine")) {
  for (PyClass* known :
       {&object, &type, &function, &none, &boolean, &integer, &real, &complex, &string, &bytes, &tuple, &list,
        &set, &dict, &slice, &generator, &async_generator, &coroutine}) {
    library.completed(*known);
  }
  none.truth = Truth::kFalse;
}

PyClass& KnownClasses::of(Collection kind) const {
  PyClass* const by_kind[] = {&tuple, &list, &set, &dict, &generator, &async_generator};
  return *by_kind[static_cast<size_t>(kind)];
}

Runtime::Runtime(const profile::Request& request)
    : request(request),
      interpreter(*this),
      universe(interpreter.universe()),
      heap(interpreter.heap()),
      loader(request),
      library(loader, universe),
      solver(interpreter, *this),
      classes(library),
      stored_none(universe.special(kStoredNone, &classes.none, {}, nullptr, nullptr, Truth::kFalse)->value),
      other_keys(universe.literal(classes.string, Symbol("**"))) {
  builtins = {
      .nil = instance(classes.none),
      .yes = universe.special(kMade, &classes.boolean, Symbol("True"))->value,
      .no =
          universe.special(kMade, &classes.boolean, Symbol("False"), nullptr, nullptr, Truth::kFalse)->value,
      .rest = &classes.tuple,
      .keyword_rest = &classes.dict,
      .keyword = &classes.string};
}

void Runtime::lower_inputs() {
  const std::vector<Module*>& inputs = loader.inputs();
  std::vector<std::unique_ptr<LoweredModule>> code(inputs.size());
  const bool records = request.job == profile::Request::Job::kInferJson;
  tbb::parallel_for(size_t{0}, inputs.size(),
                    [&](size_t index) { code[index] = lower(*inputs[index], records); });
  for (size_t index = 0; index < inputs.size(); ++index) adopt(*inputs[index], std::move(code[index]));
}

LoweredModule& Runtime::lowered(Module& module) {
  if (!lowered_.contains(&module)) adopt(module, lower(module, false));
  return *lowered_[&module];
}

void Runtime::adopt(Module& module, std::unique_ptr<LoweredModule> code) {
  foreign_attributes.insert(module.foreign_attributes.begin(), module.foreign_attributes.end());
  lowered_[&module] = std::move(code);
}

Value Runtime::constant(const Expr& expr) {
  const auto literal = [&](PyClass& type) {
    return expr.name ? universe.literal(type, expr.name, Truth::kEither)->value : instance(type);
  };
  switch (static_cast<Constant>(expr.code)) {
    case Constant::kNone:
      return builtins.nil;
    case Constant::kAlways:
      return builtins.yes;
    case Constant::kNever:
      return builtins.no;
    case Constant::kBool:
      return literal(classes.boolean);
    case Constant::kInt:
      return literal(classes.integer);
    case Constant::kStr:
      return literal(classes.string);
    case Constant::kPrefixed:
      return universe.special(kPrefixed, &classes.string, expr.name)->value;
    case Constant::kUnblamedNone:
      return stored_none;
    case Constant::kFloat:
      return instance(classes.real);
    case Constant::kComplex:
      return instance(classes.complex);
    case Constant::kBytes:
      return instance(classes.bytes);
    case Constant::kEllipsis:
      return instance(library.typeshed_class("types", "EllipsisType"));
    case Constant::kSlice:
      return instance(classes.slice);
    case Constant::kUnknown:
      break;
  }
  return universe.unknown();
}

profile::Class* Runtime::class_of(const Object* object) {
  if (object->is_vague()) return nullptr;
  if (object->kind == ObjectKind::kClass) {
    PyClass* metaclass = library.completed(py(object->type)).metaclass;
    return metaclass != nullptr ? &library.completed(*metaclass) : &classes.type;
  }
  return object->type != nullptr ? &library.completed(py(object->type)) : &classes.function;
}

bool Runtime::is_promoted(const Object* object, profile::Class& type) {
  PyClass& actual = py(class_of(object));
  if (actual.has_unknown_base) return true;
  if (&type == &classes.complex && inherits(actual, classes.real)) return true;
  if (&type == &classes.real || &type == &classes.complex) return inherits(actual, classes.integer);
  if (&type == &classes.boolean) return &actual == &classes.integer;
  if (&type == &classes.bytes)
    return actual.name.text() == "builtins.bytearray" || actual.name.text() == "builtins.memoryview";
  if (py(&type).is_typed_dict) return inherits(actual, classes.dict);
  if (&actual == &classes.function) return type.name.text().starts_with("types.") && &type != &classes.none;
  // Any class can be registered with an abstract base, and typeshed writes these for any stream.
  const std::string_view name = type.name.text();
  const bool is_abstract =
      name.starts_with("typing.") || name.starts_with("numbers.") || name.starts_with("io.");
  return is_abstract && (actual.is_source() || name.ends_with("IO") || name.starts_with("numbers.")) &&
         !is_none(object);
}

const Object* Runtime::made_instance(PyClass& type) {
  if (!library.completed(type).parameters.empty()) return heap.container({&type}, type);
  return universe.special(kMade, &type, {}, nullptr, nullptr, type.truth);
}

Value Runtime::stored(Value value) {
  if (!value.has(profile::kMarkMayBeFalse) || !value.contains(builtins.nil.only())) return value;
  return universe.unite(universe.filter(value, [&](const Object* object) { return !is_none(object); }),
                        stored_none);
}

bool Runtime::is_instance(const Object* object, PyClass& type) {
  return !object->is_vague() && inherits(*class_of(object), type);
}

Value Runtime::or_dummy(Value value) {
  return value.empty() ? heap.read(site_cell()) : value;
}

Cell& Runtime::site_cell(const void* detail) {
  Cell*& cell = site_cells_[{interpreter.expr(), interpreter.context(), detail}];
  if (cell == nullptr) cell = &heap.make_cell();
  return *cell;
}

Value Runtime::unite(std::span<const Value> parts) {
  if (parts.size() <= 2) return parts.empty() ? Value() : universe.unite(parts.front(), parts.back());
  absl::InlinedVector<const Object*, 32> members;
  Value previous;
  for (const Value value : parts) {
    if (std::exchange(previous, value) != value) members.insert(members.end(), value.begin(), value.end());
  }
  // Uniting once more widens the literals.
  return members.empty() ? Value() : universe.unite(members[0]->value, universe.of(members));
}

size_t Runtime::variety(Value value) {
  if (const auto found = varieties_.find(value); found != varieties_.end()) return found->second;
  absl::InlinedVector<const profile::Class*, 16> families;
  for (const Object* object : value) {
    if (object->is_vague() || is_none(object)) continue;
    const profile::Class* family = object->kind == ObjectKind::kClass ? &classes.type : class_of(object);
    if (py(class_of(object)).module->is_test) family = &classes.object;
    for (profile::Class* ancestor :
         object->kind == ObjectKind::kClass ? std::span<profile::Class*>() : class_of(object)->ancestors) {
      if (is_family(py(ancestor))) family = ancestor;
    }
    if (std::ranges::count(families, family) == 0) families.push_back(family);
  }
  return varieties_[value] = families.size();
}

Value Runtime::blur(Value value) {
  if (variety(value) <= kMaxVariety) return value;
  heap.count_fallback("too many unrelated classes", interpreter.expr());
  // With `object`, so that it is not taken for more of whatever else arrives.
  return universe.unite(universe.unknown(), instance(classes.object));
}

void Runtime::speculate(const Object* closure, std::span<const Value> parameters) {
  call_graph.add(nullptr, nullptr, *interpreter.speculate(closure, {}, parameters));
}

Value Runtime::instantiate(const TypeExpr& type, Value self) {
  profile::TypeBindings bindings{.self = self};
  return solver.instantiate(type, bindings);
}

const Signature* Runtime::declared_signature(PyFunction& function) {
  if (!function.is_annotated || function.declared != nullptr) return function.declared;
  Module* module = &function.module();
  Node definition = function.scope->node;
  const Declaration* own = function.scope->parent->names.find(symbol_of(part(definition, Part::kName)));
  const Declaration* stub = own != nullptr ? Library::in_stub(*own) : nullptr;
  if (stub != nullptr && stub->kind == Declaration::Kind::kFunction) {
    for (const Node candidate : stub->definitions) {
      if (method_kind(candidate) != method_kind(definition) || find_decorator(candidate, "overload") ||
          parameters_of(candidate).size() != function.parameters.size()) {
        continue;
      }
      module = stub->scope->module;
      definition = candidate;
      break;
    }
  }
  function.declaration = definition;
  return function.declared = library.signature(*module, definition, false);
}

}  // namespace vennet::python
