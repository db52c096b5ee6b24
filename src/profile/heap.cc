#include "profile/heap.h"

#include <algorithm>

#include "profile/context.h"

namespace vennet::profile {
namespace {

// A shape is a sequence's length, or one of these.
constexpr size_t kNoShape = SIZE_MAX;
constexpr size_t kTableShape = SIZE_MAX - 1;

// Containers in one cell. Further ones flow into a summary that the cell owns.
constexpr size_t kMaxContainers = 6;
// Summaries that keep a shape, in one cell.
constexpr size_t kMaxShapedSummaries = 4;
// Summaries within summaries. Cyclic data would make them for ever.
constexpr uint8_t kMaxSummaryDepth = 3;
// A cell with more objects says nothing that a reader could use, and takes only the unknown from then on.
constexpr size_t kMaxMembers = 160;
// A table with more literal keys is data rather than a record.
constexpr size_t kMaxFields = 48;

size_t shape_of(const Contents& contents) {
  if (!contents.is_shaped) return kNoShape;
  return contents.arguments.size() == 2 ? kTableShape : contents.positions.size();
}

bool is_container(const Object* object) {
  return object->kind == ObjectKind::kContainer && !object->contents->arguments.empty();
}

}  // namespace

Cell& Heap::cell(const void* owner, Symbol name) {
  Cell*& cell = named_[{owner, name}];
  if (cell == nullptr) cell = &make_cell();
  return *cell;
}

Cell* Heap::find_cell(const void* owner, Symbol name) const {
  const auto found = named_.find({owner, name});
  return found == named_.end() ? nullptr : found->second;
}

Value Heap::watch(Cell& cell) {
  if (reader_ != nullptr && cell.last_run != run_) {
    cell.last_run = run_;
    cell.readers.push_back({reader_, reader_->runs});
  }
  return cell.value;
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
  cell.readers.clear();
  cell.last_run = 0;
}

void Heap::write(Cell& cell, Value value) {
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
  Value united = universe_.unite(cell.value, value);
  if (united == cell.value) return false;
  if (united.has(kMarkContainer) && (cell.has_summaries || united.size() > kMaxContainers)) {
    united = universe_.unite(cell.value, summarise(cell, value));
  }
  if (united.size() > kMaxMembers) {
    count_fallback("union too large", &cell);
    united = universe_.unite(cell.value, universe_.unknown());
  }
  if (!cell.keeps_dummy && united.has(kMarkEvidence)) united = universe_.without_dummy(united);
  return std::exchange(cell.value, united) != united;
}

Value Heap::summarise(Cell& cell, Value value) {
  size_t count = std::count_if(cell.value.begin(), cell.value.end(), is_container);
  absl::InlinedVector<const Object*, 16> members;
  for (const Object* object : value) {
    if (!is_container(object) || cell.value.contains(object) || ++count <= kMaxContainers) {
      members.push_back(object);
    } else if (cell.depth >= kMaxSummaryDepth) {
      count_fallback("containers nested too deeply", &cell);
      members.push_back(universe_.unknown().only());
    } else {
      members.push_back(summary_for(cell, object));
    }
  }
  return universe_.of(members);
}

const Object* Heap::summary_for(Cell& cell, const Object* container) {
  cell.has_summaries = true;
  std::vector<Summary>& summaries = summaries_[&cell];
  const auto find = [&](size_t shape) -> const Object* {
    for (const Summary& summary : summaries) {
      if (summary.container->type == container->type && summary.shape == shape) return summary.container;
    }
    return nullptr;
  };
  size_t shape = shape_of(*container->contents);
  if (shape == 0 || (find(shape) == nullptr && summaries.size() >= kMaxShapedSummaries)) shape = kNoShape;
  const Object* summary = find(shape);
  if (summary == nullptr) {
    summary = make_container(*container->type, shape, cell.depth + 1);
    summaries.push_back({summary, shape});
  }
  follow(container, summary);
  return summary;
}

void Heap::follow(const Object* container, const Object* summary) {
  const Contents& source = *container->contents;
  const Contents& target = *summary->contents;
  if (container == summary || !edges_.emplace(source.arguments[0], summary).second) return;
  for (size_t index = 0; index < source.arguments.size(); ++index) {
    connect(*source.arguments[index], *target.arguments[index]);
  }
  if (!target.is_shaped) return;
  summarised_by_[container].push_back(summary);
  for (size_t index = 0; index < target.positions.size(); ++index) {
    connect(*source.positions[index], *target.positions[index]);
  }
  for (size_t index = 0; index < source.fields.size(); ++index) {
    const auto [key, cell] = source.fields[index];
    connect(*cell, add_field(summary, key));
  }
}

void Heap::connect(Cell& source, Cell& target) {
  if (&source == &target || !edges_.emplace(&source, &target).second) return;
  source.followers.push_back(&target);
  write(target, source.value);
}

const Object* Heap::make_container(Class& type, size_t shape, uint8_t depth) {
  Contents& contents = contents_.emplace_back();
  const auto make = [&] {
    Cell& cell = make_cell();
    cell.depth = depth;
    return &cell;
  };
  for (size_t index = 0; index < type.parameters.size(); ++index) contents.arguments.push_back(make());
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
  const Object*& container = containers_[{site.place, site.owner, site.detail, &type, shape}];
  if (container == nullptr) container = make_container(type, shape, 0);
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
  const auto summaries = summarised_by_.extract(container);
  if (summaries.empty()) return;
  for (const Object* summary : summaries.mapped()) dissolve(summary);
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
  cell.depth = contents.shape->depth;
  cell.followers.push_back(contents.arguments.back());
  contents.fields.emplace_back(key, &cell);
  notify(*contents.shape);
  if (const auto found = summarised_by_.find(table); found != summarised_by_.end()) {
    for (const Object* summary : std::vector(found->second)) connect(cell, add_field(summary, key));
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
  if (counted_.emplace(Symbol(cause), place).second) ++fallbacks_[std::string(cause)];
}

}  // namespace vennet::profile
