#include "check/knowledge/abstraction.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "notation/printer.h"

namespace vennet::check {
namespace {

using notation::TypeDefinition;

// The implementation of String.Chars for lists takes those of characters and strings alone.
Type text_lists(Engine& engine) {
  const Type pieces = types::of_kinds(types::kInteger | types::kBinary | kListKinds);
  return engine.unite(known().empty_list,
                      engine.non_empty_list(pieces, types::of_kinds(types::kBinary | types::kEmptyList)));
}

types::MapShape closed_over(const ModuleInfo& module, Engine& engine, const types::MapShape& open) {
  const Type whole = engine.map(open);
  types::MapShape closed;
  for (const types::Field& field : open.fields) {
    const std::optional<Symbol> name = types::as_atom(field.key);
    if (!name || module.find_field(*name) == nullptr) closed.fields.push_back(field);
  }
  for (const core::StructField& field : module.core().struct_fields()) {
    const Type key = types::atom(field.name);
    closed.fields.push_back({key, engine.lookup(whole, key).value});
  }
  return closed;
}

}  // namespace

Type implementation_type(Engine& engine, Symbol target) {
  using namespace types;  // NOLINT(google-build-using-namespace)
  constexpr std::array<std::pair<std::string_view, Kinds>, 11> kBuiltIn = {{
      {"Elixir.Atom", kAtom},
      {"Elixir.Integer", kInteger},
      {"Elixir.Float", kFloat},
      {"Elixir.BitString", kBitstringKinds},
      {"Elixir.List", kListKinds},
      {"Elixir.Tuple", kTuple},
      {"Elixir.Function", kFunction},
      {"Elixir.PID", kPid},
      {"Elixir.Port", kPort},
      {"Elixir.Reference", kReference},
      {"Elixir.Any", kAllKinds},
  }};
  for (const auto& [name, kinds] : kBuiltIn) {
    if (target.text() == name) return of_kinds(kinds);
  }
  if (target.text() == "Elixir.Map") return known().plain_map;
  return map_with(engine, known().struct_key, atom(target));
}

Type implementers(Knowledge& knowledge, ModuleInfo& protocol) {
  return protocol.implementers.get([&] {
    std::vector<Type> types;
    const SpareEngine engine;
    for (const Symbol target : knowledge.program().implementations(protocol.facts().name)) {
      // Without the fallback, the implementation for Any only serves @derive.
      if (target.text() == "Elixir.Any" && !protocol.facts().falls_back_to_any) continue;
      const bool is_text =
          target.text() == "Elixir.List" && protocol.facts().name.text() == "Elixir.String.Chars";
      types.push_back(is_text ? text_lists(*engine) : implementation_type(*engine, target));
    }
    // A protocol that nothing here implements is there for the library's users.
    return types.empty() ? types::term() : engine->unite(types);
  });
}

Symbol abstract_name(const TypeDefinition& definition) {
  return Symbol(fmt::format("{}.{}()#{}", notation::print_atom(definition.module), definition.name.text(),
                            definition.module.text()));
}

bool is_brand(Symbol variable) {
  return variable.text().find("()#") != std::string_view::npos;
}

Symbol home_of(Symbol brand) {
  return Symbol(brand.text().substr(brand.text().find('#') + 1));
}

bool is_at_home(const ModuleInfo& module, Symbol home) {
  const core::ModuleFacts& facts = module.facts();
  const std::string_view name = facts.name.text();
  const bool is_nested = name.starts_with(home.text()) && name.substr(home.text().size()).starts_with('.');
  return facts.name == home || facts.implemented_for == home || is_nested;
}

Symbol unknown_module_name(Symbol behaviour) {
  return Symbol(fmt::format("module({})#{}", notation::print_atom(behaviour), behaviour.text()));
}

bool implements(const ModuleInfo& module, Symbol behaviour) {
  return std::ranges::find(module.facts().behaviours, behaviour) != module.facts().behaviours.end();
}

Type modules_implementing(Knowledge& knowledge, Engine& engine, Symbol behaviour) {
  Type modules = engine.intersect(types::variable(unknown_module_name(behaviour)), known().module);
  for (const Symbol name : knowledge.program().targets()) {
    const ModuleInfo* module = knowledge.module(name);
    if (module != nullptr && implements(*module, behaviour))
      modules = engine.unite(modules, types::atom(name));
  }
  return modules;
}

types::Substitution associated_types(Knowledge& knowledge, const ModuleInfo& behaviour,
                                     const ModuleInfo& module) {
  types::Substitution chosen;
  for (const TypeDefinition* abstract : behaviour.annotations().types) {
    if (abstract->form != TypeDefinition::Form::kAbstract) continue;
    const TypeDefinition* own = module.find_type(abstract->name, 0);
    chosen.push_back({abstract_name(*abstract),
                      knowledge.elaborate(*(own != nullptr ? own : abstract)->body, Trust::kStatic)});
  }
  return chosen;
}

Type declared_struct(Knowledge& knowledge, ModuleInfo& module) {
  return module.declared_struct.get([&] {
    const TypeDefinition* definition = module.facts().is_struct ? module.find_type(known().t, 0) : nullptr;
    if (definition == nullptr) return types::none();
    const notation::TypeExpr named{
        .form = notation::TypeExpr::Form::kNamed, .module = definition->module, .name = definition->name};
    const Type declared = knowledge.elaborate(named, Trust::kSpec);
    const bool describes =
        has_only(declared, types::kMap) && struct_name(*SpareEngine(), declared) == module.facts().name;
    return describes ? declared : types::none();
  });
}

Type close_structs(Knowledge& knowledge, Engine& engine, Type type) {
  if (!has_some(type, types::kMap) || type == known().term) return type;
  const types::Field tag = engine.lookup(type, known().struct_key);
  const std::optional<std::vector<Symbol>> names = engine.atoms(tag.value);
  if (!names) return type;
  for (const Symbol name : *names) {
    const ModuleInfo* module = knowledge.module(name);
    if (module == nullptr || !module->facts().is_struct) continue;
    const Type tagged = map_with(engine, known().struct_key, types::atom(name));
    for (const types::MapShape& shape : engine.maps(engine.intersect(type, tagged))) {
      if (shape.domains.empty()) continue;
      const Type open = engine.map(shape);
      const Type closed = engine.intersect(type, engine.map(closed_over(*module, engine, shape)));
      type = engine.unite(engine.subtract(type, open), closed);
    }
  }
  return type;
}

}  // namespace vennet::check
