#pragma once

// All that outlives one run of a function is in cells, which only grow. Reading a cell subscribes the
// running context to it, and a write that adds something has the readers run again.

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "profile/universe.h"

namespace vennet::profile {

struct Context;

struct Cell {
  Value value;  // Read it through Heap::read, except when the analysis is over.
  // Whether a dummy stays beside evidence, as it must in a parameter or a result.
  bool keeps_dummy = false;
  bool is_exact = false;  // It belongs to a context that has one list of arguments.

  // The heap's own.
  bool is_starved = false;
  bool has_overflowed = false;
  bool is_jumble = false;
  bool has_summaries = false;
  const Cell* root = nullptr;  // For a part of a summary: the outermost cell that made it.
  Value last_written;
  uint32_t last_run = 0;
  absl::InlinedVector<std::pair<Context*, uint32_t>, 1> readers;  // Each with the run that read it.
  std::vector<Cell*> followers;
};

struct Contents {
  absl::InlinedVector<Cell*, 2> arguments;  // One for each type parameter of the class.
  // The shape: a sequence's elements one by one, or a table's values by literal key. What is written to
  // these also reaches the last of `arguments`.
  absl::InlinedVector<Cell*, 2> positions;
  std::vector<std::pair<const Object*, Cell*>> fields;
  bool is_shaped = false;  // Nothing is in it but what the shape lists. Ask Heap::is_shaped.
  // Its shape is an accident, and is not printed: keys were added after it was made, or it holds the rest of
  // one call's arguments.
  bool is_irregular = false;
  Cell* shape = nullptr;  // Its readers run again when the shape changes.

  // The heap's own.
  bool is_summary = false;
  const Object* successor = nullptr;                // The older summary that has taken the place of this one.
  absl::InlinedVector<const Object*, 1> summaries;  // Those that follow it.
};

// Containers in one cell or variable. More give way to summaries, into which their contents flow. Summaries
// that meet in such a cell become one, so that data which goes everywhere costs no more than other data.
inline constexpr size_t kMaxContainers = 24;

// What tells allocations apart: any three things, as a rule an Expr, the running context and a detail.
struct Site {
  const void* place = nullptr;
  const void* owner = nullptr;
  const void* detail = nullptr;
};

class Heap {
 public:
  explicit Heap(Universe& universe) : universe_(universe) {}

  // For a run that reports faults. A cell merges what is written to it at all times, so a mixture of classes
  // in one does not show that each can reach a reader. From now on such a cell holds a dummy too, and no
  // cell loses its dummy: what has none is sure.
  void doubt_mixtures() { doubts_mixtures_ = true; }
  Value doubt(Value value) {
    return doubts_mixtures_ && value.has(kMarkMixed) ? universe_.unite(value, universe_.dummy()) : value;
  }

  // From now on, a cell that collects many unrelated classes holds only the unknown. In a large program such
  // a jumble spreads far, and every call on it is many calls.
  void forget_jumbles() { forgets_jumbles_ = true; }

  Cell& make_cell() { return cells_.emplace_back(); }
  // An attribute, a global and the like. `owner` is any address.
  Cell& cell(const void* owner, Symbol name);
  Cell* find_cell(const void* owner, Symbol name) const;

  // If the cell is still empty when all else has settled, it gets a dummy, so that its readers go on.
  Value read(Cell& cell);
  // The same, for a cell that may rightly stay empty.
  Value watch(Cell& cell) {
    ++accesses_;
    if (cell.last_run != run_ && reader_ != nullptr) subscribe(cell);
    return cell.value;
  }
  void write(Cell& cell, Value value);
  // From now on, all that `source` holds is in `target` too.
  void connect(Cell& source, Cell& target);
  // Has the readers run again.
  void notify(Cell& cell);

  // These return the same container for the same arguments. `type` must be complete; it may have no
  // parameters, for instances that are to be told apart by site.
  const Object* container(Site site, Class& type);
  // A shaped sequence, with the elements written to it.
  const Object* sequence(Site site, Class& type, std::span<const Value> elements);
  // A shaped table, for write_field.
  const Object* table(Site site, Class& type);

  // A type argument of a container, by `read`.
  Value argument(const Object* container, size_t index) {
    return read(*container->contents->arguments[index]);
  }
  // Adds to a type argument, behind the shape's back, and so dissolves the shape.
  void grow(const Object* container, size_t index, Value value);
  // False too for what is no container.
  bool is_shaped(const Object* object);
  void dissolve(const Object* container);
  // Null if the key has not been written. The caller runs again once it is.
  Cell* field(const Object* table, const Object* key);
  // `key` is a literal. It also reaches the first type argument.
  void write_field(const Object* table, const Object* key, Value value);

  // While this stays the same, nothing has used the heap.
  uint64_t accesses() const { return accesses_; }

  // Counts one loss of precision, for --stats. `cause` is a literal. Repeats with the same `place` count
  // once.
  void count_fallback(std::string_view cause, const void* place);
  const std::map<std::string, size_t>& fallbacks() const { return fallbacks_; }

 private:
  friend class Interpreter;
  using SiteKey = std::tuple<const void*, const void*, const void*, const Class*, size_t>;
  using Objects = absl::InlinedVector<const Object*, 16>;

  const Object* allocate(Site site, Class& type, size_t shape);
  const Object* make_container(Class& type, size_t shape, const Cell* owner);
  Cell& add_field(const Object* table, const Object* key);
  void subscribe(Cell& cell);
  bool absorb(Cell& cell, Value value);
  Value unseen(Cell& cell, Value value);
  Value summarise(Cell& cell, Value value);
  void add_to_summary(Cell& cell, const Object* container, Objects& summaries);
  const Object* make_summary(Cell& cell, Class& type, size_t shape);
  void follow(const Object* container, const Object* summary);
  bool feed_starved();

  Universe& universe_;
  std::deque<Cell> cells_;
  std::deque<Contents> contents_;
  absl::flat_hash_map<std::pair<const void*, Symbol>, Cell*> named_;
  absl::flat_hash_map<SiteKey, const Object*> containers_;

  // To followers, and to containers once summarised.
  absl::flat_hash_set<std::pair<const Cell*, const void*>> edges_;
  std::vector<Cell*> starved_;
  std::vector<std::pair<Cell*, Value>> pending_;
  bool is_writing_ = false;

  bool doubts_mixtures_ = false;
  bool forgets_jumbles_ = false;
  std::deque<Context*> dirty_;
  uint64_t accesses_ = 0;
  Context* reader_ = nullptr;
  uint32_t run_ = 0;
  absl::flat_hash_set<std::pair<const void*, const void*>> counted_;
  std::map<std::string, size_t> fallbacks_;
};

}  // namespace vennet::profile
