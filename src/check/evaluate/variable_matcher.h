#pragma once

#include "check/flow/frame.h"
#include "check/knowledge/type_reader.h"

namespace vennet::check {

// Adds to each variable of `pattern` the part of `value` that stands in its place. A variable whose
// place cannot be followed gets dynamic().
void match_variables(Frame& frame, TypeReader& reader, const notation::TypeExpr& pattern, const Value& value,
                     Bindings& bindings);

}  // namespace vennet::check
