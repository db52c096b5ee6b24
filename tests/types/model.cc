#include "model.h"

#include <algorithm>
#include <set>
#include <utility>

namespace vennet::test {
namespace {

using Form = Model::Form;
using Texts = std::vector<std::string>;

// One of each class of scalars that the generated types can tell apart.
const Texts kScalarValues{":a", ":b", ":other", "-1",       "0",       "1",
                          "2",  "9",  "\"s\"",  "\"text\"", "float()", "[]"};
const std::vector<std::pair<std::string, Texts>> kScalarTypes{
    {":a", {":a"}},
    {":b", {":b"}},
    {"(:a or :b)", {":a", ":b"}},
    {"atom()", {":a", ":b", ":other"}},
    {"1", {"1"}},
    {"0..2", {"0", "1", "2"}},
    {"pos_integer()", {"1", "2", "9"}},
    {"integer()", {"-1", "0", "1", "2", "9"}},
    {"\"s\"", {"\"s\""}},
    {"binary()", {"\"s\"", "\"text\""}},
    {"float()", {"float()"}},
    {"[]", {"[]"}},
};
const Texts kKeys{":x", ":y", ":__struct__"};
const Model kTerm{.text = "term()"};
const Model kNone{.form = Form::kScalars};
const Model kEmptyList{.form = Form::kScalars, .text = "[]", .scalars = {"[]"}};

struct Slot {
  const Model* type;
  bool optional = false;
};

Slot slot_at(const Model& map, const std::string& key) {
  for (const std::string& wanted : {key, std::string(key.front() == ':' ? "atom()" : "")}) {
    const size_t index = std::ranges::find(map.keys, wanted) - map.keys.begin();
    if (index < map.keys.size()) return {map.parts[index], map.optional[index]};
  }
  return {map.open ? &kTerm : &kNone, true};
}

bool holds_map(const Model& type, const Value& value) {
  for (size_t index = 0; index < type.keys.size(); ++index) {
    if (!type.optional[index] && std::ranges::count(value.keys, type.keys[index]) == 0) return false;
  }
  for (size_t index = 0; index < value.keys.size(); ++index) {
    if (!holds(*slot_at(type, value.keys[index]).type, value.parts[index])) return false;
  }
  return true;
}

bool has_size(const Model& type, size_t size) {
  return type.open ? size >= type.parts.size() : size == type.parts.size();
}

// Types that a value is inside (true) or outside (false) of.
using Conjunction = std::set<std::pair<const Model*, bool>>;
using Models = std::vector<const Model*>;
using Row = std::vector<Slot>;

Conjunction with(Conjunction conjunction, const Model* type, bool inside) {
  conjunction.emplace(type, inside);
  return conjunction;
}

class Reference {
 public:
  bool is_empty(const Conjunction& conjunction) {
    if (inhabited_.contains(conjunction)) return false;
    if (!assumed_.insert(conjunction).second) return true;
    const bool empty = expand({conjunction.begin(), conjunction.end()}, {});
    assumed_.erase(conjunction);
    if (!empty) inhabited_.insert(conjunction);
    return empty;
  }

 private:
  struct Place {
    Conjunction types;
    bool optional = true;
  };

  bool expand(std::vector<std::pair<const Model*, bool>> pending, const Conjunction& literals) {
    if (pending.empty()) return literals_are_empty(literals);
    const auto [type, inside] = pending.back();
    pending.pop_back();
    if (type->form == Form::kTerm) return !inside || expand(pending, literals);
    if (type->form == Form::kNot || type->form == Form::kAlias) {
      pending.emplace_back(type->parts[0], inside == (type->form == Form::kAlias));
      return expand(pending, literals);
    }
    if (type->form != Form::kOr && type->form != Form::kAnd) {
      return literals.contains({type, !inside}) || expand(pending, with(literals, type, inside));
    }
    pending.emplace_back(type->parts[0], inside);
    if (inside == (type->form == Form::kAnd)) {
      pending.emplace_back(type->parts[1], inside);
      return expand(pending, literals);
    }
    if (!expand(pending, literals)) return false;
    pending.back().first = type->parts[1];
    return expand(pending, literals);
  }

  bool literals_are_empty(const Conjunction& literals) {
    Models positives;
    for (const auto& [type, inside] : literals) {
      if (inside) positives.push_back(type);
    }
    // No generated type holds a port without holding everything.
    if (positives.empty()) return false;
    const Form form = positives.front()->form;
    if (std::ranges::any_of(positives, [&](const Model* type) { return type->form != form; })) return true;
    Models negatives;
    for (const auto& [type, inside] : literals) {
      if (!inside && type->form == form) negatives.push_back(type);
    }
    if (form == Form::kArrow)
      return std::ranges::any_of(negatives, [&](auto goal) { return imply(positives, *goal); });
    if (form == Form::kMap) return maps_are_empty(positives, negatives);
    if (form != Form::kScalars) return sequences_are_empty(positives, negatives);
    return std::ranges::none_of(kScalarValues, [&](const std::string& scalar) {
      return std::ranges::all_of(literals, [&](auto literal) {
        return holds(*literal.first, {.scalar = scalar}) == literal.second;
      });
    });
  }

