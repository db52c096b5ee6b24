#include <algorithm>

#include "python/library/library.h"

namespace vennet::python {
namespace {

using profile::Class;

// Far above any real chain of aliases; it ends cycles of them.
constexpr uint32_t kMaxAliasChain = 32;

// The class of the source that a stub's class describes, or else the scope itself.
Scope& in_source(Scope& scope) {
  Module* source = scope.module->source;
  if (source == nullptr) return scope;
  if (scope.is_module()) return source->top();
  const Declaration* found = in_source(*scope.parent).names.find(symbol_of(part(scope.node, Part::kName)));
  const bool is_class = found != nullptr && found->kind == Declaration::Kind::kClass;
  return is_class ? found->scope->module->scope(found->definitions[0]) : scope;
}

// The C3 linearisation. Where the bases have none, the first candidate is taken.
std::vector<Class*> linearise(PyClass& type) {
  std::vector<std::vector<Class*>> lists;
  for (const PyClass* base : type.bases) lists.push_back(base->ancestors);
  lists.emplace_back(type.bases.begin(), type.bases.end());
  const auto has_free_head = [&](const std::vector<Class*>& candidate) {
    return std::ranges::none_of(lists, [&](const std::vector<Class*>& list) {
      return std::find(list.begin() + 1, list.end(), candidate[0]) != list.end();
    });
  };
  std::vector<Class*> order = {&type};
  while (true) {
    for (std::vector<Class*>& list : lists) std::erase(list, order.back());
    std::erase(lists, std::vector<Class*>());
    if (lists.empty()) return order;
    const auto next = std::ranges::find_if(lists, has_free_head);
    order.push_back(next != lists.end() ? next->front() : lists[0][0]);
  }
}

bool is_generic_subscript(Node node) {
  return is(node, Syntax::kSubscript) || is(node, Syntax::kGenericType);
}

bool is_record_decorator(Node decorator) {
  const std::string_view name = last_name(decorator);
  return name == "dataclass" || name == "define" || name == "frozen" || name == "mutable";
}

bool is_set(Node call, std::string_view keyword, Syntax to) {
  return is(keyword_argument(part(call, Part::kArguments), keyword), to);
}

bool has_default(Node value) {
  if (!is(value, Syntax::kCall) || last_name(value) != "field") return static_cast<bool>(value);
  return std::ranges::any_of(std::array{"default", "default_factory", "factory"}, [&](const char* keyword) {
    return static_cast<bool>(keyword_argument(part(value, Part::kArguments), keyword));
  });
}

void add_field(std::vector<Field>& fields, const Field& field) {
  const auto earlier = std::ranges::find(fields, field.name, &Field::name);
  if (earlier != fields.end()) {
    *earlier = field;
  } else {
    fields.push_back(field);
  }
}

bool decides_truth(Class* ancestor) {
  static const Symbol kBool("__bool__");
  static const Symbol kLen("__len__");
  return py(ancestor).find(kBool) != nullptr || py(ancestor).find(kLen) != nullptr;
}

}  // namespace

std::vector<PyClass*> family_of(PyClass& type) {
  std::vector<PyClass*> family = {&type};
  absl::flat_hash_set<const PyClass*> seen;
  for (size_t next = 0; next < family.size(); ++next) {
    for (PyClass* subclass : family[next]->subclasses) {
      if (seen.insert(subclass).second) family.push_back(subclass);
    }
  }
  return family;
}

PyClass& Library::class_of(Scope& declared) {
  Scope& scope = in_source(declared);
  std::unique_ptr<PyClass>& type = classes_[&scope];
  if (type == nullptr) {
    type = std::make_unique<PyClass>();
    type->name = Symbol(std::string(scope.module->name.text()).append(".").append(scope.name.text()));
    type->truth = profile::Truth::kEither;
    type->module = scope.module;
    type->scope = &scope;
    type->local_name = scope.name;
    if (type->is_source()) source_classes_.push_back(type.get());
  }
  return *type;
}

PyClass* Library::class_of(Target target) {
  for (uint32_t step = 0; step < kMaxAliasChain && target.declaration != nullptr; ++step) {
    const Declaration& declaration = *target.declaration;
    if (declaration.kind == Declaration::Kind::kClass) {
      return &class_of(declaration.scope->module->scope(declaration.definitions[0]));
    }
    if (declaration.bindings != 1 || depth_ >= kMaxAliasChain) break;
    ++depth_;
    target = resolve(*declaration.scope, declaration.value);
    --depth_;
  }
  return nullptr;
}

PyClass& Library::typeshed_class(std::string_view module, std::string_view name) {
  return *class_of(member(*loader_.typeshed(Symbol(module)), Symbol(name)));
}

PyClass& Library::made_class(const void* site, Module& module, Symbol name, PyClass& base) {
  if (const auto found = classes_.find(site); found != classes_.end()) return *found->second;
  PyClass& type = *(classes_[site] = std::make_unique<PyClass>());
  type.name = Symbol(std::string(module.name.text()).append(".").append(name.text()));
  type.module = &module;
  type.local_name = name;
  type.is_complete = true;
  type.bases = {&completed(base)};
  inherit(type);
  return type;
}

PyClass& Library::completed(PyClass& type) {
  if (!std::exchange(type.is_complete, true)) complete(type);
  return type;
}

void Library::complete(PyClass& type) {
  type.ancestors = {&type};
  type.bases.clear();
  type.has_unknown_base = false;
  Scope& scope = *type.scope;
  type.is_decorated = type.is_source() && !decorators_of(scope.node).empty();
  const Node bases = part(scope.node, Part::kSuperclasses);
  for (const auto& declaration : scope.names) {
    if (declaration->kind == Declaration::Kind::kTypeParameter && !type.is_source()) {
      type.parameters.push_back(declaration->name);
    }
  }
  size_t index = 0;
  for (const Node base : bases.named_children()) {
    if (!is(base, Syntax::kKeywordArgument)) add_base(type, base, index++);
  }
  if (const Node metaclass = keyword_argument(bases, "metaclass")) {
    type.metaclass = class_of(resolve(*scope.parent, metaclass));
    type.has_unknown_base |= type.metaclass == nullptr;
  }
  if (PyClass& object = typeshed_class("builtins", "object"); type.bases.empty() && &type != &object) {
    type.bases.push_back(&completed(object));
  }
  inherit(type);
  collect_fields(type);
}

void Library::add_base(PyClass& type, Node base, size_t index) {
  Scope& outer = *type.scope->parent;
  const std::string_view name = last_name(base);
  if (name == "Generic" || name == "Protocol") {
    type.is_protocol |= name == "Protocol";
    if (type.is_source() || !is_generic_subscript(base)) return;
    type.parameters.clear();
    for (const Node parameter : parts(base, Part::kSubscript)) {
      type.parameters.emplace_back(last_name(parameter));
    }
    return;
  }
  type.is_named_tuple |= name == "NamedTuple";
  type.is_typed_dict |= name == "TypedDict";
  const TypeExpr* written = type.is_typed_dict        ? instance_type(typeshed_class("builtins", "dict"))
                            : is(base, Syntax::kCall) ? nullptr
                                                      : this->type(outer, base);
  const bool is_class =
      written != nullptr && written->type != nullptr && written->type != &type &&
      (written->kind == TypeExpr::Kind::kInstance || written->kind == TypeExpr::Kind::kTuple);
  PyClass* found = index < type.evaluated_bases.size() ? type.evaluated_bases[index] : nullptr;
  if (found == nullptr && is_class) found = &py(written->type);
  if (found == nullptr || std::ranges::count(completed(*found).ancestors, &type) != 0) {
    type.has_unknown_base = true;
    return;
  }
  type.bases.push_back(found);
  if (!is_class || type.is_source() || written->arguments.empty()) return;
  if (written->kind == TypeExpr::Kind::kTuple) {
    type.tuple_base = written;
    written =
        instance_type(*found, {make({.kind = TypeExpr::Kind::kUnion, .arguments = written->arguments})});
  }
  type.generic_bases.push_back(written);
  collect_variables(*written, type.parameters);
}

void Library::inherit(PyClass& type) {
  type.ancestors = linearise(type);
  type.is_enum = type.name.text() == "enum.Enum";
  for (PyClass* base : type.bases) {
    if (std::ranges::count(base->subclasses, &type) == 0) base->subclasses.push_back(&type);
    if (type.metaclass == nullptr) type.metaclass = base->metaclass;
    type.has_unknown_base |= base->has_unknown_base;
    type.is_enum |= base->is_enum;
    type.is_decorated |= base->is_decorated;
    type.is_named_tuple |= base->is_named_tuple;
    type.is_typed_dict |= base->is_typed_dict;
    if (base->name.text() == "typing.NamedTuple") base = &completed(typeshed_class("builtins", "tuple"));
    // A source class takes over its first generic base's parameters, so that it can hold what is put in it.
    if (type.is_source() && type.parameters.empty() && !base->parameters.empty()) {
      type.parameters = base->parameters;
      std::vector<const TypeExpr*> arguments;
      for (const Symbol parameter : base->parameters) arguments.push_back(variable_type(parameter));
      type.generic_bases.push_back(instance_type(*base, std::move(arguments)));
    }
  }
  const bool is_vague = type.is_protocol || type.has_unknown_base || type.bases.empty();
  const bool may_be_false = is_vague || std::ranges::any_of(type.ancestors, decides_truth);
  type.truth = may_be_false ? profile::Truth::kEither : profile::Truth::kTrue;
}

void Library::collect_fields(PyClass& type) {
  const std::vector<Node> decorators = decorators_of(type.scope->node);
  const auto decorator = std::ranges::find_if(decorators, is_record_decorator);
  type.is_dataclass = decorator != decorators.end() && !is_set(*decorator, "init", Syntax::kFalse);
  type.fields.clear();
  for (auto base = type.bases.rbegin(); base != type.bases.rend(); ++base) {
    for (const Field& field : (*base)->fields) add_field(type.fields, field);
  }
  if (decorator == decorators.end() && (!type.is_named_tuple || !type.fields.empty())) return;
  bool is_keyword_only = type.is_dataclass && is_set(*decorator, "kw_only", Syntax::kTrue);
  for (const auto& declaration : type.scope->names) {
    const std::string_view annotation = last_name(declaration->annotation);
    const Node value = declaration->value;
    is_keyword_only |= annotation == "KW_ONLY";
    if (!declaration->annotation || annotation == "ClassVar" || annotation == "KW_ONLY") continue;
    if (last_name(value) == "field" && is_set(value, "init", Syntax::kFalse)) continue;
    add_field(type.fields, {declaration->name, has_default(value),
                            is_keyword_only || is_set(value, "kw_only", Syntax::kTrue), declaration.get()});
  }
}

}  // namespace vennet::python
