#include "check/knowledge/named_alternatives.h"

#include <algorithm>
#include <bit>

#include "check/knowledge/abstraction.h"
#include "check/values/alternatives.h"

namespace vennet::check {
namespace {

using notation::TypeDefinition;
using notation::TypeExpr;
using Form = TypeExpr::Form;

constexpr int kDeepestNamedPart = 3;
// Aliases of aliases go a few deep; one that grows its own argument needs an end.
constexpr size_t kMostUnfoldedAliases = 64;
// A library's longer list of tags is a catalogue, of which any one call meets few.
constexpr size_t kMostLibraryTags = 5;

constexpr int kMostOwnShapes = 3;
// More structs than this are the nodes of a tree, and each function is for some of them.
constexpr size_t kMostOwnStructs = 6;
// Nested unions of structures multiply, and are seldom matched in one pattern.
constexpr uint32_t kLargestNestedAlternatives = 60;

enum class Authority : uint8_t {
  kProject,  // The Elixir code that is being checked.
  kErlangProject,
  kLibrary,
  kErlangLibrary,
};

// Where an expression was written. Inside an alias, its parameters stand for the arguments of `use`.
struct Place {
  Authority authority = Authority::kLibrary;
  const TypeDefinition* definition = nullptr;
  const TypeExpr* use = nullptr;
  const Place* outer = nullptr;
};

struct Member {
  Type type;
  Authority authority;
  bool is_tag = false;
};
using Members = absl::InlinedVector<Member, 8>;

Kinds family_of(Type member) {
  for (const Kinds family : {kNumberKinds, kListKinds, kBitstringKinds}) {
    if (has_some(member, family)) return family & -family;
  }
  return types::kinds_of(member);
}

class AlternativeReader {
 public:
  AlternativeReader(TypeReader& reader, const Bindings& bindings)
      : reader_(reader), knowledge_(reader.knowledge()), bindings_(bindings) {}

  Authority authority_of(Symbol author) {
    const ModuleInfo* module = author == known().library ? nullptr : knowledge_.module(author);
    if (module == nullptr) return Authority::kLibrary;
    if (module->facts().language == core::Language::kElixir)
      return module->is_target() ? Authority::kProject : Authority::kLibrary;
    return module->is_target() ? Authority::kErlangProject : Authority::kErlangLibrary;
  }

  Type read(const TypeExpr& expr, const Place& place, int depth) {
    if (depth > kDeepestNamedPart) return known().term;
    // What a plain name means does not depend on where it is used.
    const bool is_plain_name = expr.form == Form::kNamed && expr.parts.empty();
    const TypeDefinition* definition = is_plain_name ? knowledge_.definition(expr) : nullptr;
    if (definition == nullptr) return read_union(expr, place, depth);
    return knowledge_.alternatives_of(*definition, depth, [&] { return read_union(expr, place, depth); });
  }

 private:
  struct Union {
    Members members;
    Type supplied;  // By the arguments of a call, through type variables.
    bool has_unknown = false;
    size_t tuples = 0;  // That are not the project's Elixir.
    std::vector<const TypeExpr*> unfolded;
  };

  Type read_union(const TypeExpr& expr, const Place& place, int depth) {
    Union all;
    gather(expr, place, depth, all);
    const Type kept = engine_.unite(all.supplied, sift(all, depth));
    const bool is_large = depth > 0 && all.members.size() > 1 &&
                          has_some(kept, types::kTuple | types::kMap) &&
                          types::size_of(kept) > kLargestNestedAlternatives;
    const Type small = is_large ? engine_.restrict(kept, types::kAtom) : kept;
    return small.is_none() && (all.has_unknown || !all.members.empty()) ? known().term : small;
  }

  void gather(const TypeExpr& expr, const Place& place, int depth, Union& all) {
    // No more of a catalogue of tuples, such as a syntax tree's, would be kept.
    if (place.authority != Authority::kProject && all.tuples > kMostLibraryTags) {
      all.has_unknown = true;
      return;
    }
    all.tuples += expr.form == Form::kTuple && place.authority != Authority::kProject ? 1 : 0;
    switch (expr.form) {
      case Form::kUnion:
        for (const TypeExpr* part : expr.parts) gather(*part, place, depth, all);
        return;
      case Form::kVariable:
        return gather_variable(expr.name, place, depth, all);
      case Form::kNamed:
        return gather_named(expr, place, depth, all);
      default:
        return add(structure(expr, place, depth), place, all);
    }
  }

