#include <algorithm>

#include "python/library/library.h"

namespace vennet::python {
namespace {

using Kind = TypeExpr::Kind;
using Nodes = std::vector<Node>;

struct Synonym {
  std::string_view name;
  std::string_view module;
  std::string_view type;
};

// The names of `typing` that stand for a class.
constexpr Synonym kSynonyms[] = {
    {"List", "builtins", "list"},
    {"Dict", "builtins", "dict"},
    {"Set", "builtins", "set"},
    {"FrozenSet", "builtins", "frozenset"},
    {"Tuple", "builtins", "tuple"},
    {"Type", "builtins", "type"},
    {"LiteralString", "builtins", "str"},
    {"TypeGuard", "builtins", "bool"},
    {"TypeIs", "builtins", "bool"},
    {"DefaultDict", "collections", "defaultdict"},
    {"Deque", "collections", "deque"},
    {"OrderedDict", "collections", "OrderedDict"},
    {"Counter", "collections", "Counter"},
    {"ChainMap", "collections", "ChainMap"},
};

// Those that only qualify their first argument.
constexpr std::string_view kQualifiers[] = {"ClassVar",    "Final",    "Annotated", "Required",
                                            "NotRequired", "ReadOnly", "InitVar"};

bool is_typing(const Module& module) {
  const std::string_view name = module.name.text();
  return name == "typing" || name == "typing_extensions" || name == "dataclasses";
}

}  // namespace

// Reads the annotations of one scope.
class Library::Reader {
 public:
  Reader(Library& library, Scope& scope) : library_(library), scope_(scope) {}

  const TypeExpr* read(Node node) {
    node = unwrapped(node);
    switch (syntax_of(node)) {
      case Syntax::kNone:
        return none();
      case Syntax::kString:
        return read_quoted(node);
      case Syntax::kBinaryOperator:
      case Syntax::kUnionType:
        return unite(read_all(node.named_children().to_vector()));
      case Syntax::kSubscript:
        return apply(node.first(), parts(node, Part::kSubscript).to_vector());
      case Syntax::kGenericType:
        return apply(node.first(), child_of(node, Syntax::kTypeParameter).named_children().to_vector());
      default:
        return apply(node, {});
    }
  }

 private:
  const TypeExpr* unknown() { return library_.make({}); }
  PyClass& builtin(std::string_view name) { return library_.typeshed_class("builtins", name); }
  const TypeExpr* none() { return library_.instance_type(library_.typeshed_class("types", "NoneType")); }

  std::vector<const TypeExpr*> read_all(const Nodes& nodes) {
    std::vector<const TypeExpr*> types;
    for (const Node node : nodes) {
      // Typeshed writes `X | MaybeNone` for an X that callers need not test.
      if (last_name(node) != "MaybeNone" || nodes.size() == 1) types.push_back(read(node));
    }
    return types;
  }

  const TypeExpr* read_quoted(Node node) {
    const std::string_view text = string_value(node).value_or("");
    const syntax::Tree& tree =
        library_.quoted_.emplace_back(syntax::Grammar::python(), text, scope_.module->path);
    return tree.root().has_error() ? unknown() : read(tree.root().first().first());
  }

  const TypeExpr* unite(const std::vector<const TypeExpr*>& members) {
    TypeExpr result{.kind = Kind::kUnion};
    for (const TypeExpr* member : members) {
      if (member->kind == Kind::kUnion) {
        result.arguments.insert(result.arguments.end(), member->arguments.begin(), member->arguments.end());
      } else {
        result.arguments.push_back(member);
      }
    }
    return result.arguments.size() == 1 ? result.arguments[0] : library_.make(std::move(result));
  }

  const TypeExpr* apply(Node name, const Nodes& arguments) {
    Declaration* declaration = library_.resolve(scope_, name).declaration;
    if (declaration == nullptr) return unknown();
    if (is_typing(*declaration->scope->module)) {
      if (const TypeExpr* special = special_form(declaration->name.text(), arguments)) return special;
    }
    switch (declaration->kind) {
      case Declaration::Kind::kClass:
        return instance(*library_.class_of({.declaration = declaration}), arguments);
      case Declaration::Kind::kTypeParameter:
        return library_.variable_type(declaration->name);
      case Declaration::Kind::kVariable:
        if (PyClass* aliased = library_.class_of({.declaration = declaration});
            aliased && !arguments.empty()) {
          return instance(*aliased, arguments);
        }
        return with_arguments(*declaration, arguments);
      default:
        return unknown();
    }
  }

