#include "python/output/stubs.h"

#include <absl/strings/str_join.h>
#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "python/output/headers.h"
#include "python/run/attributes.h"

namespace vennet::python {
namespace {

using Kind = Declaration::Kind;

// The decorators that type checkers understand. Any other is taken to keep the signature.
constexpr std::string_view kKeptDecorators[] = {"abstractmethod",    "asynccontextmanager",
                                                "cached_property",   "classmethod",
                                                "contextmanager",    "dataclass",
                                                "deleter",           "final",
                                                "overload",          "property",
                                                "runtime_checkable", "setter",
                                                "staticmethod"};
// The calls that define a type, and so stay as they are.
constexpr std::string_view kTypeFactories[] = {"NewType", "ParamSpec", "TypeVar", "TypeVarTuple",
                                               "TypedDict"};
// Checkers know these, or read more than a type from them.
constexpr std::string_view kImplicitNames[] = {"__all__", "__doc__", "__hash__", "__slots__"};

class StubWriter {
 public:
  StubWriter(Runtime& runtime, Module& module)
      : runtime_(runtime),
        library_(runtime.library),
        module_(module),
        code_(runtime.lowered(module)),
        imports_(runtime, module) {}

  std::string write() {
    write_names(module_.top());
    if (body_.ends_with("\n\n")) body_.pop_back();
    const std::string imports = imports_.text();
    return imports + (imports.empty() || body_.empty() ? "" : "\n") + body_;
  }

 private:
  void line(std::string_view text) { body_.append(4 * depth_, ' ').append(text).append("\n"); }

  void blank_line() {
    if (depth_ == 0 && !body_.empty() && !body_.ends_with("\n\n")) body_ += '\n';
  }

  Value held(const void* owner, Symbol name) const {
    const Cell* cell = runtime_.heap.find_cell(owner, name);
    return cell != nullptr ? cell->value : Value();
  }

  void write_names(Scope& scope) {
    for (const auto& declaration : scope.names) {
      if (declaration->kind == Kind::kClass) write_class(module_.scope(declaration->definitions[0]));
      if (declaration->kind == Kind::kFunction) write_function(*declaration);
      if (declaration->kind == Kind::kVariable) write_variable(*declaration);
    }
  }

  void write_decorators(Node definition, bool is_method) {
    for (const Node decorator : decorators_of(definition)) {
      const std::string_view name = last_name(decorator);
      if (std::ranges::count(kKeptDecorators, name) != 0) {
        line("@" + imports_.copy(decorator));
      } else if (is_method && name.ends_with("property")) {
        line("@property");
      }
    }
  }

  void write_class(Scope& scope) {
    PyClass& type = library_.completed(library_.class_of(scope));
    blank_line();
    write_decorators(scope.node, false);
    std::string header = fmt::format("class {}", part(scope.node, Part::kName).text());
    if (const Node variables = part(scope.node, Part::kTypeParameters)) header += imports_.copy(variables);
    const std::vector<std::string> bases = bases_of(type);
    if (!bases.empty()) header += "(" + absl::StrJoin(bases, ", ") + ")";
    line(header + ":");
    const size_t start = body_.size();
    const Scope* outer = std::exchange(imports_.scope, &scope);
    ++depth_;
    write_attributes(type);
    write_names(scope);
    --depth_;
    imports_.scope = outer;
    if (body_.size() == start) body_.insert(start - 1, " ...");
    blank_line();
  }

  std::vector<std::string> bases_of(PyClass& type) {
    std::vector<std::string> bases;
    size_t index = 0;
    for (const Node base : part(type.scope->node, Part::kSuperclasses).named_children()) {
      const bool is_keyword = is(base, Syntax::kKeywordArgument);
      PyClass* evaluated =
          !is_keyword && index < type.evaluated_bases.size() ? type.evaluated_bases[index] : nullptr;
      index += is_keyword ? 0 : 1;
      if (!last_name(base).empty() && !is(base, Syntax::kCall)) {
        if (base.text() != "object") bases.push_back(imports_.copy(base));
      } else if (is_keyword) {
        if (base.first().text() == "metaclass" || base.first().text() == "total")
          bases.push_back(imports_.copy(base));
      } else if (!is(base, Syntax::kDictionarySplat)) {
        PyClass* named = evaluated != nullptr ? imports_.nameable(*evaluated) : nullptr;
        bases.insert(bases.begin() + std::min(index - 1, bases.size()),
                     named != nullptr ? imports_.class_name(*named) : imports_.unknown());
      }
    }
    return bases;
  }

