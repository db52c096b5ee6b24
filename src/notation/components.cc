#include "notation/components.h"

#include <algorithm>
#include <tuple>

namespace vennet::notation {

// Tarjan's algorithm. Its stack is explicit, since a limit on depth would be met or not by what other
// threads had published.
class Components::Search {
 public:
  explicit Search(Components& owner) : owner_(owner) {}

  void run(const TypeDefinition* root) {
    std::vector<size_t> path{enter(root)};
    while (!path.empty()) {
      const size_t current = path.back();
      if (visits_[current].next == visits_[current].named.size()) {
        path.pop_back();
        if (!path.empty()) lower(path.back(), visits_[current].lowest);
        if (visits_[current].lowest == current) finish(current);
        continue;
      }
      const TypeDefinition* named = visits_[current].named[visits_[current].next++];
      if (const auto open = open_.find(named); open != open_.end()) {
        lower(current, open->second);
      } else if (owner_.find(named) == nullptr) {
        path.push_back(enter(named));
      }
    }
  }

 private:
  struct Visit {
    const TypeDefinition* definition = nullptr;
    size_t lowest = 0;
    size_t depth = 0;
    std::vector<const TypeDefinition*> named;
    size_t next = 0;
  };

  void lower(size_t index, size_t lowest) { visits_[index].lowest = std::min(visits_[index].lowest, lowest); }

  size_t enter(const TypeDefinition* definition) {
    Visit visit{.definition = definition, .lowest = visits_.size()};
    scan(*definition->body, 1, visit);
    open_.emplace(definition, visits_.size());
    visits_.push_back(std::move(visit));
    return visits_.size() - 1;
  }

  void scan(const TypeExpr& expr, size_t depth, Visit& visit) const {
    visit.depth = std::max(visit.depth, depth);
    if (expr.form == TypeExpr::Form::kNamed) {
      if (const TypeDefinition* named = owner_.scope_.find(expr.module, expr.name, expr.parts.size())) {
        visit.named.push_back(named);
      }
    }
    for (const TypeExpr* part : expr.parts) scan(*part, depth + 1, visit);
  }

  void finish(size_t root) {
    Component component;
    const auto members = std::span(visits_).subspan(root);
    for (const Visit& visit : members) {
      component.members.push_back(visit.definition);
      component.height = std::max(component.height, visit.depth);
      for (const TypeDefinition* named : visit.named) {
        if (open_.contains(named)) {
          component.is_recursive = true;
        } else {
          component.height = std::max(component.height, visit.depth + owner_.find(named)->height);
        }
      }
    }
    for (const Visit& visit : members) open_.erase(visit.definition);
    visits_.resize(root);
    std::ranges::sort(component.members, {}, [](const TypeDefinition* member) {
      return std::tuple(member->module.text(), member->name.text(), member->parameters.size());
    });
    owner_.publish(std::move(component));
  }

  Components& owner_;
  std::vector<Visit> visits_;  // Those whose component is not finished.
  absl::flat_hash_map<const TypeDefinition*, size_t> open_;
};

const Component& Components::of(const TypeDefinition& definition) {
  if (const Component* known = find(&definition)) return *known;
  Search(*this).run(&definition);
  return *find(&definition);
}

const Component* Components::find(const TypeDefinition* definition) {
  const std::lock_guard lock(mutex_);
  const auto found = components_.find(definition);
  return found != components_.end() ? found->second.get() : nullptr;
}

void Components::publish(Component component) {
  const auto shared = std::make_shared<const Component>(std::move(component));
  const std::lock_guard lock(mutex_);
  // Another thread may have published it, and a search that met that midway holds only a part of it.
  for (const TypeDefinition* member : shared->members) components_.try_emplace(member, shared);
}

}  // namespace vennet::notation
