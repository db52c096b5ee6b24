#include "types/store.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>
#include <mutex>

#include "base/arena.h"

namespace vennet::types {

constinit const Node kNoneNode{};
constinit const Node kTermNode{
    .summary = {.hash = 1, .inhabited = true}, .kinds = kAllKinds, .whole = kAllKinds, .base = kAllKinds};

namespace {

enum Seed : uint64_t { kGroundSeed = 1, kDecisionSeed, kLiteralSeed, kClauseSeed };

constexpr int kShardBits = 4;
constexpr size_t kRecentCount = 2048;

struct Interned {
  uint64_t hash = 0;
  const void* object = nullptr;
};

struct alignas(64) Shard {
  std::mutex mutex;
  Arena arena;
  absl::flat_hash_map<uint64_t, const void*> objects;
};

Shard& shard_of(uint64_t hash) {
  static auto& shards = *new std::array<Shard, size_t{1} << kShardBits>();
  return shards[hash >> (64 - kShardBits)];
}

// Most requests repeat a recent one; this spares them the lock.
constinit thread_local std::array<Interned, kRecentCount> recent{};

// `make` runs under a lock, so it must intern nothing.
template <typename T, typename Make>
const T* find_or_make(uint64_t hash, Make make) {
  Interned& slot = recent[hash % kRecentCount];
  if (slot.hash != hash) {
    Shard& shard = shard_of(hash);
    const std::lock_guard lock(shard.mutex);
    const void*& object = shard.objects[hash];
    if (object == nullptr) object = make(shard.arena);
    slot = {hash, object};
  }
  return static_cast<const T*>(slot.object);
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

// A literal is made together with its clause and its node, so that a structure costs one look-up.
struct LiteralRecord {
  Node node;
  Literal literal;
  Clause clause;
  const Literal* literal_pointer;
};

const Literal* make_literal(Arena& arena, const Shape& shape, uint64_t hash, Type tag_key) {
  auto& [node, literal, clause, literal_pointer] = *arena.make<LiteralRecord>();
  static_cast<Shape&>(literal) = shape;
  literal.slots = arena.copy(shape.slots);
  literal.domains = arena.copy(shape.domains);
  literal.summary = summarise(shape, hash);
  literal.group = group_of(shape.kind, tag_of(shape, tag_key));
  literal.clause = &clause;
  literal.type = Type(&node);
  literal_pointer = &literal;
  clause = {.summary = literal.summary, .group = literal.group, .positives = {&literal_pointer, 1}};
  node.summary = literal.summary;
  node.summary.shapes = std::max<uint8_t>(node.summary.shapes, 1);
  node.kinds = shape.kind;
  node.clauses = {&literal.clause, 1};
  return &literal;
}

const Literal* make_top(Arena& arena, const Shape& shape) {
  auto* literal = const_cast<Literal*>(make_literal(arena, shape, hash_shape(shape), none()));
  literal->is_top = true;
  literal->type = of_kinds(shape.kind);
  return literal;
}

using TopLiterals = std::array<const Literal*, std::bit_width(kAllKinds)>;

TopLiterals make_tops() {
  static auto& arena = *new Arena();
  const std::array<Field, 2> anything{{{.value = term()}, {.value = term()}}};
  const Field nothing;
  const KeyDomain any_key{kAllKinds, term()};
  TopLiterals tops{};
  for (const Shape& shape :
       {Shape{.kind = kPid, .slots = {&nothing, 1}}, Shape{.kind = kCons, .slots = anything},
        Shape{.kind = kTuple, .open = true}, Shape{.kind = kMap, .domains = {&any_key, 1}},
        Shape{.kind = kFunction, .open = true}, Shape{.kind = kInstance}}) {
    tops[std::countr_zero<Kinds>(shape.kind)] = make_top(arena, shape);
  }
  return tops;
}

bool is_surely_inhabited(Literals positives, Literals negatives) {
  const Literal& first = *positives.front();
  if (first.kind == kFunction) return negatives.empty() || first.is_top;
  if (positives.size() > 1 || !first.summary.inhabited) return false;
  if (first.kind == kInstance) return first.is_top;
  return first.kind == kTuple && first.open && std::ranges::none_of(negatives, &Literal::open);
}

void normalise_clauses(NodeDraft& draft) {
  for (const Clause* clause : draft.clauses) {
    if (clause->is_literal() && clause->first().is_top) draft.base |= clause->kind();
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

uint64_t hash_draft(const NodeDraft& draft) {
  uint64_t hash = mix(kGroundSeed, draft.base | draft.atoms.size() << 16 | draft.strings.size() << 40);
  for (const Symbol name : draft.atoms) hash = mix(hash, name.hash());
  for (const Symbol text : draft.strings) hash = mix(hash, text.hash());
  for (const int64_t cut : draft.cuts) hash = mix(hash, static_cast<uint64_t>(cut));
  for (const Clause* clause : draft.clauses) hash = mix(hash, clause->summary.hash);
  return hash;
}

const Node* make_ground(Arena& arena, const NodeDraft& draft, uint64_t hash) {
  Node& node = *arena.make<Node>();
  node.base = draft.base;
  node.atoms = arena.copy(draft.atoms);
  node.strings = arena.copy(draft.strings);
  node.cuts = arena.copy(draft.cuts);
  node.clauses = arena.copy(draft.clauses);
  const Kinds listed = (node.atoms.empty() ? 0 : kAtom) | (node.strings.empty() ? 0 : kBinary) |
                       (node.cuts.empty() ? 0 : kInteger);
  node.whole = draft.base & ~listed;
  node.kinds = draft.base | listed;

  const size_t ranges = (node.cuts.size() + 1) / 2;
  const size_t scalars = node.atoms.size() + node.strings.size() + ranges + (node.whole != 0 ? 1 : 0);
  node.summary = {.hash = hash,
                  .size = saturate<uint32_t>(scalars),
                  .literals = saturate<uint8_t>(std::max({node.atoms.size(), node.strings.size(), ranges})),
                  .shapes = saturate<uint8_t>(node.clauses.size()),
                  .inhabited = node.kinds != 0};
  for (const Clause* clause : node.clauses) {
    include(node.summary, clause->summary);
    node.summary.inhabited |= clause->summary.inhabited;
    node.kinds |= clause->kind();
    node.is_knot |= clause->summary.recursive && !clause->is_literal();
  }
  return &node;
}

const Node* intern_ground(const NodeDraft& draft) {
  const uint64_t hash = hash_draft(draft);
  return find_or_make<Node>(hash, [&](Arena& arena) { return make_ground(arena, draft, hash); });
}

}  // namespace

NodeDraft NodeDraft::without_clauses(const Node& node) {
  return {.base = node.base,
          .atoms{node.atoms.begin(), node.atoms.end()},
          .strings{node.strings.begin(), node.strings.end()},
          .cuts{node.cuts.begin(), node.cuts.end()}};
}

Type of_kinds(Kinds kinds) {
  constinit static std::array<std::atomic<const Node*>, kAllKinds> nodes{};
  kinds &= kAllKinds;
  if (kinds == 0) return none();
  if (kinds == kAllKinds) return term();
  const Node* node = nodes[kinds].load(std::memory_order_acquire);
  if (node == nullptr) {
    node = intern_ground({.base = kinds});
    nodes[kinds].store(node, std::memory_order_release);
  }
  return Type(node);
}

Type intern(NodeDraft& draft) {
  normalise_clauses(draft);
  if (draft.atoms.empty() && draft.strings.empty() && draft.cuts.empty()) {
    if (draft.clauses.empty()) return of_kinds(draft.base);
    const Clause& first = *draft.clauses.front();
    if (draft.base == 0 && draft.clauses.size() == 1 && first.is_literal()) return first.first().type;
  }
  return Type(intern_ground(draft));
}

const Literal* intern(const Shape& shape) {
  if (holds_whole_kind(shape)) return top_literal(shape.kind);
  const uint64_t hash = hash_shape(shape);
  const Type tag_key = struct_key();
  return find_or_make<Literal>(hash, [&](Arena& arena) { return make_literal(arena, shape, hash, tag_key); });
}

const Clause* intern(Literals positives, Literals negatives) {
  if (positives.size() == 1 && negatives.empty()) return positives.front()->clause;
  uint64_t hash = mix(kClauseSeed, positives.size());
  for (const Literals side : {positives, negatives}) {
    for (const Literal* literal : side) hash = mix(hash, literal->summary.hash);
  }
  return find_or_make<Clause>(hash, [&](Arena& arena) {
    // A negative counts as a shape, so that widening sees a long list of them.
    Summary summary{.hash = hash,
                    .size = 0,
                    .shapes = saturate<uint8_t>(positives.size() + negatives.size()),
                    .inhabited = is_surely_inhabited(positives, negatives)};
    for (const Literals side : {positives, negatives}) {
      for (const Literal* literal : side) include(summary, literal->summary);
    }
    // The tagged sort last, and all of them have one tag.
    return arena.make<Clause>(summary, positives.back()->group, arena.copy(positives), arena.copy(negatives));
  });
}

Type intern_decision(Symbol variable, Type inside, Type outside) {
  if (inside == outside) return inside;
  const Node& yes = stored(inside);
  const Node& no = stored(outside);
  const uint64_t hash = mix(mix(mix(kDecisionSeed, variable.hash()), yes.summary.hash), no.summary.hash);
  return Type(find_or_make<Node>(hash, [&](Arena& arena) {
    Node* node = arena.make<Node>();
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
    node->variable = variable;
    node->inside = inside;
    node->outside = outside;
    return node;
  }));
}

const Node* intern_reference(const Summary& summary) {
  return find_or_make<Node>(
      summary.hash, [&](Arena& arena) { return arena.make<Node>(summary, Node::Form::kReference, true); });
}

Type type_of(const Clause* clause) {
  if (clause == nullptr) return none();
  if (clause->is_literal()) return clause->first().type;
  return Type(intern_ground({.clauses = {clause}}));
}

const Literal* top_literal(Kind kind) {
  static const TopLiterals tops = make_tops();
  return tops[std::countr_zero<Kinds>(kind)];
}

Clauses clauses_of(const Node& node, Kind kind) {
  if ((node.kinds & kind) == 0) return {};
  if ((node.whole & kind) != 0) return {&top_literal(kind)->clause, 1};
  if ((node.kinds & ~node.whole & kStructuredKinds) == kind) return node.clauses;
  const auto kind_index = [](const Clause* clause) { return clause->group >> kTagBits; };
  return std::ranges::equal_range(node.clauses, group_of(kind) >> kTagBits, {}, kind_index);
}

Type struct_key() {
  static const Type key = atom(Symbol("__struct__"));
  return key;
}

}  // namespace vennet::types
