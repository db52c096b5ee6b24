#include "check/knowledge/type_reader.h"

#include <algorithm>

#include "check/knowledge/abstraction.h"
#include "check/knowledge/named_alternatives.h"

namespace vennet::check {

using notation::TypeDefinition;
using notation::TypeExpr;
using Form = TypeExpr::Form;

const Value* Bindings::find(Symbol variable) const {
  for (const auto& [name, value] : entries_) {
    if (name == variable) return &value;
  }
  return nullptr;
}

Value& Bindings::operator[](Symbol variable) {
  for (auto& [name, value] : entries_) {
    if (name == variable) return value;
  }
  return entries_.emplace_back(variable, Value()).second;
}

void for_each_variable(const TypeExpr& expr, absl::FunctionRef<void(Symbol)> visit) {
  if (expr.form == Form::kVariable || (expr.form == Form::kMap && expr.name)) visit(expr.name);
  for (const TypeExpr* part : expr.parts) for_each_variable(*part, visit);
}

static bool names_a_type(const TypeExpr& expr) {
  return expr.form == Form::kNamed ||
         std::ranges::any_of(expr.parts, [](const TypeExpr* part) { return names_a_type(*part); });
}

bool has_variables(const TypeExpr& expr) {
  bool found = false;
  for_each_variable(expr, [&](Symbol) { found = true; });
  return found;
}

Value TypeReader::read(const TypeExpr& expr, const Bindings& bindings) {
  if (trust_ == Trust::kSpec && expr.form != Form::kVariable) return read_typespec(expr, bindings);
  switch (expr.form) {
    case Form::kConstant:
      return definitely(expr.constant);
    case Form::kTerm:
    case Form::kDynamic:
    case Form::kInferred:
      return dynamic();
    case Form::kVariable: {
      const Value* bound = bindings.find(expr.name);
      return bound != nullptr ? *bound : dynamic();
    }
    case Form::kUnion: {
      Value all;
      for (const TypeExpr* part : expr.parts) all = join(engine_, all, read(*part, bindings));
      return all;
    }
    case Form::kIntersection:
      return read_intersection(expr, bindings);
    case Form::kNegation:
      return dynamic(outline(expr));
    case Form::kTuple:
      return compose(read_parts(expr, bindings),
                     [&](TypeSpan types) { return engine_.tuple(types, expr.open); });
    case Form::kList:
      return list_of(engine_, read(*expr.parts[0], bindings));
    case Form::kNonEmptyList:
      return compose(read_parts(expr, bindings),
                     [&](TypeSpan types) { return engine_.non_empty_list(types[0], types[1]); });
    case Form::kNamed:
      return read_named(expr, bindings);
    default:
      return read_whole(expr, bindings);
  }
}

Values TypeReader::read_parts(const TypeExpr& expr, const Bindings& bindings) {
  Values parts;
  for (const TypeExpr* part : expr.parts) parts.push_back(read(*part, bindings));
  return parts;
}

// The first part gives the alternatives, and the others filter them.
Value TypeReader::read_intersection(const TypeExpr& expr, const Bindings& bindings) {
  Value common = read(*expr.parts[0], bindings);
  for (const TypeExpr* part : expr.parts.subspan(1)) {
    common = narrow(engine_, common, read(*part, bindings).type);
    if (part->form == Form::kDynamic) common.definite = {};
  }
  return common;
}

Value TypeReader::read_named(const TypeExpr& expr, const Bindings& bindings) {
  if (knowledge_.protocol_of(expr) != nullptr)
    return dynamic(trust_ == Trust::kStatic ? outline(expr) : known().term);
  // In a signature file, struct_named(t) is the struct that t names or is, with any values in its fields.
  static const Symbol struct_named("struct_named");
  if (trust_ == Trust::kLibrary && expr.name == struct_named && expr.module == known().library &&
      expr.parts.size() == 1) {
    const Type given = read(*expr.parts[0], bindings).type;
    const std::optional<Symbol> name =
        has_only(given, types::kMap) ? struct_name(engine_, given) : types::as_atom(given);
    return name ? definitely(map_with(engine_, known().struct_key, types::atom(*name)))
                : dynamic(known().any_struct);
  }
  const TypeDefinition* definition = knowledge_.definition(expr);
  if (trust_ == Trust::kLibrary && expr.parts.empty()) {
    const bool is_shorthand =
        expr.module == known().library && definition != nullptr && !names_a_type(*definition->body);
    return is_shorthand ? read(*definition->body) : read_typespec(expr, bindings);
  }
  Value value = read_whole(expr, bindings);
  if (definition != nullptr && definition->form == TypeDefinition::Form::kOpaque) {
    value.definite = engine_.intersect(as_part(value), types::variable(abstract_name(*definition)));
  }
  return value;
}

Value TypeReader::read_typespec(const TypeExpr& expr, const Bindings& bindings) {
  Value value = read_whole(expr, bindings);
  value.is_presumed |= is_presumed_;
  if (value.arrives()) value.definite = named_alternatives(*this, expr, author_, bindings);
  return value;
}

Value TypeReader::read_whole(const TypeExpr& expr, const Bindings& bindings) {
  absl::InlinedVector<types::Binding, 4> substitution;
  Values parts;
  for_each_variable(expr, [&](Symbol variable) {
    const Value* bound = bindings.find(variable);
    substitution.push_back({variable, {}});
    parts.push_back(bound != nullptr ? *bound : dynamic());
  });
  Value whole = compose(parts, [&](TypeSpan types) {
    for (size_t index = 0; index < types.size(); ++index) substitution[index].type = types[index];
    return knowledge_.elaborate(expr, trust_, substitution);
  });
  if (whole.definite == known().term) whole.definite = {};
  whole.is_static = false;
  whole.is_constant = false;
  return whole;
}

Type TypeReader::outline(const TypeExpr& expr) {
  absl::InlinedVector<types::Binding, 4> substitution;
  for_each_variable(expr, [&](Symbol variable) { substitution.push_back({variable, known().term}); });
  return knowledge_.elaborate(expr, trust_, substitution);
}

bool TypeReader::is_fully_known(const TypeExpr& expr, const Bindings& bindings) {
  bool all_static = true;
  for_each_variable(expr, [&](Symbol variable) {
    const Value* bound = bindings.find(variable);
    all_static &= bound != nullptr && (bound->is_static || !bound->arrives());
  });
  std::vector<const TypeDefinition*> seen;
  return all_static && !has_unknown(expr, seen);
}

bool TypeReader::has_unknown(const TypeExpr& expr, std::vector<const TypeDefinition*>& seen) {
  if (expr.form == Form::kDynamic || expr.form == Form::kInferred) return true;
  // In a signature file, dynamic(a) and dynamic(nil) only keep loose code quiet. Static code must handle
  // them.
  if (trust_ == Trust::kLibrary && expr.form == Form::kIntersection &&
      (has_variables(expr) || types::as_atom(outline(expr)))) {
    return std::ranges::any_of(expr.parts, [&](const TypeExpr* part) {
      return part->form != Form::kDynamic && has_unknown(*part, seen);
    });
  }
  if (expr.form == Form::kTerm) return trust_ != Trust::kStatic;
  if (expr.form == Form::kNamed && knowledge_.protocol_of(expr) != nullptr) return trust_ != Trust::kStatic;
  if (expr.form == Form::kNamed) {
    const TypeDefinition* definition = knowledge_.definition(expr);
    if (definition == nullptr) return true;
    if (std::ranges::find(seen, definition) == seen.end()) {
      seen.push_back(definition);
      if (definition->form != TypeDefinition::Form::kAbstract && has_unknown(*definition->body, seen))
        return true;
    }
  }
  return std::ranges::any_of(expr.parts, [&](const TypeExpr* part) { return has_unknown(*part, seen); });
}

}  // namespace vennet::check