  // Those of its instances that no ancestor declares already.
  void write_attributes(PyClass& type) {
    for (const PyClass* base : type.bases) {
      if (base->scope == nullptr && imports_.nameable(*const_cast<PyClass*>(base)) != base)
        write_fields(type, *base);
    }
    for (const auto& attribute : type.scope->attributes) {
      const Symbol name = attribute->name;
      const bool is_declared = std::ranges::any_of(type.ancestors, [&](profile::Class* entry) {
        const PyClass& ancestor = py(entry);
        return ancestor.find(name) != nullptr || (entry != &type && ancestor.scope != nullptr &&
                                                  ancestor.scope->attributes.find(name) != nullptr);
      });
      if (!is_declared) write_typed(*attribute, family_cell(runtime_, type, name).value);
    }
  }

  void write_fields(PyClass& holder, const PyClass& record) {
    for (const Field& field : record.fields) {
      line(fmt::format("{}: {}{}", field.name.text(),
                       imports_.spell(family_cell(runtime_, holder, field.name).value),
                       field.has_default ? " = ..." : ""));
    }
  }

  // In a generic class, the annotation of the parameter that `self.item = item` stores.
  Node generic_source(const Declaration& attribute) {
    if (!attribute.scope->is_class()) return {};
    const Node definition = attribute.scope->node;
    const bool is_generic = part(definition, Part::kTypeParameters) ||
                            contains(part(definition, Part::kSuperclasses).text(), '[');
    if (!is_generic || !is(attribute.value, Syntax::kIdentifier)) return {};
    for (const ParameterSyntax& parameter : parameters_of(module_.scope_around(attribute.value).node)) {
      if (parameter.name.text() == attribute.value.text() && !parameter.is_rest())
        return parameter.annotation;
    }
    return {};
  }

  void write_typed(const Declaration& variable, Value value, std::string_view ending = {}) {
    const Declaration* stub = Library::in_stub(variable);
    Node annotation = stub != nullptr && stub->annotation ? stub->annotation : variable.annotation;
    if (!annotation) annotation = generic_source(variable);
    if (value.has(profile::kMarkEvidence)) {
      value = settled(runtime_, runtime_.universe.without_dummy(value));
    } else {
      // A variable that holds only None is waiting for something that we do not see.
      runtime_.universe.add(value, runtime_.universe.dummy());
    }
    const bool is_written = annotation && !is(unwrapped(annotation), Syntax::kEllipsis);
    line(fmt::format("{}: {}{}", variable.name.text(),
                     is_written ? imports_.copy(annotation) : imports_.spell(value), ending));
  }

  void write_variable(Declaration& variable) {
    Scope& scope = *variable.scope;
    const std::string_view name = variable.name.text();
    if (name == "__all__") return write_exports(variable);
    Value value = held(&scope, variable.name);
    if (std::ranges::count(kImplicitNames, name) != 0 ||
        (value.empty() && !variable.annotation && !variable.value))
      return;
    if (is_alias(variable)) return write_alias(variable);
    if (const Object* made = value.only(); made != nullptr && made->kind == ObjectKind::kClass) {
      if (PyClass& type = py(made->type); type.scope == nullptr && type.local_name == variable.name)
        return write_named_tuple(type);
    }
    if (!scope.is_class()) return write_typed(variable, value);
    PyClass& type = library_.class_of(scope);
    if (type.is_enum && value == runtime_.made_instance(type)->value) {
      return line(
          fmt::format("{} = {}", name, is_simple_value(variable.value) ? variable.value.text() : "..."));
    }
    value = runtime_.map(value, [&](const Object* member) { return as_read(member); });
    runtime_.universe.add(value, family_cell(runtime_, type, variable.name).value);
    const auto field = std::ranges::find(type.fields, variable.name, &Field::name);
    write_typed(variable, value, field != type.fields.end() && field->has_default ? " = ..." : "");
  }

  // What `x = property(get)` gives when it is read.
  Value as_read(const Object* member) {
    if (member->tag != kProperty) return member->value;
    return runtime_.map(runtime_.wrapped(member).value, [&](const Object* getter) {
      return getter->closure != nullptr ? result_of(runtime_, py(getter->closure->function))
                                        : runtime_.universe.dummy();
    });
  }

