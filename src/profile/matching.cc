// The Solver's two directions: values against declared types, and declared types to values.

#include <algorithm>

#include "profile/interpreter.h"
#include "profile/solver.h"

namespace vennet::profile {
namespace {

using Kind = TypeExpr::Kind;
using Variable = TypeBindings::Variable;

// Aliases, protocols and data may all be recursive. Past this depth anything fits.
constexpr uint32_t kMaxDepth = 5;

bool is_ground(const TypeExpr& type) {
  return type.kind != Kind::kVariable && type.kind != Kind::kSelf &&
         std::ranges::all_of(type.arguments, [](const TypeExpr* argument) { return is_ground(*argument); });
}

class Deeper {
 public:
  explicit Deeper(uint32_t& depth) : depth_(depth) { ++depth_; }
  ~Deeper() { --depth_; }
  bool is_too_deep() const { return depth_ > kMaxDepth; }

 private:
  uint32_t& depth_;
};

}  // namespace

TypeBindings Solver::view_as(const Object* object, Class& ancestor) {
  TypeBindings bindings{.self = object->value};
  if (language_.completed(ancestor).parameters.empty()) return bindings;
  Class* type = language_.class_of(object);
  if (type != nullptr) {
    const std::vector<Symbol>& parameters = language_.completed(*type).parameters;
    for (size_t index = 0; index < parameters.size(); ++index) {
      Cell* cell = object->contents != nullptr ? object->contents->arguments[index]
                                               : &heap_.cell(object, parameters[index]);
      bindings.variables.push_back({.name = parameters[index], .cell = cell, .is_fixed = true});
    }
    if (climb(*type, ancestor, bindings)) return bindings;
  }
  // It inherits without saying with what, so it has type arguments of its own.
  bindings.variables.clear();
  for (const Symbol parameter : ancestor.parameters) {
    bindings.variables.push_back(
        {.name = parameter, .cell = &heap_.cell(object, parameter), .is_fixed = true});
  }
  return bindings;
}

// Turns bindings of the parameters of `from` into those of `ancestor`.
bool Solver::climb(Class& from, Class& ancestor, TypeBindings& bindings) {
  if (&from == &ancestor) return true;
  for (Class* holder : from.ancestors) {
    if (holder != &from && !language_.completed(*holder).parameters.empty()) continue;
    for (const TypeExpr* base : holder->generic_bases) {
      if (base->type == &from || !language_.inherits(*base->type, ancestor)) continue;
      const Deeper deeper(climb_depth_);
      if (climb_depth_ > 4 * kMaxDepth) return false;
      TypeBindings next{.self = bindings.self};
      for (size_t index = 0; index < base->type->parameters.size(); ++index) {
        const TypeExpr* argument = index < base->arguments.size() ? base->arguments[index] : nullptr;
        const Variable* same = argument != nullptr && argument->kind == Kind::kVariable
                                   ? bindings.find(argument->name)
                                   : nullptr;
        Variable variable = same != nullptr ? *same : Variable{.is_fixed = true};
        if (same == nullptr)
          variable.value = argument != nullptr ? instantiate(*argument, bindings) : universe_.unknown();
        variable.name = base->type->parameters[index];
        next.variables.push_back(variable);
      }
      bindings = std::move(next);
      return climb(*base->type, ancestor, bindings);
    }
  }
  return false;
}

Value Solver::match(const TypeExpr& type, Value value, TypeBindings& bindings) {
  switch (type.kind) {
    case Kind::kUnknown:
    case Kind::kSelf:
      return value;
    case Kind::kVariable:
      return match_variable(type, value, bindings);
    case Kind::kUnion:
      return match_union(type, value, bindings);
    case Kind::kAlias:
      return match_alias(type, value, bindings);
    case Kind::kIntersection:
      for (const TypeExpr* part : type.arguments) value = match(*part, value, bindings);
      return value;
    default:
      if (value.is_vague()) spread_vague(type, universe_.vague_like(value), bindings);
      return universe_.filter(
          value, [&](const Object* object) { return object->is_vague() || fits(type, object, bindings); });
  }
}

Value Solver::match_variable(const TypeExpr& type, Value value, TypeBindings& bindings) {
  if (!type.arguments.empty()) value = match(*type.arguments[0], value, bindings);
  Variable* variable = bindings.find(type.name);
  if (variable == nullptr) variable = &bindings.variables.emplace_back(Variable{.name = type.name});
  if (!variable->is_fixed) universe_.add(variable->value, value);
  return value;
}

// Bare variables take only what the other members leave.
Value Solver::match_union(const TypeExpr& type, Value value, TypeBindings& bindings) {
  const Value vague = !value.is_vague()
                          ? Value()
                          : universe_.select(value, [](const Object* object) { return object->is_vague(); });
  Value left = value;
  for (const bool variables : {false, true}) {
    for (const TypeExpr* member : type.arguments) {
      if ((member->kind == Kind::kVariable) != variables) continue;
      const Value offered = universe_.unite(left, vague);
      if (offered.empty()) {
        mark_waiting(*member, bindings);
      } else {
        left = universe_.subtract(left, match(*member, offered, bindings));
      }
    }
  }
  return universe_.subtract(value, left);
}

Value Solver::match_alias(const TypeExpr& type, Value value, TypeBindings& bindings) {
  const Deeper deeper(depth_);
  if (deeper.is_too_deep() || type.alias->body == nullptr) return value;
  if (type.alias->parameters.empty()) {
    if (const Value* known = matches_.find({type.alias, value.identity()})) return *known;
    const uint64_t effects = heap_.accesses() + callbacks_;
    const Value accepted = match(*type.alias->body, value, bindings);
    if (depth_ == 1 && heap_.accesses() + callbacks_ == effects)
      matches_.remember({type.alias, value.identity()}, accepted);
    return accepted;
  }
  TypeBindings inner{.self = bindings.self};
  const Value accepted = match(*type.alias->body, value, inner);
  for (size_t index = 0; index < std::min(type.arguments.size(), type.alias->parameters.size()); ++index) {
    const Variable* variable = inner.find(type.alias->parameters[index]);
    if (variable != nullptr && !fits_contents(*type.arguments[index], variable->value, bindings)) return {};
  }
  return accepted;
}

void Solver::spread_vague(const TypeExpr& type, Value vague, TypeBindings& bindings) {
  if (type.kind == Kind::kVariable) {
    match_variable(type, vague, bindings);
    return;
  }
  for (const TypeExpr* argument : type.arguments) spread_vague(*argument, vague, bindings);
}

bool Solver::fits(const TypeExpr& type, const Object* object, TypeBindings& bindings) {
  switch (type.kind) {
    case Kind::kValue:
      return std::any_of(type.value.begin(), type.value.end(), [&](const Object* wanted) {
        // Where either is not a literal, the class must do.
        const bool are_literals =
            wanted->kind == ObjectKind::kLiteral && object->kind == ObjectKind::kLiteral;
        return wanted == object ||
               (wanted->type == object->type && object->kind != ObjectKind::kClass && !are_literals &&
                (wanted->truth == object->truth || object->truth == Truth::kEither));
      });
    case Kind::kInstance:
      return fits_instance(type, object, bindings);
    case Kind::kClassObject: {
      if (object->kind != ObjectKind::kClass) return false;
      if (type.arguments[0]->kind == Kind::kInstance)
        return language_.inherits(*object->type, *type.arguments[0]->type);
      return !match(*type.arguments[0], any_instance(*object->type, universe_.unknown()), bindings).empty();
    }
    case Kind::kTuple:
      return fits_tuple(type, object, bindings);
    case Kind::kRecord:
      return language_.inherits(*language_.class_of(object), *type.type);
    case Kind::kCallable:
      return language_.is_callable(object);
    default:
      return false;
  }
}

// Contents are merged over the whole run, so it is enough that some of them fit.
bool Solver::fits_contents(const TypeExpr& type, Value contents, TypeBindings& bindings) {
  const Deeper deeper(depth_);
  if (deeper.is_too_deep()) return true;
  if (contents.empty()) {
    mark_waiting(type, bindings);
    return true;
  }
  return !match(type, contents, bindings).empty() || contents == language_.builtins.implicit_nil;
}

bool Solver::fits_instance(const TypeExpr& type, const Object* object, TypeBindings& bindings) {
  Class* actual = language_.class_of(object);
  if (actual == nullptr) return true;
  if (!language_.inherits(*actual, *type.type)) {
    if (language_.completed(*type.type).is_protocol) return fits_protocol(type, object, bindings);
    return language_.is_promoted(object, *type.type);
  }
  if (type.arguments.empty()) return true;
  TypeBindings view = view_as(object, *type.type);
  for (size_t index = 0; index < std::min(type.arguments.size(), view.variables.size()); ++index) {
    if (type.arguments[index]->kind == Kind::kUnknown) continue;
    const Variable& variable = view.variables[index];
    const Value contents = variable.cell != nullptr ? heap_.watch(*variable.cell) : variable.value;
    if (!fits_contents(*type.arguments[index], contents, bindings)) return false;
  }
  return true;
}

bool Solver::fits_protocol(const TypeExpr& type, const Object* object, TypeBindings& bindings) {
  const Deeper deeper(depth_);
  if (deeper.is_too_deep()) return true;
  if (!type.arguments.empty()) ++callbacks_;
  Values arguments(type.type->parameters.size());
  if (!language_.conforms(object, *type.type, type.arguments.empty() ? nullptr : &arguments)) return false;
  for (size_t index = 0; index < std::min(type.arguments.size(), arguments.size()); ++index) {
    if (!fits_contents(*type.arguments[index], arguments[index], bindings)) return false;
  }
  return true;
}

bool Solver::fits_tuple(const TypeExpr& type, const Object* object, TypeBindings& bindings) {
  Class* actual = language_.class_of(object);
  if (actual == nullptr || !language_.inherits(*actual, *type.type)) return false;
  const bool is_shaped = heap_.is_shaped(object);
  if (is_shaped && object->contents->positions.size() != type.arguments.size()) return false;
  TypeBindings view = view_as(object, *type.type);
  for (size_t index = 0; index < type.arguments.size() && !view.variables.empty(); ++index) {
    const Value element =
        is_shaped ? heap_.read(*object->contents->positions[index]) : read(view.variables[0]);
    if (!fits_contents(*type.arguments[index], element, bindings)) return false;
  }
  return true;
}

Value Solver::instantiate(const TypeExpr& type, TypeBindings& bindings) {
  switch (type.kind) {
    case Kind::kUnknown:
      return universe_.unknown();
    case Kind::kNever:
      return {};
    case Kind::kValue:
      return type.value;
    case Kind::kInstance:
      return instantiate_instance(type, bindings);
    case Kind::kClassObject: {
      Value classes;
      for (const Object* object : instantiate(*type.arguments[0], bindings)) {
        Class* actual = language_.class_of(object);
        universe_.add(classes, actual != nullptr ? universe_.class_object(*actual)->value : object->value);
      }
      return classes;
    }
    case Kind::kVariable: {
      Variable* variable = bindings.find(type.name);
      if (variable == nullptr) return universe_.dummy();
      if (variable->cell != nullptr || !variable->value.empty()) return read(*variable);
      // It waits for a value, and gets a dummy if none comes.
      return heap_.read(heap_.cell(interpreter_.context(), type.name));
    }
    case Kind::kSelf:
      return bindings.self.empty() ? universe_.unknown() : bindings.self;
    case Kind::kUnion: {
      Value value;
      for (const TypeExpr* member : type.arguments) universe_.add(value, instantiate_part(*member, bindings));
      return value.empty() ? instantiate(*type.arguments.front(), bindings) : value;
    }
    case Kind::kIntersection:
      return instantiate(*type.arguments.front(), bindings);
    case Kind::kTuple: {
      Values elements;
      for (const TypeExpr* element : type.arguments) elements.push_back(instantiate(*element, bindings));
      return heap_.sequence(site_for(type), language_.completed(*type.type), elements)->value;
    }
    case Kind::kRecord: {
      const Object* table = heap_.table(site_for(type), language_.completed(*type.type));
      for (size_t index = 0; index + 1 < type.arguments.size(); index += 2) {
        heap_.write_field(table, type.arguments[index]->value.only(),
                          instantiate(*type.arguments[index + 1], bindings));
      }
      return table->value;
    }
    case Kind::kCallable:
      return type.type != nullptr ? universe_.special(kDeclaredCallable, type.type, {}, type.signature)->value
                                  : universe_.unknown();
    case Kind::kAlias:
      return instantiate_alias(type, bindings);
  }
  return {};
}

// A variable that is still empty adds nothing to a union or a container, and needs no dummy.
Value Solver::instantiate_part(const TypeExpr& type, TypeBindings& bindings) {
  if (type.kind != Kind::kVariable) return instantiate(type, bindings);
  const Variable* variable = bindings.find(type.name);
  if (variable == nullptr) return {};
  return variable->cell != nullptr ? heap_.read(*variable->cell) : variable->value;
}

// Outside any run, as for a declared constant, the type alone tells containers apart. One whose contents are
// declared in full is the same in every context.
Site Solver::site_for(const TypeExpr& type) const {
  if (interpreter_.context() == nullptr) return {.detail = &type};
  return is_ground(type) ? Site{.place = interpreter_.expr(), .detail = &type} : interpreter_.site(&type);
}

Value Solver::instantiate_instance(const TypeExpr& type, TypeBindings& bindings) {
  Class& target = language_.completed(*type.type);
  if (target.parameters.empty()) return universe_.instance(target)->value;
  const Object* container = heap_.container(site_for(type), target);
  for (size_t index = 0; index < target.parameters.size(); ++index) {
    Cell& cell = *container->contents->arguments[index];
    if (index < type.arguments.size()) {
      fill(cell, *type.arguments[index], bindings);
    } else {
      heap_.write(cell, universe_.unknown());
    }
  }
  return container->value;
}

// Connecting cells spares the caller a run when the receiver's contents grow.
void Solver::fill(Cell& cell, const TypeExpr& type, TypeBindings& bindings) {
  if (type.kind == Kind::kUnion) {
    for (const TypeExpr* member : type.arguments) fill(cell, *member, bindings);
    return;
  }
  const Variable* variable = type.kind == Kind::kVariable ? bindings.find(type.name) : nullptr;
  if (variable != nullptr && variable->cell != nullptr) {
    heap_.connect(*variable->cell, cell);
  } else {
    heap_.write(cell, instantiate_part(type, bindings));
  }
}

Value Solver::instantiate_alias(const TypeExpr& type, TypeBindings& bindings) {
  const Alias& alias = *type.alias;
  if (alias.body == nullptr) return universe_.unknown();
  if (std::count(open_aliases_.begin(), open_aliases_.end(), &alias) > 0) {
    heap_.count_fallback("recursive alias", &alias);
    return universe_.unknown();
  }
  TypeBindings inner{.self = bindings.self};
  for (size_t index = 0; index < alias.parameters.size(); ++index) {
    const Value value =
        index < type.arguments.size() ? instantiate(*type.arguments[index], bindings) : universe_.unknown();
    inner.variables.push_back({.name = alias.parameters[index], .value = value});
  }
  open_aliases_.push_back(&alias);
  const Value value = instantiate(*alias.body, inner);
  open_aliases_.pop_back();
  return value;
}

Value Solver::any_instance(Class& type, Value content) {
  if (language_.completed(type).parameters.empty()) return universe_.instance(type)->value;
  const Object* container = heap_.container(interpreter_.site(&type), type);
  for (Cell* cell : container->contents->arguments) heap_.write(*cell, content);
  return container->value;
}

}  // namespace vennet::profile
