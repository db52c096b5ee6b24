#include "syntax/tree.h"

#include <tree_sitter/api.h>

#include <algorithm>
#include <limits>
#include <memory>

#include "base/files.h"
#include "base/input_error.h"
#include "syntax/flatten.h"

namespace vennet::syntax {

Tree::Tree(Grammar grammar, std::string_view source, std::string_view file, uint32_t max_nesting) {
  if (source.size() >= std::numeric_limits<uint32_t>::max()) {
    throw InputError(std::string(file) + ": the file is larger than 4 GB");
  }
  if (source.starts_with(kByteOrderMark)) source.remove_prefix(kByteOrderMark.size());
  const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> parser(ts_parser_new(), ts_parser_delete);
  ts_parser_set_language(parser.get(), grammar.language());
  const std::unique_ptr<TSTree, decltype(&ts_tree_delete)> tree(
      ts_parser_parse_string(parser.get(), nullptr, source.data(), source.size()), ts_tree_delete);
  nodes_ = flatten(*tree, source, file, max_nesting);
}

Node Node::next_sibling() const {
  const NodeData* parent = data_ - data_->to_parent;
  const NodeData* next = data_ + data_->size;
  return next < parent + parent->size ? Node(next) : Node();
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
