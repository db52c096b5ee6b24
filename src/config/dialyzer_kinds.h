#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "report/diagnostic.h"

namespace vennet::config {

// The options of `@dialyzer` that turn this code off.
std::vector<std::string_view> dialyzer_options_for(report::Code code);

// Our codes for one of dialyxir's kinds of warning: none if we never report its like, and nothing at all if
// the kind is unknown.
std::optional<std::vector<report::Code>> codes_for_dialyxir_kind(std::string_view kind);

}  // namespace vennet::config
