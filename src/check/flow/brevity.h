#pragma once

#include "check/values/vocabulary.h"

namespace vennet::check {

// A superset of `type` for a reader, in which each struct keeps only the fields that `expected` turns away.
Type brief(Engine& engine, Type type, Type expected);

// The same, with only the name of each opaque type.
Type brief_from_outside(Engine& engine, Type type, Type expected);

}  // namespace vennet::check
