#pragma once

// The kinds and fields of tree-sitter-python's nodes, as enumerations that a switch can take.

#include <optional>
#include <string>

#include "base/symbol.h"
#include "syntax/tree.h"

namespace vennet::python {

using syntax::Node;

// clang-format off
enum class Syntax : uint8_t {
  kAliasedImport, kArgumentList, kAsPattern, kAsPatternTarget, kAssertStatement, kAssignment, kAttribute,
  kAugmentedAssignment, kAwait, kBinaryOperator, kBlock, kBooleanOperator, kBreakStatement, kCall,
  kCaseClause, kCasePattern, kClassDefinition, kClassPattern, kComparisonOperator, kComplexPattern,
  kConcatenatedString, kConditionalExpression, kConstrainedType, kContinueStatement, kDecoratedDefinition,
  kDecorator, kDefaultParameter, kDeleteStatement, kDictPattern, kDictionary, kDictionaryComprehension,
  kDictionarySplat, kDictionarySplatPattern, kDottedName, kElifClause, kEllipsis, kElseClause,
  kExceptClause, kExpressionList, kExpressionStatement, kFalse, kFinallyClause, kFloat, kForInClause,
  kForStatement, kFormatExpression, kFunctionDefinition, kGeneratorExpression, kGenericType,
  kGlobalStatement, kIdentifier, kIfClause, kIfStatement, kImportFromStatement, kImportPrefix,
  kImportStatement, kInteger, kInterpolation, kKeywordArgument, kKeywordPattern, kKeywordSeparator, kLambda,
  kList, kListComprehension, kListPattern, kListSplat, kListSplatPattern, kMatchStatement, kMemberType,
  kNamedExpression, kNone, kNonlocalStatement, kNotOperator, kPair, kParenthesizedExpression,
  kParenthesizedListSplat, kPassStatement, kPatternList, kPositionalSeparator, kRaiseStatement,
  kRelativeImport, kReturnStatement, kSet, kSetComprehension, kSlice, kSplatPattern, kSplatType, kString,
  kStringContent, kSubscript, kTrue, kTryStatement, kTuple, kTuplePattern, kType, kTypeAliasStatement,
  kTypeParameter, kTypedDefaultParameter, kTypedParameter, kUnaryOperator, kUnionPattern, kUnionType,
  kWhileStatement, kWildcardImport, kWithClause, kWithStatement, kYield, kOther,
};

enum class Part : uint8_t {
  kAlias, kAlternative, kArgument, kArguments, kAttribute, kBody, kCause, kCondition, kConsequence,
  kDefinition, kExpression, kFunction, kGuard, kKey, kLeft, kModuleName, kName, kObject, kOperator,
  kOperators, kParameters, kReturnType, kRight, kSubject, kSubscript, kSuperclasses, kType, kTypeParameters,
  kValue,
};
// clang-format on

Syntax syntax_of(Node node);
inline bool is(Node node, Syntax syntax) {
  return syntax_of(node) == syntax;
}
Node part(Node node, Part part);
syntax::Children parts(Node node, Part part);
Node child_of(Node node, Syntax syntax);
// Whether the keyword or mark is one of the node's own tokens.
bool has_token(Node node, std::string_view token);

inline Symbol symbol_of(Node node) {
  return Symbol(node.text());
}
// Without the brackets around an expression, and the `type` node around an annotation.
Node unwrapped(Node node);
// The `c` of `a.b.c`, `a.b.c(...)` and `a.b.c[...]`; empty for any other expression.
std::string_view last_name(Node node);
// The text between the quotes of a plain string literal, with its escapes as they are written.
std::optional<std::string_view> string_value(Node node);
bool is_bytes(Node string);
// Of a decimal literal, which may be negative, that fits.
std::optional<int64_t> integer_value(Node node);

}  // namespace vennet::python
