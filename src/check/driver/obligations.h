#pragma once

#include "check/flow/frame.h"

namespace vennet::check {

// A signature that a function's body must live up to: its own, or a callback's.
struct Obligation {
  const Contract* contract = nullptr;
  ModuleInfo* interface = nullptr;  // The behaviour or protocol, for a callback.
};

std::optional<Obligation> find_obligation(Knowledge& knowledge, Function& function);

// Replaces what the signature says of one parameter.
struct KnownParameter {
  size_t index = 0;
  Value value;
};

// Evaluates the body once for each arrow.
void check_obligation(Task& task, Function& function, const Obligation& obligation,
                      const KnownParameter* known_parameter = nullptr);

}  // namespace vennet::check