  void write_exports(const Declaration& all) {
    std::vector<std::string> names;
    for (const Node name : all.value.named_children()) {
      if (!string_value(name)) return;
      names.push_back(imports_.copy(name));
    }
    const bool is_display = is(all.value, Syntax::kList) || is(all.value, Syntax::kTuple);
    if (is_display && all.bindings == 1) line("__all__ = [" + absl::StrJoin(names, ", ") + "]");
  }

  // Whether it is another name for a class, a function or a type.
  bool is_alias(Declaration& variable) {
    if (variable.bindings != 1 || !variable.value) return false;
    if (variable.annotation) return last_name(variable.annotation) == "TypeAlias";
    if (is(variable.value.parent(), Syntax::kTypeAliasStatement)) return true;
    Node value = unwrapped(variable.value);
    if (is(value, Syntax::kCall)) return std::ranges::count(kTypeFactories, last_name(value)) != 0;
    if (is(value, Syntax::kIdentifier) && variable.scope->is_class()) {
      const Declaration* sibling = variable.scope->names.find(symbol_of(value));
      if (sibling != nullptr) return sibling->kind == Kind::kFunction || sibling->kind == Kind::kClass;
    }
    while (is(value, Syntax::kSubscript) || (is(value, Syntax::kBinaryOperator) && has_token(value, "|")))
      value = value.first();
    const Declaration* target = library_.resolve(*variable.scope, value).declaration;
    if (target == nullptr || value.text() == variable.name.text()) return false;
    return target->kind == Kind::kClass || target->kind == Kind::kFunction ||
           (target->scope->module->name.text() == "typing" && target->name.text() != "TYPE_CHECKING");
  }

  void write_alias(const Declaration& alias) {
    if (is(alias.value.parent(), Syntax::kTypeAliasStatement))
      return line(imports_.copy(alias.value.parent()));
    const std::string annotation = alias.annotation ? ": " + imports_.copy(alias.annotation) : "";
    line(fmt::format("{}{} = {}", alias.name.text(), annotation, imports_.copy(alias.value)));
  }

  void write_named_tuple(PyClass& type) {
    blank_line();
    line(fmt::format("class {}({}):", type.local_name.text(), imports_.library_name("typing", "NamedTuple")));
    ++depth_;
    write_fields(type, type);
    --depth_;
    blank_line();
  }

  void write_function(const Declaration& declaration) {
    const Value value = held(declaration.scope, declaration.name);
    const auto is_instance = [](const Object* object) { return object->tag == kMade; };
    const bool is_replaced = declaration.scope->is_module() && !value.empty() &&
                             std::all_of(value.begin(), value.end(), is_instance);
    if (is_replaced) return write_typed(declaration, value);

    const Declaration* stub = Library::in_stub(declaration);
    const auto is_overload = [](Node definition) {
      return static_cast<bool>(find_decorator(definition, "overload"));
    };
    const Declaration& source =
        stub != nullptr && std::ranges::any_of(stub->definitions, is_overload) ? *stub : declaration;
    const bool is_overloaded = std::ranges::any_of(source.definitions, is_overload);
    const Node main = main_definition(declaration);
    for (const Node definition : source.definitions) {
      if (is_overloaded ? !is_overload(definition)
                        : definition != main && method_kind(definition) != MethodKind::kSetter)
        continue;
      if (!is_overloaded && code_.function_at(definition) == nullptr) continue;  // It did not parse.
      write_decorators(definition, declaration.scope->is_class());
      line(function_header(runtime_, imports_, definition, code_.function_at(definition)) + ": ...");
    }
  }

  // Of several, as under `if` and `else`: the first that runs.
  Node main_definition(const Declaration& declaration) const {
    for (const Node definition : declaration.definitions) {
      const PyFunction* function = code_.function_at(definition);
      if (function != nullptr && !function->contexts.empty()) return definition;
    }
    return declaration.definitions[0];
  }

  Runtime& runtime_;
  Library& library_;
  Module& module_;
  const LoweredModule& code_;
  Imports imports_;
  std::string body_;
  size_t depth_ = 0;
};

}  // namespace

std::string write_stub(Runtime& runtime, Module& module) {
  return StubWriter(runtime, module).write();
}

}  // namespace vennet::python
