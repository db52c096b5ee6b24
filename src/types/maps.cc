// A map literal lists some keys, and says for each kind what all its other keys may hold.

#include <absl/container/flat_hash_map.h>

#include "types/shape.h"

namespace vennet::types {
namespace {

uint64_t key_order(const Field& field) {
  return field.key.node()->summary.hash;
}

// Disjoint, one for each value, and in the order of their kinds.
void normalise_domains(Domains& domains) {
  if (domains.empty() || (domains.size() == 1 && domains[0].keys != 0 && !domains[0].value.is_none())) return;
  Domains merged;
  Kinds decided = 0;
  for (const KeyDomain& domain : domains) {
    const Kinds keys = domain.keys & ~decided;
    decided |= keys;
    if (keys == 0 || domain.value.is_none()) continue;
    const auto same = std::ranges::find(merged, domain.value, &KeyDomain::value);
    if (same != merged.end()) {
      same->keys |= keys;
    } else {
      merged.push_back({keys, domain.value});
    }
  }
  std::ranges::sort(merged, {}, [](const KeyDomain& domain) { return first_kind(domain.keys); });
  domains = std::move(merged);
}

// The kinds, among `kinds`, that share a domain with the first of them.
Kinds kinds_alike(std::span<const KeyDomain> domains, Kinds kinds) {
  const Kind first = first_kind(kinds);
  for (const KeyDomain& domain : domains) {
    if ((domain.keys & first) != 0) return kinds & domain.keys;
    kinds &= ~domain.keys;
  }
  return kinds;
}

bool is_single_key(Type key) {
  return !is_reference(key) && (as_atom(key) || as_string(key));
}

// A negative says nothing about `key` if any map can escape it at a key that no other negative looks at.
// Each one that is left doubles the pieces of the clause.
const Clause* without_idle_negatives(Engine& engine, const Clause& clause, Type key) {
  const Literals negatives = clause.negatives();
  if (clause.positives().size() != 1 || negatives.size() < 2 ||
      !std::ranges::all_of(negatives, [](const Literal* map) { return is_open_map(*map); }))
    return &clause;
  absl::flat_hash_map<Type, size_t> mentions{{key, 1}};
  for (const Literal* negative : negatives) {
    for (const Field& field : negative->slots) ++mentions[field.key];
  }
  engine.context().charge(mentions.size() / 4);
  const auto lets_escape = [&](const Field& field) {
    return mentions[field.key] == 1 &&
           !slot_is_within(engine, pair_of(field_at(clause.first(), field.key), field));
  };
  LiteralList kept;
  for (const Literal* negative : negatives) {
    if (std::ranges::none_of(negative->slots, lets_escape)) kept.push_back(negative);
  }
  return intern(clause.positives(), kept);
}

void set_field(Draft& map, const Field& field) {
  const auto place = std::ranges::lower_bound(map.slots, key_order(field), {}, key_order);
  if (place != map.slots.end() && place->key == field.key) {
    *place = field;
  } else {
    map.slots.insert(place, field);
  }
}

// A key type as the atoms and strings that it lists, and the kinds of which it has other keys.
struct Keys {
  Types listed;
  Kinds unlisted = 0;
  Type all;
};

Keys sort_keys(Engine& engine, Type key) {
  Keys keys{.all = engine.ground(key)};
  const Node& node = unfold(keys.all);
  keys.unlisted = node.kinds & (node.base | ~(kAtom | kBinary));
  if ((keys.unlisted & kAtom) == 0)
    std::ranges::transform(node.atoms(), std::back_inserter(keys.listed), atom);
  if ((keys.unlisted & kBinary) == 0)
    std::ranges::transform(node.strings(), std::back_inserter(keys.listed), string);
  return keys;
}

// The map with a field, perhaps a redundant one, for each listed key.
Draft spell_out(Engine& engine, const Literal& map, const Keys& keys) {
  engine.context().charge(keys.listed.size() + map.slots.size() / 4);
  Draft draft = Draft::of(map);
  for (const Type key : keys.listed) set_field(draft, field_at(map, key));
  return draft;
}

template <typename Change>
Type update(Engine& engine, Type maps, Change change) {
  Types results;
  for (const Literal* map : pieces(engine, maps, kMap)) {
    Draft draft = change(*map);
    results.push_back(type_of(build(draft)));
  }
  return engine.unite(results);
}

Type update_field(Engine& engine, Type maps, const Field& field) {
  return update(engine, maps, [&](const Literal& map) {
    Draft draft = Draft::of(map);
    set_field(draft, field);
    return draft;
  });
}

}  // namespace

const Literal* build_map(Draft& draft) {
  normalise_domains(draft.domains);
  const auto says_nothing = [&](const Field& field) {
    return field.optional && field.value == domain_value(draft.domains, field.key.node()->kinds);
  };
  draft.slots.erase(std::remove_if(draft.slots.begin(), draft.slots.end(), says_nothing), draft.slots.end());
  return intern(draft.shape());
}

bool every_domain_pair(const Shape& left, const Shape& right,
                       absl::FunctionRef<bool(Kinds, const SlotPair&)> test) {
  for (Kinds rest = kAllKinds; rest != 0;) {
    const Kinds keys = kinds_alike(right.domains, kinds_alike(left.domains, rest));
    rest &= ~keys;
    const Field first{.value = domain_value(left.domains, keys), .optional = true};
    const Field second{.value = domain_value(right.domains, keys), .optional = true};
    if (!test(keys, pair_of(first, second))) return false;
  }
  return true;
}

Type Engine::map(const MapShape& shape) {
  Draft draft{.kind = kMap, .domains = shape.domains};
  draft.slots.reserve(shape.fields.size());
  // Of two fields with one key, the later wins.
  for (const Field& field : shape.fields)
    set_field(draft, {type_of(unfold(field.key)), field.value, field.optional});
  return type_of(build(draft));
}

std::vector<MapShape> Engine::maps(Type type) {
  const LiteralList literals = pieces(*this, type, kMap);
  std::vector<MapShape> shapes;
  shapes.reserve(literals.size());
  for (const Literal* map : literals) {
    shapes.push_back({{map->slots.begin(), map->slots.end()}, {map->domains.begin(), map->domains.end()}});
  }
  return shapes;
}

Field Engine::lookup(Type maps, Type key) {
  Field result{.key = key};
  Types values;
  const auto add = [&](const Field& field) {
    values.push_back(field.value);
    result.optional |= field.optional;
  };
  if (is_single_key(key)) {
    const auto relevant = [&](const Clause& clause) { return without_idle_negatives(*this, clause, key); };
    for (const Literal* map : pieces(*this, maps, kMap, relevant)) add(field_at(*map, key));
  } else {
    const Keys keys = sort_keys(*this, key);
    for (const Literal* map : pieces(*this, maps, kMap)) {
      for (const Field& field : spell_out(*this, *map, keys).slots) {
        if (overlaps(field.key, keys.all)) add(field);
      }
      for (const KeyDomain& domain : map->domains) {
        if ((domain.keys & keys.unlisted) != 0) values.push_back(domain.value);
      }
      result.optional |= keys.unlisted != 0;
    }
  }
  result.value = unite(values);
  return result;
}

Type Engine::map_keys(Type maps) {
  Types keys;
  for (const Literal* map : pieces(*this, maps, kMap)) {
    Kinds unlisted = 0;
    for (const KeyDomain& domain : map->domains) unlisted |= is_empty(domain.value) ? 0 : domain.keys;
    Type others = of_kinds(unlisted);
    for (const Field& field : map->slots) {
      if (!is_empty(field.value)) {
        keys.push_back(field.key);
      } else {
        others = subtract(others, field.key);
      }
    }
    keys.push_back(others);
  }
  return unite(keys);
}

Type Engine::map_values(Type maps) {
  return lookup(maps, term()).value;
}

Type Engine::put(Type maps, Type key, Type value) {
  if (key.is_none() || value.is_none()) return none();
  if (is_single_key(key)) return update_field(*this, maps, {key, value});
  const Keys keys = sort_keys(*this, key);
  return update(*this, maps, [&](const Literal& map) {
    Draft draft = spell_out(*this, map, keys);
    for (Field& field : draft.slots) {
      if (overlaps(field.key, keys.all)) field.value = unite(field.value, value);
    }
    draft.domains.clear();
    for (const KeyDomain& domain : map.domains) {
      const Kinds touched = domain.keys & keys.unlisted;
      if (touched != 0) draft.domains.push_back({touched, unite(domain.value, value)});
      draft.domains.push_back(domain);
    }
    draft.domains.push_back({keys.unlisted, value});
    return draft;
  });
}

Type Engine::remove(Type maps, Type key) {
  if (key.is_none()) return none();
  if (is_single_key(key)) return update_field(*this, maps, {key, none(), true});
  const Type keys = ground(key);
  return update(*this, maps, [&](const Literal& map) {
    Draft draft = Draft::of(map);
    for (Field& field : draft.slots) field.optional |= overlaps(field.key, keys);
    return draft;
  });
}

}  // namespace vennet::types
