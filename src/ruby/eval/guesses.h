#pragma once

// What a dummy likely is, going by what the code does with it. This serves signatures, never reports.

#include "ruby/eval/machine.h"

namespace vennet::ruby {

// Says that an operand of the running expression, if it is a parameter, is used as a `wanted`.
void note_wanted(Machine& machine, size_t operand, Value wanted);
// The same for one that is stored in `cell`, and for the arguments of the running call.
void note_stored(Machine& machine, size_t operand, profile::Cell& cell);
void note_passed(Machine& machine, Method& method, const Arguments& arguments);

// A call on a dummy, as if on the few classes that have a method of this name. Nothing if there are many.
std::optional<Value> send_by_name(Machine& machine, Symbol name, const Arguments& arguments);

// The methods that `send` may mean by a computed name: those with its known prefix, or else those whose
// names their file spells as symbols.
std::vector<Symbol> guess_names(Machine& machine, const Object* receiver, const Object* name,
                                const Arguments& arguments);

// Those of the commonest core classes that have all the methods, but for any that only mirrors another.
std::vector<Module*> common_classes_with(Machine& machine, std::span<const Symbol> names);
// The one or two plain classes that a positional argument is declared as, in the overloads that fit
// `arguments` if those are given.
Value wanted_by_signatures(Machine& machine, Method& method, const Arguments* arguments, size_t argument);
// Whether it is a public instance method that the program itself defines.
bool is_own(const Method& method);

// The objects on which a method likely runs: those of the classes below its owner that have instances.
Value likely_receivers(Machine& machine, Module& owner, const Method* method = nullptr);

}  // namespace vennet::ruby
