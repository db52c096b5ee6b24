#pragma once

// Syntax trees from tree-sitter, copied once into a flat array in source order. Every step through
// tree-sitter's own nodes walks its hidden rules again; here a step is an addition.

#include <cstddef>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "base/position.h"
#include "syntax/grammar.h"

namespace vennet::syntax {

// Passes over a tree recurse, so its depth is bounded. Python itself refuses 200 open brackets, and
// chains of operators or calls in generated code reach a few hundred links.
inline constexpr uint32_t kMaxNesting = 1000;

struct NodeData {
  const char* text = nullptr;
  uint32_t length = 0;
  Position position;
  uint32_t end_line = 0;
  uint32_t size = 1;       // Itself and all below it.
  uint32_t to_parent = 0;  // How far back its parent is; zero for the root.
  Kind kind = 0;
  Field field = 0;
  bool named = false;
  bool extra = false;
  bool error = false;
  bool has_error = false;
};

class Children;

// A handle, valid while its tree and the source text live. The absent node is false, has kind zero,
// no text and no children, so that look-ups can be chained.
class Node {
 public:
  Node() = default;
  explicit Node(const NodeData* data) : data_(data) {}

  explicit operator bool() const { return data_ != &kAbsent; }
  bool operator==(const Node&) const = default;
  // Its identity, for use as a key.
  const NodeData* data() const { return data_; }

  Kind kind() const { return data_->kind; }
  // The field of its parent that it fills.
  Field field() const { return data_->field; }
  bool is_named() const { return data_->named; }
  // A comment or the like, which may stand anywhere.
  bool is_extra() const { return data_->extra; }
  // Text that did not parse, or a token that the parser had to make up.
  bool is_error() const { return data_->error; }
  // It or something below it is an error.
  bool has_error() const { return data_->has_error; }

  std::string_view text() const { return {data_->text, data_->length}; }
  Position position() const { return data_->position; }
  uint32_t end_line() const { return data_->end_line; }

  Node parent() const { return data_->to_parent == 0 ? Node() : Node(data_ - data_->to_parent); }
  // Tokens and comments included.
  Node next_sibling() const;
  // The first child in the field.
  Node child(Field field) const;

  // The first of named_children().
  Node first() const;

  // All of them: tokens and comments too.
  Children children() const;
  Children children(Field field) const;
  // Without tokens and comments.
  Children named_children() const;
  // Itself and all below it, in source order.
  Children descendants() const;

  // The first error at or below it, if there is one.
  Node first_error() const;
  // As an S-expression.
  std::string dump(Grammar grammar) const;

 private:
  static constexpr NodeData kAbsent{};
  const NodeData* data_ = &kAbsent;
};

class Children {
 public:
  enum class Filter : uint8_t { kAll, kNamed, kField, kDescendants };

  Children(const NodeData* first, const NodeData* end, Filter filter, Field field = 0)
      : current_(first), end_(end), filter_(filter), field_(field) {
    skip();
  }

  // The range is its own iterator.
  Children begin() const { return *this; }
  std::default_sentinel_t end() const { return {}; }
  bool operator==(std::default_sentinel_t) const { return empty(); }
  Node operator*() const { return Node(current_); }
  Children& operator++() {
    current_ += filter_ == Filter::kDescendants ? 1 : current_->size;
    skip();
    return *this;
  }

  bool empty() const { return current_ == end_; }
  size_t size() const;
  // The absent node past the end. Takes time in proportion to `index`.
  Node operator[](size_t index) const;
  std::vector<Node> to_vector() const;

 private:
  bool wanted() const {
    if (filter_ == Filter::kNamed) return current_->named && (!current_->extra || current_->error);
    return filter_ != Filter::kField || current_->field == field_;
  }
  void skip() {
    while (current_ != end_ && !wanted()) current_ += current_->size;
  }

  const NodeData* current_;
  const NodeData* end_;
  Filter filter_;
  Field field_;
};

inline Children Node::children() const {
  return {data_ + 1, data_ + data_->size, Children::Filter::kAll};
}
inline Children Node::children(Field field) const {
  return {data_ + 1, data_ + data_->size, Children::Filter::kField, field};
}
inline Children Node::named_children() const {
  return {data_ + 1, data_ + data_->size, Children::Filter::kNamed};
}
inline Children Node::descendants() const {
  return {*this ? data_ : data_ + 1, data_ + data_->size, Children::Filter::kDescendants};
}
inline Node Node::child(Field field) const {
  const Children found = children(field);
  return found.empty() ? Node() : *found;
}
inline Node Node::first() const {
  const Children found = named_children();
  return found.empty() ? Node() : *found;
}

// Moving a tree leaves its nodes valid.
class Tree {
 public:
  // `source` is UTF-8, with or without a byte order mark, and must outlive the tree. Text that does not
  // parse becomes error nodes. Nesting past kMaxNesting throws an InputError that names `file`.
  // Any thread may parse.
  Tree(Grammar grammar, std::string_view source, std::string_view file, uint32_t max_nesting = kMaxNesting);

  Node root() const { return Node(nodes_.data()); }

 private:
  std::vector<NodeData> nodes_;
};

}  // namespace vennet::syntax
