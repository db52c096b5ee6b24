// Shapes on which set-theoretic engines are known to blow up. Steps are counted, so no test is timed.

#include <fmt/format.h>

#include <functional>

#include "fixture.h"

namespace vennet::test {
namespace {

using namespace types;

constexpr int kSmall = 30;
constexpr int kLarge = 10 * kSmall;
constexpr uint64_t kBudget = 20'000'000;

// What ten times the size may cost, with room for a logarithm.
constexpr uint64_t kLinear = 15;
constexpr uint64_t kQuadratic = 150;

Type named(std::string_view stem, int number) {
  return atom(Symbol(fmt::format("{}{}", stem, number)));
}

Type number(int value) {
  return integers(value, value);
}

class Growth : public TypesTest {
 protected:
  void expect_growth(uint64_t factor, const std::function<void(int size)>& work) {
    const auto steps = [&](int size) {
      engine.begin_task(kBudget);
      engine.charge(size);
      work(size);
      return engine.steps_spent();
    };
    const uint64_t small = steps(kSmall);
    const uint64_t large = steps(kLarge);
    std::printf("%lu and %lu steps\n", small, large);
    EXPECT_LE(large, factor * small);
  }

  static Types each(int size, const std::function<Type(int)>& make) {
    Types types;
    for (int index = 0; index < size; ++index) types.push_back(make(index));
    return types;
  }

  Type open_map(std::initializer_list<Field> fields) { return engine.map({fields, {{kAllKinds, term()}}}); }

  Type struct_of(int index) {
    return engine.map(
        {{{atom(Symbol("__struct__")), named("Struct", index)}, {named("field", index), term()}}});
  }

  // What the clauses of a function leave over. Each must match something that those before it do not.
  Type leftover(Type subject, const Types& patterns) {
    for (const Type pattern : patterns) {
      EXPECT_TRUE(engine.overlaps(subject, pattern));
      subject = engine.subtract(subject, pattern);
    }
    return subject;
  }

