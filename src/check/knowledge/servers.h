#pragma once

// What ties the calls of GenServer and gen_server to a module's handlers.

#include "check/knowledge/knowledge.h"

namespace vennet::check {

const ServerFacts& server_facts(ModuleInfo& module);

// The module that a call of start or start_link starts, if it is one and the module is written out.
std::optional<Symbol> started_module(const core::Expr& call);
// Whether this is a `call` or a `cast`.
bool is_request(const core::Expr& call);
// The function of `server` that handles "call" or "cast" requests.
Function* request_handler(const ModuleInfo& server, std::string_view kind);

// The function if the user has written it, and not a macro.
Function* written_function(const ModuleInfo& module, core::FunctionName name);
Function* initialiser(const ModuleInfo& module);
// Each takes the state last.
std::vector<Function*> state_handlers(const ModuleInfo& server);
// Whether it is the handle_call/3 of a server whose state can be inferred.
bool replies_from_state(const Function& function);

}  // namespace vennet::check
