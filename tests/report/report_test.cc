#include <gtest/gtest.h>

#include "../support/scratch.h"
#include "base/text.h"
#include "report/codes.h"
#include "report/formats.h"

namespace vennet::report {
namespace {

using vennet::testing::Scratch;

std::string show(const Diagnostic& diagnostic, Format format = Format::kText, bool in_colour = false) {
  Sources sources;
  return render({&diagnostic, 1}, format, sources, in_colour);
}

std::string underlined(std::string_view line, uint32_t column, const std::string& token) {
  const Scratch scratch;
  Sources sources;
  const Span span = sources.locate({Scratch::write("a.ex", line), {1, column}, token});
  return std::string(span.line.substr(span.begin, span.end - span.begin)) + '@' +
         std::to_string(span.first_column);
}

class Rendering : public ::testing::Test {
 protected:
  Scratch scratch_;
  std::string file_ = Scratch::write("lib/port.ex",
                                     "def port do\r\n  raw = System.get_env(\"PORT\")\r\n"
                                     "  String.to_integer(raw)\r\nend\r\n");
  Diagnostic diagnostic_{.severity = Severity::kWarning,
                         .code = Code::kUnhandledValue,
                         .title = "String.to_integer/1 can be given nil",
                         .primary = {file_, {3, 10}, "to_integer", "takes binary()"},
                         .related = {{file_, {2, 16}, "", "returns binary() or nil"}},
                         .notes = {"example: nil"},
                         .module = "Port",
                         .function = "port/0"};
};

TEST_F(Rendering, Snippet) {
  EXPECT_EQ(show(diagnostic_), R"(warning[unhandled-value]: String.to_integer/1 can be given nil
  ┌─ lib/port.ex:3:10
2 │   raw = System.get_env("PORT")
  │         ────────────────────── returns binary() or nil
3 │   String.to_integer(raw)
  │          ^^^^^^^^^^ takes binary()
  = example: nil

)");
  EXPECT_TRUE(show(diagnostic_, Format::kText, true).starts_with("\x1b[1;33mwarning[unhandled-value]"));
}

TEST_F(Rendering, GapsOtherFilesAndMissingSources) {
  diagnostic_.related = {{absolute_path("gone.ex"), {12, 0}, "", "built here"},
                         {file_, {1, 0}, "port", "in here"}};
  diagnostic_.notes = {"found:\n  nil"};
  EXPECT_EQ(show(diagnostic_), R"(warning[unhandled-value]: String.to_integer/1 can be given nil
   ┌─ lib/port.ex:3:10
 1 │ def port do
   │     ──── in here
   ┆
 3 │   String.to_integer(raw)
   │          ^^^^^^^^^^ takes binary()
   ├─ gone.ex:12:1
   │ built here
   = found:
       nil

)");
}

TEST_F(Rendering, UnderlineFollowsTabsAndWideCharacters) {
  const Diagnostic wide{.title = "t",
                        .primary = {Scratch::write("w.ex", "\tf(\"日本é\x1b\", x)"), {1, 0}, "x"}};
  EXPECT_TRUE(show(wide).ends_with("1 │     f(\"日本é�\", x)\n  │                 ^\n\n")) << show(wide);
}

TEST_F(Rendering, LongLinesAreCutAroundTheLabel) {
  const std::string line = std::string(5000, ' ') + "here" + std::string(5000, '.');
  const std::string text = show({.title = "t", .primary = {Scratch::write("l.ex", line), {1, 0}, "here"}});
  EXPECT_LT(text.size(), 400);
  EXPECT_TRUE(contains(text, "…" + std::string(40, ' ') + "here."));
  EXPECT_TRUE(contains(text, "│ " + std::string(41, ' ') + "^^^^\n"));
}

TEST_F(Rendering, OneLineFormats) {
  EXPECT_EQ(show(diagnostic_, Format::kShort),
            "lib/port.ex:3:10:unhandled-value String.to_integer/1 can be given nil\n");
  EXPECT_EQ(show(diagnostic_, Format::kDialyzer),
            "lib/port.ex:3:10: String.to_integer/1 can be given nil; takes binary(); "
            "lib/port.ex:2: returns binary() or nil; example: nil\n");
  EXPECT_TRUE(
      show(diagnostic_, Format::kJson)
          .starts_with(R"({"file":"lib/port.ex","line":3,"column":10,"end_column":20,"severity":"warning",)"
                       R"("code":"unhandled-value","message":"String.to_integer/1 can be given nil\n)"));
}

TEST_F(Rendering, UsersTextStaysText) {
  const Diagnostic odd{.title = "100%\n::error::\xff", .primary = {absolute_path("a,b:c.ex"), {1, 2}}};
  EXPECT_EQ(show(odd, Format::kGithub),
            "::error file=a%2Cb%3Ac.ex,line=1,col=2,title=bad-argument::100%25%0A::error::\xff\n");
  EXPECT_TRUE(contains(show(odd, Format::kJson), R"("title":"100%\n::error::�")"));
}

TEST(Locating, FindsTheTokenOrTheExpression) {
  EXPECT_EQ(underlined("max(x1, x)", 0, "x"), "x@9");
  EXPECT_EQ(underlined("x + x", 5, "x"), "x@5");
  EXPECT_EQ(underlined("A.b(A.b(1))", 7, "A.b"), "A.b@5");
  EXPECT_EQ(underlined("f(é, {1, \")\"}, 2)", 6, ""), "{1, \")\"}@6");
  EXPECT_EQ(underlined("  a |> b  ", 0, "absent"), "a |> b@3");
  EXPECT_EQ(underlined("ab", 70, "c"), "ab@1");
}

TEST(Ordering, SortsAndMergesExpansionsOfOneMacro) {
  std::vector<Diagnostic> diagnostics = {{.primary = {"b", {1, 1}}},
                                         {.primary = {"a", {10, 1}}, .function = "g/0"},
                                         {.primary = {"a", {10, 1}}, .function = "f/0"},
                                         {.primary = {"a", {9, 1}}}};
  sort_and_merge(diagnostics);
  ASSERT_EQ(diagnostics.size(), 3);
  EXPECT_EQ(diagnostics[0].primary.position.line, 9);
  EXPECT_EQ(diagnostics[1].function, "f/0");
}

TEST(Codes, EachHasAPageWithAnExample) {
  for (const Code code : all_codes()) {
    const std::string name(name_of(code));
    EXPECT_EQ(find_code(name), code);
    EXPECT_TRUE(explanation(code).starts_with("# " + name + "\n")) << name;
    EXPECT_TRUE(summary(code).ends_with('.')) << name;
    EXPECT_TRUE(contains(explanation(code), '[' + name + ']')) << name;
  }
}

}  // namespace
}  // namespace vennet::report
