#include <algorithm>

#include "python/run/attributes.h"
#include "python/run/calls.h"
#include "python/run/containers.h"
#include "python/run/faults.h"
#include "python/run/protocols.h"

namespace vennet::python {
namespace {

struct Methods {
  Symbol forward;
  Symbol reflected;
  Symbol in_place;
};

const Methods& methods_of(size_t index) {
  static const std::vector<Methods> all = [] {
    std::vector<Methods> methods;
    for (const Operator& entry : kOperators) {
      const std::string name = std::string(entry.method) + "__";
      methods.push_back({Symbol("__" + name), Symbol("__r" + name), Symbol("__i" + name)});
    }
    return methods;
  }();
  return all[index];
}

// Python's numeric tower. Zero is no number.
int rank_of(Runtime& runtime, const Object* object) {
  const KnownClasses& classes = runtime.classes;
  if (object->kind == ObjectKind::kClass) return 0;
  if (object->type == &classes.integer || object->type == &classes.boolean) return 1;
  return object->type == &classes.real ? 2 : 0;
}

// Typeshed makes `**` of numbers `Any`, and the rest is too common to look up.
Value arithmetic(Runtime& runtime, std::string_view mark, const Object* left, const Object* right) {
  const KnownClasses& classes = runtime.classes;
  const int left_rank = rank_of(runtime, left);
  if (left_rank != 0 && right->is_vague())
    return mark == "/" || left_rank == 2 ? runtime.instance(classes.real) : right->value;
  const int right_rank = rank_of(runtime, right);
  if (left_rank == 0 || right_rank == 0 || mark == "@") return {};
  const bool is_real = left_rank == 2 || right_rank == 2;
  if (mark.find_first_of("<>&|^") == 0) {
    if (is_real) return {};
    return runtime.instance(left->type == right->type && mark.size() == 1 ? py(left->type) : classes.integer);
  }
  const bool has_negative_exponent = mark == "**" && right->text.text().starts_with('-');
  return runtime.instance(is_real || mark == "/" || has_negative_exponent ? classes.real : classes.integer);
}

Value built_in(Runtime& runtime, std::string_view mark, bool is_in_place, const Object* left,
               const Object* right) {
  const KnownClasses& classes = runtime.classes;
  if (mark == "+" && left->type == &classes.tuple && right->type == left->type && left->contents != nullptr &&
      right->contents != nullptr) {
    const Object* joined = runtime.heap.container(runtime.interpreter.site(), classes.tuple);
    for (const Object* part : {left, right})
      runtime.heap.connect(*part->contents->arguments[0], *joined->contents->arguments[0]);
    return joined->value;
  }
  // A union of classes is held as a tuple of them, which `isinstance` takes as well.
  if (mark == "|" && left->type == &classes.tuple && left->kind == ObjectKind::kContainer) {
    const Value classes_so_far = runtime.heap.watch(*left->contents->arguments[0]);
    return make_sequence(runtime, classes.tuple, std::array{classes_so_far, right->value});
  }
  if (left->kind == ObjectKind::kClass || right->kind == ObjectKind::kClass) {
    return mark == "|" ? make_sequence(runtime, classes.tuple, std::array{left->value, right->value})
                       : Value();
  }
  const bool joins_text =
      mark == "+" && right->type == &classes.string && (left->is_vague() || left->type == right->type);
  if (joins_text || (mark == "%" && left->type == &classes.string)) {
    return runtime.instance(classes.string);
  }
  if (mark == "|" && left->type == &classes.dict && right->type == left->type && !is_in_place) {
    const Value merged = make_table(runtime, {});
    add_pairs(runtime, merged.only(), runtime.universe.unite(left->value, right->value));
    return merged;
  }
  return arithmetic(runtime, mark, left, right);
}

// Nothing if the method is missing or declines.
std::optional<Value> try_method(Runtime& runtime, const Object* receiver, Symbol name, const Object* other) {
  if (receiver->is_vague()) return receiver->value;
  const std::optional<Application> application = call_method(runtime, receiver, name, {other->value});
  if (!application || application->mismatch) return std::nullopt;
  const Value result = runtime.universe.filter(application->result, [&](const Object* object) {
    return object->type != &runtime.classes.not_implemented;
  });
  if (result.empty() && !application->result.empty()) return std::nullopt;
  return result;
}

// The union of `each` over the pairs of objects, with a report of those that support no method.
template <typename Each>
Value map_pairs(Runtime& runtime, Value left, Value right, Each each) {
  profile::Universe& universe = runtime.universe;
  const Doubt doubt(runtime, left.size() * right.size() > 1);
  Value result;
  Value supported_left;
  Value supported_right;
  for (const Object* first : left) {
    for (const Object* second : right) {
      const std::optional<Value> value = each(first, second);
      if (!value) continue;
      universe.add(result, *value);
      universe.add(supported_left, first->value);
      universe.add(supported_right, second->value);
    }
  }
  if (supported_left != left || supported_right != right) {
    report_operands(runtime, left, right, universe.subtract(left, supported_left),
                    universe.subtract(right, supported_right));
  }
  return result;
}

Symbol reflected_comparison(Symbol method) {
  std::string name(method.text());
  name[2] = name[2] == 'l' ? 'g' : 'l';
  return Symbol(name);
}

}  // namespace

Value binary_operation(Runtime& runtime, const Expr& expr, Value left, Value right) {
  const std::string_view mark = kOperators[expr.slot].mark;
  const Methods& methods = methods_of(expr.slot);
  const bool is_in_place = (expr.flags & kInPlace) != 0;
  if (mark != "**") right = runtime.universe.without_literals(right);
  return map_pairs(runtime, runtime.universe.without_literals(left), right,
                   [&](const Object* first, const Object* second) {
                     if (const Value known = built_in(runtime, mark, is_in_place, first, second);
                         !known.empty())
                       return std::optional(known);
                     std::optional<Value> result =
                         is_in_place ? try_method(runtime, first, methods.in_place, second) : std::nullopt;
                     if (!result) result = try_method(runtime, first, methods.forward, second);
                     return result ? result : try_method(runtime, second, methods.reflected, first);
                   });
}

Value unary_operation(Runtime& runtime, Symbol method, Value operand) {
  Value rejected;
  const Value result = runtime.map(operand, [&](const Object* object) {
    const std::optional<Application> application = call_method(runtime, object, method);
    if (!application) runtime.universe.add(rejected, object->value);
    return application.value_or(Application()).result;
  });
  report_unsupported(runtime, operand, rejected, "does not support this operator");
  return result;
}

Value ordering(Runtime& runtime, Symbol method, Value left, Value right) {
  const Value boolean = runtime.instance(runtime.classes.boolean);
  const auto is_ordered = [&](const Object* object) {
    // A decorator may have written its comparisons.
    return object->type != nullptr && py(object->type).is_decorated;
  };
  map_pairs(runtime, runtime.universe.without_literals(left), runtime.universe.without_literals(right),
            [&](const Object* first, const Object* second) -> std::optional<Value> {
              const bool are_numbers = rank_of(runtime, first) != 0 && rank_of(runtime, second) != 0;
              // Collections compare their elements, which cells know too coarsely to judge.
              const bool are_collections = first->contents != nullptr && second->contents != nullptr;
              if (are_numbers || try_method(runtime, first, method, second) || are_collections ||
                  is_ordered(first) || try_method(runtime, second, reflected_comparison(method), first)) {
                return boolean;
              }
              return std::nullopt;
            });
  return boolean;
}

}  // namespace vennet::python
