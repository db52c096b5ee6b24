#include "check/values/alternatives.h"

#include <algorithm>
#include <array>

namespace vennet::check {
namespace {

// Deeper alternatives are rarely matched on, and recursive types need an end.
constexpr int kDeepestAlternative = 4;
// Deeper inside a value, what is inferred of one side or the other is too coarse to blame either.
constexpr int kDeepestMisfit = 2;
constexpr int kLongestRecordList = 3;
constexpr int kFamiliesOfAnyData = 5;
constexpr Kinds kStructuredKinds = types::kTuple | types::kMap | types::kCons;

class Pruner {
 public:
  explicit Pruner(Engine& engine) : engine_(engine) {}

  Type prune(Type alternatives, Type within, int depth) {
    if (alternatives.is_none() || alternatives == within || alternatives == known().term) return alternatives;
    if (engine_.is_subtype(alternatives, within)) return alternatives;
    Type kept;
    for (const Type member : engine_.members(alternatives)) {
      Type pruned = prune_member(member, within, depth);
      if (pruned != member && types::has_variables(member)) {
        for (const Symbol brand : engine_.enclosing_variables(member))
          pruned = engine_.intersect(pruned, types::variable(brand));
      }
      kept = engine_.unite(kept, pruned);
    }
    return kept;
  }

 private:
  Type prune_member(Type member, Type within, int depth) {
    if (!engine_.overlaps(member, within)) return {};
    if (!has_some(member, kStructuredKinds) || engine_.is_subtype(member, within)) return member;
    if (depth >= kDeepestAlternative) return types::of_kinds(types::kinds_of(member));
    const Type common = engine_.intersect(member, within);
    if (has_some(member, types::kTuple)) return prune_tuples(member, common, depth + 1);
    if (has_some(member, types::kMap)) return prune_maps(member, common, depth + 1);
    const Type elements = engine_.list_elements(member);
    const Type kept = prune_part(elements, engine_.list_elements(common), depth + 1);
    return kept == elements ? member : engine_.non_empty_list(kept, known().empty_list);
  }

  // The whole is still there when none of its part's alternatives are.
  Type prune_part(Type part, Type within, int depth) {
    const Type kept = prune(part, within, depth);
    return kept.is_none() ? known().term : kept;
  }

  Type prune_tuples(Type member, Type common, int depth) {
    Type kept;
    for (types::TupleShape& shape : engine_.tuples(member)) {
      for (size_t index = 0; index < shape.elements.size(); ++index) {
        Type& element = shape.elements[index];
        if (element != known().term) element = prune_part(element, engine_.element(common, index), depth);
      }
      kept = engine_.unite(kept, engine_.tuple(shape.elements, shape.open));
    }
    return kept;
  }

  Type prune_maps(Type member, Type common, int depth) {
    Type kept;
    for (types::MapShape& shape : engine_.maps(member)) {
      for (types::Field& field : shape.fields) {
        if (field.value == known().term && !field.optional) continue;
        const types::Field left = engine_.lookup(common, field.key);
        field.optional = left.optional;
        field.value = left.value.is_none() ? left.value : prune_part(field.value, left.value, depth);
      }
      kept = engine_.unite(kept, engine_.map(shape));
    }
    return kept;
  }

  Engine& engine_;
};

class MisfitFinder {
 public:
  MisfitFinder(Engine& engine, Presumption presumption) : engine_(engine), presumption_(presumption) {}

  Type find(Type alternatives, Type expected, int depth) {
    if (alternatives.is_none() || is_any_data(alternatives)) return {};
    if (engine_.is_subtype(alternatives, expected)) return {};
    const bool skips_empty_list =
        has_some(alternatives, types::kCons) && !(presumption_.empty_lists && depth <= 1);
    Type found;
    for (const Type member : engine_.members(alternatives)) {
      if (skips_empty_list && has_only(member, types::kEmptyList)) continue;
      if (presumption_.is_vague && !is_plain_case(member) &&
          !(has_only(member, types::kMap) && has_only(expected, types::kMap)))
        continue;
      found = engine_.unite(found, find_in_member(member, expected, depth));
    }
    return found;
  }

  Type find_in_member(Type member, Type expected, int depth) {
    if (presumption_.skips_records && is_expected_record(member, expected)) return {};
    if (!engine_.overlaps(member, expected)) return is_update_of_unknown(member, expected) ? Type() : member;
    if (!has_some(member, kStructuredKinds) || depth >= kDeepestMisfit) return {};
    if (presumption_.skips_records &&
        (depth > 0 || (!has_some(member, types::kCons) && !is_plain_case(member))))
      return {};
    if (engine_.is_subtype(member, expected)) return {};
    const Type common = engine_.intersect(member, expected);
    if (has_some(member, types::kTuple)) return find_in_tuples(member, common, depth + 1);
    if (has_some(member, types::kMap)) return find_in_maps(member, common, depth + 1);
    if (const Type others = find_other_lengths(member, expected); !others.is_none()) return others;
    const Type wanted = engine_.list_elements(expected);
    const Type elements =
        find(without_other_options(engine_.list_elements(member), wanted), wanted, depth + 1);
    return engine_.non_empty_list(elements, known().empty_list);
  }

 private:
  bool is_plain_case(Type member) {
    if (!has_some(member, kStructuredKinds | types::kEmptyList)) return true;
    return engine_.is_subtype(member, engine_.tuple({{known().atom, known().term}}));
  }

