#include "check/knowledge/servers.h"

#include <algorithm>

#include "check/knowledge/abstraction.h"

namespace vennet::check {
namespace {

using core::Expr;
using core::Form;

Symbol elixir_behaviour() {
  static const Symbol name("Elixir.GenServer");
  return name;
}

Symbol erlang_behaviour() {
  static const Symbol name("gen_server");
  return name;
}

bool is_server_call(const Expr& call) {
  return call.form == Form::kCall && (call.module == elixir_behaviour() || call.module == erlang_behaviour());
}

// `name: Name` among Elixir's options, or Erlang's {local, Name}.
void add_names(const Expr& option, std::vector<Symbol>& names) {
  const bool is_pair = option.form == Form::kTuple && option.operands.size() == 2 &&
                       option.operands[0]->form == Form::kAtom && option.operands[1]->form == Form::kAtom;
  if (is_pair && (option.operands[0]->name.text() == "name" || option.operands[0]->name.text() == "local")) {
    names.push_back(option.operands[1]->name);
  } else if (option.form == Form::kList || option.form == Form::kCons) {
    for (const Expr* element : option.operands) add_names(*element, names);
  }
}

}  // namespace

const ServerFacts& server_facts(ModuleInfo& module) {
  return module.server.get([&] {
    ServerFacts facts{.is_server = module.is_target() && (implements(module, elixir_behaviour()) ||
                                                          implements(module, erlang_behaviour()))};
    if (!facts.is_server) return facts;
    for (const core::FunctionHead& head : module.core().functions()) {
      const core::Body* body = module.core().body(head);
      for (const Expr* call : body != nullptr ? body->calls : core::Exprs()) {
        if (started_module(*call) == module.facts().name)
          add_names(*(call->module == erlang_behaviour() ? call->operands.front() : call->operands.back()),
                    facts.names);
      }
    }
    return facts;
  });
}

std::optional<Symbol> started_module(const Expr& call) {
  if (!is_server_call(call) || (call.name.text() != "start_link" && call.name.text() != "start"))
    return std::nullopt;
  constexpr size_t kArityWithName = 4;
  const size_t index = call.operands.size() == kArityWithName ? 1 : 0;
  if (call.operands.size() <= index || call.operands[index]->form != Form::kAtom) return std::nullopt;
  return call.operands[index]->name;
}

bool is_request(const Expr& call) {
  return is_server_call(call) && call.operands.size() >= 2 &&
         (call.name.text() == "call" || call.name.text() == "cast");
}

Function* request_handler(const ModuleInfo& server, std::string_view kind) {
  return server.find_function(kind == "call" ? core::FunctionName{Symbol("handle_call"), 3}
                                             : core::FunctionName{Symbol("handle_cast"), 2});
}

}  // namespace vennet::check
