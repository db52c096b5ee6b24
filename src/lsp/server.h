#pragma once

#include <functional>
#include <string_view>

#include "driver/request.h"

namespace vennet::lsp {

// Speaks the Language Server Protocol, reading standard input, until the client says `exit` or goes away.
// Gives the exit status that the protocol asks for. Each project is checked with `settings`.
int serve(const driver::Request& settings, const std::function<void(std::string_view)>& write);

}  // namespace vennet::lsp
