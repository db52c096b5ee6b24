#pragma once

// A model of types that shares no code with the engine: syntax trees, the values that belong to them, and
// a decision procedure with no shortcut in it.

#include <deque>
#include <map>
#include <random>
#include <string>
#include <vector>

namespace vennet::test {

struct Value {
  enum class Form { kScalar, kTuple, kCons, kMap };

  Form form = Form::kScalar;
  std::string scalar;  // As the notation writes it; a float is float().
  std::vector<Value> parts;
  std::vector<std::string> keys;

  // The type that holds it alone.
  std::string text() const;
};

struct Model {
  enum class Form { kTerm, kScalars, kOr, kAnd, kNot, kTuple, kCons, kMap, kArrow, kAlias };

  Form form = Form::kTerm;
  std::string text;
  std::vector<const Model*> parts;
  std::vector<std::string> scalars;  // Those of kScalarValues that it holds.
  bool open = false;
  std::vector<std::string> keys;  // One for each part; "atom()" is all the atoms not listed.
  std::vector<bool> optional;
};

bool holds(const Model& type, const Value& value);
bool is_subtype(const Model& subtype, const Model& supertype);

class Generator {
 public:
  struct Features {
    bool arrows = false;
    bool recursion = false;
    bool variables = false;  // The model knows nothing of them: only the text is of use.
  };

  Generator(unsigned seed, Features features) : random_(seed), features_(features) {}

  const Model& type(int depth = 3);
  Value value(int depth = 3);

 private:
  size_t below(size_t limit) { return random_() % limit; }
  Model& add(Model model) { return models_.emplace_back(std::move(model)); }
  const Model& leaf();
  const Model& part(int depth);
  const Model& tuple(int depth);
  const Model& list(int depth);
  const Model& map(int depth);
  const Model& recursion(int depth);

  std::mt19937 random_;
  Features features_;
  std::deque<Model> models_;
  std::vector<const Model*> recursions_;
  size_t guarded_ = 0;        // How many of them have a structure between them and here.
  size_t family_ = below(4);  // Types that favour one structure are seldom plainly disjoint.
};

}  // namespace vennet::test
