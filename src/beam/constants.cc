#include "beam/constants.h"

#include "beam/limits.h"

namespace vennet::beam {
namespace {

std::optional<int64_t> compute(std::string_view operation, int64_t left, int64_t right) {
  int64_t result = 0;
  const bool is_shift = right >= 0 && right < 62;
  if (operation == "+" && !__builtin_add_overflow(left, right, &result)) return result;
  if (operation == "-" && !__builtin_sub_overflow(left, right, &result)) return result;
  if (operation == "*" && !__builtin_mul_overflow(left, right, &result)) return result;
  if (operation == "bsl" && is_shift) return compute("*", left, int64_t{1} << right);
  if (operation == "bsr" && is_shift) return left >> right;
  if (operation == "div" && right > 0) return left / right;
  if (operation == "rem" && right > 0) return left % right;
  if (operation == "band") return left & right;
  if (operation == "bor") return left | right;
  if (operation == "bxor") return left ^ right;
  if (operation == "bnot") return ~right;
  return std::nullopt;
}

}  // namespace

std::optional<int64_t> constant_integer(const Term& form, int depth) {
  const Nesting nesting(depth, kMaxCodeDepth);
  if (form.is_tagged("integer") || form.is_tagged("char")) {
    return form[2].is(Term::Kind::kInteger) ? std::optional(form[2].integer()) : std::nullopt;
  }
  if (!form.is_tagged("op")) return std::nullopt;
  const std::optional<int64_t> left = form.size() == 4 ? 0 : constant_integer(form[3], depth);
  const std::optional<int64_t> right = constant_integer(form.parts().back(), depth);
  return left && right ? compute(form[2].atom(), *left, *right) : std::nullopt;
}

}  // namespace vennet::beam
