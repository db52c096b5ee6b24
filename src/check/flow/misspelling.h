#pragma once

#include "check/values/vocabulary.h"

namespace vennet::check {

struct Misspelling {
  Type written;
  Type meant;   // An atom or a string.
  Type values;  // Those that have it in that place, if it is a tag and no key.
};

// A tag or key of `written` that `available` lacks, but nearly has.
std::optional<Misspelling> find_misspelling(Engine& engine, Type written, Type available);

}  // namespace vennet::check
