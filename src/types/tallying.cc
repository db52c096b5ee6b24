// Tallying, after Castagna, Nguyen, Xu and Abate: turn "this type is empty" into alternative sets of bounds
// on variables, make each lower bound fit its upper bound, and solve the bounds as equations.

#include <string>

#include "types/variables.h"

namespace vennet::types {
namespace {

// More alternatives than this are of no use to a caller, and cost quadratic time.
constexpr size_t kMostAlternatives = 256;

struct Bounds {
  Symbol variable;
  Type lower;
  Type upper;
};
using System = std::vector<Bounds>;  // By the hash of the variables.
using Alternatives = std::vector<System>;

Alternatives always() {
  return {System()};
}

bool is_always(const Alternatives& alternatives) {
  return alternatives.size() == 1 && alternatives.front().empty();
}

class Tally {
 public:
  Tally(Engine& engine, std::span<const Symbol> flexible) : engine_(engine), flexible_(flexible) {
    for (const Symbol name : flexible) flexible_bits_ |= variable_bit(name);
  }

  // The ways in which `type` can be empty.
  Alternatives empty(Type type) {
    const Descent descent(engine_);
    if (engine_.is_empty(type)) return always();
    const Node& node = unfold(type);
    if ((node.summary.variables & flexible_bits_) == 0) return {};
    if (const Symbol name = first_flexible(node)) {
      return {System{{name, cofactor(type, name, false), engine_.negate(cofactor(type, name, true))}}};
    }
    if (node.is_decision()) return both(empty(node.inside()), [&] { return empty(node.outside()); });
    if ((node.kinds & (kScalarKinds | node.whole)) != 0) return {};
    Alternatives result = always();
    for (const Clause* clause : node.clauses())
      result = both(std::move(result), [&] { return empty(*clause); });
    return result;
  }

  template <typename Second>
  Alternatives both(Alternatives first, Second second) {
    if (first.empty()) return first;
    Alternatives result;
    for (const System& right : second()) {
      for (const System& left : first) {
        if (auto merged = merge(left, right)) add(result, std::move(*merged));
      }
    }
    return result;
  }

  // Adds to `result` the refinements of `system` in which every lower bound fits its upper bound.
  void saturate(const System& system, Types settled, Alternatives& result) {
    const Descent descent(engine_);
    for (const Bounds& bounds : system) {
      const Type excess = bare_subtract(engine_, bounds.lower, bounds.upper);
      if (std::ranges::find(settled, excess) != settled.end() || engine_.is_empty(excess)) continue;
      settled.push_back(excess);
      for (const System& next : both({system}, [&] { return empty(excess); }))
        saturate(next, settled, result);
      return;
    }
    add(result, system);
  }

  // Each variable becomes (lower or itself) and upper, so it stays free within its bounds.
  std::optional<Substitution> solve(const System& system) {
    Substitution equations;
    Substitution to_unknowns;
    for (const Bounds& bounds : system) {
      const std::string name(bounds.variable.text());
      to_unknowns.push_back({bounds.variable, variable(Symbol(name + "#solved"))});
    }
    for (const Bounds& bounds : system) {
      const Type lower = engine_.substitute(bounds.lower, to_unknowns);
      const Type upper = engine_.substitute(bounds.upper, to_unknowns);
      const Type body = engine_.is_subtype(upper, lower)
                            ? lower
                            : engine_.unite(lower, engine_.intersect(variable(bounds.variable), upper));
      equations.push_back({unfold(to_unknowns[equations.size()].type).variable(), body});
    }
    if (!eliminate(equations)) return std::nullopt;
    for (size_t index = 0; index < system.size(); ++index) equations[index].variable = system[index].variable;
    return equations;
  }

 private:
  // Solves the equations in place, making references only for those that are recursive.
  bool eliminate(Substitution& equations) {
    for (Binding& equation : equations) {
      if (engine_.mentions(equation.type, equation.variable)) {
        const std::optional<Types> solution = engine_.tie({&equation, 1});
        if (!solution) return false;
        equation.type = solution->front();
      }
      const Substitution solved{equation};
      for (Binding& other : equations) other.type = engine_.substitute(other.type, solved);
    }
    return true;
  }

  bool is_flexible(Symbol name) const { return std::ranges::find(flexible_, name) != flexible_.end(); }

