#include "syntax/tree.h"

#include <tree_sitter/api.h>

#include <algorithm>
#include <limits>
#include <memory>

#include "base/input_error.h"

namespace vennet::syntax {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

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
  Flattener(TSNode root, std::string_view source, std::string_view file, uint32_t max_nesting)
      : cursor_(ts_tree_cursor_new(root)),
        source_(source),
        file_(file),
        max_nesting_(max_nesting),
        columns_(source) {
    nodes_.reserve(ts_node_descendant_count(root));
  }
  Flattener(const Flattener&) = delete;
  ~Flattener() { ts_tree_cursor_delete(&cursor_); }

  std::vector<NodeData> flatten() {
    copy_subtree(0, 0);
    return std::move(nodes_);
  }

 private:
  void copy_subtree(uint32_t parent, uint32_t depth) {
    const uint32_t index = nodes_.size();
    nodes_.push_back(current_node());
    nodes_[index].to_parent = index - parent;
    if (depth > max_nesting_) {
      throw InputError(std::string(file_) + ":" + std::to_string(nodes_[index].position.line) +
                       ": the code is nested more than " + std::to_string(max_nesting_) + " levels deep");
    }
    if (!ts_tree_cursor_goto_first_child(&cursor_)) return;
    do {
      copy_subtree(index, depth + 1);
    } while (ts_tree_cursor_goto_next_sibling(&cursor_));
    ts_tree_cursor_goto_parent(&cursor_);
    nodes_[index].size = nodes_.size() - index;
  }

  NodeData current_node() {
    const TSNode node = ts_tree_cursor_current_node(&cursor_);
    const uint32_t start = ts_node_start_byte(node);
    const TSPoint point = ts_node_start_point(node);
    const bool error = ts_node_is_error(node) || ts_node_is_missing(node);
    return {.text = source_.data() + start,
            .length = ts_node_end_byte(node) - start,
            .position = {point.row + 1, columns_.column(start, point.column)},
            .end_line = ts_node_end_point(node).row + 1,
            .kind = ts_node_symbol(node),
            .field = ts_tree_cursor_current_field_id(&cursor_),
            .named = ts_node_is_named(node),
            .extra = ts_node_is_extra(node),
            .error = error,
            .has_error = error || ts_node_has_error(node)};
  }

  TSTreeCursor cursor_;
  std::string_view source_;
  std::string_view file_;
  uint32_t max_nesting_;
  ColumnCounter columns_;
  std::vector<NodeData> nodes_;
};

}  // namespace

Tree::Tree(Grammar grammar, std::string_view source, std::string_view file, uint32_t max_nesting) {
  if (source.size() >= std::numeric_limits<uint32_t>::max()) {
    throw InputError(std::string(file) + ": the file is larger than 4 GB");
  }
  if (source.starts_with(kByteOrderMark)) source.remove_prefix(kByteOrderMark.size());
  const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser(ts_parser_new(), ts_parser_delete);
  ts_parser_set_language(parser.get(), grammar.language());
  const std::unique_ptr<TSTree, decltype(&ts_tree_delete)> tree(
      ts_parser_parse_string(parser.get(), nullptr, source.data(), source.size()), ts_tree_delete);
  nodes_ = Flattener(ts_tree_root_node(tree.get()), source, file, max_nesting).flatten();
}

Node Node::next_sibling() const {
  const NodeData* parent = data_ - data_->to_parent;
  const NodeData* next = data_ + data_->size;
  return next < parent + parent->size ? Node(next) : Node();
}

Node Node::child_of_kind(Kind kind) const {
  for (const Node child : children()) {
    if (child.kind() == kind) return child;
  }
  return {};
}

Node Node::first_error() const {
  if (!has_error()) return {};
  if (is_error()) return *this;
  for (const Node child : children()) {
    if (child.has_error()) return child.first_error();
  }
  return *this;  // The missing token is a hidden one.
}

std::string Node::dump(Grammar grammar) const {
  std::string text = "(" + std::string(grammar.kind_name(kind()));
  for (const Node child : children()) {
    if (!child.is_named() && child.field() == 0) continue;
    text += ' ';
    if (child.field() != 0) text.append(grammar.field_name(child.field())).append(": ");
    text += child.dump(grammar);
  }
  return text + ")";
}

size_t Children::size() const {
  size_t count = 0;
  for (Children rest = *this; !rest.empty(); ++rest) ++count;
  return count;
}

Node Children::operator[](size_t index) const {
  for (const Node node : *this) {
    if (index-- == 0) return node;
  }
  return {};
}

std::vector<Node> Children::to_vector() const {
  std::vector<Node> nodes;
  for (const Node node : *this) nodes.push_back(node);
  return nodes;
}

}  // namespace vennet::syntax
