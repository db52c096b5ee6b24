#include "beam/typespecs.h"

#include <fmt/core.h>

#include <algorithm>

#include "beam/limits.h"
#include "beam/type_converter.h"

namespace vennet::beam {

using notation::TypeDefinition;

core::FunctionName read_function_name(Reader& reader) {
  const uint32_t size = reader.tuple();
  if (size == 3) reader.skip();
  const Symbol name(reader.atom());
  const int64_t arity = reader.integer().value_or(-1);
  if (size < 2 || size > 3 || arity < 0 || arity > kMaxArity) damaged("a function's name makes no sense");
  return {name, static_cast<uint32_t>(arity)};
}

bool Typespecs::add(std::string_view kind, Position position, std::string_view bytes) {
  if (kind == "spec" || kind == "callback") {
    Reader value = keep(bytes);
    value.expect_tuple(2);
    const core::FunctionName name = read_function_name(value);
    if (kind == "spec") {
      specs_[name] = {value, position};
    } else {
      callback_entries_.push_back({name, {value, position}});
    }
  } else if (kind == "type") {
    add_type(TypeDefinition::Form::kTransparent, position, keep(bytes));
  } else if (kind == "opaque") {
    add_type(TypeDefinition::Form::kOpaque, position, keep(bytes));
  } else if (kind == "nominal") {
    add_type(TypeDefinition::Form::kNominal, position, keep(bytes));
  } else if (kind == "record" || kind == "native_record") {
    Reader value = keep(bytes);
    value.expect_tuple(2);
    const Symbol name(value.atom());
    records_[name] = {{value, position}, kind == "native_record"};
  } else if (kind == "optional_callbacks") {
    Reader value(bytes);
    value.each_element([&] { optional_callbacks_.push_back(read_function_name(value)); });
  } else {
    return false;
  }
  return true;
}

void Typespecs::add_type(TypeDefinition::Form form, Position position, Reader value) {
  Reader head = value;
  // Before OTP 28, `-nominal` was anyone's attribute.
  if (head.peek() != Tag::kTuple || head.tuple() != 3 || !head.at_atom()) return;
  const Symbol name(head.atom());
  head.skip();
  type_order_.push_back({name, head.list()});
  types_[type_order_.back()] = {{value, position}, form};
}

const notation::Signature* Typespecs::signature(Entry<notation::Signature>& entry) {
  if (entry.converted == nullptr) {
    Arena scratch;
    Reader reader = entry.value;
    entry.converted = TypeConverter(*this, arena_, entry.position).signature(Term::read(reader, scratch));
  }
  return entry.converted;
}

const notation::Signature* Typespecs::spec(core::FunctionName function) {
  const auto found = specs_.find(function);
  if (found == specs_.end()) return nullptr;
  const notation::Signature* spec = signature(found->second);
  for (const notation::TypeExpr* arrow : spec->arrows) {
    if (arrow->parts.size() != function.arity + 1) damaged("a spec has the wrong arity");
  }
  return spec;
}

const TypeDefinition* Typespecs::type(Symbol name, size_t arity) {
  const auto found = types_.find(core::FunctionName{name, static_cast<uint32_t>(arity)});
  if (found == types_.end()) return arity == 0 ? record_type(name) : nullptr;
  TypeEntry& entry = found->second;
  if (entry.converted == nullptr) {
    Arena scratch;
    Reader reader = entry.value;
    entry.converted =
        TypeConverter(*this, arena_, entry.position).definition(entry.form, Term::read(reader, scratch));
  }
  return entry.converted;
}

std::vector<const TypeDefinition*> Typespecs::types() {
  std::vector<const TypeDefinition*> all;
  all.reserve(type_order_.size());
  for (const core::FunctionName& name : type_order_) all.push_back(type(name.name, name.arity));
  std::ranges::stable_sort(all, {}, &TypeDefinition::position);
  return all;
}

void Typespecs::define(const TypeDefinition* definition) {
  types_[{definition->name, 0}].converted = definition;
}

std::span<const core::Callback> Typespecs::callbacks() {
  while (callbacks_.size() < callback_entries_.size()) {
    auto& [name, entry] = callback_entries_[callbacks_.size()];
    const bool optional = std::ranges::find(optional_callbacks_, name) != optional_callbacks_.end();
    callbacks_.push_back({name, optional, signature(entry)});
  }
  return callbacks_;
}

Symbol Typespecs::record_type_name(Symbol record) {
  return Symbol(fmt::format("#{}{{}}", record.text()));
}

const Typespecs::Record* Typespecs::record(Symbol name) {
  const auto found = records_.find(name);
  if (found == records_.end()) return nullptr;
  RecordEntry& entry = found->second;
  if (entry.converted != nullptr) return entry.converted;

  Reader reader = entry.value;
  std::vector<RecordField> fields;
  for (const Term& declaration : Term::read(reader, arena_).list()) {
    const bool typed = declaration.is_tagged("typed_record_field");
    const Term& field = typed ? declaration[1] : declaration;
    fields.push_back(
        {field[2][2].symbol(), field.size() > 3 ? &field[3] : nullptr, typed ? &declaration[2] : nullptr});
  }
  return entry.converted =
             arena_.make<Record>(name, record_type_name(name), entry.native, arena_.copy(fields));
}

const TypeDefinition* Typespecs::record_type(Symbol name) {
  const std::string_view text = name.text();
  if (!text.starts_with('#') || !text.ends_with("{}")) return nullptr;
  const Record* declared = record(Symbol(text.substr(1, text.size() - 3)));
  if (declared == nullptr) return nullptr;
  const Position position = records_[declared->name].position;
  const notation::TypeExpr* body = TypeConverter(*this, arena_, position).record(*declared, {});
  const auto* definition = arena_.make<TypeDefinition>(
      TypeDefinition{.module = module_, .name = name, .body = body, .position = position});
  define(definition);
  return definition;
}

}  // namespace vennet::beam
