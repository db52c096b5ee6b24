#pragma once

#include <string>
#include <vector>

#include "base/arena.h"
#include "core/module.h"
#include "notation/parser.h"

namespace vennet::check {

// The `$` signatures and types in the source of one module.
struct Annotations {
  std::vector<std::pair<const core::FunctionHead*, const notation::Signature*>> signatures;
  std::vector<const notation::TypeDefinition*> types;
  std::vector<notation::SyntaxError> mistakes;
};

// Empty where the source is missing.
Annotations read_annotations(const core::Module& module, Arena& arena);

}  // namespace vennet::check
