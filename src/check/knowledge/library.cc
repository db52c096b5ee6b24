#include "check/knowledge/library.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/input_error.h"
#include "core/names.h"

namespace vennet::check {
namespace {

[[noreturn]] void refuse(std::string_view path, Position position, std::string_view cause) {
  throw InputError(fmt::format("{}:{}:{}: {}", path, position.line, position.column, cause));
}

template <typename Parsed>
Parsed parse_as(std::string_view path, const notation::Source& source, Arena& arena) {
  try {
    const notation::Annotation annotation = notation::parse_annotation(source, arena);
    if (const auto* parsed = std::get_if<Parsed>(&annotation)) return *parsed;
    refuse(path, source.start, "expected a signature");
  } catch (const notation::SyntaxError& error) {
    refuse(path, error.position, error.message);
  }
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  const size_t start = text.find_first_not_of(kBlanks);
  return start == std::string_view::npos ? ""
                                         : text.substr(start, text.find_last_not_of(kBlanks) - start + 1);
}

Symbol module_named(std::string_view text) {
  return text.starts_with(':') ? Symbol(text.substr(1))
                               : Symbol(fmt::format("{}{}", core::kElixirPrefix, text));
}

// A statement is a line and the indented lines after it.
size_t statement_length(std::string_view text) {
  size_t end = text.find('\n');
  while (end != std::string_view::npos && end + 1 < text.size() &&
         (text[end + 1] == ' ' || text[end + 1] == '\t')) {
    end = text.find('\n', end + 1);
  }
  return end == std::string_view::npos ? text.size() : end + 1;
}

}  // namespace

Library::Library(std::span<const SignatureFile> project_files) {
  for (const SignatureFile& file : project_files) add_file(file.path, file.text);
  parse_all();
  for (const EmbeddedFile& file : builtin_signature_files()) add_file(file.name, file.text);
}

void Library::add_file(std::string_view path, std::string_view text) {
  Symbol module;
  for (uint32_t line = 1; !text.empty();) {
    const std::string_view statement = text.substr(0, statement_length(text));
    const std::string_view trimmed = trim(statement);
    if (!trimmed.empty() && !trimmed.starts_with('#')) add_statement(path, trimmed, line, module);
    line += std::ranges::count(statement, '\n');
    text.remove_prefix(statement.size());
  }
}

void Library::add_statement(std::string_view path, std::string_view statement, uint32_t line,
                            Symbol& module) {
  constexpr std::string_view kModuleKeyword = "module ";
  if (statement.starts_with(kModuleKeyword)) {
    module = module_named(trim(statement.substr(kModuleKeyword.size())));
    return;
  }
  if (statement.starts_with("type ")) {
    const auto* type =
        parse_as<const notation::TypeDefinition*>(path, {statement, {line, 1}, known().library}, arena_);
    types_.try_emplace({type->name, type->parameters.size()}, type);
    return;
  }
  const size_t colon = statement.find(": ");
  if (colon == std::string_view::npos)
    refuse(path, {line, 1}, "expected `module Name`, `type ...` or `name/arity: signature`");
  if (!module) refuse(path, {line, 1}, "a signature needs a `module Name` line above it");
  const notation::Source source{
      statement.substr(colon + 1), {line, static_cast<uint32_t>(colon + 2)}, known().library};
  for (std::string_view names = statement.substr(0, colon); !names.empty();) {
    const std::string_view name = names.substr(0, names.find_first_of(" \t\r\n"));
    add_overload(path, module, name, source);
    names = trim(names.substr(name.size()));
  }
}

void Library::add_overload(std::string_view path, Symbol module, std::string_view name,
                           const notation::Source& source) {
  const size_t slash = name.rfind('/');
  uint32_t arity = 0;
  if (slash == std::string_view::npos ||
      std::from_chars(name.begin() + slash + 1, name.end(), arity).ec != std::errc()) {
    refuse(path, {source.start.line, 1}, fmt::format("expected name/arity, found `{}`", name));
  }
  const core::FunctionName function{Symbol(name.substr(0, slash)), arity};
  Entry*& entry = functions_[{module, function}];
  if (entry == nullptr) {
    entry = &entries_.emplace_back();
    entry->path = path;
    entry->function.module_name = module;
    entry->function.name = function;
  }
  if (entry->path == path) entry->overloads.push_back(source);
}

void Library::parse(Entry& entry) {
  if (entry.function.written_signature != nullptr) return;
  std::vector<const notation::TypeExpr*> arrows;
  std::vector<notation::Quantifier> variables;
  for (const notation::Source& source : entry.overloads) {
    const auto* overload = parse_as<const notation::Signature*>(entry.path, source, arena_);
    for (const notation::TypeExpr* arrow : overload->arrows) {
      if (arrow->parts.size() - 1 != entry.function.name.arity) {
        refuse(entry.path, source.start,
               fmt::format("the signature does not have the arity of {}/{}", entry.function.name.name.text(),
                           entry.function.name.arity));
      }
      arrows.push_back(arrow);
    }
    variables.insert(variables.end(), overload->variables.begin(), overload->variables.end());
  }
  entry.function.written_signature =
      arena_.make<notation::Signature>(arena_.copy(arrows), arena_.copy(variables));
}

void Library::parse_all() {
  const std::lock_guard lock(mutex_);
  for (Entry& entry : entries_) parse(entry);
}

Function* Library::find(Symbol module, core::FunctionName name) {
  const auto found = functions_.find(std::pair(module, name));
  if (found == functions_.end()) return nullptr;
  const std::lock_guard lock(mutex_);
  parse(*found->second);
  return &found->second->function;
}

const notation::TypeDefinition* Library::find_type(Symbol name, size_t arity) const {
  const auto found = types_.find(std::pair(name, arity));
  return found == types_.end() ? nullptr : found->second;
}

}  // namespace vennet::check
