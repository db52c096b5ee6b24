#include "notation/type_parser.h"

#include <fmt/format.h>

#include <algorithm>

namespace vennet::notation {
namespace {

using Form = TypeExpr::Form;

// Far beyond what people write, and shallow enough for every later walk to recurse.
constexpr size_t kDeepestNesting = 200;

bool is_reserved(std::string_view word) {
  return word == "and" || word == "or" || word == "not" || word == "when" || word == "receives";
}

const TypeExpr* atom_literal(const TypeExprBuilder& make, std::string_view name) {
  return make.constant(types::atom(Symbol(name)));
}

}  // namespace

// Counts levels of nesting while it lives.
class TypeParser::Level {
 public:
  explicit Level(TypeParser& parser) : parser_(parser), outer_depth_(parser.depth_) { deepen(); }
  ~Level() { parser_.depth_ = outer_depth_; }
  Level(const Level&) = delete;
  Level& operator=(const Level&) = delete;

  void deepen() {
    if (++parser_.depth_ <= kDeepestNesting) return;
    throw SyntaxError{parser_.peek().position,
                      fmt::format("a type may nest at most {} deep", kDeepestNesting)};
  }

 private:
  TypeParser& parser_;
  size_t outer_depth_;
};

const Token& TypeParser::advance() {
  const Token& token = peek();
  ++next_;
  return token;
}

bool TypeParser::sees(std::string_view text, size_t ahead) const {
  const Token& token = peek(ahead);
  return (token.form == Token::Form::kSign || token.form == Token::Form::kWord) && token.text == text;
}

bool TypeParser::accept(std::string_view text) {
  if (!sees(text)) return false;
  advance();
  return true;
}

void TypeParser::expect(std::string_view text) {
  if (!accept(text)) fail(fmt::format("`{}`", text));
}

const Token& TypeParser::expect(Token::Form form, std::string_view wanted) {
  if (peek().form != form) fail(wanted);
  return advance();
}

void TypeParser::fail(std::string_view wanted) const {
  const Token& token = peek();
  if (sees("|")) throw SyntaxError{token.position, "a union is written with `or`, not `|`"};
  const std::string found = token.form == Token::Form::kEnd
                                ? "the end"
                                : fmt::format("`{}{}{}`", token.form == Token::Form::kAtom ? ":" : "",
                                              token.text, token.form == Token::Form::kKey ? ":" : "");
  throw SyntaxError{token.position, fmt::format("expected {}, found {}", wanted, found)};
}

Symbol TypeParser::use_variable(const Token& token) {
  const Symbol name(token.text);
  if (std::ranges::find(recursion_names_, name) == recursion_names_.end() &&
      std::ranges::find(variables_, name, &Use::name) == variables_.end()) {
    variables_.push_back({name, token.position});
  }
  return name;
}

const TypeExpr* TypeParser::type() {
  const TypeExprBuilder make = builder();
  const TypeExpr* first = disjunction();
  return sees("->") ? arrow(make, {first}) : first;
}

const TypeExpr* TypeParser::arrow(const TypeExprBuilder& make, Parts parameters) {
  const Level level(*this);
  expect("->");
  parameters.push_back(type());
  return make.node(Form::kArrow, parameters);
}

const TypeExpr* TypeParser::chain(std::string_view word, Form form,
                                  const TypeExpr* (TypeParser::*operand)()) {
  const TypeExprBuilder make = builder();
  Parts parts{(this->*operand)()};
  while (accept(word)) parts.push_back((this->*operand)());
  return parts.size() == 1 ? parts.front() : make.node(form, parts);
}

const TypeExpr* TypeParser::disjunction() {
  // A name for the reader: `port :: integer()`.
  if (peek().form == Token::Form::kWord && sees("::", 1)) next_ += 2;
  return chain("or", Form::kUnion, &TypeParser::conjunction);
}

const TypeExpr* TypeParser::conjunction() {
  return chain("and", Form::kIntersection, &TypeParser::negation);
}

const TypeExpr* TypeParser::negation() {
  const Level level(*this);
  const TypeExprBuilder make = builder();
  if (!accept("not")) return primary();
  if (sees("list") && sees("(", 1) && sees(")", 2)) {
    next_ += 3;
    return make.constant(types::of_kinds(types::kAllKinds & ~(types::kEmptyList | types::kCons)));
  }
  return make.node(Form::kNegation, {negation()});
}

const TypeExpr* TypeParser::primary() {
  const TypeExprBuilder make = builder();
  const Token::Form form = peek().form;
  if (form == Token::Form::kInteger) return range();
  if (form == Token::Form::kString) return make.constant(types::string(Symbol(advance().text)));
  if (form == Token::Form::kAtom || form == Token::Form::kAlias || sees("__MODULE__"))
    return module_or_remote_call();
  if (form == Token::Form::kWord && !is_reserved(peek().text)) return word();
  if (sees("(")) return parenthesised();
  if (sees("{")) return tuple();
  if (sees("[")) return list();
  if (sees("%")) return map();
  if (sees("<<")) return bits();
  fail("a type");
}

// A group, Elixir's `(a, b -> c)`, or the paper's `(a, b) -> c`.
const TypeExpr* TypeParser::parenthesised() {
  const TypeExprBuilder make = builder();
  expect("(");
  if (accept("...")) {
    expect("->");
    TypeExpr* any_arity = make.node(Form::kArrow, {type()});
    any_arity->open = true;
    expect(")");
    return any_arity;
  }
  Parts parts;
  if (!sees(")") && !sees("->")) {
    do {
      parts.push_back(disjunction());
    } while (accept(","));
  }
  if (sees("->")) parts = {arrow(make, parts)};
  expect(")");
  return parts.size() == 1 ? parts.front() : arrow(make, parts);
}

const TypeExpr* TypeParser::range() {
  const TypeExprBuilder make = builder();
  const Token& least = advance();
  const Token& greatest = accept("..") ? expect(Token::Form::kInteger, "an integer") : least;
  if (least.integer > greatest.integer) throw SyntaxError{least.position, "this range ends before it begins"};
  return make.constant(types::integers(least.integer, greatest.integer));
}

const TypeExpr* TypeParser::word() {
  const TypeExprBuilder make = builder();
  const Token& name = advance();
  if (sees("(")) {
    if (name.text == "module" && !sees(")", 1)) return behaviour(make);
    if (name.text == "rec" && peek(1).form == Token::Form::kWord && sees("=", 2)) return recursion(make);
    return call(make, {}, name);
  }
  if (name.text == "_") return make.node(Form::kInferred);
  if (name.text == "nil" || name.text == "true" || name.text == "false") return atom_literal(make, name.text);
  TypeExpr* variable = make.node(Form::kVariable);
  variable->name = use_variable(name);
  return variable;
}

const TypeExpr* TypeParser::call(const TypeExprBuilder& make, Symbol module, const Token& name) {
  Parts arguments;
  if (accept("(") && !accept(")")) {
    do {
      arguments.push_back(type());
    } while (accept(","));
    expect(")");
  }
  if (!module) {
    if (name.text == "if_set" || name.text == "not_set") {
      throw SyntaxError{name.position,
                        fmt::format("{}() can only be the whole type of a map's field", name.text)};
    }
    // The paper's string() is a binary.
    const std::string_view spelling = name.text == "string" ? "binary" : std::string_view(name.text);
    if (const TypeExpr* builtin = make.builtin(spelling, arguments)) return builtin;
  }
  TypeExpr* named = make.node(Form::kNamed, arguments);
  named->module = module ? module : module_;
  named->name = Symbol(name.text);
  return named;
}

Symbol TypeParser::module_name() {
  if (peek().form == Token::Form::kAtom) return Symbol(advance().text);
  std::string name;
  if (accept("__MODULE__")) {
    name = module_.text();
  } else {
    const std::string& first = expect(Token::Form::kAlias, "a module's name").text;
    name = first == "Elixir" ? first : "Elixir." + first;
  }
  while (sees(".") && peek(1).form == Token::Form::kAlias) {
    name += advance().text;
    name += advance().text;
  }
  return Symbol(name);
}

const TypeExpr* TypeParser::module_or_remote_call() {
  const TypeExprBuilder make = builder();
  const Symbol module = module_name();
  if (!accept(".")) return make.constant(types::atom(module));
  return call(make, module, expect(Token::Form::kWord, "a type's name"));
}

// module(Behaviour, associated: type, ...)
const TypeExpr* TypeParser::behaviour(const TypeExprBuilder& make) {
  expect("(");
  const Symbol module = module_name();
  Parts pins;
  while (accept(",")) {
    const TypeExprBuilder make_pin = builder();
    const Symbol name(expect(Token::Form::kKey, "an associated type, such as `state: integer()`").text);
    TypeExpr* pin = make_pin.node(Form::kPinned, {type()});
    pin->name = name;
    pins.push_back(pin);
  }
  expect(")");
  TypeExpr* result = make.node(Form::kModule, pins);
  result->module = module;
  return result;
}

// rec(name = type)
const TypeExpr* TypeParser::recursion(const TypeExprBuilder& make) {
  expect("(");
  recursion_names_.emplace_back(advance().text);
  expect("=");
  TypeExpr* result = make.node(Form::kRecursive, {type()});
  expect(")");
  result->name = recursion_names_.back();
  recursion_names_.pop_back();
  return result;
}

const TypeExpr* TypeParser::tuple() {
  const TypeExprBuilder make = builder();
  expect("{");
  Parts elements;
  bool open = false;
  if (!sees("}")) {
    do {
      open = accept("...");
      if (!open) elements.push_back(type());
    } while (!open && accept(","));
  }
  expect("}");
  TypeExpr* result = make.node(Form::kTuple, elements);
  result->open = open;
  return result;
}

const TypeExpr* TypeParser::list() {
  const TypeExprBuilder make = builder();
  const TypeExpr* empty = make.constant(types::of_kinds(types::kEmptyList));
  expect("[");
  if (accept("]")) return empty;
  if (peek().form == Token::Form::kKey) return keyword_list(make);
  Parts elements{accept("...") ? nullptr : type()};
  if (elements.front() == nullptr || (sees(",") && sees("...", 1) && accept(",") && accept("..."))) {
    expect("]");
    return make.node(Form::kNonEmptyList,
                     {elements.front() != nullptr ? elements.front() : make.node(Form::kTerm), empty});
  }
  if (accept("]")) return make.node(Form::kList, elements);
  for (Level level(*this); accept(","); level.deepen()) elements.push_back(type());
  const TypeExpr* result = accept("|") ? type() : empty;
  expect("]");
  for (; !elements.empty(); elements.pop_back()) result = make.node(Form::kCons, {elements.back(), result});
  return result;
}

const TypeExpr* TypeParser::keyword_list(const TypeExprBuilder& make) {
  Parts pairs;
  do {
    const TypeExpr* key = atom_literal(make, expect(Token::Form::kKey, "a key, such as `name:`").text);
    pairs.push_back(make.node(Form::kTuple, {key, type()}));
  } while (accept(","));
  expect("]");
  return make.node(Form::kList, {make.node(Form::kUnion, pairs)});
}

const TypeExpr* TypeParser::map() {
  const TypeExprBuilder make = builder();
  expect("%");
  const Symbol struct_name = sees("{") ? Symbol() : module_name();
  Parts entries;
  if (struct_name) {
    entries.push_back(make.node(Form::kRequiredEntry,
                                {atom_literal(make, "__struct__"), atom_literal(make, struct_name.text())}));
  }
  expect("{");
  bool open = static_cast<bool>(struct_name);
  Symbol row;
  while (!accept("}")) {
    if (accept("...")) {
      open = true;
      if (peek().form == Token::Form::kWord) row = use_variable(advance());
    } else {
      entries.push_back(entry());
    }
    if (!sees("}") && !accept(",")) fail("`,` or `}`");
  }
  TypeExpr* result = make.node(Form::kMap, entries);
  result->open = open;
  result->name = row;
  result->module = struct_name;
  return result;
}

const TypeExpr* TypeParser::entry() {
  const TypeExprBuilder make = builder();
  bool optional = false;
  const TypeExpr* key = nullptr;
  if (peek().form == Token::Form::kKey) {
    key = atom_literal(make, advance().text);
  } else {
    const bool is_marked = (sees("required") || sees("optional")) && sees("(", 1);
    if (is_marked) optional = advance().text == "optional";
    key = is_marked ? parenthesised() : disjunction();
    expect("=>");
  }
  const TypeExpr* value = nullptr;
  if (accept("not_set")) {
    expect("(");
    expect(")");
    optional = true;
    value = make.constant(types::none());
  } else if (accept("if_set")) {
    optional = true;
    value = parenthesised();
  } else {
    value = type();
  }
  return make.node(optional ? Form::kOptionalEntry : Form::kRequiredEntry, {key, value});
}

// <<>>, <<_::8>>, <<_::_*8>> or <<_::8, _::_*8>>
const TypeExpr* TypeParser::bits() {
  const TypeExprBuilder make = builder();
  expect("<<");
  int64_t size = 0;
  int64_t unit = 0;
  if (!sees(">>")) {
    do {
      expect("_");
      expect("::");
      const bool is_unit = accept("_");
      if (is_unit) expect("*");
      (is_unit ? unit : size) = expect(Token::Form::kInteger, "a number of bits").integer;
    } while (accept(","));
  }
  expect(">>");
  return make.bits(size, unit);
}

}  // namespace vennet::notation
