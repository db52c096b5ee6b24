#pragma once

#include <string>

#include "core/module.h"

namespace vennet::core {

// The text of `--dump core`: every function that has a body, as nested lists.
std::string dump(const Module& module);
// On one line, without positions.
std::string dump(const Expr& expr);

}  // namespace vennet::core
