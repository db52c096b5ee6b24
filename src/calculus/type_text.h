#pragma once

#include <string>

#include "calculus/calculus.h"
#include "calculus/term.h"

namespace vennet::calculus {

enum class Unknowns : uint8_t {
  kNumbered,  // τ1, τ2: the same in every type of one entry.
  kLettered,  // a, b: in order of appearance.
};

// Throws Rejection if the text would be past all reading.
std::string print(const TypeTree& type, Language language, Unknowns unknowns = Unknowns::kNumbered);

}  // namespace vennet::calculus
