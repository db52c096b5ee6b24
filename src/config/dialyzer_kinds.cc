#include "config/dialyzer_kinds.h"

#include <algorithm>

namespace vennet::config {

using enum report::Code;

std::vector<std::string_view> dialyzer_options_for(report::Code code) {
  switch (code) {
    case kBadArgument:
    case kUnhandledValue:
    case kMissingKey:
    case kMissingImplementation:
    case kUnhandledMessage:
      return {"no_fail_call"};
    case kBadReturn:
      return {"no_contracts", "no_missing_return"};
    case kMissingClause:
    case kDeadClause:
    case kBadMatch:
      return {"no_match"};
    case kBadCall:
      return {"no_fun_app"};
    case kUndefinedFunction:
      return {"no_missing_calls", "no_unknown"};
    case kMissingCallback:
      return {"no_behaviours"};
    case kOpaqueViolation:
      return {"no_opaque"};
    default:
      return {};
  }
}

std::optional<std::vector<report::Code>> codes_for_dialyxir_kind(std::string_view kind) {
  const auto is_one_of = [&](std::initializer_list<std::string_view> kinds) {
    return std::ranges::find(kinds, kind) != kinds.end();
  };
  if (is_one_of({"call", "apply", "app_call", "bin_construction", "record_constr"})) {
    return {{kBadArgument, kUnhandledValue}};
  }
  if (is_one_of({"pattern_match", "record_match", "record_matching"})) return {{kDeadClause, kBadMatch}};
  if (is_one_of({"pattern_match_cov", "guard_fail", "guard_fail_pat", "neg_guard_fail", "exact_eq",
                 "exact_compare"})) {
    return {{kDeadClause}};
  }
  if (is_one_of({"invalid_contract", "contract_range", "missing_range", "callback_type_mismatch"})) {
    return {{kBadReturn}};
  }
  if (is_one_of({"unknown_function", "call_to_missing"})) return {{kUndefinedFunction}};
  if (is_one_of({"fun_app_args", "fun_app_no_fun"})) return {{kBadCall, kBadArgument}};
  if (is_one_of({"map_update"})) return {{kMissingKey}};
  if (is_one_of({"callback_missing", "callback_not_exported"})) return {{kMissingCallback}};
  if (is_one_of({"callback_arg_type_mismatch"})) return {{kMissingClause, kDeadClause}};
  if (kind.find("opaque") != std::string_view::npos) return {{kOpaqueViolation}};
  if (is_one_of({"no_return", "unused_fun", "unmatched_return", "unknown_type", "unknown_behaviour",
                 "extra_range", "contract_supertype", "contract_subtype", "contract_diff",
                 "overlapping_contract", "improper_list_constr", "race_condition", "callback_info_missing",
                 "callback_spec_type_mismatch", "callback_spec_arg_type_mismatch", "spec_missing_fun"})) {
    return std::vector<report::Code>();
  }
  return std::nullopt;
}

}  // namespace vennet::config
