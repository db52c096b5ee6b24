#pragma once

// The node kinds and fields of tree-sitter-ruby that lowering knows.

#include <vector>

#include "syntax/tree.h"

namespace vennet::ruby {

// clang-format off
#define VENNET_RUBY_NODES(X) \
  X(kAlias, "alias") X(kAlternativePattern, "alternative_pattern") X(kArgumentList, "argument_list") \
  X(kArray, "array") X(kArrayPattern, "array_pattern") X(kAsPattern, "as_pattern") X(kAssignment, "assignment") \
  X(kBareString, "bare_string") X(kBareSymbol, "bare_symbol") X(kBegin, "begin") X(kBeginBlock, "begin_block") \
  X(kBinary, "binary") X(kBlock, "block") X(kBlockArgument, "block_argument") X(kBlockBody, "block_body") \
  X(kBlockParameter, "block_parameter") X(kBodyStatement, "body_statement") X(kBreak, "break") X(kCall, "call") \
  X(kCase, "case") X(kCaseMatch, "case_match") X(kChainedString, "chained_string") X(kCharacter, "character") \
  X(kClass, "class") X(kClassVariable, "class_variable") X(kComplex, "complex") X(kConditional, "conditional") \
  X(kConstant, "constant") X(kDelimitedSymbol, "delimited_symbol") \
  X(kDestructuredLeft, "destructured_left_assignment") X(kDestructuredParameter, "destructured_parameter") \
  X(kDo, "do") X(kDoBlock, "do_block") X(kElementReference, "element_reference") X(kElse, "else") \
  X(kElsif, "elsif") X(kEmptyStatement, "empty_statement") X(kEncoding, "encoding") X(kEndBlock, "end_block") \
  X(kEnsure, "ensure") X(kExpressionPattern, "expression_reference_pattern") X(kFalse, "false") X(kFile, "file") \
  X(kFindPattern, "find_pattern") X(kFloat, "float") X(kFor, "for") X(kForwardArgument, "forward_argument") \
  X(kForwardParameter, "forward_parameter") X(kGlobalVariable, "global_variable") X(kHash, "hash") \
  X(kHashKeySymbol, "hash_key_symbol") X(kHashPattern, "hash_pattern") \
  X(kHashSplatArgument, "hash_splat_argument") X(kHashSplatParameter, "hash_splat_parameter") \
  X(kHeredocBeginning, "heredoc_beginning") X(kHeredocBody, "heredoc_body") X(kIdentifier, "identifier") \
  X(kIf, "if") X(kIfGuard, "if_guard") X(kIfModifier, "if_modifier") X(kInstanceVariable, "instance_variable") \
  X(kInteger, "integer") X(kInterpolation, "interpolation") X(kKeywordParameter, "keyword_parameter") \
  X(kKeywordPattern, "keyword_pattern") X(kLambda, "lambda") X(kLeftList, "left_assignment_list") \
  X(kLine, "line") X(kMatchPattern, "match_pattern") X(kMethod, "method") X(kModule, "module") X(kNext, "next") \
  X(kNil, "nil") X(kOperatorAssignment, "operator_assignment") X(kOptionalParameter, "optional_parameter") \
  X(kPair, "pair") X(kParenthesizedPattern, "parenthesized_pattern") \
  X(kParenthesized, "parenthesized_statements") X(kProgram, "program") X(kRange, "range") \
  X(kRational, "rational") X(kRedo, "redo") X(kRegex, "regex") X(kRescue, "rescue") \
  X(kRescueModifier, "rescue_modifier") X(kRestAssignment, "rest_assignment") X(kRetry, "retry") \
  X(kReturn, "return") X(kRightList, "right_assignment_list") X(kScopeResolution, "scope_resolution") \
  X(kSelf, "self") X(kSimpleSymbol, "simple_symbol") X(kSingletonClass, "singleton_class") \
  X(kSingletonMethod, "singleton_method") X(kSplatArgument, "splat_argument") \
  X(kSplatParameter, "splat_parameter") X(kString, "string") X(kStringArray, "string_array") \
  X(kStringContent, "string_content") X(kSubshell, "subshell") X(kSuper, "super") \
  X(kSymbolArray, "symbol_array") X(kTestPattern, "test_pattern") X(kThen, "then") X(kTrue, "true") \
  X(kUnary, "unary") X(kUndef, "undef") X(kUninterpreted, "uninterpreted") X(kUnless, "unless") \
  X(kUnlessModifier, "unless_modifier") X(kUntil, "until") X(kUntilModifier, "until_modifier") \
  X(kVariablePattern, "variable_reference_pattern") X(kWhen, "when") X(kWhile, "while") \
  X(kWhileModifier, "while_modifier") X(kYield, "yield") X(kEscape, "escape_sequence") \
  X(kHeredocContent, "heredoc_content")

#define VENNET_RUBY_FIELDS(X) \
  X(alias) X(alternative) X(arguments) X(begin) X(block) X(body) X(clauses) X(condition) X(consequence) \
  X(end) X(exceptions) X(guard) X(handler) X(key) X(left) X(locals) X(method) X(name) X(object) X(operand) \
  X(parameters) X(pattern) X(receiver) X(right) X(scope) X(superclass) X(value) X(variable)
// clang-format on

enum class NodeKind : uint8_t {
  kOther,
#define VENNET_ENUMERATOR(name, text) name,
  VENNET_RUBY_NODES(VENNET_ENUMERATOR)
#undef VENNET_ENUMERATOR
};

struct Fields {
#define VENNET_MEMBER(name) syntax::Field name = syntax::Grammar::ruby().field(#name);
  VENNET_RUBY_FIELDS(VENNET_MEMBER)
#undef VENNET_MEMBER
  syntax::Field operation = syntax::Grammar::ruby().field("operator");
  syntax::Field type = syntax::Grammar::ruby().field("class");
  syntax::Field otherwise = syntax::Grammar::ruby().field("else");
};

NodeKind kind_of(syntax::Node node);
const Fields& fields();

}  // namespace vennet::ruby
