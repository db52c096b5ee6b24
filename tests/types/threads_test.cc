// Threads share the store of types, the symbols and an elaborator. CI runs this under ThreadSanitizer.

#include <fmt/format.h>

#include <thread>

#include "fixture.h"
#include "model.h"

namespace vennet::test {
namespace {

constexpr size_t kThreads = 4;
constexpr unsigned kCases = 200;

class Threads : public testing::Test, protected notation::Scope {
 protected:
  const notation::TypeDefinition* find(Symbol, Symbol, size_t) const override { return tree_; }

  // Each result, and the steps that it took.
  std::vector<std::string> work() const {
    std::vector<std::string> results;
    types::Engine engine;
    for (unsigned seed = 0; seed < kCases; ++seed) {
      Arena arena;
      Generator generator(seed, {.arrows = true, .recursion = true, .variables = true});
      const auto draw = [&] {
        const std::string text = fmt::format("tree({}) or :fresh{}", generator.type(2).text, seed);
        return elaborator_.elaborate(*notation::parse_type({.text = text}, arena));
      };
      const types::Type left = draw();
      const types::Type right = draw();
      engine.begin_task(2'000'000);
      const std::string text = notation::print(engine, engine.subtract(left, right), {.width = 200});
      results.push_back(fmt::format("{} in {} steps", text, engine.steps_spent()));
    }
    return results;
  }

 private:
  Arena arena_;
  const notation::TypeDefinition* tree_ = std::get<const notation::TypeDefinition*>(
      notation::parse_annotation({.text = "type tree(a) = {a} or {tree(a), tree(a)}"}, arena_));
  notation::Elaborator elaborator_{*this};
};

TEST_F(Threads, RacingThreadsGetTheSameResultsInTheSameSteps) {
  std::vector<std::vector<std::string>> results(kThreads);
  {
    std::vector<std::jthread> threads;
    for (std::vector<std::string>& result : results) threads.emplace_back([&] { result = work(); });
  }
  const std::vector<std::string> alone = work();
  for (const std::vector<std::string>& result : results) EXPECT_EQ(result, alone);
}

}  // namespace
}  // namespace vennet::test
