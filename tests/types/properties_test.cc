// Seeded properties of the engine. VENNET_CASES sets how many cases each gets.

#include <functional>

#include "fixture.h"
#include "model.h"
#include "types/algebra.h"

namespace vennet::test {
namespace {

using namespace types;

class Property : public TypesTest {
 protected:
  struct Sample {
    const Model& model;
    Type type;
  };

  void for_each_case(Generator::Features features, const std::function<void()>& check) {
    const char* wanted = std::getenv("VENNET_CASES");
    const unsigned cases = wanted != nullptr ? std::stoul(wanted) : 300;
    unsigned unanswered = 0;
    for (unsigned seed = 0; seed < cases && !HasFailure(); ++seed) {
      generator_.emplace(seed, features);
      history_ = "seed " + std::to_string(seed);
      engine.begin_task(2'000'000);
      try {
        check();
      } catch (const OutOfBudget&) {
        ++unanswered;
        std::printf("out of budget: %s\n", history_.c_str());
      }
    }
    EXPECT_FALSE(HasFailure()) << history_;
    EXPECT_LE(unanswered, cases / 200);
  }

  Sample sample(int depth = 3) {
    const Model& model = generator_->type(depth);
    history_ += "\n  " + model.text;
    return {model, type(model.text)};
  }

  Value value() { return generator_->value(); }

  void expect_same(Type left, Type right) {
    EXPECT_TRUE(engine.is_equivalent(left, right)) << show(left) << "\n" << show(right);
  }

  void expect_within(Type left, Type right) {
    EXPECT_TRUE(engine.is_subtype(left, right)) << show(left) << "\n" << show(right);
  }

