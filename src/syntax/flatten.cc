// This reads the private structures of the pinned tree-sitter. Its public cursor climbs through the hidden
// rules again for each node's field and kind, which costs a quarter as much as parsing.

#include "syntax/flatten.h"

#include <fmt/core.h>
#include <language.h>
#include <subtree.h>
#include <tree.h>

#include <algorithm>
#include <utility>

#include "base/input_error.h"

namespace vennet::syntax {
namespace {

// Turns byte columns into code points. Nodes come in source order, so each byte is counted once.
class ColumnCounter {
 public:
  explicit ColumnCounter(std::string_view source) : source_(source) {}

  uint32_t column(uint32_t offset, uint32_t byte_column) {
    const uint32_t line_start = offset - byte_column;
    if (counted_to_ <= line_start || counted_to_ > offset) {
      counted_to_ = line_start;
      column_ = 1;
    }
    column_ += std::count_if(source_.begin() + counted_to_, source_.begin() + offset,
                             [](char byte) { return (byte & 0xC0) != 0x80; });
    counted_to_ = offset;
    return column_;
  }

 private:
  std::string_view source_;
  uint32_t counted_to_ = 0;
  uint32_t column_ = 1;
};

class Flattener {
 public:
  Flattener(const TSLanguage* language, std::string_view source, std::string_view file, uint32_t max_nesting)
      : language_(language), source_(source), file_(file), max_nesting_(max_nesting), columns_(source) {}

  std::vector<NodeData> flatten(Subtree root) {
    nodes_.reserve(ts_subtree_visible_descendant_count(root) + 1);
    add_node(root, ts_subtree_padding(root), 0, 0, 0);
    if (ts_subtree_child_count(root) > 0) open_.push_back({.subtree = root});
    while (!open_.empty()) {
      if (open_.back().next < open_.back().subtree.ptr->child_count) {
        visit_next_child();
      } else {
        nodes_[open_.back().holder].size = nodes_.size() - open_.back().holder;
        open_.pop_back();
      }
    }
    return std::move(nodes_);
  }

 private:
  // A subtree whose children are being visited. Hidden ones nest without limit, hence no recursion.
  struct Open {
    Subtree subtree;
    Length position{};    // Of its next child's padding.
    uint32_t holder = 0;  // Its node, or the nearest above it if it is hidden.
    uint32_t depth = 0;
    Field field = 0;  // What a hidden one fills, and so its children.
    uint32_t next = 0;
    uint32_t next_in_rule = 0;  // Not counting comments.
  };

  void visit_next_child() {
    Open& parent = open_.back();
    const Subtree child = ts_subtree_children(parent.subtree)[parent.next++];
    Open opened{
        .subtree = child, .position = parent.position, .holder = parent.holder, .depth = parent.depth};
    parent.position = length_add(parent.position, ts_subtree_total_size(child));

    TSSymbol alias = 0;
    if (!ts_subtree_extra(child)) {
      alias = ts_language_alias_at(language_, parent.subtree.ptr->production_id, parent.next_in_rule);
      opened.field = field_of_next(parent);
      ++parent.next_in_rule;
    }
    if (alias != 0 || ts_subtree_visible(child)) {
      opened.holder = nodes_.size();
      add_node(child, length_add(opened.position, ts_subtree_padding(child)), alias,
               std::exchange(opened.field, 0), parent.holder);
      if (++opened.depth > max_nesting_) {
        throw InputError(fmt::format("{}:{}: the code is nested more than {} levels deep", file_,
                                     nodes_.back().position.line, max_nesting_));
      }
    }
    if (ts_subtree_visible_child_count(child) > 0) open_.push_back(opened);
  }

  Field field_of_next(const Open& parent) const {
    const TSFieldMapEntry* entry = nullptr;
    const TSFieldMapEntry* end = nullptr;
    ts_language_field_map(language_, parent.subtree.ptr->production_id, &entry, &end);
    for (; entry != end; ++entry) {
      if (!entry->inherited && entry->child_index == parent.next_in_rule) return entry->field_id;
    }
    return parent.field;
  }

  void add_node(Subtree subtree, Length start, TSSymbol alias, Field field, uint32_t parent) {
    const Length size = ts_subtree_size(subtree);
    const Kind kind = ts_language_public_symbol(language_, alias != 0 ? alias : ts_subtree_symbol(subtree));
    const bool error = kind == ts_builtin_sym_error || ts_subtree_missing(subtree);
    nodes_.push_back({.text = source_.data() + start.bytes,
                      .length = size.bytes,
                      .position = {start.extent.row + 1, columns_.column(start.bytes, start.extent.column)},
                      .end_line = start.extent.row + size.extent.row + 1,
                      .to_parent = static_cast<uint32_t>(nodes_.size()) - parent,
                      .kind = kind,
                      .field = field,
                      .named = alias != 0 ? ts_language_symbol_metadata(language_, alias).named
                                          : ts_subtree_named(subtree),
                      .extra = ts_subtree_extra(subtree),
                      .error = error,
                      .has_error = error || ts_subtree_error_cost(subtree) > 0});
  }

  const TSLanguage* language_;
  std::string_view source_;
  std::string_view file_;
  uint32_t max_nesting_;
  ColumnCounter columns_;
  std::vector<Open> open_;
  std::vector<NodeData> nodes_;
};

}  // namespace

std::vector<NodeData> flatten(const TSTree& tree, std::string_view source, std::string_view file,
                              uint32_t max_nesting) {
  return Flattener(tree.language, source, file, max_nesting).flatten(tree.root);
}

}  // namespace vennet::syntax
