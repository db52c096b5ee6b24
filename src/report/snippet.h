#pragma once

#include <string>

#include "report/diagnostic.h"
#include "report/sources.h"

namespace vennet::report {

// The report for a person: its title, the labelled source lines and its notes.
std::string render_snippet(const Diagnostic& diagnostic, Sources& sources, bool in_colour);

// The text with its control characters replaced, so that it cannot steer a terminal. Line breaks stay.
std::string printable(std::string_view text);

}  // namespace vennet::report
