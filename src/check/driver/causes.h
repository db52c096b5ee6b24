#pragma once

#include "check/flow/frame.h"

namespace vennet::check {

// Leaves one report for each fault.
std::vector<report::Diagnostic> one_for_each_cause(std::vector<Report> reports);

}  // namespace vennet::check
