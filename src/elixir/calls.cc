// Calls and captures, spelt as Elixir 1.19 spells them.

#include <algorithm>
#include <array>

#include "elixir/lowering.h"

namespace vennet::elixir {
namespace {

using beam::ExprList;
using beam::names;
using core::Expr;
using core::Form;
using Kind = Node::Kind;

// A call that some versions of the compiler leave as it is, and others turn into one of Erlang's.
struct Rewrite {
  std::string_view module;
  std::string_view name;
  std::string_view new_module;
  std::string_view new_name;
  std::string_view order;        // For each new argument, the digit of the old one.
  bool counts_from_one = false;  // The first new argument is an index.
};

constexpr Rewrite kRewrites[] = {
    {"Elixir.Kernel", "elem", "erlang", "element", "10", true},
    {"Elixir.Kernel", "put_elem", "erlang", "setelement", "102", true},
    {"Elixir.Kernel", "is_map_key", "erlang", "is_map_key", "10"},
    {"Elixir.Tuple", "delete_at", "erlang", "delete_element", "10", true},
    {"Elixir.Tuple", "insert_at", "erlang", "insert_element", "102", true},
    {"Elixir.Tuple", "duplicate", "erlang", "make_tuple", "10"},
    {"Elixir.Map", "fetch!", "maps", "get", "10"},
    {"Elixir.Map", "fetch", "maps", "find", "10"},
    {"Elixir.Map", "has_key?", "maps", "is_key", "10"},
    {"Elixir.Map", "delete", "maps", "remove", "10"},
    {"Elixir.Map", "put", "maps", "put", "120"},
    {"Elixir.Map", "replace!", "maps", "update", "120"},
    {"Elixir.Map", "from_keys", "maps", "from_keys", "01"},
    {"Elixir.Process", "group_leader", "erlang", "group_leader", "10"},
    {"Elixir.Process", "send_after", "erlang", "send_after", "201"},
    {"Elixir.Process", "send_after", "erlang", "send_after", "2013"},
    {"Elixir.Enum", "__in__", "Elixir.Enum", "member?", "10"},
};

const Rewrite* find_rewrite(std::string_view module, std::string_view name, size_t arity) {
  const auto* found = std::ranges::find_if(kRewrites, [&](const Rewrite& rewrite) {
    return rewrite.order.size() == arity && rewrite.name == name && rewrite.module == module;
  });
  return found != std::end(kRewrites) ? found : nullptr;
}

ExprList rearrange(const Rewrite& rewrite, core::Exprs arguments, beam::Builder& build, beam::Site site) {
  ExprList moved;
  for (const char digit : rewrite.order) moved.push_back(arguments[digit - '0']);
  if (!rewrite.counts_from_one) return moved;
  moved[0] = moved[0]->form == Form::kInteger
                 ? build.integer(moved[0]->integer + 1, site)
                 : build.call("erlang", "+", {moved[0], build.integer(1, site)}, site);
  return moved;
}

// `is_atom(Module) or :fail`, by which the guard is_struct/2 checks its second argument.
bool is_settled_check(const Node& node) {
  return node.is_call("erlang", "orelse") && node[1].is_atom("fail") &&
         node[0].is_call("erlang", "is_atom") && node[0][0].is(Kind::kAtom);
}

}  // namespace

const Expr* Lowering::call(const Node& node) {
  const Node& dot = *node.callee;
  if (!dot.is_form(".")) return build_.unsupported("call", site_);
  if (dot.arguments.size() == 1) {
    ExprList operands{expr(dot[0])};
    for (const Node& argument : node.arguments) operands.push_back(expr(argument));
    return build_.node(Form::kApply, site_, operands);
  }
  if (dot[0].is(Kind::kAtom)) return remote_call(dot[0].text, dot[1].text, node.arguments);
  const Expr* receiver = expr(dot[0]);
  if (!node.meta.no_parens || !node.arguments.empty()) {
    return build_.dynamic_call(receiver, Symbol(dot[1].text), exprs(node.arguments), site_);
  }
  Expr* field = build_.node(Form::kField, site_, {receiver});
  field->name = Symbol(dot[1].text);
  return field;
}

const Expr* Lowering::local_call(const Node& node) {
  const bool calls_macro = node.meta.calls_macro && caller_ != nullptr;
  ExprList arguments;
  if (calls_macro) arguments.push_back(build_.variable(caller_->name, caller_->integer, site_));
  for (const Node& argument : node.arguments) arguments.push_back(expr(argument));
  return build_.call(surroundings_.module, calls_macro ? macro_name(node.text) : Symbol(node.text), arguments,
                     site_, true);
}

const Expr* Lowering::remote_call(std::string_view module, std::string_view name, Nodes arguments) {
  if (module == "erlang") return erlang_call(name, arguments);
  ExprList lowered;
  for (const Node& argument : arguments) lowered.push_back(expr(argument));
  if (const Rewrite* rewrite = find_rewrite(module, name, lowered.size())) {
    return build_.call(Symbol(rewrite->new_module), Symbol(rewrite->new_name),
                       rearrange(*rewrite, lowered, build_, site_), site_);
  }
  // An interpolation stands where its expression does.
  if (module == "Elixir.String.Chars" && site_.position.column == 0 && lowered.size() == 1) {
    site_.position = lowered[0]->position;
  }
  return build_.call(Symbol(module), Symbol(name), lowered, site_);
}

const Expr* Lowering::erlang_call(std::string_view name, Nodes arguments) {
  if (arguments.size() == 2) {
    if (name == "orelse") return or_else(arguments);
    if (name == "andalso") {
      if (is_settled_check(arguments[1])) return expr(arguments[0]);
      return build_.adopt(Form::kAnd, site_, exprs(arguments));
    }
    if (arguments[1].is_atom("utf8") && (name == "binary_to_atom" || name == "binary_to_existing_atom")) {
      arguments = arguments.first(1);
    }
  } else if (arguments.size() == 3 && name == "error" && arguments[2].find("error_info") != nullptr &&
             arguments[1].is_atom("none")) {
    arguments = arguments.first(1);  // What `raise` adds only shapes the message.
  }
  ExprList lowered;
  for (const Node& argument : arguments) lowered.push_back(expr(argument));
  return build_.call(names().erlang, Symbol(name), lowered, site_);
}

// Without recursion: `x in list` nests once for each element.
const Expr* Lowering::or_else(Nodes sides) {
  absl::InlinedVector<const Node*, 8> pending{&sides[1], &sides[0]};
  ExprList alternatives;
  while (!pending.empty()) {
    const Node& node = *pending.back();
    pending.pop_back();
    if (node.is_call("erlang", "orelse")) {
      pending.insert(pending.end(), {&node[1], &node[0]});
    } else {
      alternatives.push_back(expr(node));
    }
  }
  return build_.any_of(alternatives, site_);
}

const Expr* Lowering::capture(const Node& node) {
  const Node& target = node[0][0];
  if (!node[0][1].is(Kind::kInteger)) return build_.unsupported("capture", site_);
  const int64_t arity = node[0][1].integer;
  if (!target.is(Kind::kCall))
    return build_.function_ref(surroundings_.module, Symbol(target.text), arity, site_, true);
  const Node& module = (*target.callee)[0];
  const Node& name = (*target.callee)[1];
  if (module.is(Kind::kAtom))
    return build_.function_ref(Symbol(module.text), Symbol(name.text), arity, site_);
  return build_.call("erlang", "make_fun", {expr(module), expr(name), expr(node[0][1])}, site_);
}

}  // namespace vennet::elixir
