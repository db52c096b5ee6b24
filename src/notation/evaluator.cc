#include "notation/evaluator.h"

#include <fmt/format.h>

#include <algorithm>

namespace vennet::notation {
namespace {

using namespace types;
using Form = TypeExpr::Form;

Bounds exactly(Type type) {
  return {type, type};
}

// Whether the whole shrinks as this part grows.
bool is_contravariant(const TypeExpr& expr, size_t index) {
  return expr.form == Form::kNegation || expr.form == Form::kPid ||
         (expr.form == Form::kArrow && index + 1 < expr.parts.size());
}

// Gathers a map's entries. Key types that are neither finite nor whole kinds round outward.
class MapBuilder {
 public:
  explicit MapBuilder(Engine& engine) : engine_(engine) {}

  void add_field(const Field& field) {
    if (std::ranges::find(shape_.fields, field.key, &Field::key) == shape_.fields.end())
      shape_.fields.push_back(field);
  }

  void add_entry(Type key, Type value, bool optional) {
    if (as_atom(key) || as_string(key)) return add_field({key, value, optional});
    Kinds kinds = 0;
    for (const Type member : engine_.members(engine_.ground(key))) {
      if (!as_atom(member) && !as_string(member)) {
        kinds |= kinds_of(member);
      } else if ((kinds_of(member) & decided_) == 0) {
        add_field({member, value, true});
      }
    }
    add_domain(kinds, value);
    decided_ |= whole_kinds_of(key);
  }

  void add_domain(Kinds kinds, Type value) {
    kinds &= ~decided_;
    decltype(shape_.domains) domains;
    for (const KeyDomain& domain : shape_.domains) {
      if ((domain.keys & kinds) != 0) {
        domains.push_back({static_cast<Kinds>(domain.keys & kinds), engine_.unite(domain.value, value)});
      }
      domains.push_back(domain);
      kinds &= ~domain.keys;
    }
    domains.push_back({kinds, value});
    shape_.domains = std::move(domains);
  }

  Type finish() { return engine_.map(shape_); }

  Type finish_with_row(Type row) {
    Type listed;
    for (const Field& field : shape_.fields) listed = engine_.unite(listed, field.key);
    if (row.is_none() || kinds_of(row) != kMap) {
      if (row.is_none()) return none();
      if (row != term()) add_field({row_key(), engine_.unite(row, listed)});
      add_domain(kAllKinds, row);
      return finish();
    }
    Types maps;
    for (const MapShape& rest : engine_.maps(row)) {
      MapBuilder whole = *this;
      for (Field field : rest.fields) {
        if (field.key == row_key()) field.value = engine_.unite(field.value, listed);
        whole.add_field(field);
      }
      for (const KeyDomain& domain : rest.domains) whole.add_domain(domain.keys, domain.value);
      maps.push_back(whole.finish());
    }
    return engine_.unite(maps);
  }

