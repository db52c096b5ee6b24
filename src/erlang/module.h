#pragma once

#include <memory>

#include "beam/compiled_module.h"

namespace vennet::erlang {

// `data` stands at `{Forms, Options}` inside `debug_info`. Throws Malformed.
std::unique_ptr<core::Module> read_module(const beam::Container& container, std::string_view debug_info,
                                          beam::Reader data, beam::Origin origin);

}  // namespace vennet::erlang
