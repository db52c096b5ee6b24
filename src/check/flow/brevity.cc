#include "check/flow/brevity.h"

#include <algorithm>

#include "check/knowledge/abstraction.h"

namespace vennet::check {
namespace {

constexpr int kDeepestBriefPart = 3;

class Shortener {
 public:
  Shortener(Engine& engine, bool hides_brands) : engine_(engine), hides_brands_(hides_brands) {}

  Type shorten(Type type, Type expected, int depth) {
    const Type structures = engine_.restrict(type, types::kTuple | types::kMap | types::kCons);
    if (depth > kDeepestBriefPart || (structures.is_none() && !types::has_variables(type)) ||
        (depth > 0 && types::is_reference(type)))
      return type;
    Type shortened;
    bool has_changed = false;
    for (const Type member : engine_.members(type)) {
      const Type part = shorten_member(member, expected, depth + 1);
      has_changed |= part != member;
      shortened = engine_.unite(shortened, part);
    }
    // A type that stays as it is keeps the name that the user has for it.
    return has_changed ? shortened : type;
  }

 private:
  Type shorten_member(Type member, Type expected, int depth) {
    if (types::has_variables(member)) {
      const std::vector<Symbol> around = engine_.enclosing_variables(member);
      const auto brand = std::ranges::find_if(around, is_brand);
      if (brand != around.end() && hides_brands_) return types::variable(*brand);
      if (engine_.ground(member) != member) return member;
    }
    if (has_some(member, types::kMap)) return shorten_struct(member, expected, depth);
    if (has_some(member, types::kCons)) {
      const Type elements = engine_.list_elements(member);
      const Type shortened = shorten(elements, engine_.list_elements(expected), depth);
      return shortened == elements ? member
                                   : engine_.non_empty_list(shortened, engine_.list_terminators(member));
    }
    std::vector<types::TupleShape> shapes = engine_.tuples(member);
    if (shapes.size() != 1) return member;
    Types& elements = shapes[0].elements;
    const Types before = elements;
    for (size_t index = 0; index < elements.size(); ++index)
      elements[index] = shorten(elements[index], engine_.element(expected, index), depth);
    return elements == before ? member : engine_.tuple(elements, shapes[0].open);
  }

  Type shorten_struct(Type member, Type expected, int depth) {
    const std::optional<Symbol> name = struct_name(engine_, member);
    if (!name) return member;
    Type shortened = map_with(engine_, known().struct_key, types::atom(*name));
    const Type wanted = engine_.intersect(expected, shortened);
    const std::vector<types::MapShape> shapes = engine_.maps(member);
    if (shapes.size() != 1 || engine_.is_empty(wanted)) return shortened;
    for (const types::Field& field : shapes[0].fields) {
      const Type allowed = engine_.lookup(wanted, field.key).value;
      if (field.optional || engine_.overlaps(field.value, allowed)) continue;
      shortened =
          engine_.intersect(shortened, map_with(engine_, field.key, shorten(field.value, allowed, depth)));
    }
    return shortened;
  }

  Engine& engine_;
  bool hides_brands_;
};

}  // namespace

Type brief(Engine& engine, Type type, Type expected) {
  return Shortener(engine, false).shorten(type, expected, 0);
}

Type brief_from_outside(Engine& engine, Type type, Type expected) {
  return Shortener(engine, true).shorten(type, expected, 0);
}

}  // namespace vennet::check