  Symbol first_flexible(const Node& node) {
    if (!node.is_decision()) return {};
    if (is_flexible(node.variable())) return node.variable();
    const Descent descent(engine_);
    const Symbol inside = first_flexible(unfold(node.inside()));
    const Symbol outside = first_flexible(unfold(node.outside()));
    return !inside || (outside && outside.hash() < inside.hash()) ? outside : inside;
  }

  // The type as it is for values inside, or outside, a variable that is decided at its top.
  Type cofactor(Type type, Symbol name, bool inside) {
    const Node& node = unfold(type);
    if (!node.is_decision() || node.variable().hash() > name.hash()) return type;
    if (node.variable() == name) return inside ? node.inside() : node.outside();
    const Descent descent(engine_);
    const Type first = cofactor(node.inside(), name, inside);
    return intern_decision(node.variable(), first, cofactor(node.outside(), name, inside));
  }

  Alternatives empty(const Clause& clause) {
    if (std::ranges::find(assumed_, &clause) != assumed_.end() || is_empty(engine_, clause)) return always();
    assumed_.push_back(&clause);
    Alternatives result;
    if (clause.kind() == kFunction) {
      result = empty_functions(clause);
    } else if (clause.kind() == kPid || clause.kind() == kInstance) {
      result = empty_nominals(clause);
    } else {
      result = covered(unrolled_meet(engine_, clause.positives(), Mode::kBare), clause.negatives());
    }
    assumed_.pop_back();
    return result;
  }

  Alternatives empty_slot(const Field& slot) { return slot.optional ? Alternatives() : empty(slot.value); }

  // The ways in which the negatives can cover the piece.
  Alternatives covered(const Draft& piece, Literals negatives) {
    const Descent descent(engine_);
    while (!negatives.empty() && !may_overlap(engine_, piece.shape(), *negatives.front()))
      negatives = negatives.subspan(1);
    if (negatives.empty()) {
      Alternatives result;
      for (const Field& slot : piece.slots)
        result = either(std::move(result), [&] { return empty_slot(slot); });
      return result;
    }
    const Literal& negative = *negatives.front();
    if (piece.kind == kTuple && !sizes_are_within(piece.shape(), negative)) {
      Draft exact = piece;
      exact.open = false;
      Draft longer = piece;
      longer.slots.push_back({.value = term()});
      return both(covered(exact, negatives), [&] { return covered(longer, negatives); });
    }
    Alternatives fitting = piece.kind == kMap ? domains_fit(piece, negative) : always();
    const bool surely_fits = is_always(fitting);
    Alternatives result =
        both(std::move(fitting), [&] { return escapes_are_covered(piece, negative, negatives.subspan(1)); });
    return surely_fits ? result
                       : either(std::move(result), [&] { return covered(piece, negatives.subspan(1)); });
  }

  Alternatives domains_fit(const Draft& piece, const Literal& negative) {
    Alternatives result = always();
    every_domain_pair(piece.shape(), negative, [&](Kinds, const SlotPair& pair) {
      result = both(std::move(result), [&] { return fit(pair.left.value, pair.right.value); });
      return !result.empty();
    });
    return result;
  }

  Alternatives escapes_are_covered(const Draft& piece, const Literal& negative, Literals rest) {
    Draft next = align(engine_, piece.shape(), negative);
    Alternatives result = always();
    size_t place = 0;
    every_pair(engine_, piece.shape(), negative, [&](const SlotPair& pair) {
      Field& slot = next.slots[place++];
      slot = combine_slots(engine_, Operation::kSubtract, pair, Mode::kBare);
      if (slot.optional || !engine_.is_empty(slot.value))
        result = both(std::move(result), [&] { return covered(next, rest); });
      slot = pair.left;
      return !result.empty();
    });
    return result;
  }

  Alternatives empty_nominals(const Clause& clause) {
    const Draft whole = meet_all(engine_, clause.positives(), Mode::kBare);
    Alternatives result;
    for (const Literal* negative : clause.negatives()) {
      if (negative->name != whole.name) continue;
      Alternatives fitting = always();
      every_pair(engine_, whole.shape(), *negative, [&](SlotPair pair) {
        if (whole.kind == kPid) std::swap(pair.left, pair.right);
        fitting = both(std::move(fitting), [&] { return fit(pair.left.value, pair.right.value); });
        return true;
      });
      result = either(std::move(result), [&] { return fitting; });
    }
    return result;
  }