  const TypeExpr* special_form(std::string_view name, const Nodes& arguments) {
    if (name == "Any") return unknown();
    if (name == "Self") return library_.make({.kind = Kind::kSelf});
    if (name == "NoReturn" || name == "Never") return library_.make({.kind = Kind::kNever});
    if (name == "Callable") return callable(arguments);
    for (const Synonym& synonym : kSynonyms) {
      if (name != synonym.name) continue;
      return instance(library_.typeshed_class(synonym.module, synonym.type),
                      synonym.type == "bool" ? Nodes() : arguments);
    }
    if (arguments.empty()) return nullptr;
    if (name == "Union") return unite(read_all(arguments));
    if (name == "Optional") return unite({read(arguments[0]), none()});
    if (name == "Literal") return literals(arguments);
    return std::ranges::count(kQualifiers, name) != 0 ? read(arguments[0]) : nullptr;
  }

  const TypeExpr* instance(PyClass& type, const Nodes& arguments) {
    const std::string_view name = type.name.text();
    if (name == "typing.Any") return unknown();
    if (name == "builtins.tuple") return tuple(type, arguments);
    if (name == "builtins.type" && !arguments.empty()) return class_object(read(arguments[0]));
    return library_.instance_type(type,
                                  type.is_source() ? std::vector<const TypeExpr*>() : read_all(arguments));
  }

  const TypeExpr* class_object(const TypeExpr* inner) {
    if (inner->kind == Kind::kUnion) {
      std::vector<const TypeExpr*> members;
      for (const TypeExpr* member : inner->arguments) members.push_back(class_object(member));
      return unite(members);
    }
    if (inner->kind != Kind::kInstance && inner->kind != Kind::kVariable && inner->kind != Kind::kSelf) {
      return library_.instance_type(builtin("type"));
    }
    return library_.make({.kind = Kind::kClassObject, .arguments = {inner}});
  }

  const TypeExpr* tuple(PyClass& type, const Nodes& arguments) {
    const auto is_unpacked = [](Node node) {
      return node.text().starts_with('*') || last_name(node) == "Unpack";
    };
    if (arguments.empty() || std::ranges::any_of(arguments, is_unpacked)) return library_.instance_type(type);
    if (is(unwrapped(arguments.back()), Syntax::kEllipsis))
      return library_.instance_type(type, {read(arguments[0])});
    const bool is_empty = is(unwrapped(arguments[0]), Syntax::kTuple);
    return library_.make(
        {.kind = Kind::kTuple, .type = &type, .arguments = read_all(is_empty ? Nodes() : arguments)});
  }

  const TypeExpr* callable(const Nodes& arguments) {
    TypeExpr type{.kind = Kind::kCallable, .type = &builtin("function")};
    if (arguments.size() != 2) return library_.make(std::move(type));
    Signature signature{.result = read(arguments[1])};
    const Node list = unwrapped(arguments[0]);
    if (is(list, Syntax::kList) && list.text().find("Unpack") == std::string_view::npos) {
      for (const Node parameter : list.named_children())
        signature.parameters.push_back({.type = read(parameter)});
    } else {
      signature.parameters = {{.kind = profile::ParameterKind::kRest, .type = unknown()},
                              {.kind = profile::ParameterKind::kKeywordRest, .type = unknown()}};
    }
    type.signature = &library_.signatures_.emplace_back(std::move(signature));
    return library_.make(std::move(type));
  }

  const TypeExpr* literals(const Nodes& arguments) {
    std::vector<const TypeExpr*> members;
    for (const Node argument : arguments) members.push_back(literal(unwrapped(argument)));
    return unite(members);
  }

