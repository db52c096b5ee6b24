#pragma once

#include "check/knowledge/knowledge.h"
#include "notation/printer.h"

// How a module writes the names of functions and types.
namespace vennet::check {

notation::Dialect dialect_of(const ModuleInfo& module);
// "String.trim/1", or "trim/1" inside its own module.
std::string function_text(const ModuleInfo& from, Symbol module, core::FunctionName name);

// The names that the user has for types: those of one module, and those that a signature uses.
std::vector<notation::Alias> aliases_in_sight(Knowledge& knowledge, const ModuleInfo& module,
                                              const notation::Signature* signature);
// Adds the names that `expr` uses.
void add_aliases(Knowledge& knowledge, const ModuleInfo& module, const notation::TypeExpr& expr,
                 std::vector<notation::Alias>& aliases);

}  // namespace vennet::check
