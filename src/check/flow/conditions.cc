#include "check/flow/conditions.h"

#include <algorithm>

#include "check/flow/correlations.h"
#include "check/values/alternatives.h"

namespace vennet::check {
namespace {

// Products of `or`s grow exponentially; past this they are merged variable by variable.
constexpr size_t kMostWays = 8;
// The same for `or`s on the parts of one variable, whose products grow inside one type.
constexpr uint32_t kLargestRequirement = 100;

// The requirements that all the ways share.
Condition merge(Engine& engine, const Conditions& ways) {
  Condition merged = ways[0];
  for (const Condition& way : std::span(ways).subspan(1)) {
    merged.is_exact = false;
    for (Requirement& requirement : merged.requirements) {
      requirement.type = engine.unite(requirement.type, way.required_of(requirement.slot));
    }
    for (const Requirement& other : way.requirements) {
      if (!other.casts_doubt) continue;
      const auto same = std::ranges::find(merged.requirements, other.slot, &Requirement::slot);
      if (same != merged.requirements.end()) {
        same->casts_doubt = true;
      } else {
        merged.requirements.push_back({other.slot, known().term, true});
      }
    }
  }
  auto& requirements = merged.requirements;
  const auto says_nothing = [](const Requirement& requirement) {
    return requirement.type == known().term && !requirement.casts_doubt;
  };
  requirements.erase(std::remove_if(requirements.begin(), requirements.end(), says_nothing),
                     requirements.end());
  return merged;
}

// Two ways that differ in one variable are one way, with no loss.
bool absorb(Engine& engine, Condition& into, const Condition& other) {
  if (into.is_exact != other.is_exact || into.requirements.size() != other.requirements.size()) return false;
  Requirement* differing = nullptr;
  for (Requirement& requirement : into.requirements) {
    const auto same = std::ranges::find(other.requirements, requirement.slot, &Requirement::slot);
    if (same == other.requirements.end() || same->casts_doubt != requirement.casts_doubt) return false;
    if (same->type == requirement.type) continue;
    if (differing != nullptr) return false;
    differing = &requirement;
  }
  if (differing != nullptr)
    differing->type = engine.unite(differing->type, other.required_of(differing->slot));
  return true;
}

void add(Engine& engine, Conditions& ways, const Condition& way) {
  if (std::ranges::any_of(ways, [&](Condition& earlier) { return absorb(engine, earlier, way); })) return;
  ways.push_back(way);
  if (ways.size() > kMostWays) ways = {merge(engine, ways)};
}

std::optional<Condition> conjoin(Engine& engine, Condition left, const Condition& right) {
  left.is_exact &= right.is_exact;
  for (const Requirement& requirement : right.requirements) {
    const auto same = std::ranges::find(left.requirements, requirement.slot, &Requirement::slot);
    if (same == left.requirements.end()) {
      left.requirements.push_back(requirement);
      continue;
    }
    const bool is_too_large = has_some(same->type, types::kMap | types::kTuple) &&
                              has_some(requirement.type, types::kMap | types::kTuple) &&
                              types::size_of(same->type) > kLargestRequirement;
    left.is_exact &= !is_too_large;
    if (!is_too_large) same->type = engine.intersect(same->type, requirement.type);
    same->casts_doubt |= requirement.casts_doubt;
    same->probes |= requirement.probes;
    if (engine.is_empty(same->type)) return std::nullopt;
  }
  return left;
}

bool is_feasible(Frame& frame, const Condition& way) {
  return std::ranges::all_of(way.requirements, [&](const Requirement& requirement) {
    return frame.engine.overlaps(frame.environment[requirement.slot].value.type, requirement.type);
  });
}

// That one variable or another has passed a test is more than their types can hold.
void doubt_what_some_ways_test(Frame& frame, const Conditions& ways) {
  for (const Condition& way : ways) {
    for (const Requirement& requirement : way.requirements) {
      const Environment::Slot& slot = frame.environment[requirement.slot];
      const auto ignores = [&](const Condition& other) {
        return other.required_of(requirement.slot) == known().term;
      };
      if (!slot.is_bound || slot.value.definite.is_none() || std::ranges::none_of(ways, ignores)) continue;
      Value value = slot.value;
      value.definite = prune(frame.engine, value.definite, requirement.type);
      frame.environment.update(requirement.slot, value);
    }
  }
}

void enforce(Frame& frame, const Condition& way) {
  for (const Requirement& requirement : way.requirements) {
    const Environment::Slot& slot = frame.environment[requirement.slot];
    if (!slot.is_bound) continue;
    doubt_what_is_tied_to(frame, requirement.slot);
    Value value = narrow(frame.engine, slot.value, requirement.type);
    if (requirement.casts_doubt) value.definite = {};
    value.is_probed |= requirement.probes;
    if (value != slot.value) {
      frame.environment.update(requirement.slot, value);
    }
  }
}

}  // namespace

Type Condition::required_of(size_t slot) const {
  const auto found = std::ranges::find(requirements, slot, &Requirement::slot);
  return found == requirements.end() ? known().term : found->type;
}

Conditions inexact(Conditions conditions) {
  for (Condition& way : conditions) way.is_exact = false;
  return conditions;
}

Conditions either(Engine& engine, Conditions left, const Conditions& right) {
  for (const Condition& way : right) add(engine, left, way);
  return left;
}

Conditions both(Engine& engine, const Conditions& left, const Conditions& right) {
  Conditions ways;
  for (const Condition& first : left) {
    for (const Condition& second : right) {
      if (const std::optional<Condition> way = conjoin(engine, first, second)) add(engine, ways, *way);
    }
  }
  return ways;
}

bool assume(Frame& frame, const Conditions& conditions) {
  if (conditions.size() == 1) {
    if (!is_feasible(frame, conditions[0])) return false;
    enforce(frame, conditions[0]);
    return true;
  }
  Conditions feasible;
  for (const Condition& way : conditions) {
    if (is_feasible(frame, way)) feasible.push_back(way);
  }
  if (feasible.empty()) return false;
  if (feasible.size() > 1) doubt_what_some_ways_test(frame, feasible);
  enforce(frame, merge(frame.engine, feasible));
  return true;
}

void for_each_way(Frame& frame, const Conditions& conditions,
                  absl::FunctionRef<void(const Conditions&)> branch) {
  const bool ties_variables = frame.is_strict && std::ranges::any_of(conditions, [&](const Condition& way) {
                                return way.requirements.size() != 1 ||
                                       conditions[0].requirements.size() != 1 ||
                                       way.requirements[0].slot != conditions[0].requirements[0].slot;
                              });
  const auto each_way = [&] {
    for (const Condition& way : conditions) branch({way});
  };
  if (!ties_variables || !frame.task.try_split(conditions.size(), each_way)) branch(conditions);
}

}  // namespace vennet::check
