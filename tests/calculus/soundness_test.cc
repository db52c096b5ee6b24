#include <gtest/gtest.h>

#include "evaluator.h"
#include "generator.h"

namespace vennet::test {
namespace {

using calculus::Language;

constexpr unsigned kCases = 1000;
constexpr uint64_t kChoices[] = {0, ~uint64_t{0}, 0x9e3779b97f4a7c15};

class Soundness : public testing::TestWithParam<Language> {
 protected:
  static bool is_python() { return GetParam() == Language::kPython; }

  // The part of the entry on which some run gets stuck.
  static std::optional<std::string> stuck_part(const std::string& entry) {
    Arena arena;
    const calculus::Term& term =
        *(is_python() ? calculus::parse_python : calculus::parse_funsub)(entry, arena).term;
    try {
      for (const uint64_t choices : kChoices) Evaluator(choices).evaluate(term);
    } catch (const Stuck& stuck) {
      return stuck.term;
    }
    return std::nullopt;
  }
};

TEST_P(Soundness, TermsWrittenByTheRulesAreAcceptedAndRun) {
  for (unsigned seed = 0; seed < kCases; ++seed) {
    const std::string entry = TermGenerator(GetParam(), seed, false).entry();
    ASSERT_EQ(calculus::answer(GetParam(), entry).text, is_python() ? "int" : "ok: Int") << entry;
    ASSERT_EQ(stuck_part(entry), std::nullopt) << entry;
  }
}

TEST_P(Soundness, EveryTermThatGetsStuckIsRejected) {
  unsigned stuck = 0;
  for (unsigned seed = 0; seed < kCases; ++seed) {
    const std::string entry = TermGenerator(GetParam(), seed, true).entry();
    if (!stuck_part(entry)) continue;
    ++stuck;
    ASSERT_TRUE(calculus::answer(GetParam(), entry).rejected) << entry;
  }
  EXPECT_GT(stuck, kCases / 20);
}

TEST_P(Soundness, TheDerivationAgreesWithTheAnswer) {
  for (unsigned seed = 0; seed < kCases / 10; ++seed) {
    const std::string entry = TermGenerator(GetParam(), seed, true).entry();
    const std::string derivation = calculus::explain(GetParam(), entry, calculus::Layout::kTree);
    ASSERT_EQ(derivation.find("✗") != std::string::npos, calculus::answer(GetParam(), entry).rejected)
        << derivation;
  }
}

INSTANTIATE_TEST_SUITE_P(Calculi, Soundness, testing::Values(Language::kFunSub, Language::kPython));

}  // namespace
}  // namespace vennet::test
