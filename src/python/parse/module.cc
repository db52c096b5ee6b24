#include "python/parse/module.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/input_error.h"

namespace vennet::python {
namespace {

// Each link of a chain nests within the one before it once it is lowered. Python's own compiler gives up on
// a few thousand.
constexpr size_t kMaxChain = 2000;

bool is_link(Node node) {
  switch (syntax_of(node)) {
    case Syntax::kElifClause:
    case Syntax::kCaseClause:
    case Syntax::kExceptClause:
    case Syntax::kDecorator:
    case Syntax::kForInClause:
    case Syntax::kIfClause:
    case Syntax::kDictionarySplat:
      return true;
    default:
      return false;
  }
}

void refuse_long_chains(const Module& module) {
  for (const Node node : module.tree.root().descendants()) {
    if (node.data()->size <= kMaxChain) continue;
    size_t links = 0;
    for (const Node child : node.named_children()) links += is_link(child) ? 1 : 0;
    if (links > kMaxChain) {
      throw InputError(
          fmt::format("{}:{}: this has more than {} clauses", module.path, node.position().line, kMaxChain));
    }
  }
}

}  // namespace

Declaration* Declarations::find(Symbol name) const {
  const auto found = index_.find(name);
  return found == index_.end() ? nullptr : found->second;
}

Declaration& Declarations::add(Symbol name, Scope& scope) {
  Declaration*& entry = index_[name];
  if (entry == nullptr) {
    entry = ordered_.emplace_back(new Declaration{.name = name, .scope = &scope}).get();
  }
  return *entry;
}

Module::Module(Symbol name, std::string path, std::string text, Origin origin)
    : name(name),
      path(std::move(path)),
      text(std::move(text)),
      origin(origin),
      tree(syntax::Grammar::python(), this->text, this->path),
      public_name(name) {
  if (is_source()) refuse_long_chains(*this);
}

bool Module::is_package() const {
  return path.ends_with("/__init__.py") || path.ends_with("/__init__.pyi") || path.ends_with("/");
}

Scope& Module::scope(Node definition) {
  if (const auto found = scopes_.find(definition.data()); found != scopes_.end()) return *found->second;
  Scope* parent = definition == tree.root() ? nullptr : &scope_around(definition);
  Scope& made = *(scopes_[definition.data()] = std::make_unique<Scope>(this, parent, definition));
  if (parent != nullptr) {
    const std::string own(is(definition, Syntax::kLambda) ? "<lambda>"
                                                          : part(definition, Part::kName).text());
    made.name = Symbol(parent->name ? std::string(parent->name.text()) + "." + own : own);
  }
  index_scope(made);
  return made;
}

Scope& Module::scope_around(Node node) {
  for (Node parent = node.parent(); parent; node = parent, parent = parent.parent()) {
    const bool opens_scope = is(parent, Syntax::kFunctionDefinition) ||
                             is(parent, Syntax::kClassDefinition) || is(parent, Syntax::kLambda);
    if (opens_scope && part(parent, Part::kBody) == node) return scope(parent);
  }
  return top();
}

Symbol Module::imported_name(Node node) const {
  if (!is(node, Syntax::kRelativeImport)) return symbol_of(node);
  std::string_view package = name.text();
  auto levels = std::ranges::count(node.first().text(), '.') - (is_package() ? 1 : 0);
  for (; levels > 0; --levels) {
    const size_t dot = package.rfind('.');
    package = package.substr(0, dot == std::string_view::npos ? 0 : dot);
  }
  const std::string_view rest = child_of(node, Syntax::kDottedName).text();
  return Symbol(std::string(package).append(package.empty() || rest.empty() ? "" : ".").append(rest));
}

}  // namespace vennet::python
