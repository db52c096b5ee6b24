#include "check/evaluate/processes.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "check/evaluate/calls.h"
#include "check/evaluate/clauses.h"
#include "check/evaluate/demands.h"
#include "check/evaluate/functions.h"
#include "check/evaluate/intrinsics.h"
#include "check/flow/report_builder.h"
#include "check/knowledge/servers.h"

namespace vennet::check {
namespace {

using report::Code;
using report::Severity;

// A pid from start_link is branded with its module, among the definite alternatives only.
constexpr std::string_view kServerBrand = "pid()#server#";

Value process(Frame& frame, Type messages) {
  Value pid = definitely(messages.is_none() ? types::of_kinds(types::kPid) : frame.engine.pid(messages));
  pid.is_static = frame.is_strict && !messages.is_none();
  return pid;
}

Answer self(Frame& frame, const Call& /*call*/) {
  return process(frame, frame.mailbox.declared);
}

// The new process has a mailbox of its own.
Answer spawn(Frame& frame, const Call& call) {
  Callable* callable = call.arguments[0].callable;
  if (callable == nullptr ||
      !frame.engine.overlaps(call.arguments[0].type, frame.engine.functions_of_arity(0)))
    return std::nullopt;
  Mailbox& mailbox = callable->frame->mailbox;
  const Mailbox outer = std::exchange(mailbox, {});
  call_value(frame, {call.site, {}, {}, {}}, call.arguments[0], nullptr);
  return process(frame, std::exchange(mailbox, outer).inherited);
}

Answer send(Frame& frame, const Call& call) {
  const Value& target = call.arguments[0];
  const Value& message = call.arguments[1];
  const Type taken = has_only(target.type, types::kPid) ? frame.engine.messages(target.type) : Type();
  const Misfit misfit = taken.is_none() ? Misfit() : judge(frame, message, taken);
  if (misfit && may_report(frame, call.site)) {
    ReportBuilder report(frame, Code::kUnhandledMessage, Severity::kError,
                         frame.knowledge.signature(frame.function));
    report.title(fmt::format("this process does not receive {}", report.given(misfit.offending)))
        .at(call.site.position, "it receives " + report.type(taken))
        .found(message, misfit.offending)
        .emit();
  }
  return std::nullopt;
}

Answer start_server(Frame& frame, const Call& call) {
  const std::optional<Symbol> module = started_module(call.site);
  if (!module) return std::nullopt;
  Engine& engine = frame.engine;
  Value result = call_declared(frame, call);
  const Type brand = types::variable(Symbol(fmt::format("{}{}", kServerBrand, module->text())));
  const Type started = engine.tuple({{known().ok, engine.intersect(types::of_kinds(types::kPid), brand)}});
  result.definite =
      engine.unite(engine.subtract(result.definite, engine.tuple({{known().ok, known().term}})), started);
  return result;
}

struct Server {
  ModuleInfo* module = nullptr;
  bool is_certain = true;
};

Server find_server(Frame& frame, const Call& call) {
  const Value& target = call.arguments[0];
  ModuleInfo& own = *frame.function.module;
  if (const std::optional<Symbol> name = types::as_atom(target.type)) {
    // Only a name that is written out ties the order of checking to the module of that name.
    const bool is_written = call.written[0]->form == core::Form::kAtom;
    for (ModuleInfo* module : {&own, is_written ? frame.knowledge.module(*name) : nullptr}) {
      if (module != nullptr && std::ranges::count(server_facts(*module).names, *name) != 0) return {module};
    }
    return *name == own.facts().name && server_facts(own).is_server ? Server{&own, false} : Server{};
  }
  if (types::has_variables(target.definite)) {
    for (const Symbol brand : frame.engine.enclosing_variables(target.definite)) {
      if (brand.text().starts_with(kServerBrand))
        return {frame.knowledge.module(Symbol(brand.text().substr(kServerBrand.size())))};
    }
  }
  // By convention, a server's public functions take that server as their first parameter.
  const core::Expr& written = *call.written[0];
  const bool is_first_parameter =
      written.form == core::Form::kVariable &&
      std::ranges::any_of(frame.body.clauses, [&](const core::Clause& clause) {
        return !clause.patterns.empty() && clause.patterns[0]->form == core::Form::kVariable &&
               clause.patterns[0]->name == written.name && clause.patterns[0]->integer == written.integer;
      });
  return is_first_parameter && frame.function.head->exported && server_facts(own).is_server
             ? Server{&own, false}
             : Server{};
}

// A handler that does not reply at once may reply anything later.
Value reply_in(Engine& engine, const Value& result) {
  static const Type reply = types::atom(Symbol("reply"));
  static const Type stop = types::atom(Symbol("stop"));
  const Value replying = narrow(engine, result, engine.tuple({{reply, known().term}}, true));
  const Value stopping =
      narrow(engine, result, engine.tuple({{stop, known().term, known().term, known().term}}));
  if (!engine.is_subtype(result.type, engine.unite(replying.type, tuple_with(engine, 0, stop))))
    return dynamic();
  Value answer = join(engine, element_of(engine, replying, 1), element_of(engine, stopping, 2));
  answer.is_generic = false;
  answer.is_constant = false;
  return answer;
}

Answer request(Frame& frame, const Call& call) {
  Engine& engine = frame.engine;
  frame.task.has_hidden_callee = true;
  const Server server = call.written.empty() ? Server() : find_server(frame, call);
  const Function* handler =
      server.module != nullptr ? request_handler(*server.module, call.name.name.text()) : nullptr;
  if (handler == nullptr || !server_facts(*server.module).is_server || !handler->summary ||
      handler->summary->arrows.empty())
    return std::nullopt;
  // The handler that `use GenServer` adds only raises.
  if (handler->head->generated && !server.is_certain) return std::nullopt;
  const Value& message = call.arguments[1];
  Type handled;
  Value reply;
  for (const InferredArrow& arrow : handler->summary->arrows) {
    if (handler->head->generated && handler->summary->arrows.size() == 1) break;
    handled = engine.unite(handled, arrow.head[0]);
    if (!engine.overlaps(message.type, arrow.head[0])) continue;
    const Value answer = reply_in(engine, arrow.result);
    const Value in_state =
        arrow.in_state.arrives() ? narrow(engine, answer, reply_in(engine, arrow.in_state).type) : Value();
    reply = join(engine, reply, in_state.arrives() ? in_state : answer);
  }
  const Misfit misfit = judge(frame, message, handled);
  if (misfit && may_report(frame, call.site)) {
    ReportBuilder report(frame, Code::kUnhandledMessage, Severity::kWarning);
    report
        .title(fmt::format("{} has no clause for {}", report.function(handler->module_name, handler->name),
                           report.given(misfit.offending)))
        .at(call.site, "the server handles " + report.type(handled))
        .found(message, misfit.offending)
        .suggest(misfit.offending, handled)
        .emit();
  }
  const Value declared = call_declared(frame, call);
  const bool knows_reply = call.name.name.text() == "call" && server.is_certain && reply.arrives() &&
                           !handler->summary->is_provisional;
  if (message.definite.is_none()) reply.definite = {};
  return knows_reply ? reply : declared;
}

constexpr IntrinsicEntry kEntries[] = {
    {"erlang", "self", 0, self},
    {"erlang", "spawn", 1, spawn},
    {"erlang", "spawn_link", 1, spawn},
    {"erlang", "send", 2, send},
    {"erlang", "!", 2, send},
    {"Elixir.GenServer", "start", 2, start_server},
    {"Elixir.GenServer", "start", 3, start_server},
    {"Elixir.GenServer", "start_link", 2, start_server},
    {"Elixir.GenServer", "start_link", 3, start_server},
    {"Elixir.GenServer", "call", 2, request},
    {"Elixir.GenServer", "call", 3, request},
    {"Elixir.GenServer", "cast", 2, request},
    {"gen_server", "start", 3, start_server},
    {"gen_server", "start", 4, start_server},
    {"gen_server", "start_link", 3, start_server},
    {"gen_server", "start_link", 4, start_server},
    {"gen_server", "call", 2, request},
    {"gen_server", "call", 3, request},
    {"gen_server", "cast", 2, request},
};

}  // namespace

std::span<const IntrinsicEntry> process_intrinsics() {
  return kEntries;
}

Value evaluate_receive(Frame& frame, const core::Expr& receive, const Promise* promise) {
  Mailbox& mailbox = frame.mailbox;
  const bool is_declared = !mailbox.declared.is_none();
  const Value message = is_declared ? frame.built(mailbox.declared, receive) : dynamic();
  if (Value timeout = receive.operands.empty() ? Value() : evaluate(frame, *receive.operands[0]);
      timeout.arrives()) {
    const Type expected = frame.engine.unite(known().integer, types::atom(Symbol("infinity")));
    require(frame, timeout,
            {.site = receive,
             .written = receive.operands[0],
             .expected = expected,
             .what = "the `after` of this `receive`"});
  }
  Branches branches = frame.branches();
  Values unmatched;
  const Matching matching{
      Matching::Role::kFilter, {&message, 1}, &receive, nullptr, is_declared ? &unmatched : nullptr};
  Value received = evaluate_clauses(frame, receive.clauses, matching, promise);
  // Which message comes when is a protocol that the types do not know.
  if (!is_declared && receive.clauses.size() > 1) received.definite = {};
  branches.add(received);
  if (is_declared) {
    mailbox.handled =
        frame.engine.unite(mailbox.handled, frame.engine.subtract(mailbox.declared, unmatched[0].type));
    if (mailbox.first_receive == nullptr) mailbox.first_receive = &receive;
  }
  if (!receive.operands.empty()) branches.add(evaluate(frame, *receive.operands[1], promise));
  Value result = branches.merge();
  result.is_constant = false;
  return result;
}

void inherit_mailbox(Frame& frame, const Call& call, Type messages) {
  if (messages.is_none()) return;
  Mailbox& mailbox = frame.mailbox;
  const bool is_recursion = call.module == frame.function.module_name && call.name == frame.function.name;
  if (!is_recursion) mailbox.inherited = frame.engine.unite(mailbox.inherited, messages);
}

void check_mailbox_is_drained(Frame& frame) {
  const Mailbox& mailbox = frame.mailbox;
  const Type left =
      frame.engine.subtract(mailbox.declared, frame.engine.unite(mailbox.handled, mailbox.inherited));
  const bool receives_nothing = mailbox.first_receive == nullptr && mailbox.inherited.is_none();
  if (receives_nothing || frame.engine.is_empty(left)) return;
  ReportBuilder report(frame, Code::kMissingClause, Severity::kError,
                       frame.knowledge.signature(frame.function));
  report.title(fmt::format("no `receive` takes {}", report.type(left)))
      .at(mailbox.first_receive != nullptr ? mailbox.first_receive->position : Position(),
          "such a message stays in the mailbox for ever")
      .note("for example: " + report.example(left))
      .emit();
}

}  // namespace vennet::check
