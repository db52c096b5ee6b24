#include "ruby/model/library.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include <algorithm>

#include "base/embedded_file.h"
#include "base/files.h"
#include "base/input_error.h"
#include "base/text.h"
#include "profile/signature_files.h"
#include "ruby/comments.h"
#include "ruby/model/locations.h"
#include "ruby/rbs/parser.h"

namespace vennet::ruby {

std::span<const EmbeddedFile> core_corrections();

namespace {

using Kind = rbs::Declaration::Kind;

// Removes the first part of a qualified name, and returns it.
Symbol take_first(std::string_view& name) {
  const std::string_view first = name.substr(0, name.find("::"));
  name.remove_prefix(std::min(first.size() + 2, name.size()));
  return Symbol(first);
}

// The standard library that defines a top-level constant, if any does.
std::string library_of(Symbol constant) {
  std::string name(constant.text());
  absl::AsciiStrToLower(&name);
  return name == "stringscanner"  ? "strscan"
         : name == "optionparser" ? "optparse"
         : name == "datetime"     ? "date"
                                  : name;
}

Module* find_within(Module* module, std::string_view name) {
  while (module != nullptr && !name.empty()) {
    const auto found = module->constants.find(take_first(name));
    module = found != module->constants.end() ? found->second->module : nullptr;
  }
  return module;
}

// Tries the name in each namespace from the innermost out, and then as `use` directives spell it.
template <typename Find>
auto find_named(World& world, std::string_view name, const Namespace& names, Find find) {
  if (name.starts_with("::")) return find(&world.object(), name.substr(2));
  const Namespace* scope = &names;
  for (; scope->outer != nullptr; scope = scope->outer) {
    if (auto* found = find(scope->module, name)) return found;
  }
  for (const rbs::Declaration* use : scope->uses) {
    std::string_view target = use->target;
    if (target.starts_with("::")) target.remove_prefix(2);
    if (use->name != "*" && name.substr(0, name.find("::")) != use->name) continue;
    const std::string whole = use->name == "*" ? fmt::format("{}::{}", target, name)
                                               : fmt::format("{}{}", target, name.substr(use->name.size()));
    if (auto* found = find(&world.object(), whole)) return found;
  }
  return find(&world.object(), name);
}

}  // namespace

Module* find_declared_module(World& world, std::string_view name, const Namespace& names) {
  if (Module* found = find_named(world, name, names, find_within)) return found;
  std::string_view rest = name.starts_with("::") ? name.substr(2) : name;
  return world.load_library_of(take_first(rest)) ? find_named(world, name, names, find_within) : nullptr;
}

TypeAlias* find_type_alias(World& world, std::string_view name, const Namespace& names) {
  return find_named(world, name, names, [](Module* module, std::string_view path) -> TypeAlias* {
    const size_t last = path.rfind("::");
    if (last != std::string_view::npos) module = find_within(module, path.substr(0, last));
    if (module == nullptr) return nullptr;
    const auto found =
        module->type_aliases.find(Symbol(last != std::string_view::npos ? path.substr(last + 2) : path));
    return found != module->type_aliases.end() ? found->second : nullptr;
  });
}

Library::Library(World& world) : world_(world), gem_(find_rbs_gem()) {
  world.load_library_of = [](Symbol) { return false; };
  world.has_member_visibility = !contains(gem_, "/rbs-2.0.") && !contains(gem_, "/rbs-2.1.");
  load(signature_files_in(gem_ + "/core"), true);
  Unit* corrections =
      &units_.emplace_back(Unit{.declarations = rbs::parse_declarations(core_corrections()[0].text)});
  enter({&corrections, 1}, true);
  is_loading_core_ = false;
  loaded_.emplace("forwardable", true);
  world.core("Forwardable").library = world.core("SingleForwardable").library = "forwardable";
  world.load_library_of = [this](Symbol constant) {
    const std::string name = library_of(constant);
    return !loaded_.contains(name) && load_standard(name);
  };
}

void Library::note_defined(Symbol module, std::string_view path) {
  const std::string name = library_of(module);
  if (path.ends_with("/" + name + ".rb") && !contains(path, "core_ext")) loaded_.try_emplace(name, true);
}

bool Library::require(std::string_view feature) {
  std::string name(feature);
  std::replace(name.begin(), name.end(), '/', '-');
  return load_standard(name) || load_standard(name.substr(0, name.find('-'))) || name == "set" ||
         name == "stringio" || name == "rbconfig" || name == "thread" || name == "io-wait";
}

bool Library::load_standard(const std::string& name) {
  const auto [known, is_new] = loaded_.try_emplace(name, false);
  if (!is_new || name.empty() || name.starts_with('.')) return known->second;
  const std::vector<std::string> files = signature_files_in(gem_ + "/stdlib/" + name);
  known->second = !files.empty();
  const std::string_view outer = std::exchange(loading_, known->first);
  load(files, true);
  loading_ = outer;
  return !files.empty();
}

void Library::load_project(std::span<const std::string> roots) {
  const ProjectSignatures found = find_project_signatures(roots);
  load(found.collection, true);
  load(found.own, false);
}

void Library::load(const std::vector<std::string>& paths, bool is_library) {
  std::vector<Unit*> units;
  for (const std::string& path : paths) {
    try {
      const bool is_bundled = is_loading_core_ || !loading_.empty();
      Unit& unit = units_.emplace_back(
          Unit{is_bundled ? abridge_comments(read_text(path), false).text : read_text(path)});
      if (!is_library && profile::is_generated(unit.text)) continue;
      unit.declarations = is_bundled ? rbs::skim_declarations(unit.text) : rbs::parse_declarations(unit.text);
      units.push_back(&unit);
    } catch (const rbs::SyntaxError& error) {
      problems.push_back(fmt::format("{}:{}: these signatures are left out: {}", display_path(path),
                                     error.line, error.message));
    } catch (const InputError& error) {
      problems.emplace_back(error.what());
    }
  }
  enter(units, is_library);
}

// First all names, so that the members can refer to any of them.
void Library::enter(std::span<Unit* const> units, bool is_library) {
  for (const Unit* unit : units) {
    enter_names(unit->declarations,
                namespaces_.emplace_back(Namespace{.module = &world_.object(), .is_library = is_library}));
  }
  for (const auto& [member, names] : std::exchange(pending_, {})) enter_member(*member, *names);
}

std::pair<Module*, Symbol> Library::place_of(std::string_view name, const Namespace& names) {
  Module* outer = name.starts_with("::") ? &world_.object() : names.module;
  if (name.starts_with("::")) name.remove_prefix(2);
  Symbol part = take_first(name);
  for (; !name.empty(); part = take_first(name)) outer = &world_.ensure_module(*outer, part);
  return {outer, part};
}

void Library::enter_names(const std::vector<rbs::Declaration>& declarations, Namespace& names) {
  for (const rbs::Declaration& declaration : declarations) {
    if (declaration.kind == Kind::kUse) names.uses.push_back(&declaration);
    if (declaration.kind != Kind::kClass && declaration.kind != Kind::kModule &&
        declaration.kind != Kind::kInterface) {
      pending_.emplace_back(&declaration, &names);
      continue;
    }
    const auto [outer, name] = place_of(declaration.name, names);
    Module& module = world_.ensure_module(*outer, name);
    if (std::exchange(module.is_placeholder, false) || &module == &world_.object()) {
      module.is_module = declaration.kind != Kind::kClass;
      module.is_protocol = declaration.kind == Kind::kInterface;
      module.is_library |= names.is_library;
      module.is_core = is_loading_core_;
      module.library = loading_;
      module.is_declared = true;
      module.type_parameters_text = declaration.type_parameters_text;
      for (const rbs::TypeParameter& parameter : declaration.type_parameters)
        module.parameters.emplace_back(parameter.name);
    }
    Namespace& inner = namespaces_.emplace_back(Namespace{
        .outer = &names, .module = &module, .is_library = names.is_library, .is_core = is_loading_core_});
    inner.parameters = declaration.type_parameters;
    pending_.emplace_back(&declaration, &inner);
    enter_names(declaration.members, inner);
  }
}

void Library::enter_member(const rbs::Declaration& member, const Namespace& names) {
  Module& module = *names.module;
  switch (member.kind) {
    case Kind::kClass:
    case Kind::kModule:
    case Kind::kInclude:
    case Kind::kExtend:
    case Kind::kPrepend:
      for (const rbs::Type& base : member.types) enter_base(module, base, names, member.kind);
      return;
    case Kind::kGlobal:
      world_.declared_globals[Symbol(member.name)] = {&member.types[0], &names};
      return;
    case Kind::kVariable:
      (member.on_singleton ? world_.singleton(module) : module).declared_variables[Symbol(member.name)] = {
          &member.types[0], &names};
      return;
    case Kind::kConstant:
    case Kind::kModuleAlias:
    case Kind::kTypeAlias:
      return enter_named(member, names);
    case Kind::kMethod:
    case Kind::kAttribute:
    case Kind::kAlias:
      if (member.on_instance) enter_method(member, module, names);
      if (member.on_singleton) enter_method(member, world_.singleton(module), names);
      return;
    default:
      return;
  }
}

void Library::enter_named(const rbs::Declaration& member, const Namespace& names) {
  const auto [outer, name] = place_of(member.name, names);
  if (member.kind == Kind::kTypeAlias) {
    outer->type_aliases[name] = &aliases_.emplace_back(TypeAlias{&member, &names});
  } else if (member.kind == Kind::kConstant) {
    world_.ensure_constant(*outer, name).declared = {&member.types[0], &names};
  } else if (Module* target = find_declared_module(world_, member.target, names)) {
    world_.ensure_constant(*outer, name).module = target;
  }
}

void Library::enter_base(Module& module, const rbs::Type& base, const Namespace& names, Kind kind) {
  Module* found = find_declared_module(world_, base.name, kind == Kind::kClass ? *names.outer : names);
  Module& target = kind == Kind::kExtend ? world_.singleton(module) : module;
  if (found == nullptr) {
    // The project's code may yet define it.
    target.is_open |= names.is_library && kind != Kind::kModule;
    return;
  }
  if (kind == Kind::kModule) {
    module.self_types.push_back(found);
    return;
  }
  if (kind == Kind::kClass) {
    world_.set_superclass(module, *found);
  } else {
    world_.mix_in(target, *found, kind == Kind::kPrepend);
  }
  if (!base.arguments.empty()) target.declared_bases.push_back({&base, &names});
}

void Library::enter_method(const rbs::Declaration& member, Module& owner, const Namespace& names) {
  Method method{.name = Symbol(member.name), .is_library = names.is_library};
  const auto known = owner.methods.find(method.name);
  // A library that is loaded late does not displace code.
  if (known != owner.methods.end() && known->second->is_library != names.is_library && names.is_library)
    return;
  if (member.kind == Kind::kAttribute) return enter_attribute(member, owner, names);
  if (member.kind == Kind::kAlias) {
    method.kind = Method::Kind::kAlias;
    method.target = Symbol(member.target);
  }
  for (const rbs::MethodType& overload : member.overloads) method.declared.push_back({&overload, &names});
  if (!member.unparsed.empty()) method.declared.push_back({.names = &names, .unparsed = member.unparsed});
  if (known != owner.methods.end()) {
    const Method& earlier = *known->second;
    if (member.extends_overloads)
      method.declared.insert(method.declared.end(), earlier.declared.begin(), earlier.declared.end());
    if (names.is_library) method.native = earlier.native;
  }
  if (method.kind == Method::Kind::kAlias || !method.declared.empty())
    world_.add_method(owner, std::move(method));
}

void Library::enter_attribute(const rbs::Declaration& member, Module& owner, const Namespace& names) {
  const rbs::Type& type = member.types[0];
  const auto add = [&](const std::string& name, std::vector<rbs::Parameter> parameters) {
    const rbs::MethodType& overload =
        accessors_.emplace_back(rbs::MethodType{.parameters = std::move(parameters), .result = type});
    world_.add_method(
        owner, {.name = Symbol(name), .declared = {{&overload, &names}}, .is_library = names.is_library});
  };
  if (member.reads) add(std::string(member.name), {});
  if (member.writes) add(std::string(member.name) + "=", {{.type = type}});
  owner.declared_variables[Symbol("@" + std::string(member.name))] = {&type, &names};
}

}  // namespace vennet::ruby