  bool imply(const Models& arrows, const Model& goal) {
    const size_t all = (size_t{1} << arrows.size()) - 1;
    for (size_t subset = 0; subset <= all; ++subset) {
      Conjunction arguments{{goal.parts[0], true}};
      Conjunction results{{goal.parts[1], false}};
      for (size_t index = 0; index < arrows.size(); ++index) {
        const bool chosen = (subset >> index & 1) != 0;
        (chosen ? arguments : results).emplace(arrows[index]->parts[chosen ? 0 : 1], !chosen);
      }
      if (!is_empty(arguments) && (subset == all || !is_empty(results))) return false;
    }
    return true;
  }

  bool sequences_are_empty(const Models& positives, const Models& negatives) {
    constexpr size_t kLongerThanAnyType = 3;
    for (size_t size = 0; size <= kLongerThanAnyType; ++size) {
      const auto rows = [&](const Models& types) {
        std::vector<Row> result;
        for (const Model* type : types) {
          if (!has_size(*type, size)) continue;
          Row& row = result.emplace_back(size, Slot{&kTerm});
          for (size_t index = 0; index < type->parts.size(); ++index) row[index].type = type->parts[index];
        }
        return result;
      };
      if (rows(positives).size() == positives.size() && !product_is_empty(rows(positives), rows(negatives)))
        return false;
    }
    return true;
  }

  bool maps_are_empty(const Models& positives, const Models& negatives) {
    // Each negative may need an unlisted key of its own to be escaped by.
    Texts keys = kKeys;
    for (size_t index = 0; index < negatives.size(); ++index) keys.insert(keys.end(), {":fresh", "0"});
    const auto rows = [&](const Models& types) {
      std::vector<Row> result;
      for (const Model* type : types) {
        Row& row = result.emplace_back();
        for (const std::string& key : keys) row.push_back(slot_at(*type, key));
      }
      return result;
    };
    return product_is_empty(rows(positives), rows(negatives));
  }

  bool product_is_empty(const std::vector<Row>& positives, const std::vector<Row>& negatives) {
    std::vector<Place> places(positives.front().size());
    for (const Row& row : positives) {
      for (size_t index = 0; index < row.size(); ++index) {
        places[index].types.emplace(row[index].type, true);
        places[index].optional &= row[index].optional;
      }
    }
    return std::ranges::any_of(
               places, [&](const Place& place) { return !place.optional && is_empty(place.types); }) ||
           cannot_escape(places, negatives, 0);
  }

  bool cannot_escape(const std::vector<Place>& places, const std::vector<Row>& negatives, size_t next) {
    if (next == negatives.size()) return false;
    for (size_t index = 0; index < places.size(); ++index) {
      std::vector<Place> narrowed = places;
      Place& place = narrowed[index];
      place.types.emplace(negatives[next][index].type, false);
      place.optional &= !negatives[next][index].optional;
      if ((place.optional || !is_empty(place.types)) && !cannot_escape(narrowed, negatives, next + 1))
        return false;
    }
    return true;
  }

