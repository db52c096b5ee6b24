#pragma once

#include "check/flow/frame.h"

namespace vennet::check {

// Evaluates the body on dynamic arguments, clause by clause.
Summary infer_summary(Task& task, Function& function, Voice voice, bool is_recursive);

// Takes anything and gives anything.
Summary unknown_summary(const Function& function);

}  // namespace vennet::check
