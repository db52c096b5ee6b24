// Tests are evidence, so their parameters get what pytest would pass.

#include <absl/strings/str_split.h>

#include "python/lower/lowering.h"

namespace vennet::python {
namespace {

// From "a, b" or ("a", "b").
std::vector<Symbol> parameter_names(Node node) {
  std::vector<Symbol> names;
  if (const auto text = string_value(node)) {
    for (const std::string& name : std::vector<std::string>(
             absl::StrSplit(std::string(*text), absl::ByAnyChar(", "), absl::SkipEmpty()))) {
      names.emplace_back(name);
    }
  } else {
    for (const Node name : node.named_children()) names.emplace_back(string_value(name).value_or(""));
  }
  return names;
}

}  // namespace

bool Lowering::is_run_by_tests(Node function) const {
  if (!module_.is_test || !unit_->function.scope->is_module()) return false;
  const std::string_view name = part(function, Part::kName).text();
  return name.starts_with("test") || name.starts_with("setUp") || name.starts_with("setup_") ||
         find_decorator(function, "fixture");
}

// Stands for the decorator, which changes nothing.
const Expr* Lowering::parametrize(Node decorator, Node function) {
  const syntax::Children arguments = part(decorator, Part::kArguments).named_children();
  const std::vector<Symbol> names = parameter_names(arguments[0]);
  const bool is_bare = names.size() == 1 && string_value(arguments[0]);
  Exprs steps;
  const Expr* row = keep(primitive(Primitive::kElement, decorator, {expression(arguments[1])}), steps);
  for (uint32_t index = 0; index < names.size(); ++index) {
    Expr* value = primitive(Primitive::kUnpack, decorator, {row});
    value->data = lowered_.arena.make<Unpacking>(index, static_cast<uint32_t>(names.size()));
    value->flags |= kExpectsFailure;
    steps.push_back(primitive(Primitive::kParametrize, function, {is_bare ? row : value}, names[index]));
  }
  return sequence(
      {make(Op::kIf, decorator, {maybe(), sequence(steps), none()}), constant(Constant::kUnknown)});
}

}  // namespace vennet::python
