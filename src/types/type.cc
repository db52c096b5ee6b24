#include "types/type.h"

#include <array>
#include <limits>

#include "types/store.h"

namespace vennet::types {
namespace {

std::optional<Symbol> only_symbol(const Node& node, Kind kind, std::span<const Symbol> symbols) {
  if (node.kinds != kind || node.base != 0 || symbols.size() != 1) return std::nullopt;
  return symbols.front();
}

}  // namespace

Kinds kinds_of(Type type) {
  return unfold(type).kinds;
}

Kinds whole_kinds_of(Type type) {
  return unfold(type).whole;
}

uint32_t size_of(Type type) {
  return stored(type).summary.size;
}

uint64_t hash_of(Type type) {
  return stored(type).summary.hash;
}

bool has_variables(Type type) {
  return stored(type).summary.variables != 0;
}

bool is_reference(Type type) {
  return stored(type).form == Node::Form::kReference;
}

Type term() {
  return Type(&kTermNode);
}

Type atom(Symbol name) {
  return intern(Ground{.atoms = {&name, 1}});
}

Type string(Symbol text) {
  return intern(Ground{.strings = {&text, 1}});
}

Type integers(std::optional<int64_t> least, std::optional<int64_t> greatest) {
  if (least && greatest && *least > *greatest) return none();
  // The extremes of 64 bits stand for all that lies beyond them too.
  if (least == std::numeric_limits<int64_t>::min()) least.reset();
  if (greatest == std::numeric_limits<int64_t>::max()) greatest.reset();
  if (!least && !greatest) return of_kinds(kInteger);
  const std::array cuts{least.value_or(0), greatest.value_or(0) + 1};
  return intern(Ground{.base = least ? Kinds{0} : Kinds{kInteger},
                       .cuts{cuts.begin() + (least ? 0 : 1), cuts.end() - (greatest ? 0 : 1)}});
}

Type variable(Symbol name) {
  return intern_decision(name, term(), none());
}

std::optional<Symbol> as_atom(Type type) {
  const Node& node = unfold(type);
  return only_symbol(node, kAtom, node.atoms());
}

std::optional<Symbol> as_string(Type type) {
  const Node& node = unfold(type);
  return only_symbol(node, kBinary, node.strings());
}

std::optional<int64_t> as_integer(Type type) {
  const Node& node = unfold(type);
  if (node.kinds != kInteger || node.base != 0 || node.cuts().size() != 2) return std::nullopt;
  if (node.cuts()[0] != node.cuts()[1] - 1) return std::nullopt;
  return node.cuts()[0];
}

IntegerBounds integer_bounds(Type type) {
  const Node& node = unfold(type);
  if ((node.kinds & kInteger) == 0) return {};
  if (node.is_decision()) {
    if ((kinds_of(node.inside()) & kInteger) == 0) return integer_bounds(node.outside());
    if ((kinds_of(node.outside()) & kInteger) == 0) return integer_bounds(node.inside());
    const IntegerBounds left = integer_bounds(node.inside());
    const IntegerBounds right = integer_bounds(node.outside());
    return {std::min(left.least, right.least),
            left.greatest && right.greatest ? std::max(left.greatest, right.greatest) : std::nullopt};
  }
  const bool starts_inside = (node.base & kInteger) != 0;
  const bool ends_inside = starts_inside == (node.cuts().size() % 2 == 0);
  IntegerBounds bounds;
  if (!starts_inside) bounds.least = node.cuts().front();
  if (!ends_inside) bounds.greatest = node.cuts().back() - 1;
  return bounds;
}

}  // namespace vennet::types
