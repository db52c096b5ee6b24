#pragma once

// Protocols, behaviours and opaque types hide a concrete type behind an interface. What is hidden is a
// rigid type variable, named here.

#include "check/knowledge/knowledge.h"

namespace vennet::check {

// The values that an implementation `for:` this module takes.
Type implementation_type(Engine& engine, Symbol target);
// The values that have an implementation in sight.
Type implementers(Knowledge& knowledge, ModuleInfo& protocol);

// The variable of an `abstract` type, or the brand of an opaque one.
Symbol abstract_name(const notation::TypeDefinition& definition);
// The module that defines the opaque type of this brand.
Symbol home_of(Symbol brand);
bool is_brand(Symbol variable);
// Whether code in `module` may look inside the opaque types of `home`.
bool is_at_home(const ModuleInfo& module, Symbol home);

// The variable that holds the modules, not in sight, that implement `behaviour`.
Symbol unknown_module_name(Symbol behaviour);
Type modules_implementing(Knowledge& knowledge, Engine& engine, Symbol behaviour);
bool implements(const ModuleInfo& module, Symbol behaviour);
// Replaces each abstract type of `behaviour` by what `module` chose for it.
types::Substitution associated_types(Knowledge& knowledge, const ModuleInfo& behaviour,
                                     const ModuleInfo& module);

// The t() of a struct's module if it describes that struct, else none().
Type declared_struct(Knowledge& knowledge, ModuleInfo& module);
// `type` with each of its open structs closed over the fields that the struct defines.
Type close_structs(Knowledge& knowledge, Engine& engine, Type type);

}  // namespace vennet::check
