#pragma once

#include <span>
#include <string>

#include "report/diagnostic.h"
#include "report/sources.h"

namespace vennet::report {

enum class Format : uint8_t { kText, kShort, kDialyzer, kGithub, kJson, kSarif };

// Sorts by file and position, and keeps one of the reports that differ only in the function that they were
// found in, as when a macro is expanded many times.
void sort_and_merge(std::vector<Diagnostic>& diagnostics);

// The title, the labels' texts and the notes.
std::string full_message(const Diagnostic& diagnostic, std::string_view separator = "\n");

std::string render(std::span<const Diagnostic> diagnostics, Format format, Sources& sources, bool in_colour);

}  // namespace vennet::report