 private:
  Engine& engine_;
  MapShape shape_;
  Kinds decided_ = 0;
};

}  // namespace

Type row_key() {
  // An atom is valid UTF-8, and this is not.
  static const Type key = atom(Symbol("\xFFrow"));
  return key;
}

Bounds Evaluator::evaluate(const TypeExpr& expr) {
  engine_.charge(1);
  switch (expr.form) {
    case Form::kConstant:
      return exactly(expr.constant);
    case Form::kTerm:
      return reading_ == Reading::kLoose ? dynamic_bounds() : exactly(term());
    case Form::kDynamic:
    case Form::kInferred:
      return dynamic_bounds();
    case Form::kVariable:
      return variable(expr.name);
    case Form::kNamed:
      return named(expr);
    case Form::kModule:
      return exactly(scope_.special(expr, engine_).value_or(of_kinds(kAtom)));
    case Form::kRecursive:
      return recursion(expr);
    default:
      return structure(expr);
  }
}

Bounds Evaluator::evaluate_body(const TypeDefinition& definition, std::span<const Bounds> arguments) {
  variables_.clear();
  for (size_t index = 0; index < arguments.size(); ++index)
    bind(definition.parameters[index], arguments[index]);
  return evaluate(*definition.body);
}

Evaluator::Arguments Evaluator::evaluate_all(std::span<const TypeExpr* const> exprs) {
  Arguments values;
  for (const TypeExpr* expr : exprs) values.push_back(evaluate(*expr));
  return values;
}

Bounds Evaluator::variable(Symbol name) const {
  const auto found = std::find_if(variables_.rbegin(), variables_.rend(),
                                  [&](const Variable& variable) { return variable.name == name; });
  return found != variables_.rend() ? found->value : exactly(types::variable(name));
}

Bounds Evaluator::named(const TypeExpr& expr) {
  if (const std::optional<Type> special = scope_.special(expr, engine_)) return exactly(*special);
  const TypeDefinition* definition = scope_.find(expr.module, expr.name, expr.parts.size());
  return definition != nullptr ? apply(*definition, evaluate_all(expr.parts)) : dynamic_bounds();
}

Bounds Evaluator::recursion(const TypeExpr& expr) {
  const Symbol lower(fmt::format("#lower {}", variables_.size()));
  const Symbol upper(fmt::format("#upper {}", variables_.size()));
  bind(expr.name, {types::variable(lower), types::variable(upper)});
  const Bounds body = evaluate(*expr.parts.front());
  variables_.pop_back();
  const Substitution same{{lower, types::variable(upper)}};
  const Binding single{upper, engine_.substitute(body.upper, same)};
  const bool is_static = engine_.is_equivalent(engine_.substitute(body.lower, same), single.type);
  const std::optional<Types> solution =
      is_static ? engine_.tie({&single, 1})
                : engine_.tie(std::array{Binding{lower, body.lower}, Binding{upper, body.upper}});
  return solution ? Bounds{solution->front(), solution->back()} : dynamic_bounds();
}

// A map's parts are each key and its value, and then the row.
Bounds Evaluator::structure(const TypeExpr& expr) {
  Types lower;
  Types upper;
  const auto add = [&](Bounds part, bool flipped) {
    lower.push_back(flipped ? part.upper : part.lower);
    upper.push_back(flipped ? part.lower : part.upper);
  };
  for (size_t index = 0; index < expr.parts.size(); ++index) {
    const TypeExpr& part = *expr.parts[index];
    if (expr.form == Form::kMap) add(evaluate(*part.parts[0]), false);
    add(evaluate(expr.form == Form::kMap ? *part.parts[1] : part), is_contravariant(expr, index));
  }
  if (expr.form == Form::kMap && expr.name) add(variable(expr.name), false);
  const Type greatest = construct(expr, upper);
  // In a loose reading, map(), tuple() and fun() have dynamic contents.
  if (expr.open && !expr.name && reading_ == Reading::kLoose) return {none(), greatest};
  return {lower == upper ? greatest : construct(expr, lower), greatest};
}

Type Evaluator::construct(const TypeExpr& expr, TypeSpan parts) {
  switch (expr.form) {
    case Form::kUnion:
      return engine_.unite(parts);
    case Form::kIntersection: {
      Type shared = term();
      for (const Type part : parts) shared = engine_.intersect(shared, part);
      return shared;
    }
    case Form::kNegation:
      return engine_.negate(parts[0]);
    case Form::kTuple:
      return engine_.tuple(parts, expr.open);
    case Form::kList:
      return engine_.list(parts[0]);
    case Form::kNonEmptyList:
      return engine_.non_empty_list(parts[0], parts[1]);
    case Form::kCons:
      return engine_.cons(parts[0], parts[1]);
    case Form::kMap:
      return construct_map(expr, parts);
    case Form::kArrow:
      return expr.open ? of_kinds(kFunction) : engine_.arrow(parts.first(parts.size() - 1), parts.back());
    case Form::kPid:
      return engine_.pid(parts[0]);
    default:
      // An entry or a pin that is given alone stands for its type.
      return parts.back();
  }
}

Type Evaluator::construct_map(const TypeExpr& expr, TypeSpan parts) {
  MapBuilder builder(engine_);
  for (size_t index = 0; index < expr.parts.size(); ++index) {
    builder.add_entry(parts[2 * index], parts[2 * index + 1],
                      expr.parts[index]->form == Form::kOptionalEntry);
  }
  if (expr.name) return builder.finish_with_row(parts.back());
  const auto fields = expr.module ? scope_.struct_fields(expr.module) : std::nullopt;
  if (fields) {
    for (const Symbol name : *fields) builder.add_field({atom(name), term()});
  } else if (expr.open) {
    builder.add_domain(kAllKinds, term());
  }
  return builder.finish();
}

}  // namespace vennet::notation
