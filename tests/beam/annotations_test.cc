#include "base/annotations.h"

#include <gtest/gtest.h>

namespace vennet {
namespace {

std::string found_in(std::string_view source, SourceSyntax syntax = SourceSyntax::kElixir) {
  std::string all;
  for (const AnnotationText& annotation : find_annotations(source, syntax)) {
    all += std::to_string(annotation.start.line) + ":" + std::to_string(annotation.start.column) +
           annotation.text + ";";
  }
  return all;
}

TEST(Annotations, KeepTheirColumns) {
  EXPECT_EQ(found_in("x\n  # $ a -> b\n  #   when a: t\n  # prose\n  $ () -> c\n"),
            "2:6 a -> b\n      when a: t;5:4 () -> c;");
  EXPECT_EQ(found_in("# $ a\r\n#   -> b\r\n"), "1:4 a\n    -> b;");
  EXPECT_EQ(found_in("%% $ a -> b\n", SourceSyntax::kErlang), "1:5 a -> b;");
  EXPECT_EQ(found_in("# $ type t() = a\n# $ abstract s()"), "1:4 type t() = a;2:4 abstract s();");
}

TEST(Annotations, AreNotShellLinesOrTrailingComments) {
  EXPECT_EQ(found_in("# $ mix test\n# $ type erl\n# $HOME -> x\nf() # $ a -> b\n"), "");
  EXPECT_EQ(found_in("case C of\n  $ -> space\nend", SourceSyntax::kErlang), "");
}

TEST(Annotations, AreNotInsideLiterals) {
  for (const std::string opener : {"\"\"\"", "'''", "~S\"\"\"", "~H'''"}) {
    const std::string closer = opener.substr(opener.size() - 3);
    EXPECT_EQ(found_in("@doc " + opener + "\n\" # $ a -> b\n# $ a -> b\n$ ls\n  " + closer + "\n# $ c -> d"),
              "6:4 c -> d;");
  }
  EXPECT_EQ(found_in("~r{\n# $ a -> b\n}x\n\"#{%{a: \"}\"}}\n$ ls\n\"\n# $ c -> d"), "7:4 c -> d;");
  EXPECT_EQ(found_in("-doc \"\"\"\n% $ a -> b \\\n\"\"\".\n% $ c -> d", SourceSyntax::kErlang),
            "4:4 c -> d;");
}

TEST(Annotations, SurviveQuotesThatOpenNothing) {
  EXPECT_EQ(found_in("[?\", ?\\\", ?#, ok?(\"\")] # it's\n\"\\\"\" ~> ~S(#{)\n# $ c -> d"), "3:4 c -> d;");
  EXPECT_EQ(found_in("[$\", $\\', $%, \"~p\"]. % it's\n% $ c -> d", SourceSyntax::kErlang), "2:4 c -> d;");
}

TEST(Annotations, BareOnesBecomeCommentsInPlace) {
  EXPECT_EQ(comment_out_bare_annotations("  $ a ->\n    b\n  def f\n\"\n$ ls\""),
            "# $ a ->\n#   b\n  def f\n\"\n$ ls\"");
}

}  // namespace
}  // namespace vennet