  // A key put in an unknown map, on a path that no struct takes, says nothing against a struct elsewhere.
  bool is_update_of_unknown(Type member, Type expected) {
    if (!has_only(member, types::kMap) || !has_some(expected, types::kMap)) return false;
    const types::Field tag = engine_.lookup(member, known().struct_key);
    return tag.optional && !tag.value.is_none() && !engine_.lookup(expected, known().struct_key).optional;
  }

  // Whether it is a map or a longer tuple, of which `expected` has some with the same tag and size.
  bool is_expected_record(Type member, Type expected) {
    if (has_only(member, types::kMap)) return has_some(expected, types::kMap);
    if (!has_only(member, types::kTuple)) return false;
    return std::ranges::all_of(engine_.tuples(member), [&](const types::TupleShape& shape) {
      if (shape.elements.size() < 2 || (shape.elements.size() == 2 && is_singleton(shape.elements[0])))
        return false;
      Types outline(shape.elements.size(), known().term);
      if (is_singleton(shape.elements[0])) outline[0] = shape.elements[0];
      return engine_.overlaps(engine_.tuple(outline), expected);
    });
  }

  // A list that has one of a few lengths is a tuple in all but name, and each length is a case.
  Type find_other_lengths(Type member, Type expected) {
    if (presumption_.skips_records) return {};
    Type missed;
    Type of_length = known().empty_list;
    Type rest = member;
    for (int length = 1; length <= kLongestRecordList && has_some(rest, types::kCons); ++length) {
      rest = engine_.tail(rest);
      of_length = engine_.cons(known().term, of_length);
      if (has_some(rest, types::kEmptyList) && !engine_.overlaps(of_length, expected))
        missed = engine_.unite(missed, engine_.intersect(member, of_length));
    }
    return has_only(rest, types::kEmptyList) ? missed : Type();
  }

  // A keyword list is often passed on with options that are meant for another function.
  Type without_other_options(Type elements, Type wanted) {
    if (!has_some(elements, types::kTuple)) return elements;
    const Type pair = engine_.tuple({{known().atom, known().term}});
    const Type names = engine_.element(engine_.intersect(wanted, pair), 0);
    if (names.is_none()) return elements;
    return prune(engine_, elements,
                 engine_.unite(engine_.negate(pair), engine_.tuple({{names, known().term}})));
  }

  Type find_in_tuples(Type member, Type common, int depth) {
    Type found;
    for (const types::TupleShape& shape : engine_.tuples(member)) {
      for (size_t index = 0; index < shape.elements.size(); ++index) {
        const Type bad = find(shape.elements[index], engine_.element(common, index), depth);
        if (bad.is_none()) continue;
        Types elements = shape.elements;
        elements[index] = bad;
        found = engine_.unite(found, engine_.tuple(elements, shape.open));
      }
    }
    return found;
  }

  // Code that takes half or fewer of the states that a field is declared to have asks for them on purpose.
  bool is_precondition(Type states, Type missed) {
    if (!presumption_.absent_keys || !has_only(states, types::kAtom) || engine_.overlaps(missed, known().nil))
      return false;
    const auto all = engine_.atoms(states);
    return all && 2 * engine_.atoms(missed)->size() >= all->size();
  }

  // One field is enough to show what is wrong with a map.
  Type find_in_maps(Type member, Type common, int depth) {
    for (types::MapShape& shape : engine_.maps(member)) {
      for (types::Field& field : shape.fields) {
        const types::Field wanted = engine_.lookup(common, field.key);
        if (field.optional && wanted.value.is_none()) continue;
        const bool lacks =
            presumption_.absent_keys && field.optional && !wanted.optional && field.value != known().term;
        const Type bad = lacks ? types::none() : find(field.value, wanted.value, depth);
        if (!lacks && (bad.is_none() || is_precondition(field.value, bad))) continue;
        field = {field.key, bad, lacks};
        return engine_.map(shape);
      }
      for (const types::KeyDomain& domain : shape.domains) {
        const Type bad = find(domain.value, engine_.map_values(common), depth);
        if (bad.is_none()) continue;
        return engine_.map({.domains = {{domain.keys, bad}}});
      }
    }
    return {};
  }

  Engine& engine_;
  Presumption presumption_;
};

}  // namespace

Type prune(Engine& engine, Type alternatives, Type within) {
  if (alternatives == known().term) return {};
  return Pruner(engine).prune(alternatives, within, 0);
}

Type misfits(Engine& engine, Type alternatives, Type expected, Presumption presumption) {
  return MisfitFinder(engine, presumption).find(alternatives, expected, 0);
}

Type survivors(Engine& engine, Type alternatives, Type taken) {
  if (alternatives.is_none() || !engine.overlaps(alternatives, taken)) return alternatives;
  MisfitFinder finder(engine, {.absent_keys = true});
  Type left;
  for (const Type member : engine.members(alternatives)) {
    // A clause that takes some numbers or strings leaves endlessly many.
    const bool endless = !has_some(member, kStructuredKinds) && !engine.is_subtype(member, taken);
    left = engine.unite(left, endless ? member : finder.find_in_member(member, taken, 0));
  }
  return left;
}

bool is_any_data(Type type) {
  constexpr std::array<Kinds, 7> kFamilies = {types::kAtom,  kNumberKinds, kBitstringKinds, kListKinds,
                                              types::kTuple, types::kMap,  types::kFunction};
  return std::ranges::count_if(kFamilies, [&](Kinds family) { return has_some(type, family); }) >=
         kFamiliesOfAnyData;
}

}  // namespace vennet::check
