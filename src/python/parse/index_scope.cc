#include "python/parse/definitions.h"
#include "python/parse/module.h"

namespace vennet::python {
namespace {

// Stubs are read as for this version, on Linux. Names that only others have are kept as well.
constexpr int64_t kMinorVersion = 13;

bool holds_comparison(Node test) {
  const std::string_view comparison = part(test, Part::kOperators).text();
  const Node right = test.named_children()[1];
  if (last_name(test.first()) == "platform") return (string_value(right) == "linux") == (comparison == "==");
  const bool is_reached = kMinorVersion >= integer_value(right.named_children()[1]).value_or(0);
  return comparison.starts_with('<') ? !is_reached : is_reached;
}

// Decides the conditions that stubs may use.
bool holds(Node test) {
  test = unwrapped(test);
  switch (syntax_of(test)) {
    case Syntax::kComparisonOperator:
      return holds_comparison(test);
    case Syntax::kNotOperator:
      return !holds(test.first());
    case Syntax::kBooleanOperator: {
      const bool left = holds(part(test, Part::kLeft));
      const bool right = holds(part(test, Part::kRight));
      return part(test, Part::kOperator).text() == "and" ? left && right : left || right;
    }
    case Syntax::kCall:
      return string_value(part(test, Part::kArguments).first()) == "linux";
    default:
      return true;
  }
}

// Whether it may give the module names that no statement binds.
bool defines_globals(Node node) {
  if (is(node, Syntax::kSubscript))
    return last_name(node) == "modules" && part(node, Part::kSubscript).text() == "__name__";
  if (!is(node, Syntax::kCall) && !is(node, Syntax::kDecorator)) return false;
  const std::string_view name = last_name(node);
  return name == "globals" || name == "global_enum" || name == "_convert_" || node.text() == "vars()" ||
         node.text() == "locals()";
}

class Indexer {
 public:
  explicit Indexer(Scope& scope) : scope_(scope), module_(*scope.module) {}

  void index() {
    if (scope_.is_module()) {
      visit(scope_.node);
      if (module_.is_source()) find_shared_globals();
    } else {
      bind_parameters();
      visit(part(scope_.node, Part::kBody));
    }
    is_fallback_ = true;
    for (size_t index = 0; index < other_branches_.size(); ++index) visit(other_branches_[index]);
  }

 private:
  using Kind = Declaration::Kind;

  void bind_parameters() {
    for (const Node parameter : part(scope_.node, Part::kTypeParameters).named_children()) {
      Node name = parameter;
      while (name && !is(name, Syntax::kIdentifier)) name = name.first();
      if (name) bind(name, Kind::kTypeParameter);
    }
    const std::vector<ParameterSyntax> parameters = parameters_of(scope_.node);
    for (const ParameterSyntax& parameter : parameters) bind(parameter.name, Kind::kVariable);
    if (scope_.parent->is_class() && !parameters.empty()) receiver_ = parameters[0].name.text();
  }

  void find_shared_globals() {
    for (const Node node : scope_.node.descendants()) {
      scope_.is_open |= defines_globals(node);
      if (!is(node, Syntax::kGlobalStatement)) continue;
      for (const Node name : node.named_children())
        scope_.names.add(symbol_of(name), scope_).is_shared = true;
    }
  }

  void visit(Node node) {
    switch (syntax_of(node)) {
      case Syntax::kFunctionDefinition:
        return define(node, Kind::kFunction);
      case Syntax::kClassDefinition:
        return define(node, Kind::kClass);
      case Syntax::kLambda:
        return;
      case Syntax::kImportStatement:
      case Syntax::kImportFromStatement:
        return import(node);
      case Syntax::kIfStatement:
        if (!module_.is_source()) return choose_branch(node);
        break;
      case Syntax::kAssignment:
        assign(part(node, Part::kLeft), part(node, Part::kType), part(node, Part::kRight));
        break;
      case Syntax::kTypeAliasStatement:
        return define_alias(node);
      case Syntax::kAugmentedAssignment:
      case Syntax::kForStatement:
      case Syntax::kNamedExpression:
      case Syntax::kAsPatternTarget:
        assign(node.first());
        break;
      case Syntax::kExceptClause:
        assign(part(node, Part::kAlias));
        break;
      case Syntax::kCaseClause:
        for (const Node pattern : node.named_children()) {
          if (is(pattern, Syntax::kCasePattern)) bind_captures(pattern);
        }
        break;
      case Syntax::kGlobalStatement:
      case Syntax::kNonlocalStatement:
        for (const Node name : node.named_children()) {
          (is(node, Syntax::kGlobalStatement) ? scope_.globals : scope_.nonlocals).insert(symbol_of(name));
        }
        return;
      case Syntax::kYield:
        scope_.yields = true;
        break;
      case Syntax::kIdentifier:
        if (!receiver_.empty() && (node.text() == "__dict__" || node.text() == "vars")) {
          scope_.parent->is_open = true;
        }
        return;
      default:
        break;
    }
    for (const Node child : node.named_children()) visit(child);
  }

