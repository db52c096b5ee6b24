#include "beam/type_converter.h"

#include <fmt/core.h>

#include <algorithm>

#include "beam/constants.h"
#include "beam/limits.h"

namespace vennet::beam {
namespace {

using notation::TypeDefinition;
using notation::TypeExpr;
using Form = TypeExpr::Form;

// Real specs have a few dozen; they are looked up one by one.
constexpr size_t kMaxVariables = 1000;

bool is_top(const Term& type) {
  if (type.is_tagged("var")) return type[2].is_atom("_");
  return type.is_tagged("type") && (type[2].is_atom("term") || type[2].is_atom("any"));
}

}  // namespace

const notation::Signature* TypeConverter::signature(const Term& clauses) {
  Parts arrows;
  std::vector<notation::Quantifier> quantifiers;
  for (const Term& form : clauses.list()) arrows.push_back(clause(form, arrows.size(), quantifiers));
  if (arrows.empty()) damaged("a spec has no clause");
  return arena_.make<notation::Signature>(arena_.copy(arrows), arena_.copy(quantifiers), nullptr, position_);
}

const TypeDefinition* TypeConverter::definition(TypeDefinition::Form form, const Term& form_term) {
  std::vector<Symbol> parameters;
  for (const Term& parameter : form_term[2].list()) {
    parameters.push_back(parameter[2].symbol());
    variable_named(parameter[2].atom()).meaning = rigid(parameters.back());
  }
  return arena_.make<TypeDefinition>(form, owner_.module(), form_term[0].symbol(), arena_.copy(parameters),
                                     convert(form_term[1]), position_);
}

const TypeExpr* TypeConverter::clause(const Term& form, size_t index,
                                      std::vector<notation::Quantifier>& quantifiers) {
  variables_.clear();
  clause_index_ = index;
  const bool bounded = form[2].is_atom("bounded_fun");
  if (bounded) {
    for (const Term& constraint : form[3][1].list()) {
      const Term& sides = constraint[3][1];
      if (!is_top(sides[1])) variable_named(sides[0][2].atom()).bound = &sides[1];
    }
  }
  const Term& parts = (bounded ? form[3][0] : form)[3];
  note_variables(parts[0], kInput);
  note_variables(parts[1], kResult);
  for (size_t at = 0; at < variables_.size(); ++at) {
    if (variables_[at].recursive) note_variables(*variables_[at].bound, kRecursion);
  }
  for (Variable& variable : variables_) {
    // A variable ties places together: an argument to the result, or to what a function argument takes.
    if (variable.bound != nullptr || (variable.places & kRecursion) != 0 || (variable.places & kInput) == 0 ||
        variable.uses < 2)
      continue;
    const Symbol name(variable.name);
    variable.meaning = rigid(name);
    if (std::ranges::find(quantifiers, name, &notation::Quantifier::name) == quantifiers.end()) {
      quantifiers.push_back({name});
    }
  }
  if (!parts[0][2].is_atom("product")) damaged("a spec has no parameters");
  return arrow(parts.list());
}

TypeConverter::Variable& TypeConverter::variable_named(std::string_view name) {
  const auto found = std::ranges::find(variables_, name, &Variable::name);
  if (found != variables_.end()) return *found;
  if (variables_.size() == kMaxVariables) {
    throw Malformed(fmt::format("a typespec has more than the limit of {} variables", kMaxVariables));
  }
  return variables_.emplace_back(Variable{name});
}

void TypeConverter::note_variables(const Term& type, Place place) {
  const Nesting nesting(depth_, kMaxCodeDepth);
  if (type.is_tagged("ann_type")) return note_variables(type[2][1], place);
  if (!type.is_tagged("var")) {
    for (const Term& part : type.parts()) note_variables(part, place);
    return;
  }
  const std::string_view name = type[2].atom();
  if (name == "_") return;
  Variable& variable = variable_named(name);
  variable.recursive |= variable.visiting;
  ++variable.uses;
  if ((variable.places & place) != 0) return;
  variable.places |= place;
  if (variable.bound == nullptr) return;
  variable.visiting = true;
  note_variables(*variable.bound, place);
  variable_named(name).visiting = false;
}

const TypeExpr* TypeConverter::variable(std::string_view name) {
  const Variable& variable = variable_named(name);
  const auto index = static_cast<size_t>(&variable - variables_.data());
  if (variable.meaning != nullptr) return variable.meaning;
  if (variable.bound == nullptr) return build_.node(Form::kTerm);
  if (variable.recursive) return recursive_bound(index);
  const TypeExpr* meaning = convert(*variable.bound);
  return variables_[index].meaning = meaning;
}

// A bound that mentions itself becomes a definition, named after its place so that no other has the name.
const TypeExpr* TypeConverter::recursive_bound(size_t index) {
  const Symbol name(fmt::format("{}@{}_{}", variables_[index].name, position_.line, clause_index_));
  variables_[index].meaning = named(owner_.module(), name, {});
  const TypeExpr* body = convert(*variables_[index].bound);
  owner_.define(arena_.make<TypeDefinition>(
      TypeDefinition{.module = owner_.module(), .name = name, .body = body, .position = position_}));
  return variables_[index].meaning;
}

const TypeExpr* TypeConverter::rigid(Symbol name) {
  TypeExpr* node = build_.node(Form::kVariable);
  node->name = name;
  return node;
}

const TypeExpr* TypeConverter::convert(const Term& type) {
  const Nesting nesting(depth_, kMaxCodeDepth);
  const std::string_view tag = type[0].atom();
  if (tag == "type") return built_in(type);
  if (tag == "atom") return atom(type[2].symbol());
  if (tag == "var") return variable(type[2].atom());
  if (tag == "user_type") return named(owner_.module(), type[2].symbol(), convert_all(type[3].list()));
  if (tag == "remote_type") return remote(type[2]);
  if (tag == "ann_type") return convert(type[2][1]);
  if (tag == "paren_type") return convert(type[2][0]);
  const std::optional<int64_t> value = integer(type);
  return build_.constant(types::integers(value, value));
}

TypeConverter::Parts TypeConverter::convert_all(std::span<const Term> types) {
  Parts parts;
  for (const Term& type : types) parts.push_back(convert(type));
  return parts;
}

const TypeExpr* TypeConverter::built_in(const Term& type) {
  const std::string_view name = type[2].atom();
  // `tuple()` and `map()` have the atom `any` for their arguments, where `{}` and `#{}` have none.
  const bool bare = type.size() < 4 || type[3].is_atom("any");
  const std::span<const Term> parts = bare ? std::span<const Term>() : type[3].list();
  if (name == "union") return build_.node(Form::kUnion, convert_all(parts));
  if (name == "tuple" && !bare) return build_.node(Form::kTuple, convert_all(parts));
  if (name == "map" && !bare) {
    Parts entries;
    for (const Term& entry : parts) {
      const Form form = entry[2].is_atom("map_field_exact") ? Form::kRequiredEntry : Form::kOptionalEntry;
      entries.push_back(build_.node(form, {convert(entry[3][0]), convert(entry[3][1])}));
    }
    return build_.node(Form::kMap, entries);
  }
  if (parts.size() == 2) {
    if (name == "fun") return arrow(parts);
    if (name == "range") return build_.constant(types::integers(integer(parts[0]), integer(parts[1])));
    if (name == "binary") return build_.bits(integer(parts[0]).value_or(1), integer(parts[1]).value_or(1));
  }
  if (name == "record") return record_use(parts);
  const Parts arguments = convert_all(parts);
  const TypeExpr* known = build_.builtin(name, arguments);
  return known != nullptr ? known : named(Symbol("erlang"), Symbol(name), arguments);
}

const TypeExpr* TypeConverter::remote(const Term& reference) {
  const Term& module = reference[0][2];
  const Term& name = reference[1][2];
  const Parts arguments = convert_all(reference[2].list());
  // Elixir keeps its own built-in types, such as keyword(), in this module.
  const TypeExpr* known = module.is_atom("elixir") ? build_.builtin(name.atom(), arguments) : nullptr;
  return known != nullptr ? known : named(module.symbol(), name.symbol(), arguments);
}

const TypeExpr* TypeConverter::named(Symbol module, Symbol name, notation::TypeExprs arguments) {
  TypeExpr* node = build_.node(Form::kNamed, arguments);
  node->module = module;
  node->name = name;
  return node;
}

const TypeExpr* TypeConverter::arrow(std::span<const Term> parts) {
  const bool any_arity = parts[0][2].is_atom("any");
  Parts converted = any_arity ? Parts() : convert_all(parts[0][3].list());
  converted.push_back(convert(parts[1]));
  TypeExpr* node = build_.node(Form::kArrow, converted);
  node->open = any_arity;
  return node;
}

const TypeExpr* TypeConverter::record_use(std::span<const Term> parts) {
  if (parts.empty()) return any_native_record();
  if (parts[0].is_tagged("tuple")) {
    const Term& names = parts[0][2];
    return named(names[0][2].symbol(), Typespecs::record_type_name(names[1][2].symbol()), {});
  }
  const Symbol name = parts[0][2].symbol();
  const Typespecs::Record* declared = owner_.record(name);
  if (declared == nullptr) return any_native_record();  // An imported one.
  if (parts.size() == 1) return named(owner_.module(), Typespecs::record_type_name(name), {});
  // A field's type may use its own record, with other fields overridden.
  if (std::ranges::find(open_records_, name) != open_records_.end()) {
    return named(owner_.module(), Typespecs::record_type_name(name), {});
  }
  return record(*declared, parts.subspan(1));
}

const TypeExpr* TypeConverter::record(const Typespecs::Record& record, std::span<const Term> overrides) {
  open_records_.push_back(record.name);
  const auto entry = [&](Symbol key, const TypeExpr* value) {
    return record.native ? build_.node(Form::kRequiredEntry, {atom(key), value}) : value;
  };
  Parts parts{entry(Symbol(kNativeRecordKey), atom(record.name))};
  for (const Typespecs::RecordField& field : record.fields) {
    const Term* type = field.type;
    for (const Term& replacement : overrides) {
      if (replacement[3][0][2].is_atom(field.name.text())) type = &replacement[3][1];
    }
    parts.push_back(entry(field.name, type != nullptr ? convert(*type) : build_.node(Form::kTerm)));
  }
  open_records_.pop_back();
  return build_.node(record.native ? Form::kMap : Form::kTuple, parts);
}

const TypeExpr* TypeConverter::any_native_record() {
  const TypeExpr* any_atom = build_.constant(types::of_kinds(types::kAtom));
  return build_.node(Form::kMap,
                     {build_.node(Form::kRequiredEntry, {atom(Symbol(kNativeRecordKey)), any_atom}),
                      build_.node(Form::kOptionalEntry, {any_atom, build_.node(Form::kTerm)})});
}

const TypeExpr* TypeConverter::atom(Symbol name) {
  return build_.constant(types::atom(name));
}

// Nothing for a number too large, which as a bound is as good as infinite.
std::optional<int64_t> TypeConverter::integer(const Term& form) {
  return constant_integer(form, depth_);
}

}  // namespace vennet::beam
