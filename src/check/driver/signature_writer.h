#pragma once

#include "check/analysis.h"
#include "check/flow/frame.h"

namespace vennet::check {

// The lines of a signature for the function, short enough that a person would keep them. None if its name
// cannot be written in one.
std::vector<std::string> write_signature(Task& task, Function& function, const Summary& summary,
                                         SignatureStyle style);

// The function's declared type on one line, in our notation.
std::string write_contract(Task& task, const ModuleInfo& from, const Contract& contract);

}  // namespace vennet::check
