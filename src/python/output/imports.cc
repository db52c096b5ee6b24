#include "python/output/imports.h"

#include <absl/strings/str_join.h>
#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace vennet::python {
namespace {

bool is_import(const Declaration& declaration) {
  return declaration.kind == Declaration::Kind::kModule || declaration.kind == Declaration::Kind::kImported;
}

// A script such as `run-tests.py` has no name that an import could spell.
bool is_importable(std::string_view module) {
  const auto is_allowed = [](char byte) { return is_word_byte(byte) || byte == '.'; };
  const auto starts_badly = [](char dot, char next) {
    return dot == '.' && (next == '.' || std::isdigit(static_cast<unsigned char>(next)) != 0);
  };
  const std::string dotted = fmt::format(".{}.", module);
  return std::ranges::all_of(module, is_allowed) &&
         std::ranges::adjacent_find(dotted, starts_badly) == dotted.end();
}

absl::flat_hash_set<Symbol> listed_names(const Scope& top) {
  absl::flat_hash_set<Symbol> names;
  if (const Declaration* all = top.names.find(Symbol("__all__"))) {
    for (const Node node : all->value.descendants()) {
      if (const auto name = string_value(node)) names.emplace(*name);
    }
  }
  return names;
}

void append_tokens(Node node, std::string& text, const char*& last_end) {
  if (node.is_extra()) return;
  if (!node.children().empty() && !is(node, Syntax::kString)) {
    for (const Node child : node.children()) append_tokens(child, text, last_end);
    return;
  }
  const bool hugs = text.ends_with('[') || text.ends_with('(') || node.text() == "]" || node.text() == ")";
  if (!text.empty() && last_end != node.text().data() && !hugs) text += ' ';
  text += node.text();
  last_end = node.text().data() + node.text().size();
}

}  // namespace

Imports::Imports(Runtime& runtime, Module& module) : Speller(runtime), module_(module) {
  const Scope& top = module.top();
  const absl::flat_hash_set<Symbol> listed = listed_names(top);
  const std::string_view package = module.name.text().substr(0, module.name.text().find('.'));
  for (const auto& declaration : top.names) {
    if (!is_import(*declaration)) continue;
    const bool gathers =
        module.is_package() && declaration->member && declaration->module.text().starts_with(package);
    if (gathers || listed.contains(declaration->name)) keep_import(*declaration, true);
  }
  for (const Symbol imported : top.star_imports) {
    if (is_importable(imported.text())) from_[std::string(imported.text())].insert("*");
  }
}

void Imports::keep_import(const Declaration& declaration, bool is_exported) {
  std::string module(declaration.module.text());
  // The stub of a module that only passes the name on will not have it.
  if (declaration.member && declaration.scope->module == &module_) {
    const Declaration* origin = runtime_.library.member(module_, declaration.name).declaration;
    const Module* named = runtime_.loader.import(declaration.module, module_);
    if (origin != nullptr && origin->name == declaration.member && named != nullptr && named->is_input &&
        !named->is_package())
      module = origin->scope->module->public_name.text();
  }
  if (!is_importable(module) || !kept_.insert(declaration.name).second) return;
  const Symbol original = declaration.member ? declaration.member : declaration.module;
  const std::string clause = is_exported || original != declaration.name
                                 ? fmt::format("{} as {}", original.text(), declaration.name.text())
                                 : std::string(original.text());
  (declaration.member ? from_[module] : plain_).insert(clause);
}

std::string Imports::copy(Node node) {
  std::string text;
  const char* last_end = nullptr;
  append_tokens(node, text, last_end);
  // By words rather than by nodes, for the sake of quoted annotations.
  for (auto start = text.begin(); (start = std::find_if(start, text.end(), is_word_byte)) != text.end();) {
    const auto end = std::find_if_not(start, text.end(), is_word_byte);
    const bool is_member = start != text.begin() && start[-1] == '.';
    for (Module* module : {module_.stub, &module_}) {
      const Declaration* declaration =
          module != nullptr ? module->top().names.find(Symbol(std::string_view(start, end))) : nullptr;
      if (!is_member && declaration != nullptr && is_import(*declaration)) keep_import(*declaration, false);
    }
    start = end;
  }
  return text;
}

