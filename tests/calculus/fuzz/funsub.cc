// Any bytes as an entry of FunSub. What is accepted must run, and its type must read back as itself.

#include <cstdlib>

#include "../evaluator.h"
#include "calculus/calculus.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace vennet::calculus;
  constexpr std::string_view kAccepted = "ok: ";
  // Evaluation can take exponential time in the length of a term.
  constexpr size_t kLongestRun = 256;

  const std::string_view entry(reinterpret_cast<const char*>(data), size);
  const Answer result = answer(Language::kFunSub, entry);
  explain(Language::kFunSub, entry, size % 2 == 0 ? Layout::kTree : Layout::kLatex);
  if (!result.text.starts_with(kAccepted) || result.rejected || size > kLongestRun) return 0;

  vennet::Arena arena;
  vennet::test::Evaluator(size).evaluate(*parse_funsub(entry, arena).term);
  const std::string ascribed = "(" + std::string(entry) + ") :: " + result.text.substr(kAccepted.size());
  if (answer(Language::kFunSub, ascribed).rejected) std::abort();
  return 0;
}