 private:
  std::optional<Generator> generator_;
  std::string history_;
};

constexpr Generator::Features kData{.recursion = true};
constexpr Generator::Features kGround{.arrows = true, .recursion = true};
constexpr Generator::Features kEverything{.arrows = true, .recursion = true, .variables = true};

TEST_F(Property, OperationsAgreeWithMembership) {
  for_each_case(kData, [&] {
    const Sample left = sample();
    const Sample right = sample();
    for (int round = 0; round < 12; ++round) {
      const Value tried = value();
      SCOPED_TRACE(tried.text());
      const Type single = type(tried.text());
      const bool in_left = holds(left.model, tried);
      const bool in_right = holds(right.model, tried);
      EXPECT_EQ(engine.is_subtype(single, left.type), in_left);
      EXPECT_EQ(engine.overlaps(single, engine.unite(left.type, right.type)), in_left || in_right);
      EXPECT_EQ(engine.is_subtype(single, engine.intersect(left.type, right.type)), in_left && in_right);
      EXPECT_EQ(engine.overlaps(engine.subtract(left.type, right.type), single), in_left && !in_right);
    }
  });
}

TEST_F(Property, SubtypingAgreesWithTheReference) {
  for_each_case(kGround, [&] {
    const Sample left = sample(2);
    const Sample right = sample(2);
    const Sample more = sample(2);
    const Model either{.form = Model::Form::kOr, .parts = {&right.model, &more.model}};
    const Model both{.form = Model::Form::kAnd, .parts = {&right.model, &more.model}};
    EXPECT_EQ(engine.is_subtype(left.type, engine.unite(right.type, more.type)),
              is_subtype(left.model, either));
    EXPECT_EQ(engine.is_subtype(engine.intersect(right.type, more.type), left.type),
              is_subtype(both, left.model));
  });
}

TEST_F(Property, ShortcutsAgreeWithTheSlowWay) {
  for_each_case(kEverything, [&] {
    const Type left = sample().type;
    const Type right = sample().type;
    const auto is_within = [&](Type inner, Type outer) {
      return engine.is_empty(bare_subtract(engine, inner, outer));
    };
    EXPECT_EQ(engine.is_subtype(left, right), is_within(left, right));
    EXPECT_EQ(engine.overlaps(left, right), !engine.is_empty(bare_intersect(engine, left, right)));
    for (const Operation operation : {Operation::kUnite, Operation::kIntersect, Operation::kSubtract}) {
      const Type simplified = combine(engine, operation, left, right, Mode::kSimplifying);
      const Type bare = combine(engine, operation, left, right, Mode::kBare);
      EXPECT_TRUE(is_within(simplified, bare) && is_within(bare, simplified)) << show(simplified);
    }
  });
}

TEST_F(Property, TypesFormABooleanAlgebra) {
  for_each_case(kEverything, [&] {
    const Type a = sample().type;
    const Type b = sample().type;
    const Type c = sample(2).type;
    expect_same(engine.negate(engine.negate(a)), a);
    expect_same(engine.unite(engine.intersect(a, b), engine.subtract(a, b)), a);
    expect_same(engine.negate(engine.unite(a, b)), engine.intersect(engine.negate(b), engine.negate(a)));
    expect_same(engine.intersect(a, engine.unite(b, c)),
                engine.unite(engine.intersect(c, a), engine.intersect(a, b)));
  });
}

TEST_F(Property, ResultsDoNotDependOnEarlierQuestions) {
  for_each_case(kEverything, [&] {
    const Type left = sample().type;
    const Type right = sample().type;
    engine.is_subtype(right, engine.unite(left, engine.negate(right)));
    EXPECT_EQ(engine.subtract(left, right), Engine().subtract(left, right));
    EXPECT_EQ(engine.unite(left, right), Engine().unite(left, right));
  });
}

TEST_F(Property, PrintedTypesParseBack) {
  for_each_case(kEverything, [&] {
    const Type original = sample().type;
    expect_same(type(show(original)), original);
  });
}

TEST_F(Property, MembersAndViewsCoverTheType) {
  for_each_case(kEverything, [&] {
    const Type whole = sample().type;
    const std::vector<Type> members = engine.members(whole);
    for (const Type member : members) EXPECT_FALSE(engine.is_empty(member));
    expect_same(engine.unite(members), whole);
    Type tuples;
    for (const TupleShape& shape : engine.tuples(whole))
      tuples = engine.unite(tuples, engine.tuple(shape.elements, shape.open));
    expect_same(tuples, engine.restrict(engine.ground(whole), kTuple));
    Type maps;
    for (const MapShape& shape : engine.maps(whole)) maps = engine.unite(maps, engine.map(shape));
    expect_within(engine.restrict(whole, kMap), maps);
    const Type lists = engine.restrict(whole, kCons);
    expect_within(lists, engine.cons(engine.head(whole), engine.tail(whole)));
    expect_within(lists, engine.non_empty_list(engine.list_elements(whole), engine.list_terminators(whole)));
  });
}

TEST_F(Property, UpdatesHoldTheUpdatedValues) {
  for_each_case(kData, [&] {
    const Sample maps = sample();
    const Type key = sample(0).type;
    for (int round = 0; round < 12; ++round) {
      const Value tried = value();
      if (tried.form != Value::Form::kMap || !holds(maps.model, tried)) continue;
      const Type single = type(tried.text());
      for (const Type one : {type(":x"), type(":a"), type("\"k\"")}) {
        const Type keys = engine.unite(key, one);
        expect_within(engine.put(single, one, type("1")), engine.put(maps.type, keys, type("1")));
        expect_within(engine.remove(single, one), engine.remove(maps.type, keys));
        expect_within(engine.lookup(single, one).value, engine.lookup(maps.type, keys).value);
        EXPECT_LE(engine.lookup(single, one).optional, engine.lookup(maps.type, keys).optional);
      }
      expect_within(engine.map_keys(single), engine.map_keys(maps.type));
    }
  });
}

TEST_F(Property, ApplicationGivesWhatTheFunctionPromises) {
  for_each_case(kGround, [&] {
    const Type functions =
        engine.intersect(engine.intersect(sample().type, sample().type), engine.functions_of_arity(1));
    const Type argument = engine.intersect(sample(2).type, engine.element(engine.domain(functions, 1), 0));
    expect_within(functions, engine.arrow({&argument, 1}, engine.apply(functions, {&argument, 1})));
  });
}

TEST_F(Property, WideningGivesSupersets) {
  for_each_case(kEverything, [&] {
    const Type original = sample(4).type;
    expect_within(original, engine.generalise(original));
    expect_within(original, engine.widen(original, {.depth = 1, .literals = 1, .shapes = 1}));
    expect_within(original, engine.widen(original, {.depth = 2, .literals = 2, .shapes = 2}));
  });
}

TEST_F(Property, ExamplesBelongToTheirTypes) {
  for_each_case(kGround, [&] {
    const Type left = sample().type;
    const Type difference = engine.subtract(left, sample().type);
    const Type example = engine.example(difference);
    EXPECT_EQ(engine.is_empty(example), engine.is_empty(difference));
    expect_within(example, difference);
    if (!example.is_none()) {
      EXPECT_NE(notation::print_example(engine, difference), "");
    }
  });
}

TEST_F(Property, SubstitutionAgreesWithRewritingTheText) {
  for_each_case(kEverything, [&] {
    const Sample outer = sample();
    const Sample inner = sample(1);
    std::string text = " " + outer.model.text + " ";
    for (size_t index = text.size() - 2; index > 0; --index) {
      const bool stands_alone =
          std::isalpha(text[index + 1]) == 0 && std::strchr(" ({[", text[index - 1]) != nullptr;
      if (text[index] == 'a' && stands_alone) text.replace(index, 1, "(" + inner.model.text + ")");
    }
    expect_same(engine.substitute(outer.type, {{Symbol("a"), inner.type}}), type(text));
  });
}

TEST_F(Property, TallyingIsSoundAndComplete) {
  for_each_case(kEverything, [&] {
    const Constraint constraint{sample(2).type, sample(2).type};
    const Symbol flexible[] = {Symbol("a"), Symbol("b")};
    const auto satisfies = [&](const Substitution& solution) {
      return engine.is_subtype(engine.substitute(constraint.subtype, solution),
                               engine.substitute(constraint.supertype, solution));
    };
    const std::vector<Substitution> solutions = engine.tally({&constraint, 1}, flexible);
    for (const Substitution& solution : solutions) EXPECT_TRUE(satisfies(solution));
    for (const Type a : {none(), term(), type(":a")}) {
      for (const Type b : {none(), term(), constraint.subtype}) {
        EXPECT_TRUE(!solutions.empty() || !satisfies({{flexible[0], a}, {flexible[1], b}}));
      }
    }
  });
}

}  // namespace
}  // namespace vennet::test