  void gather_variable(Symbol name, const Place& place, int depth, Union& all) {
    if (place.definition != nullptr) {
      const auto parameters = place.definition->parameters;
      const auto found = std::ranges::find(parameters, name);
      if (found != parameters.end())
        return gather(*place.use->parts[found - parameters.begin()], *place.outer, depth, all);
    }
    const Value* bound = place.definition == nullptr ? bindings_.find(name) : nullptr;
    const Type supplied = bound != nullptr ? as_part(*bound) : known().term;
    if (supplied == known().term) {
      all.has_unknown = true;
    } else {
      all.supplied = engine_.unite(all.supplied, supplied);
    }
  }

  void gather_named(const TypeExpr& expr, const Place& place, int depth, Union& all) {
    if (std::ranges::find(all.unfolded, &expr) != all.unfolded.end()) return;
    const TypeDefinition* definition =
        knowledge_.protocol_of(expr) == nullptr ? knowledge_.definition(expr) : nullptr;
    if (definition == nullptr || all.unfolded.size() == kMostUnfoldedAliases)
      return add(known().term, place, all);
    all.unfolded.push_back(&expr);
    if (definition->form == TypeDefinition::Form::kAbstract) return add(reader_.outline(expr), place, all);
    const Place inner{authority_of(definition->module), definition, &expr, &place};
    if (definition->form != TypeDefinition::Form::kOpaque) {
      const size_t before = all.members.size();
      gather(*definition->body, inner, depth, all);
      if (all.members.size() != before + 1) return;
      // A name for one member, such as String.t(), is a case of whoever lists it.
      const Type only = all.members.back().type;
      all.members.back() = {only, place.authority, is_tag(only, place.authority)};
      return;
    }
    // Counting what is hidden as one level down ends a type that is defined as itself.
    const Type hidden = read(*definition->body, inner, depth + 1);
    const Type branded = engine_.intersect(hidden, types::variable(abstract_name(*definition)));
    all.members.push_back(
        {branded, place.authority, hidden != known().term && is_tag(hidden, place.authority)});
  }

  void add(Type type, const Place& place, Union& all) {
    if (type == known().term) {
      all.has_unknown = true;
    } else if (std::has_single_bit(types::kinds_of(type)) && !has_some(type, types::kAtom)) {
      all.members.push_back({type, place.authority, is_tag(type, place.authority)});
    } else if (has_only(type, kListKinds) && !type.is_none()) {
      all.members.push_back({type, place.authority});
    } else {
      for (const Type member : engine_.members(type))
        all.members.push_back({member, place.authority, is_tag(member, place.authority)});
    }
  }

  bool is_tag(Type member, Authority authority) {
    if (has_only(member, types::kAtom)) return types::as_atom(member).has_value();
    if (has_only(member, types::kMap))
      return authority == Authority::kProject && struct_name(engine_, member);
    if (!has_only(member, types::kTuple)) return false;
    const Type first = engine_.element(member, 0);
    return !first.is_none() && has_only(first, types::kAtom) && engine_.atoms(first);
  }

  Type structure(const TypeExpr& expr, const Place& place, int depth) {
    const auto part = [&](size_t index) { return read(*expr.parts[index], place, depth + 1); };
    switch (expr.form) {
      case Form::kConstant:
        return expr.constant;
      case Form::kTuple: {
        Types elements;
        for (size_t index = 0; index < expr.parts.size(); ++index) elements.push_back(part(index));
        // A library may list many reasons for an error, but each of them is a case.
        if (depth == 0 && place.authority == Authority::kLibrary && elements.size() == 2 &&
            elements[0] == known().error) {
          const Type reasons = reader_.outline(*expr.parts[1]);
          if (place.definition == nullptr && has_only(reasons, types::kAtom)) elements[1] = reasons;
        }
        return engine_.tuple(elements, expr.open);
      }
      case Form::kList:
        return engine_.list(part(0));
      case Form::kNonEmptyList:
        return engine_.non_empty_list(part(0), known().empty_list);
      case Form::kMap:
        return map(expr, place, depth);
      case Form::kArrow:
        return arrow(expr, place, depth);
      default:
        return known().term;
    }
  }

  // The upper bound of an arrow has the lower bounds of its parameters, which tell nothing of a call.
  Type arrow(const TypeExpr& expr, const Place& place, int depth) {
    if (expr.open) return types::of_kinds(types::kFunction);
    Types parameters;
    for (const TypeExpr* taken : expr.parts.first(expr.parts.size() - 1))
      parameters.push_back(reader_.outline(*taken));
    return engine_.arrow(parameters, read(*expr.parts.back(), place, depth + 1));
  }

