#include "generator.h"

#include <fmt/format.h>

namespace vennet::test {
namespace {

constexpr int kDepth = 4;
constexpr size_t kTermsPerSlip = 25;

}  // namespace

std::string TermGenerator::entry() {
  std::string statements;
  for (size_t count = is_python_ ? below(3) : 0; count > 0; --count) {
    const TypeRef type = any_type(2);
    const std::string name = fresh("v");
    statements += fmt::format("{} = {}; ", name, term(type, 2));
    scope_.emplace_back(name, type);
  }
  const std::string last = term(make(Type::Form::kInt), kDepth);
  return fmt::format("{}{} + 0", statements, last);
}

TermGenerator::TypeRef TermGenerator::make(Type::Form form, std::vector<TypeRef> parts) {
  return std::make_shared<const Type>(Type{form, std::move(parts)});
}

std::string TermGenerator::text(const TypeRef& type) {
  if (type->form == Type::Form::kInt) return "Int";
  if (type->form == Type::Form::kBool) return "Bool";
  if (type->form == Type::Form::kArrow)
    return fmt::format("({} -> {})", text(type->parts[0]), text(type->parts[1]));
  std::vector<std::string> fields;
  for (const TypeRef& part : type->parts) fields.push_back(fmt::format("f{}: {}", fields.size(), text(part)));
  return fmt::format("{{ {} }}", fmt::join(fields, ", "));
}

TermGenerator::TypeRef TermGenerator::any_type(int depth) {
  const auto form = static_cast<Type::Form>(below(depth == 0 ? 2 : is_python_ ? 3 : 4));
  std::vector<TypeRef> parts(form == Type::Form::kArrow ? 2 : form == Type::Form::kRecord ? below(3) : 0);
  for (TypeRef& part : parts) part = any_type(depth - 1);
  return make(form, parts);
}

TermGenerator::TypeRef TermGenerator::vary(const TypeRef& type, bool smaller) {
  if (type->form == Type::Form::kArrow)
    return make(type->form, {vary(type->parts[0], !smaller), vary(type->parts[1], smaller)});
  if (type->form != Type::Form::kRecord) return type;
  std::vector<TypeRef> parts;
  for (const TypeRef& part : type->parts) parts.push_back(vary(part, smaller));
  if (smaller && below(2) == 0) parts.push_back(any_type(1));
  if (!smaller && !parts.empty() && below(2) == 0) parts.pop_back();
  return make(type->form, parts);
}

std::string TermGenerator::term(TypeRef type, int depth) {
  if (slips_ && below(kTermsPerSlip) == 0) type = below(2) == 0 ? vary(type, false) : any_type(1);
  for (const auto& [name, bound] : scope_) {
    if (text(bound) == text(type) && below(2) == 0) return name;
  }
  if (depth <= 0 || below(4) == 0) return introduction(type, depth - 1);
  return is_python_ ? python_elimination(type, depth - 1) : funsub_elimination(type, depth - 1);
}

std::string TermGenerator::term_with(const std::string& name, const TypeRef& bound, const TypeRef& type,
                                     int depth) {
  scope_.emplace_back(name, bound);
  std::string body = term(type, depth);
  scope_.pop_back();
  return body;
}

std::string TermGenerator::introduction(const TypeRef& type, int depth) {
  if (type->form == Type::Form::kInt) {
    if (depth < 0) return "1";
    const std::string left = term(type, depth);
    return fmt::format("({} + {})", left, term(type, depth));
  }
  if (type->form == Type::Form::kBool) {
    if (!is_python_ || depth < 0) return is_python_ ? "True" : "true";
    const TypeRef compared = any_type(1);
    const std::string left = term(compared, depth);
    return fmt::format("({} == {})", left, term(compared, depth));
  }
  if (type->form == Type::Form::kArrow) {
    const std::string name = fresh("x");
    const std::string body = term_with(name, type->parts[0], type->parts[1], depth);
    return is_python_ ? fmt::format("(lambda {}: {})", name, body)
                      : fmt::format("(fn {} :: {} => {})", name, text(type), body);
  }
  std::vector<std::string> fields;
  for (const TypeRef& part : type->parts)
    fields.push_back(fmt::format("f{} = {}", fields.size(), term(part, depth)));
  return fmt::format("{{ {} }}", fmt::join(fields, ", "));
}

// Each part is drawn in a statement of its own, since compilers evaluate arguments in different orders.
std::string TermGenerator::python_elimination(const TypeRef& type, int depth) {
  if (below(3) == 0) {
    const std::string test = term(make(Type::Form::kBool), depth);
    const std::string first = term(type, depth);
    return fmt::format("({} if {} else {})", first, test, term(type, depth));
  }
  const TypeRef parameter = any_type(2);
  const std::string function = term(make(Type::Form::kArrow, {parameter, type}), depth);
  return fmt::format("{}({})", function, term(parameter, depth));
}

std::string TermGenerator::funsub_elimination(const TypeRef& type, int depth) {
  const TypeRef other = any_type(2);
  const TypeRef smaller = vary(other, true);
  const std::string operand = term(smaller, depth);
  const std::string name = fresh("x");
  const std::string hidden = fresh("X");
  switch (below(7)) {
    case 0:
      return fmt::format("({} {})", term(make(Type::Form::kArrow, {other, type}), depth), operand);
    case 1:
      return fmt::format("{}.f1", term(make(Type::Form::kRecord, {other, type}), depth));
    case 2:
      return fmt::format("({} :: {})", term(vary(type, true), depth), text(type));
    case 3:
      return fmt::format("(let {} = {} in {})", name, operand, term_with(name, smaller, type, depth));
    case 4: {
      const std::string test = term(make(Type::Form::kBool), depth);
      const std::string first = term(vary(type, true), depth);
      return fmt::format("(if {} then {} else {})", test, first, term(vary(type, true), depth));
    }
    case 5:
      return fmt::format("((fn {0} <: {1} => fn {2} :: ({0} -> {3}) => {4}) [{5}] {6})", hidden, text(other),
                         name, text(type), term_with(name, other, type, depth), text(smaller), operand);
    default:
      return fmt::format("(open (pack {5}, {6} as exists {0} <: {1}. {0}) as {0}, {2} in {4} :: {3})", hidden,
                         text(other), name, text(type), term_with(name, other, type, depth), text(smaller),
                         operand);
  }
}

}  // namespace vennet::test
