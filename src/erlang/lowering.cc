#include "erlang/lowering.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace vennet::erlang {
namespace {

using beam::ExprList;
using beam::names;
using beam::Term;
using core::Expr;
using core::Form;

constexpr size_t kRecentCharacters = 64;

bool is_operation(const Term& form, std::string_view name) {
  return form.is_tagged("op") && form[2].is_atom(name);
}

// Guards still take `integer(X)` for `is_integer(X)`.
bool is_old_type_test(std::string_view name) {
  constexpr std::string_view kTests[] = {"atom", "binary", "function", "integer",   "list", "number",
                                         "pid",  "port",   "record",   "reference", "tuple"};
  return std::ranges::find(kTests, name) != std::end(kTests);
}

}  // namespace

const core::Body* Lowering::function(beam::Reader clauses) {
  Slice<const core::Clause> lowered = function_clauses(clauses);
  // Now that it is known, each is_map must tell maps from native records.
  if (has_native_records_) lowered = function_clauses(clauses);
  return lowered.empty() ? nullptr : build_.finish(lowered);
}

Slice<const core::Clause> Lowering::function_clauses(beam::Reader clauses) {
  const Slice<core::Clause> lowered = build_.make_clauses(clauses.list());
  for (core::Clause& each : lowered) {
    Arena scratch;
    const Scope scope(*this);
    site_ = {head_.position, head_.generated};
    build_.begin_clause();
    each = clause(Term::read(clauses, scratch), true);
    if (each.patterns.size() != head_.name.arity) beam::damaged("a clause has the wrong arity");
  }
  return lowered;
}

beam::Site Lowering::site_of(const Term& form) const {
  if (in_default_) return site_;
  const Position position = position_of(form[1]);
  return {position.line != 0 ? position : site_.position, head_.generated || is_generated(form[1])};
}

ExprList Lowering::exprs(Terms forms) {
  return parts(forms, &Lowering::expr);
}

const Expr* Lowering::body(const Term& forms) {
  return build_.block(exprs(forms.list()), site_);
}

const Expr* Lowering::atom(std::string_view name) {
  return build_.atom(Symbol(name), site_);
}

const Expr* Lowering::expr(const Term& form) {
  const beam::SiteScope visit = enter(form);
  const std::string_view tag = form[0].atom();
  if (tag == "var") return variable(form[2].atom());
  if (tag == "call") return call(form);
  if (tag == "op") return operation(form);
  if (tag == "match") {
    const Expr* value = expr(form[3]);
    return build_.node(Form::kMatch, site_, {head({&form[2], 1}, false)[0], value});
  }
  if (tag == "map" && form.size() == 4) return map_update(form);
  if (tag == "record" && form.size() == 5) return record_update(form);
  if (const Expr* built = data(form, &Lowering::expr)) return built;
  if (tag == "case" || tag == "if") return case_of(form);
  if (tag == "record_field") return record_field(form);
  if (tag == "fun") return fun(form[2]);
  if (tag == "named_fun") return lambda(form[3], form[2].atom());
  if (tag == "block") return body(form[2]);
  if (tag == "lc" || tag == "bc" || tag == "mc") return comprehension(form);
  if (tag == "receive") return receive(form);
  if (tag == "try") return try_of(form);
  if (tag == "catch") return catch_of(form);
  if (tag == "maybe") return maybe(form);
  return build_.unsupported(tag, site_);
}

// Null for a form that is none.
const Expr* Lowering::literal(const Term& form) {
  const std::string_view tag = form[0].atom();
  if (tag == "atom") return atom(form[2].atom());
  if (tag == "nil") return build_.node(Form::kList, site_);
  if (tag == "float") return build_.node(Form::kFloat, site_);
  if (tag == "integer" || tag == "char") {
    return form[2].is(Term::Kind::kInteger) ? build_.integer(form[2].integer(), site_)
                                            : build_.node(Form::kBigInteger, site_);
  }
  if (tag != "string") return nullptr;
  const Slice<const Expr*> characters = build_.make_operands(form[2].list().size());
  // Strings are most of the integers in Erlang code. A character that comes again shares its node.
  std::array<const Expr*, kRecentCharacters> recent{};
  for (size_t index = 0; index < characters.size(); ++index) {
    const int64_t code = form[2][index].integer();
    const Expr*& known = recent[static_cast<uint64_t>(code) % recent.size()];
    if (known == nullptr || known->integer != code) known = build_.integer(code, site_);
    characters[index] = known;
  }
  return build_.adopt(Form::kList, site_, characters);
}

