#pragma once

#include "check/knowledge/type_reader.h"

namespace vennet::check {

// A spec must allow every value that can occur, so it also lists many that never do at a given call: each
// spelling of a path, each reason that a file system has, the state of a struct before it is filled in.
// These are the alternatives that a typespec, written in the module `author`, names as cases to handle.
// docs/reports.md gives the rules. The result is in the form that alternatives.h describes.
Type named_alternatives(TypeReader& reader, const notation::TypeExpr& expr, Symbol author,
                        const Bindings& bindings);

}  // namespace vennet::check