  void choose_branch(Node statement) {
    bool is_chosen = false;
    const auto consider = [&](Node clause) {
      const bool is_else = is(clause, Syntax::kElseClause);
      const Node body = part(clause, is_else ? Part::kBody : Part::kConsequence);
      if (!is_chosen && (is_else || holds(part(clause, Part::kCondition)))) {
        is_chosen = true;
        visit(body);
      } else {
        other_branches_.push_back(body);
      }
    };
    consider(statement);
    for (const Node clause : parts(statement, Part::kAlternative)) consider(clause);
  }

  // Null if the name is not this scope's to declare.
  Declaration* bind(Node identifier, Kind kind) {
    const Symbol name = symbol_of(identifier);
    if (!scope_.is_module() && (scope_.globals.contains(name) || scope_.nonlocals.contains(name))) {
      return nullptr;
    }
    Declaration& declaration = scope_.names.add(name, scope_);
    if (declaration.bindings++ == 0) {
      declaration.kind = kind;
      declaration.is_fallback = is_fallback_;
    }
    return declaration.kind == kind && declaration.is_fallback == is_fallback_ ? &declaration : nullptr;
  }

  void define(Node definition, Kind kind) {
    if (Declaration* declaration = bind(part(definition, Part::kName), kind)) {
      declaration->definitions.push_back(definition);
    }
  }

  void define_alias(Node statement) {
    Node name = unwrapped(part(statement, Part::kLeft));
    if (is(name, Syntax::kGenericType)) name = name.first();
    if (is(name, Syntax::kIdentifier)) assign(name, {}, part(statement, Part::kRight));
  }

  void import(Node statement) {
    const Node from = part(statement, Part::kModuleName);
    if (child_of(statement, Syntax::kWildcardImport))
      scope_.star_imports.push_back(module_.imported_name(from));
    for (const ImportedName& name : imported_names(statement)) {
      Declaration* declaration = bind(name.bound, from ? Kind::kImported : Kind::kModule);
      if (declaration == nullptr || declaration->module) continue;
      if (from) {
        declaration->module = module_.imported_name(from);
        declaration->member = symbol_of(name.original);
      } else {
        declaration->module = symbol_of(name.is_renamed ? name.original : name.bound);
      }
    }
  }

  void assign(Node target, Node annotation = {}, Node value = {}) {
    Declaration* declaration = nullptr;
    if (is(target, Syntax::kIdentifier)) {
      declaration = bind(target, Kind::kVariable);
    } else if (is(target, Syntax::kAttribute)) {
      const Symbol name = symbol_of(part(target, Part::kAttribute));
      if (target.first().text() == receiver_) {
        declaration = &scope_.parent->attributes.add(name, *scope_.parent);
      } else {
        module_.foreign_attributes.insert(name);
      }
    } else if (!is(target, Syntax::kSubscript)) {
      for (const Node element : target.named_children()) assign(element);
    }
    if (declaration == nullptr) return;
    if (!declaration->annotation) declaration->annotation = annotation;
    if (!declaration->value) declaration->value = value;
  }

  void bind_captures(Node pattern) {
    for (const Node node : pattern.descendants()) {
      if (!is(node, Syntax::kIdentifier)) continue;
      const Node parent = node.parent();
      const bool is_lone_name = is(parent, Syntax::kDottedName) && parent.text() == node.text() &&
                                !is(parent.parent(), Syntax::kClassPattern);
      if (is_lone_name || is(parent, Syntax::kAsPattern) || is(parent, Syntax::kSplatPattern)) assign(node);
    }
  }

  Scope& scope_;
  Module& module_;
  std::string_view receiver_;  // The first parameter of a method.
  std::vector<Node> other_branches_;
  bool is_fallback_ = false;
};

}  // namespace

void index_scope(Scope& scope) {
  Indexer(scope).index();
}

}  // namespace vennet::python
