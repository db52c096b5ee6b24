#pragma once

#include "check/flow/frame.h"

namespace vennet::check {

// A signature that a function's body must live up to: its own, or a callback's.
struct Obligation {
  const Contract* contract = nullptr;
  ModuleInfo* interface = nullptr;  // The behaviour or protocol, for a callback.
};

std::optional<Obligation> find_obligation(Knowledge& knowledge, Function& function);

// Evaluates the body once for each arrow. `last_parameter` replaces what the signature says of that one.
void check_obligation(Task& task, Function& function, const Obligation& obligation,
                      const Value* last_parameter = nullptr);

}  // namespace vennet::check
