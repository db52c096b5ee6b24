#pragma once

#include <span>
#include <string>

#include "report/diagnostic.h"
#include "report/sources.h"

namespace vennet::report {

// One object on one line.
std::string render_json(const Diagnostic& diagnostic, Sources& sources);
// A SARIF 2.1.0 log.
std::string render_sarif(std::span<const Diagnostic> diagnostics, Sources& sources);

}  // namespace vennet::report
