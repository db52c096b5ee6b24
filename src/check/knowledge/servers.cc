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

Function* written_function(const ModuleInfo& module, core::FunctionName name) {
  Function* function = module.find_function(name);
  const bool is_written =
      function != nullptr && !function->head->generated && module.core().body(*function->head) != nullptr;
  return is_written ? function : nullptr;
}

Function* initialiser(const ModuleInfo& module) {
  return written_function(module, {Symbol("init"), 1});
}

std::vector<Function*> state_handlers(const ModuleInfo& server) {
  constexpr std::pair<std::string_view, uint32_t> kHandlers[] = {
      {"handle_call", 3}, {"handle_cast", 2}, {"handle_info", 2}, {"handle_continue", 2}};
  std::vector<Function*> handlers;
  for (const auto& [name, arity] : kHandlers) {
    if (Function* function = written_function(server, {Symbol(name), arity})) handlers.push_back(function);
  }
  return handlers;
}

bool replies_from_state(const Function& function) {
  static const core::FunctionName handle_call{Symbol("handle_call"), 3};
  return function.name == handle_call && server_facts(*function.module).is_server &&
         !function.head->generated && initialiser(*function.module) != nullptr;
}

}  // namespace vennet::check
