// A type as a union of smaller ones.

#include "types/shape.h"

namespace vennet::types {
namespace {

void add_symbols(const Node& node, Kind kind, std::span<const Symbol> symbols, Type (*make)(Symbol),
                 Engine& engine, std::vector<Type>& members) {
  if ((node.base & kind) != 0) {
    members.push_back(engine.restrict(type_of(node), kind));
  } else {
    engine.context().charge(symbols.size() / 4);
    std::ranges::transform(symbols, std::back_inserter(members), make);
  }
}

void add_functions(Engine& engine, Clauses clauses, std::vector<Type>& members) {
  std::vector<std::pair<size_t, Type>> by_size;
  for (const Clause* clause : clauses) {
    if (is_empty(engine, *clause)) continue;
    const size_t size = clause->first().slots.size();
    const auto same = std::ranges::find(by_size, size, &std::pair<size_t, Type>::first);
    if (same == by_size.end()) {
      by_size.emplace_back(size, type_of(clause));
    } else {
      same->second = engine.unite(same->second, type_of(clause));
    }
  }
  for (const auto& [size, functions] : by_size) members.push_back(functions);
}

void add_ground_members(Engine& engine, const Node& node, std::vector<Type>& members) {
  engine.context().charge(1 + node.clauses().size() / 4);
  for (Kinds rest = node.kinds; rest != 0; rest &= rest - 1) {
    const Kind kind = first_kind(rest);
    if ((node.whole & kind) != 0) {
      members.push_back(of_kinds(kind));
    } else if (kind == kAtom) {
      add_symbols(node, kind, node.atoms(), atom, engine, members);
    } else if (kind == kBinary) {
      add_symbols(node, kind, node.strings(), string, engine, members);
    } else if (kind == kInteger) {
      members.push_back(engine.restrict(type_of(node), kind));
    } else if (kind == kFunction) {
      add_functions(engine, clauses_of(node, kind), members);
    } else {
      for (const Clause* clause : clauses_of(node, kind)) {
        if (!is_empty(engine, *clause)) members.push_back(type_of(clause));
      }
    }
  }
}

Type within_variables(Engine& engine, const Summand& summand, Type type) {
  for (const Symbol name : summand.inside) type = engine.intersect(type, variable(name));
  for (const Symbol name : summand.outside) type = engine.subtract(type, variable(name));
  return type;
}

}  // namespace

std::vector<Type> Engine::members(Type type) {
  std::vector<Type> result;
  const Node& node = unfold(type);
  if (!node.is_decision()) {
    result.reserve(std::popcount(node.kinds) + node.atoms().size() + node.clauses().size());
    add_ground_members(*this, node, result);
    return result;
  }
  for (const Summand& summand : summands(type)) {
    const size_t start = result.size();
    add_ground_members(*this, unfold(summand.ground), result);
    for (Type& member : std::span(result).subspan(start)) member = within_variables(*this, summand, member);
  }
  return result;
}

std::vector<Summand> Engine::summands(Type type) {
  const Descent descent(*this);
  const Node& node = unfold(type);
  if (is_empty(type)) return {};
  if (!node.is_decision()) return {{.ground = type}};
  // What both branches hold does not depend on the variable.
  Type shared = node.outside();
  if (!is_subtype(node.outside(), node.inside())) {
    shared =
        is_subtype(node.inside(), node.outside()) ? node.inside() : intersect(node.inside(), node.outside());
  }
  std::vector<Summand> result = summands(shared);
  const auto add_branch = [&](Type branch, std::vector<Symbol> Summand::*side) {
    if (branch == shared) return;
    for (Summand& summand : summands(branch)) {
      if (is_subtype(within_variables(*this, summand, summand.ground), shared)) continue;
      if (const Type rest = subtract(summand.ground, shared); size_of(rest) < size_of(summand.ground)) {
        if (!unfold(rest).is_decision()) summand.ground = rest;
      }
      (summand.*side).push_back(node.variable());
      result.push_back(std::move(summand));
    }
  };
  add_branch(node.inside(), &Summand::inside);
  add_branch(node.outside(), &Summand::outside);
  return result;
}

Type Engine::ground(Type type) {
  const Node& node = unfold(type);
  if (!node.is_decision()) return type;
  const Descent descent(*this);
  const Type inside = ground(node.inside());
  return inside == term() ? inside : unite(inside, ground(node.outside()));
}

std::optional<std::vector<Symbol>> Engine::atoms(Type type) {
  const Node& node = unfold(ground(type));
  if ((node.base & kAtom) != 0) return std::nullopt;
  std::vector<Symbol> names(node.atoms().begin(), node.atoms().end());
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace vennet::types