  std::set<Conjunction> assumed_;
  std::set<Conjunction> inhabited_;
};

}  // namespace

std::string Value::text() const {
  if (form == Form::kScalar) return scalar;
  if (form == Form::kCons) return "[" + parts[0].text() + " | " + parts[1].text() + "]";
  std::string result = form == Form::kMap ? "%{" : "{";
  for (size_t index = 0; index < parts.size(); ++index) {
    result +=
        (index > 0 ? ", " : "") + (form == Form::kMap ? keys[index] + " => " : "") + parts[index].text();
  }
  return result + "}";
}

bool holds(const Model& type, const Value& value) {
  switch (type.form) {
    case Form::kTerm:
      return true;
    case Form::kScalars:
      return value.form == Value::Form::kScalar && std::ranges::count(type.scalars, value.scalar) > 0;
    case Form::kOr:
      return holds(*type.parts[0], value) || holds(*type.parts[1], value);
    case Form::kAnd:
      return holds(*type.parts[0], value) && holds(*type.parts[1], value);
    case Form::kNot:
    case Form::kAlias:
      return holds(*type.parts[0], value) == (type.form == Form::kAlias);
    case Form::kMap:
      return value.form == Value::Form::kMap && holds_map(type, value);
    case Form::kArrow:
      return false;
    default:
      if (value.form != (type.form == Form::kCons ? Value::Form::kCons : Value::Form::kTuple)) return false;
      if (!has_size(type, value.parts.size())) return false;
      return std::equal(type.parts.begin(), type.parts.end(), value.parts.begin(),
                        [](const Model* part, const Value& element) { return holds(*part, element); });
  }
}

bool is_subtype(const Model& subtype, const Model& supertype) {
  return Reference().is_empty({{&subtype, true}, {&supertype, false}});
}

const Model& Generator::leaf() {
  if (guarded_ > 0 && below(2) == 0) return *recursions_[below(guarded_)];
  if (features_.variables && below(3) == 0) return add({.text = below(2) == 0 ? "a" : "b"});
  if (below(6) == 0) return kTerm;
  const auto& [text, scalars] = kScalarTypes[below(below(2) == 0 ? 4 : kScalarTypes.size())];
  return add({.form = Form::kScalars, .text = text, .scalars = scalars});
}

const Model& Generator::part(int depth) {
  const size_t outer = std::exchange(guarded_, recursions_.size());
  const Model& result = type(depth - 1 - static_cast<int>(below(2)));
  guarded_ = outer;
  return result;
}

const Model& Generator::tuple(int depth) {
  Model result{.form = Form::kTuple, .text = "{", .open = below(4) == 0};
  for (size_t count = std::min<size_t>(below(5), 2); count > 0; --count) {
    result.parts.push_back(&part(depth));
    result.text += result.parts.back()->text + (count > 1 || result.open ? ", " : "");
  }
  result.text += result.open ? "...}" : "}";
  return add(result);
}

const Model& Generator::list(int depth) {
  const Model& element = part(depth);
  const size_t variant = below(4);
  if (variant == 0) {
    const Model& tail = below(3) == 0 ? kEmptyList : part(depth + 1);
    return add({.form = Form::kCons,
                .text = "[" + element.text + " | " + tail.text + "]",
                .parts = {&element, &tail}});
  }
  const bool improper = variant == 1 && below(2) == 0;
  const Model& end =
      improper ? add({.form = Form::kScalars, .text = ":a or []", .scalars = {":a", "[]"}}) : kEmptyList;
  Model& run = add({.form = Form::kCons, .text = "non_empty_list(" + element.text + ", " + end.text + ")"});
  const Model& any = add({.form = Form::kOr, .text = "list(" + element.text + ")", .parts = {&end, &run}});
  run.parts = {&element, &any};
  return variant == 1 ? run : any;
}

const Model& Generator::map(int depth) {
  Model result{.form = Form::kMap, .text = "%{", .open = below(2) == 0};
  for (const std::string& key : {kKeys[0], kKeys[1], kKeys[2], std::string("atom()")}) {
    if (below(key.size() == 2 ? 2 : 4) != 0) continue;
    result.keys.push_back(key);
    result.optional.push_back(key == "atom()" || below(3) == 0);
    result.parts.push_back(&part(depth));
    result.text += (result.optional.back() ? "optional(" : "required(") + key + ") => " +
                   result.parts.back()->text + ", ";
  }
  result.text += result.open ? "...}" : "}";
  return add(result);
}

const Model& Generator::recursion(int depth) {
  const std::string name = "r" + std::to_string(recursions_.size());
  Model& self = add({.form = Form::kAlias, .text = name});
  recursions_.push_back(&self);
  const Model& base = type(depth - 2);
  const Model& step = type(depth);
  recursions_.pop_back();
  self.parts = {&add({.form = Form::kOr, .parts = {&base, &step}})};
  return add({.form = Form::kAlias,
              .text = "rec(" + name + " = " + base.text + " or " + step.text + ")",
              .parts = {&self}});
}

const Model& Generator::type(int depth) {
  if (depth <= 0 || below(8) == 0) return leaf();
  const size_t choice = below(12);
  if (choice < 4) {
    const Model& left = type(depth - static_cast<int>(below(4) != 0));
    const Model& right = type(depth - 1);
    return add({.form = choice < 3 ? Form::kOr : Form::kAnd,
                .text = "(" + left.text + (choice < 3 ? " or " : " and ") + right.text + ")",
                .parts = {&left, &right}});
  }
  if (choice == 4) {
    const Model& operand = type(depth - static_cast<int>(below(2)));
    return add({.form = Form::kNot, .text = "(not " + operand.text + ")", .parts = {&operand}});
  }
  if (choice < 7 && features_.recursion && recursions_.size() < 2 && depth > 1) return recursion(depth);
  const size_t family = below(5) == 0 ? below(4) : family_;
  if (family == 1) return list(depth);
  if (family == 2) return map(depth);
  if (family == 0 || !features_.arrows) return tuple(depth);
  const Model& parameter = part(depth);
  const Model& result = part(depth);
  return add({.form = Form::kArrow,
              .text = "(" + parameter.text + " -> " + result.text + ")",
              .parts = {&parameter, &result}});
}

Value Generator::value(int depth) {
  if (depth == 0 || below(5) == 0)
    return {.scalar = kScalarValues[below(below(2) == 0 ? 3 : kScalarValues.size())]};
  const size_t family = below(5) == 0 ? below(4) : family_;
  const auto inner = [&] { return value(static_cast<int>(below(depth))); };
  if (family == 1)
    return {.form = Value::Form::kCons,
            .parts = {inner(), below(2) == 0 ? Value{.scalar = "[]"} : value(depth - 1)}};
  Value result{.form = family == 2 ? Value::Form::kMap : Value::Form::kTuple};
  for (const char* key : {":x", ":y", ":__struct__", ":z", "\"k\""}) {
    if (below(5) >= 2) continue;
    result.keys.emplace_back(key);
    result.parts.push_back(inner());
  }
  return result;
}

}  // namespace vennet::test