PyClass* Imports::nameable(PyClass& type) {
  for (profile::Class* entry : runtime_.library.completed(type).ancestors) {
    PyClass& ancestor = py(entry);
    if (&ancestor == &runtime_.classes.object && &ancestor != &type) break;
    const Module& home = *ancestor.module;
    if (&home != &module_ && (home.is_test || !is_importable(home.public_name.text()))) continue;
    const bool is_visible = ancestor.scope != nullptr
                                ? !ancestor.scope->is_local()
                                : ancestor.module->top().names.find(ancestor.local_name) != nullptr;
    if (is_visible) return &ancestor;
  }
  return nullptr;
}

bool Imports::is_hidden_by_member(Symbol name) const {
  return scope != nullptr && (scope->names.find(name) != nullptr || scope->attributes.find(name) != nullptr);
}

std::string Imports::qualified(std::string_view module, std::string_view name) {
  const Symbol first(module.substr(0, module.find('.')));
  const Declaration* other = module_.top().names.find(first);
  if (!is_hidden_by_member(first) && !added_.contains(first) &&
      (other == nullptr || (other->module == first && !other->member))) {
    plain_.emplace(module);
    return fmt::format("{}.{}", module, name);
  }
  std::string alias = fmt::format("_{}_", module);
  std::ranges::replace(alias, '.', '_');
  plain_.insert(fmt::format("{} as {}", module, alias));
  return fmt::format("{}.{}", alias, name);
}

std::string Imports::class_name(PyClass& type) {
  const std::string_view name = type.local_name.text();
  if (type.module == &module_) return std::string(name);
  const Symbol outer(name.substr(0, name.find('.')));
  const Declaration* own = module_.top().names.find(outer);
  if (own != nullptr && is_import(*own) && is_importable(own->module.text()) && !is_hidden_by_member(outer) &&
      runtime_.library.class_of(runtime_.library.member(module_, outer)) == &type) {
    keep_import(*own, false);
    return std::string(name);
  }
  return library_name(runtime_.library.public_module(type), outer.text())
      .append(name.substr(outer.text().size()));
}

std::string Imports::library_name(std::string_view module, std::string_view name) {
  const Symbol symbol(name);
  const Declaration* own = module_.top().names.find(symbol);
  if (module == module_.name.text() && own != nullptr && !is_import(*own)) return std::string(name);
  if (is_hidden_by_member(symbol)) return qualified(module, name);
  if (own != nullptr) {
    const bool is_same =
        own->member == symbol &&
        (own->module.text() == module || (own->module.text() == "typing" && module == "collections.abc"));
    if (!is_same) return qualified(module, name);
    keep_import(*own, false);
  } else if (module != "builtins") {
    const Declaration* builtin = runtime_.library.builtins().top().names.find(symbol);
    const bool hides_builtin = builtin != nullptr && builtin->kind == Declaration::Kind::kClass;
    if (hides_builtin || added_.try_emplace(symbol, module).first->second != module)
      return qualified(module, name);
    from_[std::string(module)].emplace(name);
  }
  return std::string(name);
}

std::string Imports::type_variable() {
  std::string name = "_T";
  while (module_.top().names.find(Symbol(name)) != nullptr) name += '_';
  variable_definition_ = fmt::format("\n{0} = {1}(\"{0}\")\n", name, library_name("typing", "TypeVar"));
  return name;
}

std::string Imports::text() const {
  std::string text;
  for (const std::string& clause : plain_) text += fmt::format("import {}\n", clause);
  for (auto [module, names] : from_) {
    if (names.erase("*") != 0) text += fmt::format("from {} import *\n", module);
    if (!names.empty()) text += fmt::format("from {} import {}\n", module, absl::StrJoin(names, ", "));
  }
  return text + variable_definition_;
}

}  // namespace vennet::python
