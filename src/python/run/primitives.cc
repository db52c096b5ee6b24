// Sends each primitive to the part of the object model that evaluates it.

#include <algorithm>

#include "python/run/attributes.h"
#include "python/run/calls.h"
#include "python/run/classes.h"
#include "python/run/containers.h"
#include "python/run/driver.h"
#include "python/run/faults.h"
#include "python/run/functions.h"
#include "python/run/protocols.h"

namespace vennet::python {
namespace {

using Operands = std::span<const Value>;

Scope& scope_of(const Expr& expr) {
  return *static_cast<Scope*>(const_cast<void*>(expr.data));
}

// An assignment narrows a declared union, but a new container takes its declared contents.
Value annotated(Runtime& runtime, Node annotation, Value value) {
  const TypeExpr& type =
      *runtime.library.type(runtime.running().module().scope_around(annotation), annotation);
  if (last_name(part(annotation.parent(), Part::kRight)) == "field") return value;
  check_declared(runtime, type, value, annotation.parent().first().text(), report::Code::kBadArgument);
  profile::TypeBindings bindings;
  const bool narrows = type.kind == TypeExpr::Kind::kUnion && !value.is_vague() &&
                       !value.has(profile::kMarkContainer) &&
                       runtime.solver.match(type, value, bindings) == value;
  return narrows ? value : as_declared(runtime, type, value);
}

Value element(Runtime& runtime, const Expr& expr, Value iterable) {
  if ((expr.flags & kAsync) != 0) return runtime.or_dummy(async_element_of(runtime, iterable));
  const Value value = runtime.stored(element_of(runtime, iterable));
  return value.empty() && fixed_elements(runtime, iterable) == Values() ? value : runtime.or_dummy(value);
}

Value yield(Runtime& runtime, Value value) {
  const Object* generator = generator_of(runtime, *runtime.interpreter.context());
  runtime.heap.grow(generator, 0, value);
  const Value sent = runtime.heap.watch(*generator->contents->arguments[1]);
  return sent.empty() ? runtime.universe.dummy() : runtime.stored(sent);
}

Value caught(Runtime& runtime, const Expr& expr, Value classes) {
  if ((expr.flags & kStarred) == 0) return instances_of(runtime, classes);
  return runtime.solver.any_instance(runtime.library.typeshed_class("builtins", "ExceptionGroup"),
                                     instances_of(runtime, classes));
}

Value match_argument(Runtime& runtime, const Expr& expr, Value subject, Value classes) {
  const Object* type = classes.only();
  if (type == nullptr || type->kind != ObjectKind::kClass) return runtime.universe.unknown();
  const PyClass& matched = py(type->type);
  if (matched.module == &runtime.library.builtins()) return subject;
  const Quiet quiet(runtime);
  const Value names = attribute_of(runtime, type, Symbol("__match_args__")).value;
  if (const auto listed = names.empty() ? std::nullopt : fixed_elements(runtime, names);
      listed && expr.slot < listed->size()) {
    const Object* name = (*listed)[expr.slot].only();
    if (name != nullptr && name->kind == ObjectKind::kLiteral)
      return get_attribute(runtime, subject, name->text);
  }
  return expr.slot < matched.fields.size() ? get_attribute(runtime, subject, matched.fields[expr.slot].name)
                                           : Value();
}

// Reads that find nothing yet. They go on with a dummy if nothing ever comes.
Value read(Runtime& runtime, const Expr& expr, Operands operands) {
  switch (static_cast<Primitive>(expr.code)) {
    case Primitive::kGlobal:
      return read_global(runtime, expr);
    case Primitive::kMember:
      return runtime.heap.watch(runtime.heap.cell(expr.data, expr.name));
    case Primitive::kAttribute:
    case Primitive::kImportFrom:
      return get_attribute(runtime, operands[0], expr.name);
    case Primitive::kDefault:
      return runtime.heap.watch(runtime.heap.cell(expr.data, Symbol()));
    case Primitive::kFixture:
      return fixture_value(runtime, expr.name);
    case Primitive::kBinary:
      return binary_operation(runtime, expr, operands[0], operands[1]);
    case Primitive::kUnary:
      return unary_operation(runtime, expr.name, operands[0]);
    case Primitive::kSubscript:
      return runtime.stored(get_item(runtime, operands[0], operands[1]));
    case Primitive::kSlice:
      return get_slice(runtime, operands[0], node_of(expr));
    case Primitive::kUnpack:
      return runtime.stored(unpack(runtime, operands[0], *static_cast<const Unpacking*>(expr.data)));
    case Primitive::kAwait:
      return await(runtime, operands[0]);
    case Primitive::kDelegate:
      if (operands[0].only() != nullptr && operands[0].only()->type == &runtime.classes.coroutine)
        return await(runtime, operands[0]);
      yield(runtime, element_of(runtime, operands[0]));
      return generator_result(runtime, operands[0]);
    case Primitive::kEnter:
      return enter(runtime, operands[0], (expr.flags & kAsync) != 0);
    case Primitive::kCatch:
      return caught(runtime, expr, operands[0]);
    case Primitive::kMatchArgument:
      return match_argument(runtime, expr, operands[0], operands[1]);
    default:
      return {};
  }
}

// Does a primitive that yields its first operand. False for any other.
bool write(Runtime& runtime, const Expr& expr, Operands operands) {
  switch (static_cast<Primitive>(expr.code)) {
    case Primitive::kDefine:
      define_variable(runtime, scope_of(expr), expr.name, operands[0]);
      return true;
    case Primitive::kSetAttribute:
      set_attribute(runtime, operands[1], expr.name, operands[0]);
      return true;
    case Primitive::kSetDefault:
    case Primitive::kParametrize:
      runtime.heap.write(runtime.heap.cell(expr.data, expr.name), operands[0]);
      return true;

    case Primitive::kDeleteItem:
      delete_item(runtime, operands[0], operands[1]);
      return true;
    case Primitive::kAdd:
      runtime.heap.grow(
          operands[0].only(), 0,
          runtime.stored((expr.flags & kStarred) != 0 ? element_of(runtime, operands[1]) : operands[1]));
      return true;
    case Primitive::kAddPair:
      add_pair(runtime, operands[0].only(), operands[1], operands[2]);
      return true;
    case Primitive::kAddPairs:
      add_pairs(runtime, operands[0].only(), operands[1]);
      return true;
    case Primitive::kThrow:
      runtime.call_value(
          runtime.universe.filter(operands[0],
                                  [](const Object* object) { return object->kind == ObjectKind::kClass; }),
          {});
      return true;
    default:
      return false;
  }
}

}  // namespace

Value Runtime::evaluate(const Expr& expr, Operands operands) {
  Values clear;
  for (const Value operand : operands) clear.push_back(blurred(operand));
  return blurred(perform(expr, clear));
}

Value Runtime::perform(const Expr& expr, Operands operands) {
  switch (static_cast<Primitive>(expr.code)) {
    case Primitive::kCall:
      return evaluate_call(*this, *call_shape(expr), operands[0], operands.subspan(1));
    case Primitive::kDecorate:
      return decorate(*this, operands[0], operands[1]);
    case Primitive::kImport:
      return import_module(*this, expr.name);
    case Primitive::kSuper:
      return super_of(*this, library.class_of(scope_of(expr)), operands[0]);
    case Primitive::kClass:
      return define_class(*this, scope_of(expr), operands);
    case Primitive::kParameter:
      return declared_parameter(*this, expr.slot, operands[0]);
    case Primitive::kAnnotated:
      return annotated(*this, node_of(expr), operands[0]);
    case Primitive::kCompare:
      return ordering(*this, expr.name, operands[0], operands[1]);
    case Primitive::kSequence:
      return make_sequence(*this, classes.of(static_cast<Collection>(expr.slot)), operands);
    case Primitive::kSetItem:
      return set_item(*this, operands[1], operands[2], operands[0]);
    case Primitive::kTable:
      return make_table(*this, operands);
    case Primitive::kCollection:
      return heap.container(interpreter.site(), classes.of(static_cast<Collection>(expr.slot)))->value;
    case Primitive::kElement:
      return element(*this, expr, operands[0]);
    case Primitive::kYield:
      return yield(*this, operands[0]);
    default:
      return write(*this, expr, operands) ? operands[0] : or_dummy(read(*this, expr, operands));
  }
}

}  // namespace vennet::python