  const TypeExpr* literal(Node node) {
    const auto value = [&](std::string_view type, std::string_view text) {
      const profile::Object* object =
          library_.universe_.literal(builtin(type), Symbol(text), profile::Truth::kEither);
      return library_.make({.kind = Kind::kValue, .value = object->value});
    };
    if (const auto text = string_value(node)) return value("str", *text);
    if (is(node, Syntax::kString)) return library_.instance_type(builtin("bytes"));
    if (is(node, Syntax::kInteger) || is(node, Syntax::kUnaryOperator)) return value("int", node.text());
    if (is(node, Syntax::kTrue) || is(node, Syntax::kFalse)) return value("bool", node.text());
    return read(is(node, Syntax::kAttribute) ? node.first() : node);  // A member stands for its enum.
  }

  const TypeExpr* with_arguments(Declaration& alias, const Nodes& arguments) {
    const TypeExpr* body = meaning(alias);
    std::vector<Symbol> parameters;
    collect_variables(*body, parameters);
    if (parameters.empty() || body->kind == Kind::kVariable) return body;
    std::vector<const TypeExpr*> given = read_all(arguments);
    given.resize(parameters.size(), unknown());
    return library_.make({.kind = Kind::kAlias,
                          .arguments = std::move(given),
                          .alias = &library_.aliases_.emplace_back(alias.name, std::move(parameters), body)});
  }

  // Within itself, a recursive alias is unknown.
  const TypeExpr* meaning(Declaration& alias) {
    const auto [entry, is_new] = library_.known_types_.try_emplace(&alias);
    if (!is_new) return entry->second != nullptr ? entry->second : unknown();
    const bool is_alias = alias.value && (!alias.annotation || last_name(alias.annotation) == "TypeAlias") &&
                          (alias.bindings == 1 || !alias.scope->module->is_source());
    const TypeExpr* type = is_alias ? Reader(library_, *alias.scope).read_definition(alias) : unknown();
    return library_.known_types_[&alias] = type;
  }

  const TypeExpr* read_definition(const Declaration& alias) {
    if (!is(alias.value, Syntax::kCall)) return read(alias.value);
    const Node arguments = part(alias.value, Part::kArguments);
    if (last_name(alias.value) == "NewType") return read(arguments.named_children()[1]);
    if (last_name(alias.value) != "TypeVar") return unknown();
    Nodes bounds = arguments.named_children().to_vector();
    std::erase_if(bounds,
                  [&](Node node) { return node == arguments.first() || is(node, Syntax::kKeywordArgument); });
    if (const Node bound = keyword_argument(arguments, "bound")) bounds.push_back(bound);
    return library_.variable_type(alias.name, bounds.empty() ? nullptr : unite(read_all(bounds)));
  }

  Library& library_;
  Scope& scope_;
};

void collect_variables(const TypeExpr& type, std::vector<Symbol>& variables) {
  if (type.kind == Kind::kVariable) {
    if (std::ranges::count(variables, type.name) == 0) variables.push_back(type.name);
    return;
  }
  for (const TypeExpr* argument : type.arguments) collect_variables(*argument, variables);
  if (type.signature == nullptr) return;
  for (const profile::Parameter& parameter : type.signature->parameters)
    collect_variables(*parameter.type, variables);
  collect_variables(*type.signature->result, variables);
}

const TypeExpr* Library::type(Scope& scope, Node annotation) {
  if (const auto found = known_types_.find(annotation.data()); found != known_types_.end())
    return found->second;
  const TypeExpr* type = Reader(*this, scope).read(annotation);
  return known_types_[annotation.data()] = type;
}

const TypeExpr* Library::declared_type(Declaration& variable) {
  Declaration* stub = in_stub(variable);
  const Declaration& declaration = stub != nullptr && stub->annotation ? *stub : variable;
  if (!declaration.annotation) return nullptr;
  const TypeExpr* declared = type(*declaration.scope, declaration.annotation);
  return declared->kind != Kind::kUnknown ? declared : nullptr;
}

const TypeExpr* Library::instance_type(PyClass& type, std::vector<const TypeExpr*> arguments) {
  return make({.kind = Kind::kInstance, .type = &type, .arguments = std::move(arguments)});
}

const TypeExpr* Library::variable_type(Symbol name, const TypeExpr* bound) {
  TypeExpr variable{.kind = Kind::kVariable, .name = name};
  if (bound != nullptr) variable.arguments = {bound};
  return make(std::move(variable));
}

}  // namespace vennet::python
