#pragma once

#include "check/flow/frame.h"

// A value of type module(B) is an existential package: some module, with types of its own for the abstract
// types of B.
namespace vennet::check {

// Nothing unless `module`, the value of `written`, is known by a behaviour alone.
std::optional<Package> open_package(Frame& frame, const Value& module, const core::Expr& written);
Value call_callback(Frame& frame, const Package& package, Call call);
// What a parameter of type module(B) takes of `argument`. Its own type lists the project's modules alone,
// and knows nothing of pinned types.
Type accepted_modules(Frame& frame, const Parameter& parameter, const Value& argument);

}  // namespace vennet::check