  const Type integer = of_kinds(kInteger);
};

TEST_F(Growth, IntersectionOfManyArrows) {
  const auto arrow = [&](int index) {
    return engine.arrow(std::array{engine.tuple(std::array{named("tag", index), term()})},
                        named("result", index));
  };
  expect_growth(kQuadratic, [&](int size) {
    Type function = term();
    for (const Type clause : each(size, arrow)) function = engine.intersect(function, clause);
    const Type argument = engine.tuple(std::array{named("tag", 7), integer});
    EXPECT_EQ(engine.apply(function, {&argument, 1}), named("result", 7));
    const Type domain = engine.element(engine.domain(function, 1), 0);
    EXPECT_TRUE(engine.is_subtype(function, engine.arrow({&domain, 1}, of_kinds(kAtom))));
  });
}

TEST_F(Growth, ClausesOnDifferentKeysOfOpenMaps) {
  expect_growth(kQuadratic, [&](int size) {
    const Types patterns = each(size, [&](int index) {
      return open_map({{named("a", index), term()}, {named("b", index), integer}});
    });
    EXPECT_FALSE(engine.is_empty(leftover(of_kinds(kMap), patterns)));
  });
}

TEST_F(Growth, AFieldOfWhatManyOpenMapsLeaveOver) {
  expect_growth(kLinear, [&](int size) {
    const Type yes = named("yes", 0);
    const Type key = named("flag", 0);
    Types patterns = each(size, [&](int index) {
      return open_map({{named("a", index), term()}, {named("b", index), yes}});
    });
    patterns.push_back(open_map({{key, yes}}));
    const Type rest = engine.subtract(open_map({{key, of_kinds(kAtom)}}), engine.unite(patterns));
    engine.begin_task(kBudget);
    EXPECT_EQ(engine.lookup(rest, key).value, engine.subtract(of_kinds(kAtom), yes));
  });
}

TEST_F(Growth, ManyStructsImplementAProtocol) {
  expect_growth(kLinear, [&](int size) {
    const Types structs = each(size, [&](int index) { return struct_of(index); });
    const Type protocol = engine.unite(structs);
    for (const Type member : structs) EXPECT_TRUE(engine.is_subtype(member, protocol));
    EXPECT_FALSE(engine.overlaps(struct_of(size), protocol));
    EXPECT_TRUE(engine.is_empty(engine.subtract(protocol, engine.unite(structs))));
  });
}

TEST_F(Growth, OverlappingGuardsOnElementsOfWideTuples) {
  constexpr int kWidth = 7;
  expect_growth(kQuadratic, [&](int size) {
    const Types patterns = each(size, [&](int index) {
      Types elements(kWidth, term());
      elements[index % kWidth] = named("a", index);
      elements[(index + 1) % kWidth] = integer;
      return engine.tuple(elements);
    });
    const Type rest = leftover(engine.tuple(Types(kWidth, term())), patterns);
    EXPECT_TRUE(engine.is_subtype(term(), engine.element(rest, 3)));
  });
}

TEST_F(Growth, PipedHelpersThatMayEachAddAKey) {
  expect_growth(kQuadratic, [&](int size) {
    Type options = engine.map({});
    for (int index = 0; index < size; ++index)
      options = engine.unite(options, engine.put(options, named("key", index), integer));
    EXPECT_EQ(engine.maps(options).size(), 1);
    EXPECT_TRUE(engine.lookup(options, named("key", 3)).optional);
  });
}

TEST_F(Growth, ListOfTwoDeeplyNestedStructs) {
  const auto nest = [&](int depth, Type inner) {
    for (int level = 0; level < depth; ++level)
      inner = engine.put(engine.put(struct_of(level), named("left", 0), inner), named("right", 0), inner);
    return inner;
  };
  expect_growth(kLinear, [&](int size) {
    const Type both = engine.list(engine.unite(nest(size, integer), nest(size, of_kinds(kFloat))));
    EXPECT_TRUE(engine.is_subtype(both, engine.list(nest(size, of_kinds(kInteger | kFloat)))));
    EXPECT_FALSE(engine.is_subtype(both, engine.list(nest(size, integer))));
  });
}

TEST_F(Growth, LongListsOfLiterals) {
  expect_growth(kLinear, [&](int size) {
    const Type listed = engine.unite(
        each(size * 10, [&](int index) { return index % 2 == 0 ? number(index) : named("a", index); }));
    EXPECT_FALSE(engine.overlaps(engine.negate(listed), number(4)));
    EXPECT_TRUE(engine.overlaps(engine.negate(listed), number(5)));
  });
}

TEST_F(Growth, EachClauseMinusItsPredecessors) {
  expect_growth(kQuadratic, [&](int size) {
    const Types patterns = each(size, [&](int index) {
      return engine.tuple(std::array{number(index / 10), named("b", index % 10), term()});
    });
    EXPECT_TRUE(engine.is_empty(leftover(engine.unite(patterns), patterns)));
    EXPECT_FALSE(engine.is_empty(leftover(engine.tuple(Types(3, term())), patterns)));
  });
}

TEST_F(Growth, ChainThatGathersErrors) {
  expect_growth(kLinear, [&](int size) {
    Type errors;
    for (int index = 0; index < size; ++index) {
      const Type reason = engine.tuple(std::array{named("step", index), struct_of(index)});
      errors = engine.widen(engine.unite(errors, engine.tuple(std::array{named("error", 0), reason})), {});
    }
    EXPECT_EQ(engine.element(errors, 0), named("error", 0));
  });
}

TEST_F(Growth, TypesThatDoubleAtEachCall) {
  const auto doubled = [&](int times, Type type) {
    for (int call = 0; call < times; ++call) type = engine.tuple(std::array{type, type});
    return type;
  };
  expect_growth(kLinear, [&](int size) {
    const Type generic = doubled(size, variable(Symbol("a")));
    const Type instance = engine.substitute(generic, {{Symbol("a"), number(1)}});
    EXPECT_TRUE(engine.is_subtype(instance, doubled(size, integer)));
    EXPECT_FALSE(engine.overlaps(instance, doubled(size, number(2))));
    EXPECT_LT(notation::print(engine, instance, {.width = 80}).size(), 400);
  });
}

TEST_F(Growth, LongMutualRecursion) {
  const auto cycle = [&](int length, Type leaf) {
    Substitution equations;
    for (int index = 0; index < length; ++index) {
      const Type next = variable(Symbol(fmt::format("t{}", (index + 1) % length)));
      equations.push_back({Symbol(fmt::format("t{}", index)),
                           engine.unite(leaf, engine.tuple(std::array{named("node", index), next}))});
    }
    return engine.tie(equations).value().front();
  };
  expect_growth(kLinear, [&](int size) {
    EXPECT_TRUE(engine.is_subtype(cycle(size, number(1)), cycle(size, integer)));
    EXPECT_FALSE(engine.is_subtype(cycle(size, integer), cycle(size, number(1))));
  });
}

TEST_F(Growth, HundredsOfFields) {
  const auto wide = [&](int size, Type value) {
    MapShape shape;
    for (int index = 0; index < size; ++index) shape.fields.push_back({named("field", index), value});
    return engine.map(shape);
  };
  expect_growth(kLinear, [&](int size) {
    const Type rest = engine.subtract(wide(size, of_kinds(kInteger | kAtom)), wide(size, integer));
    EXPECT_FALSE(engine.is_empty(rest));
    EXPECT_TRUE(engine.overlaps(rest, open_map({{named("field", 3), integer}})));
  });
}

TEST_F(Growth, TheBudgetEndsWhatIsExponential) {
  // No way puts 13 pigeons in 12 holes, and splitting products can only find that out by trying them all.
  constexpr int kHoles = 12;
  const Type placements = engine.tuple(Types(kHoles + 1, integers(1, kHoles)));
  Types clashes;
  for (int first = 0; first <= kHoles; ++first) {
    for (int second = 0; second < first; ++second) {
      for (int hole = 1; hole <= kHoles; ++hole) {
        Types elements(kHoles + 1, term());
        elements[first] = elements[second] = number(hole);
        clashes.push_back(engine.tuple(elements));
      }
    }
  }
  const Type clashing = engine.unite(clashes);
  engine.begin_task(100'000);
  EXPECT_THROW(engine.is_subtype(placements, clashing), OutOfBudget);
  engine.begin_task(100'000);
  EXPECT_TRUE(engine.is_subtype(clashes.front(), clashing));
}

}  // namespace
}  // namespace vennet::test
