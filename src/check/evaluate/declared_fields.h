#pragma once

#include "check/flow/frame.h"

// Checks what is put in a struct or a record against its declared type. A value that is reported becomes
// dynamic. Both are often built in steps, so defaults, nil and undefined are left for a spec to judge.
namespace vennet::check {

// Keys and values alternate in `written` and `entries`.
void check_struct_fields(Frame& frame, ModuleInfo* module, const core::Expr& site, core::Exprs written,
                         std::span<Value> entries);
void check_record_fields(Frame& frame, const core::Expr& record, std::span<Value> elements);

}  // namespace vennet::check
