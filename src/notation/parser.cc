#include "notation/parser.h"

#include <fmt/format.h>

#include <algorithm>

#include "notation/type_parser.h"

namespace vennet::notation {
namespace {

using Form = TypeExpr::Form;

void expect_end(TypeParser& parser) {
  parser.expect(Token::Form::kEnd, "the end of the type");
}

void collect_arrows(const TypeExpr* expr, std::vector<const TypeExpr*>& arrows) {
  if (expr->form == Form::kIntersection) {
    for (const TypeExpr* part : expr->parts) collect_arrows(part, arrows);
    return;
  }
  if (expr->form != Form::kArrow || expr->open) {
    throw SyntaxError{expr->position, "a signature is an arrow, or several in parentheses joined by `and`"};
  }
  if (!arrows.empty() && expr->parts.size() != arrows.front()->parts.size()) {
    throw SyntaxError{expr->position, "this arrow has a different number of parameters from the first"};
  }
  arrows.push_back(expr);
}

void parse_quantifiers(TypeParser& parser, std::vector<Quantifier>& quantifiers) {
  do {
    const Token& key = parser.expect(Token::Form::kKey, "a variable and its bound, such as `a: term()`");
    const Symbol name(key.text);
    if (std::ranges::find(quantifiers, name, &Quantifier::name) != quantifiers.end()) {
      throw SyntaxError{key.position, fmt::format("`{}` has a bound already", key.text)};
    }
    const TypeExpr* bound = parser.accept("var") ? nullptr : parser.type();
    quantifiers.push_back({name, bound != nullptr && bound->form == Form::kTerm ? nullptr : bound});
  } while (parser.accept(","));
}

const Signature* parse_signature(TypeParser& parser, Arena& arena) {
  Signature& signature = *arena.make<Signature>();
  signature.position = parser.peek().position;
  std::vector<const TypeExpr*> arrows;
  collect_arrows(parser.type(), arrows);
  std::vector<Quantifier> quantifiers;
  while (parser.peek().form != Token::Form::kEnd) {
    if (parser.accept("when")) {
      parse_quantifiers(parser, quantifiers);
    } else if (signature.receives == nullptr && parser.accept("receives")) {
      signature.receives = parser.type();
    } else {
      parser.fail("the end of the signature");
    }
  }
  for (const TypeParser::Use& use : parser.variables()) {
    if (std::ranges::find(quantifiers, use.name, &Quantifier::name) == quantifiers.end())
      quantifiers.push_back({use.name});
  }
  signature.arrows = arena.copy(arrows);
  signature.variables = arena.copy(quantifiers);
  return &signature;
}

std::vector<Symbol> parse_parameters(TypeParser& parser) {
  std::vector<Symbol> parameters;
  if (!parser.accept("(") || parser.accept(")")) return parameters;
  do {
    const Token& token = parser.expect(Token::Form::kWord, "a variable");
    if (std::ranges::find(parameters, Symbol(token.text)) != parameters.end()) {
      throw SyntaxError{token.position, fmt::format("`{}` is a parameter already", token.text)};
    }
    parameters.emplace_back(token.text);
  } while (parser.accept(","));
  parser.expect(")");
  return parameters;
}

const TypeDefinition* parse_definition(TypeParser& parser, Symbol module, Arena& arena) {
  TypeDefinition& definition = *arena.make<TypeDefinition>();
  const bool is_abstract = parser.accept("abstract");
  if (!is_abstract) parser.expect("type");
  const Token& name = parser.expect(Token::Form::kWord, "a type's name");
  const TypeExprBuilder make(arena, name.position);
  definition.form = is_abstract ? TypeDefinition::Form::kAbstract : TypeDefinition::Form::kTransparent;
  definition.module = module;
  definition.name = Symbol(name.text);
  definition.position = name.position;
  definition.parameters = arena.copy(parse_parameters(parser));
  if (make.builtin(name.text,
                   std::vector<const TypeExpr*>(definition.parameters.size(), make.node(Form::kTerm)))) {
    throw SyntaxError{name.position,
                      fmt::format("{}/{} is a built-in type", name.text, definition.parameters.size())};
  }
  if (!is_abstract) parser.expect("=");
  definition.body = !is_abstract || parser.accept("<:") ? parser.type() : make.node(Form::kTerm);
  expect_end(parser);
  for (const TypeParser::Use& use : parser.variables()) {
    if (std::ranges::find(definition.parameters, use.name) != definition.parameters.end()) continue;
    throw SyntaxError{
        use.position,
        fmt::format("`{0}` is no parameter of this type; a type's name is written `{0}()`", use.name.text())};
  }
  return &definition;
}

}  // namespace

const TypeExpr* parse_type(const Source& source, Arena& arena) {
  TypeParser parser(source, arena);
  const TypeExpr* type = parser.type();
  expect_end(parser);
  return type;
}

Annotation parse_annotation(const Source& source, Arena& arena) {
  TypeParser parser(source, arena);
  const bool names_a_type =
      parser.peek(1).form == Token::Form::kWord || parser.peek(1).form == Token::Form::kAlias;
  if ((parser.sees("type") || parser.sees("abstract")) && names_a_type) {
    return parse_definition(parser, source.module, arena);
  }
  return parse_signature(parser, arena);
}

}  // namespace vennet::notation
