// Variables that hold the outcome of a test, and so narrow as that test does.

#include "ruby/lower/lowerer.h"

namespace vennet::ruby {

using enum NodeKind;

namespace {

// The code after each such assignment is searched, so this keeps the work linear.
constexpr uint32_t kMaxSearchedNodes = 5000;

bool is_bound(syntax::Node name) {
  switch (kind_of(name.parent())) {
    case kAssignment:
    case kOperatorAssignment:
      return name.field() == fields().left;
    case kBinary:
    case kUnary:
    case kCall:
    case kArgumentList:
    case kElementReference:
    case kInterpolation:
    case kArray:
    case kRightList:
    case kPair:
    case kParenthesized:
    case kBodyStatement:
    case kThen:
    case kElse:
    case kConditional:
      return false;
    default:
      return name.field() != fields().condition;
  }
}

}  // namespace

void Lowerer::note_flag(Node assignment) {
  const Node flag = assignment.child(field_.left);
  const Node test = assignment.child(field_.right);
  const Node subject = test.child(field_.receiver);
  const std::string_view method = test.child(field_.method).text();
  const bool is_class_test = (method == "is_a?" || method == "kind_of?") &&
                             !constant_path(test.child(field_.arguments).first()).names.empty();
  if ((!is_class_test && method != "nil?") || kind_of(flag) != kIdentifier ||
      !builder_->variables.contains(subject.text()) || assignment.parent().data()->size > kMaxSearchedNodes)
    return;

  for (Node later = assignment.next_sibling(); later; later = later.next_sibling()) {
    for (const Node node : later.descendants()) {
      if (kind_of(node) == kIdentifier && (node.text() == flag.text() || node.text() == subject.text()) &&
          is_bound(node))
        return;
    }
  }
  builder_->flags[flag.text()] = assignment;
}

// The test whose outcome the variable surely holds here, or else the absent node.
syntax::Node Lowerer::test_behind(Node variable) const {
  if (kind_of(variable) != kIdentifier || builder_->flags.empty()) return {};
  const auto found = builder_->flags.find(variable.text());
  if (found == builder_->flags.end()) return {};
  const Node statements = found->second.parent();
  const bool is_list = kind_of(statements) == kBodyStatement || kind_of(statements) == kThen ||
                       kind_of(statements) == kElse || kind_of(statements) == kBlockBody ||
                       kind_of(statements) == kProgram;
  return is_list && variable.text().end() <= statements.text().end() ? found->second.child(field_.right)
                                                                     : Node();
}

}  // namespace vennet::ruby
