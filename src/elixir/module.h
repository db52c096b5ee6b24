#pragma once

#include <memory>

#include "beam/compiled_module.h"

namespace vennet::elixir {

// `data` stands at `{elixir_v1, map, specs}` inside `debug_info`. Throws Malformed.
std::unique_ptr<core::Module> read_module(const beam::Container& container, std::string_view debug_info,
                                          beam::Reader data, beam::Origin origin);

}  // namespace vennet::elixir
