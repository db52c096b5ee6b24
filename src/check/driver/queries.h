#pragma once

// Questions about a program that has been checked.

#include "check/analysis.h"
#include "check/flow/frame.h"

namespace vennet::check {

std::vector<InferredSignature> infer_signatures(Worker& worker, ModuleInfo& module, SignatureStyle style);
std::optional<std::string> describe_at(Worker& worker, Symbol file, Position position, std::string_view name);
std::optional<std::string> witness_table(Worker& worker, ModuleInfo& interface);
Analysis::Verdict judge_observation(Worker& worker, Symbol module, core::FunctionName name,
                                    TypeSpan arguments, Type result);

}  // namespace vennet::check
