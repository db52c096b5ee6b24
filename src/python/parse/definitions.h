#pragma once

// The parts of `def`, `lambda`, `class` and `import`, whichever way the grammar wraps them.

#include <vector>

#include "profile/arguments.h"
#include "python/parse/nodes.h"

namespace vennet::python {

inline bool is_rest(profile::ParameterKind kind) {
  return kind == profile::ParameterKind::kRest || kind == profile::ParameterKind::kKeywordRest;
}

struct ParameterSyntax {
  Node name;
  profile::ParameterKind kind = profile::ParameterKind::kPositionalOrKeyword;
  Node annotation;
  Node default_value;

  bool is_rest() const { return python::is_rest(kind); }
};

std::vector<ParameterSyntax> parameters_of(Node function);

// The expressions after the `@`s, from the top.
std::vector<Node> decorators_of(Node definition);
// The decorator whose last name is `name`, if there is one.
Node find_decorator(Node definition, std::string_view name);

enum class MethodKind : uint8_t { kPlain, kStatic, kClass, kGetter, kSetter };
// How a function in a class is bound, going by its name and its decorators' names.
MethodKind method_kind(Node function);
// Whether its body only holds its place: a docstring, `pass`, `...` or `raise NotImplementedError`.
bool has_empty_body(Node function);

// The keyword argument `name` in an argument list.
Node keyword_argument(Node arguments, std::string_view name);

// One of the names in an import statement: `original as bound`.
struct ImportedName {
  Node original;
  Node bound;
  bool is_renamed = false;
};
std::vector<ImportedName> imported_names(Node statement);

}  // namespace vennet::python
