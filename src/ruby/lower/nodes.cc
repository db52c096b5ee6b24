#include "ruby/lower/nodes.h"

namespace vennet::ruby {

NodeKind kind_of(syntax::Node node) {
  static const std::vector<NodeKind> kinds = [] {
    const syntax::Grammar grammar = syntax::Grammar::ruby();
    std::vector<NodeKind> table(grammar.kind_count(), NodeKind::kOther);
#define VENNET_ENTRY(name, text) table[grammar.kind(text)] = NodeKind::name;
    VENNET_RUBY_NODES(VENNET_ENTRY)
#undef VENNET_ENTRY
    return table;
  }();
  return node.kind() < kinds.size() ? kinds[node.kind()] : NodeKind::kOther;
}

const Fields& fields() {
  static const Fields all;
  return all;
}

}  // namespace vennet::ruby
