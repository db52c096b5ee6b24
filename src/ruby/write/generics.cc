#include "ruby/write/generics.h"

#include <absl/algorithm/container.h>
#include <fmt/format.h>

namespace vennet::ruby {
namespace {

using profile::Expr;
using profile::Op;
using profile::ParameterKind;

constexpr std::string_view kVariables[] = {"T", "U", "V"};
// The methods of Array that give one of its elements or nil, and those that give some of them.
constexpr std::string_view kPickers[] = {"first", "last", "sample", "pop", "shift"};
constexpr std::string_view kSelectors[] = {"reverse", "rotate", "shuffle", "uniq",
                                           "take",    "drop",   "first",   "last"};

void add_results(const Expr* expr, bool is_last, std::vector<const Expr*>& results) {
  if (expr == nullptr) return;
  if (expr->op == Op::kClosure) {
    std::vector<const Expr*> inner;
    add_results(expr->function->body, false, inner);
    if (absl::c_linear_search(inner, nullptr)) results.push_back(nullptr);
  }
  if (expr->op == Op::kReturnOuter) results.push_back(nullptr);
  const size_t count = expr->operands.size();
  for (size_t index = 0; index < count; ++index) {
    const bool passes = (expr->op == Op::kSequence && index + 1 == count) ||
                        (expr->op == Op::kIf && index > 0) ||
                        (expr->op == Op::kTry && index < 3 && (index > 0 || expr->operands[2] == nullptr));
    add_results(expr->operands[index], expr->op == Op::kReturn || (is_last && passes), results);
  }
  const bool is_leaf = expr->op != Op::kIf && expr->op != Op::kTry && expr->op != Op::kReturn &&
                       (expr->op != Op::kSequence || count == 0);
  const bool raises = expr->op == Op::kRaise || expr->op == Op::kRetry ||
                      (expr->op == Op::kPrimitive && expr->name.text() == "raise");
  if (is_last && is_leaf && !raises) results.push_back(expr);
}

bool is_nil_literal(const Expr& expr) {
  return expr.op == Op::kConstant && static_cast<Literal>(expr.code) <= Literal::kImplicitNil;
}

bool calls_block(const Expr& expr) {
  return expr.op == Op::kPrimitive &&
         (static_cast<Primitive>(expr.code) == Primitive::kYield || (expr.flags & kCallsOwnBlock) != 0);
}

class Generaliser {
 public:
  Generaliser(Machine& machine, Speller& speller, const Code& code, std::span<const Value> parameters,
              std::vector<size_t> owners)
      : machine_(machine),
        speller_(speller),
        code_(code),
        given_(parameters),
        reads_(parameters.size()),
        owners_(std::move(owners)) {
    generic_.parameters.resize(parameters.size());
  }

  const std::vector<size_t>& owners() const { return owners_; }

  std::optional<Generic> generalise() {
    std::vector<const Expr*> results = result_expressions(code_);
    if (absl::c_linear_search(results, nullptr)) return std::nullopt;
    const bool has_nil = std::erase_if(results, [](const Expr* expr) { return is_nil_literal(*expr); }) > 0;
    for (const Expr* expr : results) {
      const std::string type = type_of(*expr);
      if (type.empty() || (!generic_.result.empty() && type != generic_.result)) return std::nullopt;
      generic_.result = type;
    }
    for (size_t index = 0; index < given_.size(); ++index) {
      // What else the method does with it may need the classes that it was given.
      const bool is_only_returned =
          code_.uses[index].reads == reads_[index] || code_.parameters[index].kind == ParameterKind::kBlock;
      if (!generic_.parameters[index].empty() && given_[index].has(profile::kMarkEvidence) &&
          !is_only_returned)
        return std::nullopt;
    }
    if (owners_.empty()) return std::nullopt;
    generic_.variables.assign(kVariables, kVariables + owners_.size());
    if (has_nil && !generic_.result.ends_with('?')) generic_.result += '?';
    return generic_;
  }

