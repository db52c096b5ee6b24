#pragma once

#include <span>
#include <vector>

#include "driver/signatures.h"

namespace vennet::driver {

// A signature that reads well is rounder than what was inferred, and what it adds can bring new reports.
// This checks the program as if it had the signatures, and gives those that must stay out to bring none.
std::vector<const Signature*> find_troublemakers(const BeamChecker& checker,
                                                 std::span<const Signature* const> signatures,
                                                 check::SignatureStyle style);

}  // namespace vennet::driver
