#include "python/parse/definitions.h"

namespace vennet::python {
namespace {

using profile::ParameterKind;

ParameterSyntax read_parameter(Node node, ParameterKind kind) {
  ParameterSyntax parameter{node, kind, part(node, Part::kType), part(node, Part::kValue)};
  if (is(node, Syntax::kTypedParameter) || parameter.default_value) parameter.name = node.first();
  if (is(parameter.name, Syntax::kListSplatPattern)) parameter.kind = ParameterKind::kRest;
  if (is(parameter.name, Syntax::kDictionarySplatPattern)) parameter.kind = ParameterKind::kKeywordRest;
  if (parameter.is_rest()) parameter.name = parameter.name.first();
  return parameter;
}

}  // namespace

std::vector<ParameterSyntax> parameters_of(Node function) {
  std::vector<ParameterSyntax> parameters;
  ParameterKind kind = ParameterKind::kPositionalOrKeyword;
  for (const Node node : part(function, Part::kParameters).named_children()) {
    if (is(node, Syntax::kPositionalSeparator)) {
      for (ParameterSyntax& earlier : parameters) earlier.kind = ParameterKind::kPositional;
    } else if (is(node, Syntax::kKeywordSeparator)) {
      kind = ParameterKind::kKeyword;
    } else if (const ParameterSyntax parameter = read_parameter(node, kind);
               is(parameter.name, Syntax::kIdentifier)) {
      parameters.push_back(parameter);
      if (parameter.is_rest()) kind = ParameterKind::kKeyword;
    }
  }
  return parameters;
}

std::vector<Node> decorators_of(Node definition) {
  std::vector<Node> decorators;
  if (!is(definition.parent(), Syntax::kDecoratedDefinition)) return decorators;
  for (const Node child : definition.parent().named_children()) {
    if (is(child, Syntax::kDecorator)) decorators.push_back(child.first());
  }
  return decorators;
}

Node find_decorator(Node definition, std::string_view name) {
  for (const Node decorator : decorators_of(definition)) {
    if (last_name(decorator) == name) return decorator;
  }
  return {};
}

MethodKind method_kind(Node function) {
  for (const Node decorator : decorators_of(function)) {
    const std::string_view name = last_name(decorator);
    if (name == "staticmethod") return MethodKind::kStatic;
    if (name == "classmethod") return MethodKind::kClass;
    if (name == "setter" || name == "deleter") return MethodKind::kSetter;
    if (name.ends_with("property") || name == "_magic_enum_attr") return MethodKind::kGetter;
  }
  const std::string_view name = part(function, Part::kName).text();
  const bool takes_class = name == "__new__" || name == "__init_subclass__" || name == "__class_getitem__";
  return takes_class ? MethodKind::kClass : MethodKind::kPlain;
}

bool has_empty_body(Node function) {
  for (const Node statement : part(function, Part::kBody).named_children()) {
    const Node inner = statement.first();
    const bool is_filler =
        is(statement, Syntax::kPassStatement) ||
        (is(statement, Syntax::kRaiseStatement) && last_name(inner) == "NotImplementedError") ||
        (is(statement, Syntax::kExpressionStatement) &&
         (is(inner, Syntax::kString) || is(inner, Syntax::kEllipsis)));
    if (!is_filler) return false;
  }
  return is(function, Syntax::kFunctionDefinition);
}

Node keyword_argument(Node arguments, std::string_view name) {
  for (const Node argument : arguments.named_children()) {
    if (is(argument, Syntax::kKeywordArgument) && argument.first().text() == name) {
      return part(argument, Part::kValue);
    }
  }
  return {};
}

std::vector<ImportedName> imported_names(Node statement) {
  std::vector<ImportedName> names;
  for (const Node name : parts(statement, Part::kName)) {
    if (is(name, Syntax::kAliasedImport)) {
      names.push_back({part(name, Part::kName), part(name, Part::kAlias), true});
    } else if (name.is_named()) {
      names.push_back({name, name.first()});
    }
  }
  return names;
}

}  // namespace vennet::python