 private:
  // Empty if it is not made of parameters.
  std::string type_of(const Expr& expr) {
    if (calls_block(expr)) return block_result();
    if (const auto index = parameter_behind(expr)) return whole(*index);
    if (expr.op != Op::kPrimitive || expr.operands.empty() || has_splat(expr)) return "";
    if (static_cast<Primitive>(expr.code) == Primitive::kArray) return tuple(expr);
    const auto receiver = static_cast<Primitive>(expr.code) == Primitive::kSend
                              ? parameter_behind(*expr.operands[0])
                              : std::nullopt;
    if (!receiver || expr.operands.back()->op == Op::kClosure) return "";
    const bool picks = expr.operands.size() == 1 && absl::c_linear_search(kPickers, expr.name.text());
    const std::string variable =
        picks || absl::c_linear_search(kSelectors, expr.name.text()) ? element(*receiver) : "";
    return variable.empty() ? "" : picks ? variable + "?" : "Array[" + variable + "]";
  }

  std::string tuple(const Expr& array) {
    std::vector<std::string> elements;
    for (const Expr* operand : array.operands) {
      if (elements.emplace_back(type_of(*operand)).empty()) return "";
    }
    return fmt::format("[{}]", fmt::join(elements, ", "));
  }

  std::optional<size_t> parameter_behind(const Expr& expr) {
    for (size_t index = 0; index < given_.size() && expr.op == Op::kLocal; ++index) {
      const profile::Parameter& parameter = code_.parameters[index];
      const ParameterUse& use = code_.uses[index];
      if (parameter.slot != expr.slot) continue;
      if (parameter.kind != ParameterKind::kPositional || parameter.is_optional || use.is_reassigned ||
          use.is_tested || !use.alike.empty())
        break;
      ++reads_[index];
      return index;
    }
    return std::nullopt;
  }

  std::string whole(size_t index) {
    if (!code_.uses[index].methods.empty()) return "";
    return varies(given_[index]) ? variable(index, false)
                                 : speller_.type(given_[index], code_.parameters[index].name.text());
  }

  std::string element(size_t index) {
    const Value arrays = given_[index];
    const bool are_arrays = arrays.size() > 1 && absl::c_all_of(arrays, [&](const Object* object) {
                              return machine_.is_array(object);
                            });
    return are_arrays && varies(machine_.last_argument(arrays)) ? variable(index, true) : "";
  }

  std::string block_result() {
    const auto block = absl::c_find_if(
        code_.parameters, [](const auto& parameter) { return parameter.kind == ParameterKind::kBlock; });
    return block != code_.parameters.end() && varies(code_.block_result)
               ? variable(block - code_.parameters.begin(), false)
               : "";
  }

  bool varies(Value value) {
    return value.is_vague() || classes_of(machine_, machine_.without_nil(value)).size() > 1;
  }

  std::string variable(size_t index, bool is_element) {
    auto known = absl::c_find(owners_, index);
    if (known == owners_.end()) {
      if (owners_.size() == std::size(kVariables)) return "";

      known = owners_.insert(known, index);
    }
    std::string name(kVariables[known - owners_.begin()]);
    generic_.parameters[index] = is_element ? "Array[" + name + "]" : name;
    return name;
  }

  Machine& machine_;
  Speller& speller_;
  const Code& code_;
  std::span<const Value> given_;
  std::vector<size_t> reads_;   // Of each parameter, within the results.
  std::vector<size_t> owners_;  // The parameter of each variable.
  Generic generic_;
};

}  // namespace

std::vector<const Expr*> result_expressions(const Code& code) {
  std::vector<const Expr*> results;
  add_results(code.body, true, results);
  return results;
}

std::vector<const Module*> classes_of(Machine& machine, Value value) {
  std::vector<const Module*> classes;
  for (const Object* object : value) {
    const Module* type =
        machine.class_of(object->value == machine.builtins.no ? machine.builtins.yes.only() : object);
    if (object->tag != kImplicitNil && !absl::c_linear_search(classes, type)) classes.push_back(type);
  }
  return classes;
}

std::optional<Generic> generalise(Machine& machine, Speller& speller, const Code& code,
                                  std::span<const Value> parameters) {
  if (code.parameters.empty()) return std::nullopt;
  Generaliser trial(machine, speller, code, parameters, {});
  if (!trial.generalise()) return std::nullopt;
  // The variables are named in the order of the parameters.
  std::vector<size_t> owners = trial.owners();
  absl::c_sort(owners);
  return Generaliser(machine, speller, code, parameters, std::move(owners)).generalise();
}

}  // namespace vennet::ruby
