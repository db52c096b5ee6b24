#include "profile/heap.h"

#include <algorithm>

#include "profile/context.h"

namespace vennet::profile {
namespace {

// A shape is a sequence's length, or one of these.
constexpr size_t kNoShape = SIZE_MAX;
constexpr size_t kTableShape = SIZE_MAX - 1;

// Summaries that follow one container.
constexpr size_t kMaxFollowingSummaries = 16;
// Summaries that keep a shape, in one cell.
constexpr size_t kMaxShapedSummaries = 4;

// A cell with more objects says nothing that a reader could use, and takes only the unknown from then on.
constexpr size_t kMaxMembers = 160;
// The unrelated classes in one cell, for Heap::forget_jumbles.
constexpr size_t kMaxFamilies = 18;
// A table with more literal keys is data rather than a record.
constexpr size_t kMaxFields = 48;

size_t shape_of(const Contents& contents) {
  if (!contents.is_shaped) return kNoShape;
  return contents.arguments.size() == 2 ? kTableShape : contents.positions.size();
}

bool is_container(const Object* object) {
  return object->kind == ObjectKind::kContainer && !object->contents->arguments.empty();
}

const Object* latest(const Object* container) {
  while (const Object* next = container->contents->successor) {
    // Halving the path keeps it short.
    if (next->contents->successor != nullptr) container->contents->successor = next->contents->successor;
    container = container->contents->successor;
  }
  return container;
}

// A container that goes everywhere is known by one of its summaries, which then merges with those it meets.
// Else each summary along a ring would take in the whole ring.
const Object* stand_in(const Object* container) {
  const auto& summaries = latest(container)->contents->summaries;
  return latest(summaries.size() >= kMaxFollowingSummaries ? summaries.front() : container);
}

// Classes are related if they share an ancestor that some other class lacks.
bool is_jumble(Value value) {
  absl::InlinedVector<const Class*, 64> types;
  for (const Object* object : value) {
    if (object->type != nullptr && !object->type->ancestors.empty() &&
        std::ranges::find(types, object->type) == types.end())
      types.push_back(object->type);
  }
  if (types.size() <= kMaxFamilies) return false;
  const std::vector<Class*>& first = types[0]->ancestors;
  size_t shared = SIZE_MAX;
  for (const Class* type : types) {
    const std::vector<Class*>& lineage = type->ancestors;
    shared = std::min<size_t>(
        shared, std::mismatch(lineage.rbegin(), lineage.rend(), first.rbegin(), first.rend()).first -
                    lineage.rbegin());
  }
  absl::InlinedVector<const Class*, 16> founders;
  for (const Class* type : types) {
    const Class* founder =
        type->ancestors.rbegin()[static_cast<ptrdiff_t>(std::min(shared, type->ancestors.size() - 1))];
    if (std::ranges::find(founders, founder) == founders.end()) founders.push_back(founder);
    if (founders.size() > kMaxFamilies) return true;
  }
  return false;
}

bool holds(std::span<const Object* const> objects, const Object* object) {
  return std::ranges::find(objects, object) != objects.end();
}

}  // namespace

Cell& Heap::cell(const void* owner, Symbol name) {
  ++accesses_;
  Cell*& cell = named_[{owner, name}];
  if (cell == nullptr) cell = &make_cell();
  return *cell;
}

Cell* Heap::find_cell(const void* owner, Symbol name) const {
  const auto found = named_.find({owner, name});
  return found == named_.end() ? nullptr : found->second;
}

void Heap::subscribe(Cell& cell) {
  cell.last_run = run_;
  // A cell that seldom changes would else list every run that ever read it.
  if (cell.readers.size() == cell.readers.capacity()) {
    const auto is_past = [](const auto& reader) { return reader.first->runs != reader.second; };
    cell.readers.erase(std::remove_if(cell.readers.begin(), cell.readers.end(), is_past), cell.readers.end());
    if (cell.readers.size() > cell.readers.capacity() / 2) cell.readers.reserve(2 * cell.readers.capacity());
  }
  cell.readers.push_back({reader_, reader_->runs});
}

Value Heap::read(Cell& cell) {
  if (cell.value.empty() && !cell.is_starved && reader_ != nullptr) {
    cell.is_starved = true;
    starved_.push_back(&cell);
  }
  return watch(cell);
}

void Heap::notify(Cell& cell) {
  for (const auto& [context, run] : cell.readers) {
    // A later run that did not read the cell, or not yet, has not missed anything.
    if (context->runs != run || context->is_dirty) continue;
    context->is_dirty = true;
    dirty_.push_back(context);
  }
  cell.readers.erase(cell.readers.begin(), cell.readers.end());  // It keeps its room.
  cell.last_run = 0;
}

void Heap::write(Cell& cell, Value value) {
  ++accesses_;
  if (value.empty() || value == cell.value) return;
  pending_.emplace_back(&cell, value);
  if (is_writing_) return;
  is_writing_ = true;
  while (!pending_.empty()) {
    const auto [target, added] = pending_.back();
    pending_.pop_back();

    if (!absorb(*target, added)) continue;
    notify(*target);
    for (Cell* follower : target->followers) pending_.emplace_back(follower, target->value);
  }
  is_writing_ = false;
}

bool Heap::absorb(Cell& cell, Value value) {
  if (cell.is_jumble) return false;
  if (std::exchange(cell.last_written, value) == value && !value.has(kMarkDummy)) return false;
  if (cell.has_overflowed && value.container_count() > 0) value = unseen(cell, value);
  Value united = universe_.unite(cell.value, value);
  if (united == cell.value) return false;
  if (united.container_count() > (cell.has_summaries ? cell.value.container_count() : kMaxContainers)) {
    united = summarise(cell, united);
  }
  // Looking once for every few new members is enough.
  const bool has_grown = united.size() > kMaxFamilies && united.size() / 8 > cell.value.size() / 8;
  cell.is_jumble = forgets_jumbles_ && has_grown && (united.size() > kMaxMembers || is_jumble(united));
  if (cell.is_jumble || united.size() > kMaxMembers) {
    count_fallback("union too large", &cell);
    united = universe_.unite(cell.is_jumble ? Value() : cell.value, universe_.unknown());
  }
  if (!cell.is_exact) united = doubt(united);
  if (!cell.keeps_dummy && !doubts_mixtures_ && united.has(kMarkEvidence))
    united = universe_.without_dummy(united);
  return std::exchange(cell.value, united) != united;
}

// Without the containers that the cell has taken before.
Value Heap::unseen(Cell& cell, Value value) {
  return universe_.filter(value, [&](const Object* object) {
    return !is_container(object) || !edges_.contains({&cell, object});
  });
}

// Where a summary has come with what it stands for, it will do.
Value Heap::summarise(Cell& cell, Value value) {
  cell.has_overflowed = true;
  Objects members;
  Objects containers;
  for (const Object* object : value) {
    if (!is_container(object)) {
      members.push_back(object);
      continue;
    }
    edges_.emplace(&cell, object);
    if (const Object* chosen = stand_in(object); !holds(containers, chosen)) containers.push_back(chosen);
  }
  Objects uncovered;
  for (const Object* container : containers) {
    const auto is_here = [&](const Object* summary) {
      return latest(summary) != container && holds(containers, latest(summary));
    };
    if (std::ranges::none_of(container->contents->summaries, is_here)) uncovered.push_back(container);
  }
  cell.has_summaries |= uncovered.size() > kMaxContainers;
  Objects kept = cell.has_summaries ? Objects() : uncovered;
  if (cell.has_summaries) {
    std::ranges::sort(uncovered, {}, [](const Object* object) {
      return std::pair(!object->contents->is_summary, object->id);
    });
    for (const Object* container : uncovered) add_to_summary(cell, container, kept);
  }
  members.insert(members.end(), kept.begin(), kept.end());
  return universe_.of(members);
}

void Heap::add_to_summary(Cell& cell, const Object* container, Objects& summaries) {
  const auto find = [&](size_t shape) {
    return std::ranges::find_if(summaries, [&](const Object* summary) {
      return summary->type == container->type && shape_of(*summary->contents) == shape;
    });
  };
  const size_t own_shape = shape_of(*container->contents);
  const bool loses_shape =
      own_shape == 0 || (find(own_shape) == summaries.end() && summaries.size() >= kMaxShapedSummaries);
  const size_t shape = loses_shape ? kNoShape : own_shape;
  auto summary = find(shape);
  if (summary == summaries.end()) {
    const bool serves = container->contents->is_summary && shape == own_shape;
    summary = summaries.insert(summary, serves ? container : make_summary(cell, *container->type, shape));
  }
  if (*summary == container) return;
  follow(container, *summary);
  if (container->contents->is_summary && shape == own_shape) container->contents->successor = *summary;
}

const Object* Heap::make_summary(Cell& cell, Class& type, size_t shape) {
  count_fallback("containers merged", &cell);
  if (cell.root == nullptr) return make_container(type, shape, &cell);
  // Cyclic data would make summaries within summaries for ever, so these contain each other.
  const Object*& nested = containers_[{cell.root, nullptr, nullptr, &type, shape}];
  if (nested == nullptr) nested = make_container(type, shape, &cell);
  return latest(nested);
}

void Heap::follow(const Object* container, const Object* summary) {
  Contents& source = *container->contents;
  const Contents& target = *summary->contents;
  if (holds(source.summaries, summary)) return;
  source.summaries.push_back(summary);
  for (size_t index = 0; index < source.arguments.size(); ++index) {
    connect(*source.arguments[index], *target.arguments[index]);
  }
  if (!target.is_shaped) return;
  if (!source.is_shaped) return dissolve(summary);
  for (size_t index = 0; index < target.positions.size(); ++index) {
    connect(*source.positions[index], *target.positions[index]);
  }
  for (size_t index = 0; index < source.fields.size(); ++index) {
    const auto [key, cell] = source.fields[index];
    connect(*cell, add_field(summary, key));
  }
}

void Heap::connect(Cell& source, Cell& target) {
  ++accesses_;
  if (&source == &target || !edges_.emplace(&source, &target).second) return;
  source.followers.push_back(&target);
  write(target, source.value);
}

// A summary has an `owner`.
const Object* Heap::make_container(Class& type, size_t shape, const Cell* owner) {
  Contents& contents = contents_.emplace_back();
  const auto make = [&] {
    Cell& cell = make_cell();
    if (owner != nullptr) cell.root = owner->root != nullptr ? owner->root : owner;
    return &cell;
  };
  for (size_t index = 0; index < type.parameters.size(); ++index) contents.arguments.push_back(make());
  contents.is_summary = owner != nullptr;
  contents.is_shaped = shape != kNoShape && !contents.arguments.empty();
  if (contents.is_shaped) contents.shape = make();
  for (size_t index = 0; contents.is_shaped && shape != kTableShape && index < shape; ++index) {
    contents.positions.push_back(make());
    contents.positions.back()->followers.push_back(contents.arguments.back());
  }
  return universe_.make(
      {.kind = ObjectKind::kContainer, .truth = type.truth, .type = &type, .contents = &contents});
}

const Object* Heap::allocate(Site site, Class& type, size_t shape) {
  ++accesses_;
  const Object*& container = containers_[{site.place, site.owner, site.detail, &type, shape}];
  if (container == nullptr) container = make_container(type, shape, nullptr);
  return container;
}

const Object* Heap::container(Site site, Class& type) {
  return allocate(site, type, kNoShape);
}

const Object* Heap::table(Site site, Class& type) {
  return allocate(site, type, kTableShape);
}

const Object* Heap::sequence(Site site, Class& type, std::span<const Value> elements) {
  const Object* sequence = allocate(site, type, elements.size());
  const auto& positions = sequence->contents->positions;
  for (size_t index = 0; index < positions.size(); ++index) write(*positions[index], elements[index]);
  return sequence;
}

void Heap::grow(const Object* container, size_t index, Value value) {
  if (value.empty()) return;
  dissolve(container);
  write(*container->contents->arguments[index], value);
}

bool Heap::is_shaped(const Object* object) {
  if (object->contents == nullptr || !object->contents->is_shaped) return false;
  watch(*object->contents->shape);
  return true;
}

void Heap::dissolve(const Object* container) {
  if (container->contents == nullptr || !std::exchange(container->contents->is_shaped, false)) return;
  notify(*container->contents->shape);
  for (const Object* summary : container->contents->summaries) dissolve(summary);
}

Cell* Heap::field(const Object* table, const Object* key) {
  for (const auto& [known, cell] : table->contents->fields) {
    if (known == key) return cell;
  }
  if (table->contents->shape != nullptr) watch(*table->contents->shape);
  return nullptr;
}

Cell& Heap::add_field(const Object* table, const Object* key) {
  Contents& contents = *table->contents;
  for (const auto& [known, cell] : contents.fields) {
    if (known == key) return *cell;
  }
  write(*contents.arguments.front(), key->value);
  if (contents.fields.size() == kMaxFields) dissolve(table);
  if (!contents.is_shaped) return *contents.arguments.back();
  Cell& cell = make_cell();

  cell.root = contents.shape->root;
  cell.followers.push_back(contents.arguments.back());
  contents.fields.emplace_back(key, &cell);
  notify(*contents.shape);
  for (size_t index = 0; index < contents.summaries.size(); ++index) {
    const Object* summary = contents.summaries[index];
    if (summary->contents->is_shaped) connect(cell, add_field(summary, key));
  }
  return cell;
}

void Heap::write_field(const Object* table, const Object* key, Value value) {
  write(add_field(table, key), value);
}

bool Heap::feed_starved() {
  bool fed = false;
  for (Cell* cell : std::exchange(starved_, {})) {
    if (!cell->value.empty()) continue;
    write(*cell, universe_.dummy());
    fed = true;
  }
  return fed;
}

void Heap::count_fallback(std::string_view cause, const void* place) {
  if (counted_.emplace(cause.data(), place).second) ++fallbacks_[std::string(cause)];
}

}  // namespace vennet::profile
