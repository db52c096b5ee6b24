#include "types/store.h"

#include <algorithm>
#include <array>

#include "base/intern_table.h"

namespace vennet::types {

constinit const Node kNoneNode{};
constinit const Node kTermNode{
    .summary = {.hash = 1, .inhabited = true}, .kinds = kAllKinds, .whole = kAllKinds, .base = kAllKinds};

namespace {

enum Seed : uint64_t { kGroundSeed = 1, kDecisionSeed, kLiteralSeed, kClauseSeed };

constinit InternTable<Node> all_nodes;
constinit InternTable<Clause> all_clauses;  // A literal is found by its own clause.

template <typename T, typename Make>
const T* find_or_make(InternTable<T>& table, uint64_t hash, Make make) {
  return table.find_or_make(
      hash, [hash](const T& object) { return object.summary.hash == hash; }, make);
}

// A header with the items of the lists after it.
template <typename Header, typename... Lists>
Header* make_with_items(Arena& arena, const Lists&... lists) {
  const size_t words = sizeof(Header) / sizeof(uint64_t) + (lists.size() + ...);
  auto* header = new (arena.make_array<uint64_t>(words).data()) Header();
  void* next = header + 1;
  ((next =
        std::uninitialized_copy(lists.begin(), lists.end(), static_cast<typename Lists::value_type*>(next))),
   ...);
  return header;
}

template <typename T>
T saturate(uint64_t value) {
  return static_cast<T>(std::min<uint64_t>(value, std::numeric_limits<T>::max()));
}

// Adds all but the hash and whether it is inhabited.
void include(Summary& whole, const Summary& part) {
  whole.size = saturate<uint32_t>(uint64_t{whole.size} + part.size);
  whole.variables |= part.variables;
  whole.depth = std::max(whole.depth, part.depth);
  whole.literals = std::max(whole.literals, part.literals);
  whole.shapes = std::max(whole.shapes, part.shapes);
  whole.recursive |= part.recursive;
}

bool is_product(Kind kind) {
  return (kind & (kTuple | kCons | kMap)) != 0;
}

uint64_t hash_shape(const Shape& shape) {
  uint64_t hash =
      mix(kLiteralSeed, uint64_t{shape.kind} << 2 | (shape.open ? 2 : 0) | (shape.repeats ? 1 : 0));
  if (shape.name) hash = mix(hash, shape.name.hash());
  for (const Field& slot : shape.slots) {
    const uint64_t key = std::rotl(stored(slot.key).summary.hash, 17) + (slot.optional ? 2 : 0);
    hash = mix(hash + key, stored(slot.value).summary.hash);
  }
  for (const KeyDomain& domain : shape.domains) {
    hash = mix(mix(hash, domain.keys), stored(domain.value).summary.hash);
  }
  return hash;
}

Summary summarise(const Shape& shape, uint64_t hash) {
  Summary summary{.hash = hash, .inhabited = true};
  for (const Field& slot : shape.slots) {
    const Summary& part = stored(slot.value).summary;
    include(summary, part);
    if (is_product(shape.kind) && !slot.optional && !part.inhabited) summary.inhabited = false;
  }
  for (const KeyDomain& domain : shape.domains) include(summary, stored(domain.value).summary);
  summary.depth = saturate<uint8_t>(summary.depth + 1);
  return summary;
}

Symbol tag_of(const Shape& shape, Type tag_key) {
  for (const Field& slot : shape.slots) {
    const bool tags = shape.kind == kTuple || (shape.kind == kMap && slot.key == tag_key && !slot.optional);
    if (tags) return is_reference(slot.value) ? Symbol() : as_atom(slot.value).value_or(Symbol());
  }
  return shape.name;
}

bool holds_whole_kind(const Shape& shape) {
  switch (shape.kind) {
    case kCons:
      return !shape.repeats && shape.slots[0].value == term() && shape.slots[1].value == term();
    case kMap:
      return shape.slots.empty() && shape.domains.size() == 1 && shape.domains[0].keys == kAllKinds &&
             shape.domains[0].value == term();
    case kPid:
      return shape.slots[0].value.is_none();
    case kInstance:
      return !shape.name;
    default:
      return shape.open && shape.slots.empty();
  }
}

Literal* make_literal(Arena& arena, const Shape& shape, uint64_t hash, Type tag_key) {
  Literal& literal = *arena.make<Literal>(shape);
  literal.slots = arena.copy(shape.slots);
  literal.domains = arena.copy(shape.domains);
  literal.group = group_of(shape.kind, tag_of(shape, tag_key));
  const Summary summary = summarise(shape, hash);
  literal.own_clause = {.summary = summary, .group = literal.group, .positives_end = 1, .negatives_end = 1};
  literal.own_node = {.summary = summary,
                      .kinds = shape.kind,
                      .clauses_end = 1,
                      .atoms_end = 1,
                      .strings_end = 1,
                      .cuts_end = 1};
  literal.own_node.summary.shapes = std::max<uint8_t>(summary.shapes, 1);
  return &literal;
}

using TopLiterals = std::array<const Literal*, std::bit_width(kAllKinds)>;

TopLiterals make_tops() {
  const std::array<Field, 2> anything{{{.value = term()}, {.value = term()}}};
  const Field nothing;
  const KeyDomain any_key{kAllKinds, term()};
  TopLiterals tops{};
  for (const Shape& shape :
       {Shape{.kind = kPid, .slots = {&nothing, 1}}, Shape{.kind = kCons, .slots = anything},
        Shape{.kind = kTuple, .open = true}, Shape{.kind = kMap, .domains = {&any_key, 1}},
        Shape{.kind = kFunction, .open = true}, Shape{.kind = kInstance}}) {
    Literal* top = make_literal(lasting_arena(), shape, hash_shape(shape), none());
    top->own_node.whole = shape.kind;
    tops[std::countr_zero<Kinds>(shape.kind)] = top;
  }
  return tops;
}

bool is_surely_inhabited(Literals positives, Literals negatives) {
  const Literal& first = *positives.front();
  if (first.kind == kFunction) return negatives.empty() || first.is_top();
  if (positives.size() > 1 || !first.clause->summary.inhabited) return false;
  if (first.kind == kInstance) return first.is_top();
  return first.kind == kTuple && first.open && std::ranges::none_of(negatives, &Literal::open);
}

void normalise_clauses(NodeDraft& draft) {
  for (const Clause* clause : draft.clauses) {
    if (!is_tagged(clause->group) && clause->is_literal() && clause->first().is_top())
      draft.base |= clause->kind();
  }
  auto end = draft.clauses.end();
  if ((draft.base & kStructuredKinds) != 0) {
    end = std::remove_if(draft.clauses.begin(), end,
                         [&](const Clause* clause) { return (draft.base & clause->kind()) != 0; });
  }
  if (!std::is_sorted(draft.clauses.begin(), end, ByGroup()))
    std::sort(draft.clauses.begin(), end, ByGroup());
  draft.clauses.erase(std::unique(draft.clauses.begin(), end), draft.clauses.end());
}

uint64_t hash_ground(const Ground& ground) {
  uint64_t hash = mix(kGroundSeed, ground.base | ground.atoms.size() << 16 | ground.strings.size() << 40);
  for (const Symbol name : ground.atoms) hash = mix(hash, name.hash());
  for (const Symbol text : ground.strings) hash = mix(hash, text.hash());
  for (const int64_t cut : ground.cuts) hash = mix(hash, static_cast<uint64_t>(cut));
  for (const Clause* clause : ground.clauses) hash = mix(hash, clause->summary.hash);
  return hash;
}

const Node* make_ground(Arena& arena, const Ground& ground, uint64_t hash) {
  Node& node = *make_with_items<Node>(arena, ground.clauses, ground.atoms, ground.strings, ground.cuts);
  node.base = ground.base;
  node.clauses_end = ground.clauses.size();
  node.atoms_end = node.clauses_end + ground.atoms.size();
  node.strings_end = node.atoms_end + ground.strings.size();
  node.cuts_end = node.strings_end + ground.cuts.size();
  const Kinds listed = (node.atoms().empty() ? 0 : kAtom) | (node.strings().empty() ? 0 : kBinary) |
                       (node.cuts().empty() ? 0 : kInteger);
  node.whole = ground.base & ~listed;
  node.kinds = ground.base | listed;

  const size_t ranges = (node.cuts().size() + 1) / 2;
  const size_t scalars = node.atoms().size() + node.strings().size() + ranges + (node.whole != 0 ? 1 : 0);
  node.summary = {
      .hash = hash,
      .size = saturate<uint32_t>(scalars),
      .literals = saturate<uint8_t>(std::max({node.atoms().size(), node.strings().size(), ranges})),
      .shapes = saturate<uint8_t>(node.clauses().size()),
      .inhabited = node.kinds != 0};
  for (const Clause* clause : node.clauses()) {
    include(node.summary, clause->summary);
    node.summary.inhabited |= clause->summary.inhabited;
    node.kinds |= clause->kind();
    node.is_knot |= clause->summary.recursive && !clause->is_literal();
  }
  return &node;
}

}  // namespace

Type intern(const Ground& ground) {
  const uint64_t hash = hash_ground(ground);
  return Type(find_or_make(all_nodes, hash, [&](Arena& arena) { return make_ground(arena, ground, hash); }));
}

NodeDraft NodeDraft::without_clauses(const Node& node) {
  return {.base = node.base,
          .atoms{node.atoms().begin(), node.atoms().end()},
          .strings{node.strings().begin(), node.strings().end()},
          .cuts{node.cuts().begin(), node.cuts().end()}};
}

Type of_kinds(Kinds kinds) {
  constinit static std::array<std::atomic<const Node*>, kAllKinds> nodes{};
  kinds &= kAllKinds;
  if (kinds == 0) return none();
  if (kinds == kAllKinds) return term();
  const Node* node = nodes[kinds].load(std::memory_order_acquire);
  if (node == nullptr) {
    node = intern(Ground{.base = kinds}).node();
    nodes[kinds].store(node, std::memory_order_release);
  }
  return Type(node);
}

Type intern(NodeDraft& draft) {
  normalise_clauses(draft);
  if (draft.atoms.empty() && draft.strings.empty() && draft.cuts.empty()) {
    if (draft.clauses.empty()) return of_kinds(draft.base);
    const Clause& first = *draft.clauses.front();
    if (draft.base == 0 && draft.clauses.size() == 1 && first.is_literal()) return first.first().type();
  }
  return intern(Ground{draft.base, draft.atoms, draft.strings, draft.cuts, draft.clauses});
}

const Literal* intern(const Shape& shape) {
  if (holds_whole_kind(shape)) return top_literal(shape.kind);
  const uint64_t hash = hash_shape(shape);
  const Type tag_key = struct_key();
  const auto make = [&](Arena& arena) { return make_literal(arena, shape, hash, tag_key)->clause; };
  return &find_or_make(all_clauses, hash, make)->first();
}

const Clause* intern(Literals positives, Literals negatives) {
  if (positives.size() == 1 && negatives.empty()) return positives.front()->clause;
  uint64_t hash = mix(kClauseSeed, positives.size());
  for (const Literals side : {positives, negatives}) {
    for (const Literal* literal : side) hash = mix(hash, literal->clause->summary.hash);
  }
  return find_or_make(all_clauses, hash, [&](Arena& arena) {
    // A negative counts as a shape, so that widening sees a long list of them.
    Summary summary{.hash = hash,
                    .size = 0,
                    .shapes = saturate<uint8_t>(positives.size() + negatives.size()),
                    .inhabited = is_surely_inhabited(positives, negatives)};
    for (const Literals side : {positives, negatives}) {
      for (const Literal* literal : side) include(summary, literal->clause->summary);
    }
    auto* clause = make_with_items<Clause>(arena, positives, negatives);
    clause->summary = summary;
    // The tagged sort last, and all of them have one tag.
    clause->group = positives.back()->group;
    clause->positives_end = positives.size();
    clause->negatives_end = positives.size() + negatives.size();
    return clause;
  });
}

Type intern_decision(Symbol variable, Type inside, Type outside) {
  if (inside == outside) return inside;
  const Node& yes = stored(inside);
  const Node& no = stored(outside);
  const uint64_t hash = mix(mix(mix(kDecisionSeed, variable.hash()), yes.summary.hash), no.summary.hash);
  return Type(find_or_make(all_nodes, hash, [&](Arena& arena) {
    auto* node = arena.make<Decision>();
    node->summary = {.hash = hash,
                     .size = 0,
                     .variables = variable_bit(variable),
                     .inhabited = yes.summary.inhabited || no.summary.inhabited};
    include(node->summary, yes.summary);
    include(node->summary, no.summary);
    node->form = Node::Form::kDecision;
    node->is_knot = yes.is_knot || no.is_knot;
    node->kinds = yes.kinds | no.kinds;
    node->whole = yes.whole & no.whole;
    node->decided = variable;
    node->if_inside = inside;
    node->if_outside = outside;
    return node;
  }));
}

const Node* intern_reference(const Summary& summary) {
  return find_or_make(all_nodes, summary.hash, [&](Arena& arena) {
    return arena.make<Reference>(Node{summary, Node::Form::kReference, true});
  });
}

Type type_of(const Clause* clause) {
  if (clause == nullptr) return none();
  if (clause->is_literal()) return clause->first().type();
  return intern(Ground{.clauses = {&clause, 1}});
}

const Literal* top_literal(Kind kind) {
  static const TopLiterals tops = make_tops();
  return tops[std::countr_zero<Kinds>(kind)];
}

Clauses clauses_of(const Node& node, Kind kind) {
  if ((node.kinds & kind) == 0) return {};
  if ((node.whole & kind) != 0) return {&top_literal(kind)->clause, 1};
  if ((node.kinds & ~node.whole & kStructuredKinds) == kind) return node.clauses();
  const auto kind_index = [](const Clause* clause) { return clause->group >> kTagBits; };
  return std::ranges::equal_range(node.clauses(), group_of(kind) >> kTagBits, {}, kind_index);
}

Type struct_key() {
  static const Type key = atom(Symbol("__struct__"));
  return key;
}

}  // namespace vennet::types
