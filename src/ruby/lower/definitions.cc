// Lowering of methods, classes, and the calls that declare things. What is evident from the text becomes
// an Item, so that it holds before any code runs, whatever the order of loading.

#include <algorithm>

#include "ruby/lower/lowerer.h"

namespace vennet::ruby {

using profile::Expr;
using enum NodeKind;

Item& Lowerer::add_item(Item item) {
  return scope_->items.emplace_back(std::move(item));
}

// Whether `self` is known to be the module of the current scope.
bool Lowerer::is_declarative() const {
  return builder_->code->kind == Code::Kind::kTop || builder_->code->kind == Code::Kind::kClassBody;
}

ConstantPath Lowerer::constant_path(Node node) const {
  if (kind_of(node) == kConstant) return {.names = {Symbol(node.text())}};
  if (kind_of(node) != kScopeResolution) return {};
  const Node scope = node.child(field_.scope);
  ConstantPath path = scope ? constant_path(scope) : ConstantPath{.is_absolute = true};
  if (scope && path.names.empty()) return {};
  path.names.emplace_back(node.child(field_.name).text());
  return path;
}

// The text of a symbol or a string without escapes or interpolation.
std::optional<std::string_view> Lowerer::literal_name(Node node) const {
  switch (kind_of(node)) {
    case kSimpleSymbol:
      return node.text().substr(1);
    case kHashKeySymbol:
      return node.text();
    case kString:
    case kDelimitedSymbol:
    case kBareString:
    case kBareSymbol:
      if (!node.first()) return "";
      if (node.named_children().size() == 1 && kind_of(node.first()) == kStringContent)
        return node.first().text();
      return std::nullopt;
    default:
      return std::nullopt;
  }
}

const Expr* Lowerer::method(Node node) {
  const Symbol name(node.child(field_.name).text());
  const Node object = node.child(field_.object);
  const uint32_t guards = std::exchange(guard_depth_, std::min(guard_depth_, 1U));
  Code& code =
      function(Code::Kind::kMethod, node.child(field_.name), name, false, [&] { return method_body(node); });
  guard_depth_ = guards;
  code.annotation = signature_above(node);
  const Expr* last = code.body;
  code.is_plain_reader =
      last->op == Op::kPrimitive && last->code == static_cast<uint16_t>(Primitive::kGetVariable);

  const ConstantPath owner = constant_path(object);
  const bool is_evident = object ? is_declarative() && (kind_of(object) == kSelf || !owner.names.empty())
                                 : builder_->outer == nullptr || is_declarative();
  if (!is_evident) {
    Expr* define = primitive(Primitive::kDefine, node, {object ? expression(object) : self(node)}, name);
    define->function = &code;
    if (object) define->flags |= kOnSingleton;
    return define;
  }
  add_item({.name = name,
            .path = owner,
            .code = &code,
            .on_singleton = static_cast<bool>(object),
            .is_private = builder_->is_private && !object});
  if (builder_->is_module_function && !object) add_item({.kind = Item::Kind::kModuleFunction, .name = name});
  return literal(Literal::kInstance, node, "Symbol");
}

const Expr* Lowerer::method_body(Node node) {
  Exprs items;
  const Node list = node.child(field_.parameters);
  if (list.has_error()) {
    add_parameter("*", profile::ParameterKind::kRest);
  } else {
    parameters(list, items);
  }
  const std::optional<Position> fault = parsed_.fault_in_method(node.position().line);
  if (fault || node.has_error()) {
    note_error(fault.value_or(node.first_error().position()),
               "the method `" + std::string(builder_->code->name.text()) + "` is left untyped");
    return primitive(Primitive::kUnsupported, node, {});
  }
  items.push_back(expression_or_nil(node.child(field_.body), node));
  return sequence(node, items);
}

Scope& Lowerer::open_scope(Scope::Kind kind) {
  Scope& scope = file_.scopes.emplace_back(Scope{.kind = kind, .parent = scope_, .source = &file_});
  add_item({.kind = Item::Kind::kScope, .scope = &scope});
  return scope;
}

const Expr* Lowerer::class_body(Node node, Scope& scope, Node inside, bool sees_outer) {
  Scope* const outer = std::exchange(scope_, &scope);
  Code& code = function(Code::Kind::kClassBody, node, Symbol("<class>"), sees_outer,
                        [&] { return expression_or_nil(inside, node); });
  for (const Node child : node.children()) {
    if (child.is_error() && child.is_named()) {
      function(Code::Kind::kClassBody, node, code.name, false, [&] { return recover(child); });
    }
  }
  scope_ = outer;
  Expr* run = primitive(Primitive::kClassBody, node, {closure(code, node)});
  run->data = &scope;
  return run;
}

const Expr* Lowerer::module(Node node) {
  Scope& scope = open_scope(kind_of(node) == kClass ? Scope::Kind::kClass : Scope::Kind::kModule);
  const Node name = node.child(field_.name);
  scope.path = constant_path(name);
  if (scope.path.names.empty()) scope.path.names.emplace_back(name.child(field_.name).text());
  if (const Node superclass = node.child(field_.superclass).first()) {
    scope.superclass = constant_path(superclass);
    scope.has_unknown_superclass = scope.superclass.names.empty() && !read_superclass(superclass, scope);
  }
  return class_body(node, scope, node.child(field_.body), false);
}

const Expr* Lowerer::singleton_class(Node node) {
  const Node value = node.child(field_.value);
  if (const Node inside = node.child(field_.body);
      inside.named_children().size() == 1 && kind_of(inside.first()) == kSelf) {
    return send(node, expression(value), "singleton_class");
  }
  Scope& scope = open_scope(Scope::Kind::kSingleton);
  scope.path = constant_path(value);
  const bool is_own =
      kind_of(value) == kSelf && (is_declarative() || (builder_->code->enclosing_method != nullptr &&
                                                       scope_->kind == Scope::Kind::kSingleton));
  scope.has_unknown_superclass = scope.path.names.empty() && !is_own;
  return class_body(node, scope, node.child(field_.body), false);
}

// Reads `Struct.new(:a)`, `Data.define(:a)`, `Class.new(Base)` or `Module.new`, if the node is one of those.
bool Lowerer::read_superclass(Node node, Scope& scope) {
  if (kind_of(node) != kCall) return false;
  std::string_view receiver = node.child(field_.receiver).text();
  if (receiver.starts_with("::")) receiver.remove_prefix(2);
  if (node.child(field_.method).text() != (receiver == "Data" ? "define" : "new")) return false;
  const Node list = node.child(field_.arguments);
  if (receiver == "Class" || receiver == "Module") {
    if (receiver == "Module") scope.kind = Scope::Kind::kModule;
    scope.superclass = constant_path(list.first());
    scope.has_unknown_superclass = list.first() && scope.superclass.names.empty();
    return true;
  }
  if (receiver != "Struct" && receiver != "Data") return false;
  scope.record = receiver == "Struct" ? Scope::Record::kStruct : Scope::Record::kData;
  scope.superclass = {.names = {Symbol(receiver)}, .is_absolute = true};
  for (const Node argument : list.named_children()) {
    if (kind_of(argument) == kSimpleSymbol) scope.fields.emplace_back(*literal_name(argument));
    if (kind_of(argument) == kPair) scope.has_keyword_fields = argument.text().ends_with("true");
    if (kind_of(argument) == kSplatArgument) scope.has_unknown_superclass = true;
  }
  return true;
}

// `Struct.new(...)` and the like, with the constant that it is assigned to if there is one. Else null.
const Expr* Lowerer::class_from_call(Node name, Node value) {
  Scope read{.kind = Scope::Kind::kClass,
             .parent = scope_,
             .source = &file_,
             .path = constant_path(name),
             .hides_constants = true};
  if ((name && read.path.names.empty()) || !read_superclass(value, read) ||
      (!name && read.has_unknown_superclass))
    return nullptr;
  Scope& scope = open_scope(read.kind) = std::move(read);
  return class_body(value, scope, value.child(field_.block).child(field_.body), true);
}

// Null for a call that declares nothing, or that is to run as well.
const Expr* Lowerer::declaration_call(Node node, std::string_view name) {
  if (name == "private" || name == "public" || name == "protected" || name == "module_function")
    return visibility(node, name);
  const Node list = node.child(field_.arguments);
  if (name == "include" || name == "extend" || name == "prepend") {
    const auto kind = name == "include"  ? Item::Kind::kInclude
                      : name == "extend" ? Item::Kind::kExtend
                                         : Item::Kind::kPrepend;
    std::vector<Node> mixins = list.named_children().to_vector();
    std::reverse(mixins.begin(), mixins.end());
    for (const Node mixin : mixins) {
      const ConstantPath path = constant_path(mixin);
      if (!path.names.empty() || kind_of(mixin) == kSelf) add_item({.kind = kind, .path = path});
    }
    return nullptr;
  }
  std::vector<Symbol> names;
  for (const Node argument : list.named_children()) {
    const bool is_accessor = name.starts_with("def_") && names.empty() &&
                             (kind_of(argument) == kSelf || kind_of(argument) == kConstant);
    const auto text = is_accessor ? argument.text() : literal_name(argument);
    if (text) names.emplace_back(*text);
    if (!text && !(name == "attr" && (kind_of(argument) == kTrue || kind_of(argument) == kFalse)))
      return nullptr;
  }
  if (names.empty() || scope_->kind == Scope::Kind::kTop) return nullptr;
  if (name == "attr" || name == "attr_reader" || name == "attr_writer" || name == "attr_accessor") {
    attributes(node, list.text().ends_with("true") ? "attr_accessor" : name, names);
  } else if (name == "alias_method" && names.size() == 2) {
    add_item({.kind = Item::Kind::kAlias, .name = names[0], .target = names[1]});
  } else if (name.starts_with("def_") && (name.ends_with("_delegator") || name.ends_with("_delegators"))) {
    delegators(name, names);
  } else {
    return nullptr;
  }
  return literal(Literal::kLooseNil, node);
}

void Lowerer::attributes(Node node, std::string_view name, const std::vector<Symbol>& names) {
  const Annotation* annotation = type_after(node);
  for (const Symbol attribute : names) {
    Item item{.kind = Item::Kind::kReader,
              .name = attribute,
              .annotation = annotation,
              .is_private = builder_->is_private};
    if (name != "attr_writer") add_item(item);
    item.kind = Item::Kind::kWriter;
    if (name == "attr_writer" || name == "attr_accessor") add_item(item);
  }
}

void Lowerer::delegators(std::string_view name, const std::vector<Symbol>& names) {
  if (names.size() < 2) return;
  const size_t count = name.ends_with('s') ? names.size() : 2;
  for (size_t index = 1; index < count; ++index) {
    const Symbol own = name.ends_with('s') ? names[index] : names.back();
    add_item({.kind = Item::Kind::kDelegate,
              .name = own,
              .target = names[index],
              .accessor = names[0],
              .on_singleton = name.starts_with("def_single")});
    file_.called.push_back(names[index]);
  }
}

const Expr* Lowerer::visibility(Node node, std::string_view name) {
  const Node list = node.child(field_.arguments);
  if (!list.first()) {
    builder_->is_private = name == "private";
    builder_->is_module_function = name == "module_function";
  }
  const auto kind = name == "private"           ? Item::Kind::kMakePrivate
                    : name == "module_function" ? Item::Kind::kModuleFunction
                                                : Item::Kind::kMakePublic;
  Exprs items;
  for (const Node argument : list.named_children()) {
    std::vector<Symbol> names;
    if (const auto text = literal_name(argument)) {
      names.emplace_back(*text);
    } else {
      const size_t before = scope_->items.size();
      items.push_back(expression(argument));
      for (size_t index = before; index < scope_->items.size(); ++index)
        names.push_back(scope_->items[index].name);
    }
    for (const Symbol each : names) add_item({.kind = kind, .name = each});
  }
  items.push_back(literal(Literal::kLooseNil, node));
  return sequence(node, items);
}

void Lowerer::note_require(Node node, std::string_view name) {
  const Node argument = node.child(field_.arguments).named_children()[name == "autoload" ? 1 : 0];
  if (const auto feature = literal_name(argument))
    file_.required.push_back({std::string(*feature), name == "require_relative"});
}

const Expr* Lowerer::alias(Node node) {
  const auto name_of = [&](Node name) { return Symbol(literal_name(name).value_or(name.text())); };
  if (kind_of(node) == kUndef) {
    for (const Node name : node.named_children())
      add_item({.kind = Item::Kind::kUndefine, .name = name_of(name)});
  } else if (kind_of(node.child(field_.name)) != kGlobalVariable) {
    add_item({.kind = Item::Kind::kAlias,
              .name = name_of(node.child(field_.name)),
              .target = name_of(node.child(field_.alias))});
  }
  return literal(Literal::kNil, node);
}

}  // namespace vennet::ruby
