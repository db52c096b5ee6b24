#pragma once

#include <span>
#include <string>
#include <variant>

#include "report/diagnostic.h"
#include "report/sources.h"

namespace vennet::report {

// One object on one line.
std::string render_json(const Diagnostic& diagnostic, Sources& sources);
// The same for any other record.
using Field = std::pair<std::string_view, std::variant<std::string, uint32_t, bool>>;
std::string render_json(std::initializer_list<Field> fields);
// A SARIF 2.1.0 log.
std::string render_sarif(std::span<const Diagnostic> diagnostics, Sources& sources);

}  // namespace vennet::report
