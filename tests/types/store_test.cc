// Paths that only large sets and long runs take.

#include <gtest/gtest.h>

#include <string>

#include "types/engine.h"

namespace vennet::types {
namespace {

constexpr uint64_t kSteps = 1'000'000;

Type numbered_atom(int number) {
  return atom(Symbol("atom" + std::to_string(number)));
}

TEST(Store, LargeSetsKnowTheirMembers) {
  constexpr int kCount = 600;
  Engine engine;
  engine.begin_task(kSteps);
  Types members;
  for (int number = 0; number < kCount; number += 2) {
    members.push_back(numbered_atom(number));
    members.push_back(integers(number, number));
  }
  const Type even = engine.unite(members);
  const Type others = engine.negate(even);
  for (int number = 0; number < kCount; ++number) {
    for (const Type one : {numbered_atom(number), integers(number, number)}) {
      EXPECT_EQ(engine.is_subtype(one, even), number % 2 == 0) << number;
      EXPECT_EQ(engine.overlaps(others, one), number % 2 == 1) << number;
    }
  }
}

TEST(Store, EveryTaskStartsWithoutMemos) {
  constexpr int kMoreTasksThanEpochs = 70'000;
  const Type left = integers(1, 5);
  const Type right = integers(7, 9);
  Engine engine;
  for (int task = 0; task < kMoreTasksThanEpochs; ++task) {
    engine.begin_task(kSteps);
    engine.unite(left, right);
    engine.unite(left, right);
    ASSERT_EQ(engine.steps_spent(), 1) << task;
  }
}

}  // namespace
}  // namespace vennet::types
