// Tuples, lists, maps and binaries, and the patterns over them.

#include <algorithm>

#include "elixir/lowering.h"

namespace vennet::elixir {

using beam::ExprList;
using beam::names;
using core::Expr;
using core::Form;
using Kind = Node::Kind;

// Null for a node of another form.
const Expr* Lowering::data(const Node& node, Part part) {
  if (node.is(Kind::kList)) return list(node.arguments, part);
  if (node.is(Kind::kPair) || node.is_form("{}"))
    return build_.adopt(Form::kTuple, site_, parts(node.arguments, part));
  if (node.is_form("%{}")) return map(node, nullptr, part);
  if (node.is_form("%") && node.arguments.size() == 2) return map(node[1], &node[0], part);
  if (node.is_form("<<>>")) return binary(node, part);
  return nullptr;
}

core::ExprSlice Lowering::parts(Nodes nodes, Part part) {
  const Slice<const Expr*> lowered = build_.make_operands(nodes.size());
  for (size_t index = 0; index < nodes.size(); ++index) lowered[index] = (this->*part)(nodes[index]);
  return lowered;
}

const Expr* Lowering::list(Nodes elements, Part part) {
  if (elements.empty() || !elements.back().is_form("|"))
    return build_.adopt(Form::kList, site_, parts(elements, part));
  ExprList heads;
  for (const Node& element : elements.first(elements.size() - 1)) heads.push_back((this->*part)(element));
  heads.push_back((this->*part)(elements.back()[0]));
  return build_.cons(std::move(heads), (this->*part)(elements.back()[1]), site_);
}

const Expr* Lowering::map(const Node& node, const Node* struct_name, Part part) {
  if (node.arguments.size() == 1 && node[0].is_form("|")) return map_update(node[0], struct_name);
  ExprList operands;
  if (struct_name != nullptr)
    operands = {build_.atom(names().struct_key, site_), (this->*part)(*struct_name)};
  add_pairs(node.arguments, part, operands);
  if (struct_name == nullptr || operands[1]->form == Form::kAtom) return build_.map(operands, site_);
  Expr* any_struct = build_.node(Form::kMap, site_, operands);
  any_struct->name = names().struct_key;
  return any_struct;
}

const Expr* Lowering::map_update(const Node& update, const Node* struct_name) {
  const Expr* original = expr(update[0]);
  if (struct_name != nullptr) {
    const Expr* shape =
        build_.node(Form::kMap, site_, {build_.atom(names().struct_key, site_), expr(*struct_name)});
    original = build_.node(Form::kMatch, site_, {shape, original});
  }
  ExprList operands{original};
  add_pairs(update[1].arguments, &Lowering::expr, operands);
  return build_.node(Form::kMapUpdate, site_, operands);
}

void Lowering::add_pairs(Nodes pairs, Part part, ExprList& operands) {
  for (const Node& pair : pairs) {
    operands.push_back(expr(pair[0]));
    operands.push_back((this->*part)(pair[1]));
  }
}

const Expr* Lowering::binary(const Node& node, Part part) {
  const Slice<const Expr*> segments = build_.make_operands(node.arguments.size());
  for (size_t index = 0; index < segments.size(); ++index) segments[index] = segment(node[index], part);
  return build_.adopt(Form::kBinary, site_, segments);
}

const Expr* Lowering::segment(const Node& node, Part part) {
  const beam::SiteScope visit = enter(node);
  beam::SegmentSpec spec;
  const bool has_specifiers = node.is_form("::");
  if (has_specifiers) add_specifiers(node[1], spec);
  const Expr* value = (this->*part)(has_specifiers ? node[0] : node);
  // The segments of `<>` have no column of their own.
  if (site_.position.column == 0 && value->position.line != 0) site_.position = value->position;
  return build_.segment(value, spec, site_);
}

void Lowering::add_specifiers(const Node& node, beam::SegmentSpec& spec) {
  const beam::Nesting nesting(depth_, beam::kMaxCodeDepth);
  if (node.is_form("-")) {
    for (const Node& side : node.arguments) add_specifiers(side, spec);
  } else if (node.is_form("size")) {
    spec.size = expr(node[0]);
  } else if (node.is_form("unit")) {
    if (node[0].is(Kind::kInteger)) spec.unit = node[0].integer;
  } else {
    spec.add(node.text);
  }
}

const Expr* Lowering::new_pattern(const Node& node) {
  ++current_head_;
  return pattern(node);
}

const Expr* Lowering::pattern(const Node& node) {
  if (node.kind < Kind::kList) return literal(node);
  const beam::SiteScope visit = enter(node);
  if (node.is(Kind::kVariable)) return bind(node);
  if (const Expr* built = data(node, &Lowering::pattern)) return built;
  if (node.is_form("=")) return build_.node(Form::kMatch, site_, {pattern(node[0]), pattern(node[1])});
  if (node.is_form("^")) return pin(expr(node[0]));
  if (node.is_call("erlang", "++") && node[0].is(Kind::kList)) {
    const core::Exprs prefix = parts(node[0].arguments, &Lowering::pattern);
    return build_.cons(ExprList(prefix.begin(), prefix.end()), pattern(node[1]), site_);
  }
  if (node.is_call("erlang", "-") || node.is_call("erlang", "+")) return call(node);
  return build_.unsupported("pattern", site_);
}

const Expr* Lowering::bind(const Node& variable) {
  if (variable.text == "_") return build_.node(Form::kWildcard, site_);
  Binding& binding = bindings_[std::pair(variable.text, variable.meta.version)];
  if (binding.head == current_head_) return pin(this->variable(variable));
  binding = {build_.variable(Symbol(variable.text), build_.new_slot(), site_), current_head_};
  return binding.meaning;
}

const Expr* Lowering::pin(const Expr* value) {
  return value->form == Form::kAtom ? value : build_.node(Form::kPin, site_, {value});
}

}  // namespace vennet::elixir
