#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/diagnostic.h"

namespace vennet::report {

std::string_view name_of(Severity severity);
// Users keep these names in their sources and configuration, so they never change.
std::string_view name_of(Code code);

std::vector<Code> all_codes();
std::optional<Code> find_code(std::string_view name);
// Says that no code has this name, and which was probably meant.
std::string unknown_code_message(std::string_view name);

// The code's page of docs/codes, in Markdown.
std::string_view explanation(Code code);
// The page's first line after its heading.
std::string_view summary(Code code);

}  // namespace vennet::report
