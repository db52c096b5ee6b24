#include <gtest/gtest.h>

#include "../support/scratch.h"
#include "base/input_error.h"
#include "base/text.h"
#include "config/baseline.h"
#include "config/dialyxir.h"
#include "config/filter.h"
#include "report/codes.h"

namespace vennet::config {
namespace {

using report::Code;
using report::Diagnostic;
using vennet::testing::Scratch;
using Diagnostics = std::vector<Diagnostic>;

class Filtering : public ::testing::Test {
 protected:
  static Diagnostic fault(uint32_t line, const std::string& function = "f/0",
                          const std::string& file = "a.ex") {
    return {.title = "bad thing", .primary = {absolute_path(file), {line, 0}}, .function = function};
  }

  // What is left, as "line:code ...".
  static std::string left(const Diagnostics& diagnostics, const FilterOptions& options = {}) {
    report::Sources sources;
    std::string text;
    for (const Diagnostic& one :
         filter(diagnostics, {absolute_path("a.ex")}, find_config("."), options, sources).diagnostics) {
      text += std::to_string(one.primary.position.line) + ':' + std::string(name_of(one.code)) + ' ';
    }
    return std::string(trim(text));
  }

  static void accept(const Diagnostics& diagnostics, const std::string& file = "a.ex") {
    report::Sources sources;
    Baseline(absolute_path(kBaselineName)).update(diagnostics, {absolute_path(file)}, sources);
  }

  static std::string complaint(std::string_view name, std::string_view text) {
    Scratch::write(std::string(name), text);
    try {
      return left({});
    } catch (const InputError& error) {
      return error.what();
    }
  }

