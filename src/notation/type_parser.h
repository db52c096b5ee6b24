#pragma once

#include <absl/container/inlined_vector.h>

#include "notation/builtins.h"
#include "notation/lexer.h"

namespace vennet::notation {

// Reads types from a run of tokens. Everything throws SyntaxError.
class TypeParser {
 public:
  TypeParser(const Source& source, Arena& arena)
      : tokens_(tokenise(source)), module_(source.module), arena_(arena) {}

  const TypeExpr* type();
  // A type in which an arrow needs parentheses.
  const TypeExpr* disjunction();

  const Token& peek(size_t ahead = 0) const { return tokens_[std::min(next_ + ahead, tokens_.size() - 1)]; }
  // For a sign or a word.
  bool sees(std::string_view text, size_t ahead = 0) const;
  bool accept(std::string_view text);
  void expect(std::string_view text);
  // `wanted` describes it, for the error.
  const Token& expect(Token::Form form, std::string_view wanted);
  [[noreturn]] void fail(std::string_view wanted) const;

  // The first use of each free variable so far, row variables included.
  struct Use {
    Symbol name;
    Position position;
  };
  const std::vector<Use>& variables() const { return variables_; }

 private:
  using Parts = absl::InlinedVector<const TypeExpr*, 4>;
  class Level;

  TypeExprBuilder builder() const { return TypeExprBuilder(arena_, peek().position); }
  const Token& advance();
  Symbol use_variable(const Token& token);

  const TypeExpr* chain(std::string_view word, TypeExpr::Form form, const TypeExpr* (TypeParser::*operand)());
  const TypeExpr* conjunction();
  const TypeExpr* negation();
  const TypeExpr* primary();
  const TypeExpr* arrow(const TypeExprBuilder& make, Parts parameters);
  const TypeExpr* parenthesised();
  const TypeExpr* range();
  const TypeExpr* word();
  const TypeExpr* call(const TypeExprBuilder& make, Symbol module, const Token& name);
  const TypeExpr* module_or_remote_call();
  const TypeExpr* behaviour(const TypeExprBuilder& make);
  const TypeExpr* recursion(const TypeExprBuilder& make);
  const TypeExpr* tuple();
  const TypeExpr* list();
  const TypeExpr* keyword_list(const TypeExprBuilder& make);
  const TypeExpr* map();
  const TypeExpr* entry();
  const TypeExpr* bits();
  Symbol module_name();

  std::vector<Token> tokens_;
  size_t next_ = 0;
  size_t depth_ = 0;
  Symbol module_;
  Arena& arena_;
  std::vector<Use> variables_;
  std::vector<Symbol> recursion_names_;
};

}  // namespace vennet::notation
