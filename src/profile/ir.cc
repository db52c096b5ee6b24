#include "profile/ir.h"

#include <fmt/core.h>

namespace vennet::profile {
namespace {

constexpr std::string_view kOpNames[] = {
    "constant",     "local",       "assign", "path", "assign-path", "sequence", "statements", "if",
    "and",          "or",          "not",    "test", "loop",        "break",    "continue",   "return",
    "return-outer", "break-outer", "raise",  "try",  "retry",       "closure",  "primitive",  "record"};
static_assert(std::size(kOpNames) == static_cast<size_t>(Op::kRecord) + 1);

void dump_function(const Function& function, size_t indent, std::string& out);

void dump_expr(const Expr* expr, size_t indent, std::string& out) {
  out += '\n';
  out.append(indent, ' ');
  if (expr == nullptr) {
    out += "()";
    return;
  }
  out += fmt::format("({}", kOpNames[static_cast<size_t>(expr->op)]);
  if (expr->op == Op::kConstant || expr->op == Op::kTest || expr->op == Op::kPrimitive) {
    out += fmt::format(" #{}", expr->code);
  } else if (expr->op <= Op::kAssignPath) {
    out += fmt::format(" %{}", expr->slot);
  }
  if (expr->name) out += fmt::format(" {}", expr->name.text());
  for (const Expr* operand : expr->operands) dump_expr(operand, indent + 2, out);
  if (expr->function != nullptr) {
    out += ' ';
    dump_function(*expr->function, indent + 2, out);
  }
  out += ')';
}

void dump_function(const Function& function, size_t indent, std::string& out) {
  out += fmt::format("(function {}", function.name.text());
  for (const Parameter& parameter : function.parameters)
    out += fmt::format(" {}%{}", parameter.name.text(), parameter.slot);
  for (const Capture& capture : function.captures)
    out += fmt::format(" ^{}%{}", capture.outer_slot, capture.slot);
  dump_expr(function.body, indent + 2, out);
  out += ')';
}

}  // namespace

std::string dump(const Function& function) {
  std::string out;
  dump_function(function, 0, out);
  return out;
}

}  // namespace vennet::profile
