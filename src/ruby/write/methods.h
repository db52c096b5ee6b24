#pragma once

#include "ruby/eval/spelling.h"

namespace vennet::ruby {

// The inferred overloads of a method, each as `(A) -> B`.
std::vector<std::string> infer_overloads(Machine& machine, Speller& speller, const Code& code, Symbol name);

}  // namespace vennet::ruby
