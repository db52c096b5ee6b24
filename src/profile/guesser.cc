#include "profile/guesser.h"

#include "profile/interpreter.h"

namespace vennet::profile {
namespace {

// Parameters of one name that take more objects than this are not one thing.
constexpr size_t kMaxNamesakeObjects = 200;

}  // namespace

void Guesser::enrol(const void* group, const Function& function) {
  for (size_t index = 0; index < function.parameters.size(); ++index) {
    const Value given = interpreter_.parameter_type(function, index);
    if (!given.has(kMarkEvidence)) continue;
    Value& all = namesakes_[{group, function.parameters[index].name}];
    if (all.size() <= kMaxNamesakeObjects) interpreter_.universe().add(all, given);
  }
}

Value Guesser::namesakes(const void* group, Symbol parameter) const {
  const auto found = namesakes_.find({group, parameter});
  return found != namesakes_.end() && found->second.size() <= kMaxNamesakeObjects ? found->second : Value();
}

bool Guesser::has_all(Class& type, Members members) {
  return std::ranges::all_of(members, [&](Symbol name) { return language_.has_member(type, name); });
}

Value Guesser::first_fitting(std::span<const Value> hints, Members members) {
  const auto fits = [&](const Object* object) {
    return !object->is_vague() && has_all(*language_.class_of(object), members);
  };
  for (const Value hint : hints) {
    if (const Value fitting = interpreter_.universe().filter(hint, fits); !fitting.empty()) return fitting;
  }
  return {};
}

Class* Guesser::common_ancestor(std::span<Class* const> family, absl::FunctionRef<bool(Class&)> may_stand) {
  if (family.empty()) return nullptr;
  for (Class* ancestor : std::vector(language_.completed(*family.front()).ancestors)) {
    const auto descends = [&](Class* type) { return language_.inherits(*type, *ancestor); };
    if (may_stand(*ancestor) && std::ranges::all_of(family, descends)) return ancestor;
  }
  return nullptr;
}

}  // namespace vennet::profile
