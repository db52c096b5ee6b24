// Lowering of `class_eval` on a string. The code in it is lowered later, once its interpolations are known.

#include <algorithm>

#include "ruby/lower/lowerer.h"

namespace vennet::ruby {

using profile::Expr;
using enum NodeKind;

// Null unless the first argument is a string literal.
const Expr* Lowerer::evaluation(Node call, const Expr* receiver) {
  Node string = call.child(field_.arguments).first();
  if (kind_of(string) == kHeredocBeginning) string = heredocs_[string.text().data()];
  if (kind_of(string) != kString && kind_of(string) != kHeredocBody) return nullptr;

  Template& code = file_.templates.emplace_back(Template{.line = string.position().line, .pieces = {{}}});
  Exprs operands{receiver != nullptr ? receiver : self(call)};
  std::vector<std::string_view> spellings{"self"};
  for (const Node part : string.named_children()) {
    Template::Piece& piece = code.pieces.back();
    if (kind_of(part) == kEscape) piece.text += part.text() == "\\n" ? "\n" : part.text().substr(1);
    if (kind_of(part) == kStringContent || kind_of(part) == kHeredocContent) piece.text += part.text();
    if (kind_of(part) != kInterpolation) continue;

    Node value = part.first();
    piece.is_inspected = value.child(field_.method).text() == "inspect" && value.child(field_.receiver);
    if (piece.is_inspected) value = value.child(field_.receiver);
    piece.operand = std::find(spellings.begin() + 1, spellings.end(), value.text()) - spellings.begin();
    if (piece.operand == spellings.size()) {
      spellings.push_back(value.text());
      operands.push_back(expression_or_nil(value, part));
    }
    code.pieces.emplace_back();
  }
  Expr* expr = primitive(Primitive::kEvaluate, call, operands);
  expr->data = &code;
  return expr;
}

}  // namespace vennet::ruby