const Expr* Lowering::variable(std::string_view name) {
  for (const Binding& binding : bound_ | std::views::reverse) {
    if (binding.name == name) return build_.variable(Symbol(name), binding.slot, site_);
  }
  return build_.unsupported("unbound variable", site_);
}

const Expr* Lowering::operation(const Term& form) {
  const std::string_view name = form[2].atom();
  if (name == "orelse") return or_else(form);
  if (name == "andalso") return build_.node(Form::kAnd, site_, {expr(form[3]), expr(form[4])});
  return build_.call(names().erlang, Symbol(name == "!" ? "send" : name), exprs(form.parts().subspan(3)),
                     site_);
}

// The chain runs to the right, for as long as it likes.
const Expr* Lowering::or_else(const Term& form) {
  ExprList alternatives;
  const Term* rest = &form;
  for (; is_operation(*rest, "orelse"); rest = &(*rest)[4]) alternatives.push_back(expr((*rest)[3]));
  alternatives.push_back(expr(*rest));
  return build_.any_of(alternatives, site_);
}

const Expr* Lowering::call(const Term& form) {
  const Term& callee = form[2];
  const Terms arguments = form[3].list();
  if (callee.is_tagged("atom")) return named_call(callee[2].symbol(), arguments);
  if (!callee.is_tagged("remote")) {
    ExprList operands{expr(callee)};
    for (const Term& argument : arguments) operands.push_back(expr(argument));
    return build_.node(Form::kApply, site_, operands);
  }
  const Expr* module = expr(callee[2]);
  const Expr* name = expr(callee[3]);
  if (name->form != Form::kAtom) {
    return build_.call("erlang", "apply", {module, name, build_.node(Form::kList, site_, exprs(arguments))},
                       site_);
  }
  if (module->form != Form::kAtom) return build_.dynamic_call(module, name->name, exprs(arguments), site_);
  if (module->name == names().erlang) return erlang_call(name->name, arguments);
  return build_.call(module->name, name->name, exprs(arguments), site_);
}

// Whatever is neither defined nor imported is built in, or the compiler would have refused it.
Symbol Lowering::home_of(core::FunctionName function) const {
  if (in_guard_) return names().erlang;
  if (surroundings_.module.find_function(function) != nullptr) return surroundings_.module.facts().name;
  const auto imported = surroundings_.imports.functions.find(function);
  return imported != surroundings_.imports.functions.end() ? imported->second : names().erlang;
}

const Expr* Lowering::named_call(Symbol name, Terms arguments) {
  if (name.text() == "record_info" && arguments.size() == 2) return record_info(arguments);
  if (in_guard_ && is_old_type_test(name.text())) name = Symbol(std::string("is_").append(name.text()));
  const Symbol home = home_of({name, static_cast<uint32_t>(arguments.size())});
  const bool local = home == surroundings_.module.facts().name;
  if (home == names().erlang && !local) return erlang_call(name, arguments);
  return build_.call(home, name, exprs(arguments), site_, local);
}

const Expr* Lowering::erlang_call(Symbol name, Terms arguments) {
  if (has_native_records_ && name.text() == "is_map" && arguments.size() == 1 &&
      arguments[0].is_tagged("var")) {
    return map_test(arguments[0]);
  }
  if (name.text() == "is_record") {
    if (const Expr* test = record_test(arguments)) return test;
  }
  return build_.call(names().erlang, name, exprs(arguments), site_);
}

const Expr* Lowering::fun(const Term& form) {
  if (form.is_tagged("clauses")) return lambda(form[1], {});
  if (form.size() == 3) return function_ref(form[1].symbol(), form[2].integer());
  const ExprList named{expr(form[1]), expr(form[2]), expr(form[3])};
  if (named[0]->form == Form::kAtom && named[1]->form == Form::kAtom && named[2]->form == Form::kInteger) {
    return build_.function_ref(named[0]->name, named[1]->name, named[2]->integer, site_);
  }
  return build_.call(names().erlang, Symbol("make_fun"), named, site_);
}

const Expr* Lowering::function_ref(Symbol name, int64_t arity) {
  const Symbol home = home_of({name, static_cast<uint32_t>(arity)});
  return build_.function_ref(home, name, arity, site_, home == surroundings_.module.facts().name);
}

}  // namespace vennet::erlang
