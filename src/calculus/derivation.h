#pragma once

#include <string>
#include <vector>

#include "calculus/calculus.h"

namespace vennet::calculus {

// One use of a rule.
struct Derivation {
  std::string rule;
  std::string conclusion;
  bool holds = false;
  std::vector<Derivation> premises;
};

std::string render(const Derivation& derivation, Layout layout);

}  // namespace vennet::calculus