  Scratch scratch_;
};

TEST_F(Filtering, CommentsCoverTheirLineOrTheNextCode) {
  Scratch::write("a.ex",
                 "f(\"#\") # vennet:ignore bad-argument\r\n"
                 "g()\r\n"
                 "# vennet:ignore bad-return, bad-argument because, well\r\n"
                 "\r\n"
                 "\t# a remark\r\n"
                 "h()\r\n"
                 "i()\r\n");
  EXPECT_EQ(left({fault(1), fault(2), fault(6), fault(7)}), "2:bad-argument 3:unused-ignore 7:bad-argument");
  EXPECT_EQ(left({fault(1), fault(6)}, {.is_complete = false}), "");
}

TEST_F(Filtering, StringsAndProseHoldNoIgnores) {
  Scratch::write("a.ex", R"(@doc """
# vennet:ignore bad-argument
"""
f("# vennet:ignore bad-argument")
# One could write vennet:ignore here.
g(?") # vennet:ignore bad-argument
)");
  EXPECT_EQ(left({fault(4), fault(6)}), "4:bad-argument");
}

TEST_F(Filtering, ConfigurationHidesAndRegrades) {
  Scratch::write("vennet.toml",
                 "\xEF\xBB\xBF"
                 R"(exclude = ["./gen/", "lib/**/skip.ex"]
[[ignore]]
file = "*.ex"
line = 2
message = "bad"
[[ignore]]
code = ["dead-clause"]
)");
  const Diagnostics found = {fault(1), fault(2), fault(3, "", "gen/x/b.ex"), fault(4, "", "lib/skip.ex"),
                             fault(5, "", "general.ex")};
  EXPECT_EQ(left(found), "1:bad-argument 5:bad-argument");
  EXPECT_EQ(left(found, {.list_unused = true}), "1:bad-argument 5:bad-argument 6:unused-ignore");
  Scratch::write("vennet.toml", "severity.bad-argument = \"off\"");
  EXPECT_EQ(left(found), "");
}

TEST_F(Filtering, MistakesInTheConfigurationAreNamed) {
  EXPECT_EQ(complaint(kConfigName, "\nstrcit = true"),
            "vennet.toml:2:1: unknown key `strcit`; did you mean `strict`?");
  EXPECT_EQ(complaint(kConfigName, "fail-on = \"eror\""),
            "vennet.toml:1:11: unknown value `eror`; did you mean `error`?");
  EXPECT_EQ(complaint(kConfigName, "[severity]\nbad_match = \"off\""),
            "vennet.toml:2:1: there is no code `bad_match`; did you mean `bad-match`?");
  EXPECT_EQ(complaint(kConfigName, "paths = [1]"), "vennet.toml:1:10: expected a non-empty string");
  EXPECT_EQ(complaint(kConfigName, "[[ignore]]\nline = -1"), "vennet.toml:2:8: expected a line number");
  EXPECT_TRUE(complaint(kConfigName, "paths = [").starts_with("vennet.toml:1:"));
}

TEST_F(Filtering, BaselineFollowsLinesAndCountsThem) {
  Scratch::write("a.ex", "one(1,2)\ntwo(\"\xff\")\n");
  accept({fault(1, "f/0"), fault(2, "g/0")});
  Scratch::write("a.ex", "\none(1, 2)\ntwo(\"\xff\")\n  one(1, 2)\nthree()");
  EXPECT_EQ(left({fault(2, "new/0"), fault(3, "renamed/0"), fault(4, "f/0"), fault(5, "g/0")}),
            "2:bad-argument 5:bad-argument");
  EXPECT_EQ(left({fault(4)}, {.list_unused = true}), "3:unused-ignore");
}

TEST_F(Filtering, BaselineKeepsWhatWasNotChecked) {
  Scratch::write("a.ex", "one()");
  Scratch::write("b.ex", "two()");
  accept({fault(1, "f/0", "b.ex"), fault(1, "f/0", "deleted.ex")}, "b.ex");
  accept({fault(1)});
  EXPECT_EQ(read_text(std::string(kBaselineName)), R"json({"vennet-baseline":1}
["a.ex","bad-argument","f/0","one()"]
["b.ex","bad-argument","f/0","two()"]
)json");
}

TEST_F(Filtering, DamagedBaselinesAreRefused) {
  EXPECT_TRUE(
      contains(complaint(kBaselineName, "{\"vennet-baseline\":2}"), ":1: this baseline has a newer format"));
  EXPECT_TRUE(
      contains(complaint(kBaselineName, "{\"vennet-baseline\":1}\n<<<<<<< ours"), ":2: unresolved merge"));
  EXPECT_TRUE(contains(complaint(kBaselineName, "{\"vennet-baseline\":1}\n[\"a\"]"), ":2: expected [file"));
  EXPECT_TRUE(contains(complaint(kBaselineName, "notes"), ":1: this is not a vennet baseline"));
}

TEST_F(Filtering, ImportsDialyxirFilters) {
  Scratch::write("vennet.toml", "# Mine.\nstrict = true");
  const std::string file = Scratch::write(".dialyzer_ignore.exs", R"(# Filters, with ] in a comment.
[
  {"lib/a.ex"},
  {"lib/b.ex", :pattern_match},  # A remark, with a comma.
  {"lib/c.ex", :call, {12, 5}},
  {"lib/d.ex:7:3:invalid_contract The @spec for the function does not match."},
  ~r/lib\/gen\/.*/,
  {"lib/e.ex", :no_return},
  {"lib/f.ex", "Function f/1 has no local return."},
  ~r/Function .* will never be called/,
  {Path.join("lib", "g.ex")}
]
)");
  const DialyxirImport result = import_dialyxir_ignores(file, find_config("."));
  ASSERT_EQ(result.left_out.size(), 4);
  EXPECT_EQ(result.left_out[0],
            ".dialyzer_ignore.exs:8: {\"lib/e.ex\", :no_return}\n"
            "  left out: it is not needed: vennet has no report like `no_return`");
  EXPECT_TRUE(read_text("vennet.toml").starts_with("# Mine.\nstrict = true\n"));

  const std::vector<IgnoreRule> wanted = {{"lib/a.ex"},
                                          {"lib/b.ex", {Code::kDeadClause, Code::kBadMatch}},
                                          {"lib/c.ex", {Code::kBadArgument, Code::kUnhandledValue}, 12},
                                          {"lib/d.ex", {Code::kBadReturn}, 7},
                                          {"*lib/gen/*"}};
  EXPECT_TRUE(std::ranges::equal(find_config(".").ignores, wanted, &IgnoreRule::hides_the_same_as));
  EXPECT_EQ(import_dialyxir_ignores(file, find_config(".")).already_there, wanted.size());
  EXPECT_THROW(import_dialyxir_ignores(Scratch::write("b.exs", "[] ++ more()"), find_config(".")),
               InputError);
}

}  // namespace
}  // namespace vennet::config
