#include "python/output/headers.h"

#include <absl/strings/str_join.h>

#include <algorithm>

#include "base/text.h"
#include "python/run/functions.h"

namespace vennet::python {
namespace {

using profile::ParameterKind;

// As in typeshed's style guide.
constexpr size_t kMaxValueLength = 50;

bool says_nothing(Value value) {
  return std::all_of(value.begin(), value.end(), [](const Object* object) { return object->is_vague(); });
}

class HeaderWriter {
 public:
  HeaderWriter(Runtime& runtime, Imports& imports, Node definition, PyFunction* function)
      : runtime_(runtime), imports_(imports), definition_(definition), function_(function) {
    if (function != nullptr && runtime.declared_signature(*function) != nullptr)
      definition_ = function->declaration;
    parameters_ = parameters_of(definition_);
  }

  std::string write() {
    const bool is_generator = function_ != nullptr && function_->scope->yields;
    // In a stub, `async def` would say that the generator must be awaited.
    std::string text = has_token(definition_, "async") && !is_generator ? "async def " : "def ";
    text += part(definition_, Part::kName).text();
    if (const Node variables = part(definition_, Part::kTypeParameters)) text += imports_.copy(variables);
    text += "(" + absl::StrJoin(parameter_list(), ", ") + ")";
    const std::string result = result_type();
    return result.empty() ? text : text + " -> " + result;
  }

 private:
  bool has_receiver() const {
    return function_->is_method() && method_kind(definition_) != MethodKind::kStatic &&
           !parameters_.empty() && !parameters_[0].is_rest();
  }

  std::vector<std::string> parameter_list() {
    std::vector<std::string> list;
    ParameterKind previous = ParameterKind::kPositionalOrKeyword;
    for (size_t index = 0; index < parameters_.size(); ++index) {
      const ParameterKind kind = parameters_[index].kind;
      if (previous == ParameterKind::kPositional && kind != previous) list.emplace_back("/");
      if (kind == ParameterKind::kKeyword && previous < ParameterKind::kRest) list.emplace_back("*");
      list.push_back(parameter(index));
      previous = kind;
    }
    if (previous == ParameterKind::kPositional) list.emplace_back("/");
    return list;
  }

  std::string parameter(size_t index) {
    const ParameterSyntax& syntax = parameters_[index];
    std::string text = syntax.kind == ParameterKind::kRest          ? "*"
                       : syntax.kind == ParameterKind::kKeywordRest ? "**"
                                                                    : "";
    text += syntax.name.text();
    const std::string type = syntax.annotation ? imports_.copy(syntax.annotation) : parameter_type(index);
    if (!type.empty()) text += ": " + type;
    if (!syntax.default_value) return text;
    return text.append(type.empty() ? "=" : " = ")
        .append(is_simple_value(syntax.default_value) ? syntax.default_value.text() : "...");
  }

  std::string parameter_type(size_t index) {
    if (function_ == nullptr || (index == 0 && has_receiver())) return {};
    const std::string_view name = part(definition_, Part::kName).text();
    if (name == "__eq__" || name == "__ne__") return imports_.class_name(runtime_.classes.object);
    if (index == function_->returned_parameter && is_generic()) return imports_.type_variable();
    Value value = parameter_of(runtime_, *function_, index);
    if (parameters_[index].is_rest()) {
      value = runtime_.map(value, [](const Object* rest) { return rest->contents->arguments.back()->value; });
      if (value.has(profile::kMarkEvidence)) value = runtime_.universe.without_dummy(value);
    }
    value = settled(runtime_, value);
    // That no call passes anything else does not mean that it takes only None.
    if (!value.has(profile::kMarkEvidence)) runtime_.universe.add(value, runtime_.universe.dummy());
    return says_nothing(value) ? "" : imports_.spell(value);
  }

  std::string result_type() {
    if (const Node written = part(definition_, Part::kReturnType)) return imports_.copy(written);
    if (function_ == nullptr) return {};
    if (function_->is_method() && part(definition_, Part::kName).text() == "__init__") return "None";
    if (is_generic()) return imports_.type_variable();
    if (returns_receiver()) return imports_.library_name("typing_extensions", "Self");
    const KnownClasses& classes = runtime_.classes;
    const Value all = result_of(runtime_, *function_);
    const bool has_float = all.contains(runtime_.instance(classes.real).only());
    const Value result = runtime_.universe.filter(all, [&](const Object* object) {
      // Such as the 0 that a sum of floats starts from.
      const bool is_covered =
          has_float && object->kind == ObjectKind::kLiteral && object->type == &classes.integer;
      return object->type != &classes.not_implemented && !is_covered;
    });

    if (result.empty() && only_raises()) return imports_.library_name("typing", "NoReturn");
    return says_nothing(result) ? "" : imports_.spell(result);
  }

  // Whether it gives back an argument of which nothing else is known.
  bool is_generic() {
    const std::optional<uint32_t> index = function_->returned_parameter;
    return index && !function_->is_annotated && !function_->scope->yields &&
           !parameters_[*index].default_value && (index != 0 || !has_receiver()) &&
           !function_->contexts.empty() && says_nothing(parameter_of(runtime_, *function_, *index)) &&
           says_nothing(result_of(runtime_, *function_));
  }

  // Only where subclasses would otherwise lose their own class.
  bool returns_receiver() {
    if (!has_receiver() || function_->scope->yields || function_->contexts.empty()) return false;
    if (runtime_.library.class_of(*function_->scope->parent).subclasses.empty()) return false;
    const bool takes_class = method_kind(definition_) == MethodKind::kClass;
    return std::ranges::all_of(function_->contexts, [&](const profile::Context* context) {
      if (context->entry.empty() || says_nothing(context->entry[0])) return false;
      return context->result->value == runtime_.map(context->entry[0], [&](const Object* receiver) {
        return takes_class && receiver->kind == ObjectKind::kClass
                   ? runtime_.made_instance(py(receiver->type))->value
                   : receiver->value;
      });
    });
  }

  bool only_raises() const {
    if (function_->contexts.empty() || !runtime_.interpreter.result_type(*function_).empty()) return false;
    Node last;
    for (const Node statement : part(function_->scope->node, Part::kBody).named_children()) last = statement;
    for (const Node node : function_->scope->node.descendants()) {
      if (is(node, Syntax::kReturnStatement)) return false;
    }
    return is(last, Syntax::kRaiseStatement) || last_name(last.first()).ends_with("exit");
  }

  Runtime& runtime_;
  Imports& imports_;
  Node definition_;
  PyFunction* function_;
  std::vector<ParameterSyntax> parameters_;
};

}  // namespace

std::string function_header(Runtime& runtime, Imports& imports, Node definition, PyFunction* function) {
  return HeaderWriter(runtime, imports, definition, function).write();
}

bool is_simple_value(Node node) {
  const auto is_unusual = [](char byte) { return byte == '\n' || (byte & 0x80) != 0; };
  if (node.text().size() > kMaxValueLength || std::ranges::any_of(node.text(), is_unusual)) return false;
  switch (syntax_of(node)) {
    case Syntax::kInteger:
    case Syntax::kFloat:
    case Syntax::kTrue:
    case Syntax::kFalse:
    case Syntax::kNone:
      return true;
    case Syntax::kString:
      return !child_of(node, Syntax::kInterpolation);
    case Syntax::kUnaryOperator:
      return is_simple_value(node.first());
    default:
      return false;
  }
}

}  // namespace vennet::python
