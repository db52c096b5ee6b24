#pragma once

#include "ruby/eval/machine.h"

namespace vennet::ruby {

// Runs the files' top-level code, and then every method and block that this has not reached.
void execute(Machine& machine, std::span<SourceFile* const> files);

}  // namespace vennet::ruby
