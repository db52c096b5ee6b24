#include "python/run/findings.h"

#include <algorithm>

namespace vennet::python {
namespace {

using profile::Context;
using profile::Finding;

bool is_warning(const Finding& finding) {
  return finding.severity == report::Severity::kWarning;
}

// As in `found = None`, where the condition around a later use may well mean that it has been set.
bool rests_on_initial_none(const PyFunction& function, const Finding& finding) {
  return is_warning(finding) && std::ranges::any_of(finding.expr->operands, [&](const Expr* operand) {
           return operand->op == profile::Op::kLocal && function.slots_given_none.contains(operand->slot);
         });
}

// A condition that we do not understand may keep one caller's argument from the code that is meant for
// another's.
bool is_sure(const PyFunction& function, const Context& context, const Finding& finding,
             const Contexts& real) {
  if (!real.contains(&context)) return false;
  if ((finding.expr->flags & kConditional) == 0) return true;
  if (rests_on_initial_none(function, finding)) return false;
  return context.caller == nullptr || std::ranges::all_of(function.contexts, [&](const Context* other) {
           return std::ranges::count(other->findings, finding.expr, &Finding::expr) != 0;
         });
}

// Past its first use, a variable no longer holds the alternative that fails.
void drop_repeats(std::vector<Finding>& findings) {
  absl::flat_hash_set<uint32_t> blamed;
  std::erase_if(findings, [&](const Finding& finding) {
    const auto operands = finding.expr->operands;
    return is_warning(finding) && !operands.empty() && operands[0]->op == profile::Op::kLocal &&
           !blamed.insert(operands[0]->slot).second;
  });
}

}  // namespace

bool has_doubtful_findings(const PyFunction& function, const Contexts& real) {
  return std::ranges::any_of(function.contexts, [&](const Context* context) {
    return context->caller != nullptr && std::ranges::any_of(context->findings, [&](const Finding& finding) {
             return !is_sure(function, *context, finding, real);
           });
  });
}

void sift_findings(const PyFunction& function, const Contexts& real) {
  std::vector<std::vector<Finding>> kept;
  for (const Context* context : function.contexts) {
    std::ranges::copy_if(context->findings, std::back_inserter(kept.emplace_back()),
                         [&](const Finding& finding) { return is_sure(function, *context, finding, real); });
    drop_repeats(kept.back());
  }
  for (size_t index = 0; index < kept.size(); ++index)
    function.contexts[index]->findings = std::move(kept[index]);
}

}  // namespace vennet::python
