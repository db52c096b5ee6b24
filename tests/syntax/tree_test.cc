#include "syntax/tree.h"

#include <gtest/gtest.h>

#include "base/input_error.h"

namespace vennet::syntax {
namespace {

TEST(Tree, FindsChildrenByFieldAndCountsCodePoints) {
  const Grammar grammar = Grammar::python();
  const Tree tree(grammar, "\xEF\xBB\xBFé = f(1)  # note\r\nß = 2\r\n", "a.py");
  const Node call = tree.root().first().first().child(grammar.field("right"));
  EXPECT_EQ(call.kind(), grammar.kind("call"));
  EXPECT_EQ(call.text(), "f(1)");
  EXPECT_EQ(call.position(), (Position{1, 5}));
  EXPECT_EQ(call.parent().kind(), grammar.kind("assignment"));
  EXPECT_EQ(tree.root().named_children().size(), 2);
  EXPECT_EQ(tree.root().named_children()[1].position(), (Position{2, 1}));
  EXPECT_FALSE(call.child(grammar.field("body")).first().next_sibling());
}

TEST(Tree, PointsAtWhatDoesNotParse) {
  const Tree tree(Grammar::ruby(), "x = 1\ny = ]\n", "a.rb");
  EXPECT_EQ(tree.root().first_error().position().line, 2);
}

TEST(Tree, RefusesDeepNesting) {
  const std::string source = std::string(kMaxNesting, '[') + std::string(kMaxNesting, ']');
  EXPECT_THROW(Tree(Grammar::python(), source, "a.py"), InputError);
}

}  // namespace
}  // namespace vennet::syntax