  Alternatives empty_functions(const Clause& clause) {
    if (clause.first().is_top()) return {};
    Type domain;
    for (const Literal* arrow : clause.positives()) {
      domain = combine(engine_, Operation::kUnite, domain, parameters_of(*arrow), Mode::kBare);
    }
    Alternatives result;
    for (const Literal* goal : clause.negatives()) {
      const Type arguments = parameters_of(*goal);
      const Type forbidden = bare_subtract(engine_, term(), goal->slots.back().value);
      result = either(std::move(result), [&] {
        return both(fit(arguments, domain),
                    [&] { return rule_out(clause.positives(), arguments, forbidden); });
      });
    }
    return result;
  }

  Alternatives rule_out(Literals arrows, Type arguments, Type results) {
    const Descent descent(engine_);
    if (engine_.is_empty(arguments) || engine_.is_empty(results)) return always();
    if (arrows.empty()) return either(empty(results), [&] { return empty(arguments); });
    const Literal& arrow = *arrows.front();
    const Type narrowed = bare_intersect(engine_, results, arrow.slots.back().value);
    return both(rule_out(arrows.subspan(1), arguments, narrowed), [&] {
      return rule_out(arrows.subspan(1), bare_subtract(engine_, arguments, parameters_of(arrow)), results);
    });
  }

  Alternatives fit(Type subtype, Type supertype) { return empty(bare_subtract(engine_, subtype, supertype)); }

  template <typename Second>
  Alternatives either(Alternatives first, Second second) {
    if (is_always(first)) return first;
    for (System& system : second()) add(first, std::move(system));
    return first;
  }

  // Nothing if bounds without variables contradict each other.
  std::optional<System> merge(System system, const System& more) {
    engine_.context().charge();
    for (const Bounds& added : more) {
      const auto place = std::ranges::lower_bound(
          system, added.variable.hash(), {}, [](const Bounds& bounds) { return bounds.variable.hash(); });
      if (place == system.end() || place->variable != added.variable) {
        system.insert(place, added);
        continue;
      }
      place->lower = engine_.unite(place->lower, added.lower);
      place->upper = engine_.intersect(place->upper, added.upper);
      const bool is_ground = !has_variables(place->lower) && !has_variables(place->upper);
      if (is_ground && !engine_.is_subtype(place->lower, place->upper)) return std::nullopt;
    }
    return system;
  }

  bool implies(const System& stronger, const System& weaker) {
    engine_.context().charge();
    return std::ranges::all_of(weaker, [&](const Bounds& loose) {
      const auto tight = std::ranges::find(stronger, loose.variable, &Bounds::variable);
      return tight != stronger.end() && engine_.is_subtype(loose.lower, tight->lower) &&
             engine_.is_subtype(tight->upper, loose.upper);
    });
  }

  void add(Alternatives& alternatives, System system) {
    if (std::ranges::any_of(alternatives, [&](const System& other) { return implies(system, other); }))
      return;
    std::erase_if(alternatives, [&](const System& other) { return implies(other, system); });
    if (alternatives.size() == kMostAlternatives) throw OutOfBudget();
    alternatives.push_back(std::move(system));
  }

  Engine& engine_;
  std::span<const Symbol> flexible_;
  uint32_t flexible_bits_ = 0;
  std::vector<const Clause*> assumed_;
};

}  // namespace

std::vector<Substitution> Engine::tally(std::span<const Constraint> constraints,
                                        std::span<const Symbol> flexible) {
  Tally tally(*this, flexible);
  Alternatives normalised = always();
  for (const Constraint& constraint : constraints) {
    normalised = tally.both(std::move(normalised), [&] {
      return tally.empty(bare_subtract(*this, constraint.subtype, constraint.supertype));
    });
  }
  Alternatives saturated;
  for (const System& system : normalised) tally.saturate(system, {}, saturated);
  // Those that hold only because a variable is empty are the least useful.
  std::ranges::stable_sort(
      saturated, {}, [](const System& system) { return std::ranges::count(system, none(), &Bounds::upper); });
  std::vector<Substitution> solutions;
  for (const System& system : saturated) {
    if (auto solution = tally.solve(system)) solutions.push_back(std::move(*solution));
  }
  return solutions;
}

}  // namespace vennet::types