  Type map(const TypeExpr& expr, const Place& place, int depth) {
    if (expr.parts.empty()) return reader_.outline(expr);
    types::MapShape shape;
    if (expr.module) shape.fields.push_back({known().struct_key, types::atom(expr.module)});
    for (const TypeExpr* entry : expr.parts) {
      const TypeExpr& key = *entry->parts[0];
      const Type keys = key.form == Form::kConstant ? key.constant : reader_.outline(key);
      if (std::ranges::find(shape.fields, keys, &types::Field::key) != shape.fields.end()) continue;
      const bool is_record_field = is_field_key(keys);
      const Type value = read(*entry->parts[1], place, depth + 1);
      if (is_record_field) {
        // Which of its optional keys a library gives depends on the call.
        const bool is_optional = entry->form == Form::kOptionalEntry;
        const bool is_unknown = is_optional && place.authority != Authority::kProject;
        shape.fields.push_back({keys, is_unknown ? known().term : value, is_optional});
      } else {
        shape.domains.push_back({types::kinds_of(keys), value});
      }
    }
    if (expr.open) shape.domains.push_back({types::kAllKinds, known().term});
    return engine_.map(shape);
  }

  bool is_text_list(Type member) {
    return has_some(member, types::kCons) && has_some(engine_.list_elements(member), types::kInteger);
  }

  // A library's {:ok, value, extra} beside {:ok, value} is for the callers that have asked for it.
  bool is_longer_form(const Member& member, const Members& members) {
    if (!has_only(member.type, types::kTuple) || engine_.element(member.type, 0) != known().ok) return false;
    const Type pair = engine_.tuple({{known().ok, known().term}});
    return !engine_.overlaps(member.type, pair) && std::ranges::any_of(members, [&](const Member& other) {
      return engine_.overlaps(other.type, pair);
    });
  }

  // Tags are cases by their nature. Other members are, only where the project lists a few shapes itself.
  Type sift(const Union& all, int depth) {
    if (all.members.size() == 1 && !all.has_unknown) return all.members[0].type;
    Kinds families = 0;
    Kinds tag_families = 0;
    size_t tags = 0;
    size_t structs = 0;
    size_t structures = 0;
    bool has_text_list = false;
    for (const Member& member : all.members) {
      (member.is_tag ? tag_families : families) |= family_of(member.type);
      tags += member.is_tag ? 1 : 0;
      structs += member.is_tag && has_only(member.type, types::kMap) ? 1 : 0;
      structures += !member.is_tag && has_some(member.type,
                                               types::kTuple | types::kMap | types::kCons | types::kFunction)
                        ? 1
                        : 0;
      has_text_list |= is_text_list(member.type);
    }
    if (is_any_data(types::of_kinds(families | tag_families))) return {};
    const bool has_one_shape = std::has_single_bit(families) && structures <= 1;
    const bool has_few_shapes = std::popcount(families) <= kMostOwnShapes && !has_text_list;
    Types kept;
    for (const Member& member : all.members) {
      const bool is_own = member.authority == Authority::kProject;
      const bool is_short_list = member.authority == Authority::kLibrary
                                     ? tags <= kMostLibraryTags
                                     : all.members.size() <= kMostErlangCases;
      // Beside a bare value, Erlang's {error, Reason} answers an argument that is malformed.
      if (member.authority == Authority::kErlangLibrary && member.is_tag && families != 0 &&
          has_only(member.type, types::kTuple))
        continue;
      if (!is_own && member.is_tag && is_longer_form(member, all.members)) continue;
      if (is_own && structs > kMostOwnStructs && has_only(member.type, types::kMap)) continue;
      const bool is_enumeration = member.authority == Authority::kErlangProject && depth == 0 &&
                                  families == 0 && tag_families == types::kAtom;
      const bool is_case = member.is_tag
                               ? is_own || is_enumeration || (depth == 0 && is_short_list && !all.has_unknown)
                               : !all.has_unknown && (has_one_shape || (is_own && has_few_shapes));
      if (is_case) kept.push_back(member.type);
    }
    return engine_.unite(kept);
  }

  TypeReader& reader_;
  Knowledge& knowledge_;
  SpareEngine spare_;
  Engine& engine_ = *spare_;
  const Bindings& bindings_;
};

}  // namespace

Type named_alternatives(TypeReader& reader, const TypeExpr& expr, Symbol author, const Bindings& bindings) {
  AlternativeReader alternatives(reader, bindings);
  const Type named = alternatives.read(expr, {alternatives.authority_of(author)}, 0);
  return named == known().term ? Type() : named;
}

}  // namespace vennet::check
