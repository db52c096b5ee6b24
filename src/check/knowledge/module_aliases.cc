#include "check/knowledge/module_aliases.h"

#include <absl/strings/ascii.h>

#include <ranges>

#include "core/names.h"

namespace vennet::check {
namespace {

using notation::TypeExpr;

// The dotted name that `text` starts with, after blanks.
std::string_view leading_name(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
  const auto end = std::ranges::find_if(
      text, [](char byte) { return !absl::ascii_isalnum(byte) && byte != '_' && byte != '.'; });
  return {text.begin(), end};
}

std::string_view last_segment(std::string_view name) {
  return name.substr(name.rfind('.') + 1);
}

}  // namespace

ModuleAliases::ModuleAliases(const LineIndex& lines, uint32_t first, uint32_t last, Symbol own) {
  if (!core::is_elixir_module(own.text())) return;
  const std::string own_name(core::without_elixir_prefix(own.text()));
  names_.emplace_back("__MODULE__", own_name);
  for (uint32_t line = first + 1; line < last; ++line) {
    const std::string_view text = lines.line(line);
    const std::string_view word = leading_name(text);
    const std::string_view rest = text.substr(word.end() - text.begin());
    if (word == "defmodule" || word == "defprotocol") {
      const std::string_view nested = leading_name(rest).substr(0, leading_name(rest).find('.'));
      names_.emplace_back(nested, own_name + "." + std::string(nested));
    }
    if (word != "alias") continue;
    std::string statement(rest);
    while (statement.find('{') != std::string::npos && statement.find('}') == std::string::npos &&
           ++line < last) {
      statement += lines.line(line);
    }
    add(statement);
  }
}

void ModuleAliases::add(std::string_view statement) {
  const std::string_view name = leading_name(statement);
  if (name.ends_with('.')) {
    const size_t open = statement.find('{');
    if (open == std::string_view::npos) return;
    const std::string_view group = statement.substr(open + 1, statement.find('}') - open - 1);
    for (const auto piece : std::views::split(group, ',')) {
      const std::string_view member = leading_name({piece.begin(), piece.end()});
      add_name(std::string(name) + std::string(member), last_segment(member));
    }
    return;
  }
  constexpr std::string_view kOption = "as:";
  const size_t option = statement.substr(0, statement.find('#')).find(kOption);
  add_name(name, option == std::string_view::npos ? last_segment(full_name(name))
                                                  : leading_name(statement.substr(option + kOption.size())));
}

void ModuleAliases::add_name(std::string_view name, std::string_view short_name) {
  if (!name.empty() && !short_name.empty()) names_.emplace_back(short_name, full_name(name));
}

std::string ModuleAliases::full_name(std::string_view name) const {
  const std::string_view first = name.substr(0, name.find('.'));
  for (const auto& [short_name, full] : std::views::reverse(names_)) {
    if (short_name == first) return full + std::string(name.substr(first.size()));
  }
  return std::string(name);
}

Symbol ModuleAliases::expand(Symbol module) const {
  if (!module || !core::is_elixir_module(module.text())) return module;
  return Symbol(std::string(core::kElixirPrefix) + full_name(core::without_elixir_prefix(module.text())));
}

const TypeExpr* ModuleAliases::expand(const TypeExpr* expr, Arena& arena) const {
  if (expr == nullptr) return nullptr;
  TypeExpr& copy = *arena.make<TypeExpr>(*expr);
  // The parser has given unqualified types the module's own, full name.
  const bool is_own = !names_.empty() && copy.module &&
                      copy.module.text().substr(std::min(core::kElixirPrefix.size(),
                                                         copy.module.text().size())) == names_[0].second;
  if (!is_own) copy.module = expand(copy.module);
  if (const std::optional<Symbol> atom = types::as_atom(copy.constant))
    copy.constant = types::atom(expand(*atom));
  std::vector<const TypeExpr*> parts;
  for (const TypeExpr* part : expr->parts) parts.push_back(expand(part, arena));
  copy.parts = arena.copy(parts);
  return &copy;
}

}  // namespace vennet::check
