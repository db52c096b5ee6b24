#include "calculus/relations.h"

#include <fmt/format.h>

#include <algorithm>

#include "calculus/type_text.h"

namespace vennet::calculus {

using Form = TypeTree::Form;

const TypeTree* Relations::substitute(const TypeTree& type, const Binder* variable, const TypeTree* value) {
  Renaming renaming{{variable, value}};
  return rename(type, renaming, 0);
}

const TypeTree* Relations::rename(const TypeTree& type, Renaming& renaming, size_t depth) {
  descend(depth);
  if (type.form == Form::kForall || type.form == Form::kExists)
    return rename_quantified(type, renaming, depth);
  if (type.form == Form::kVariable) {
    const auto found = std::find_if(renaming.rbegin(), renaming.rend(),
                                    [&](const auto& pair) { return pair.first == type.binder; });
    return found != renaming.rend() ? found->second : &type;
  }
  std::vector<const TypeTree*> parts;
  for (const TypeTree* part : type.parts) parts.push_back(rename(*part, renaming, depth + 1));
  return std::ranges::equal(parts, type.parts)
             ? &type
             : arena_.make<TypeTree>(type.form, arena_.copy(parts), type.labels);
}

const TypeTree* Relations::rename_quantified(const TypeTree& type, Renaming& renaming, size_t depth) {
  const Binder* binder =
      arena_.make<Binder>(type.binder->name, rename(*type.binder->bound, renaming, depth + 1));
  renaming.emplace_back(type.binder,
                        arena_.make<TypeTree>(TypeTree{.form = Form::kVariable, .binder = binder}));
  const TypeTree* body = rename(*type.parts[0], renaming, depth + 1);
  renaming.pop_back();
  return make_quantified(arena_, type.form, binder, body);
}

bool Relations::mentions(const TypeTree& type, const Binder* variable, size_t depth) {
  descend(depth);
  if (type.form == Form::kVariable) return type.binder == variable;
  return (type.binder != nullptr && mentions(*type.binder->bound, variable, depth + 1)) ||
         std::ranges::any_of(type.parts,
                             [&](const TypeTree* part) { return mentions(*part, variable, depth + 1); });
}

// The join if `upward`, else the meet.
const TypeTree* Relations::extreme(const TypeTree& left, const TypeTree& right, bool upward, size_t depth) {
  descend(depth);
  if (is_subtype(right, left)) return upward ? &left : &right;
  if (is_subtype(left, right)) return upward ? &right : &left;
  if (upward && left.form == Form::kVariable && left.binder->bound != &kTop) {
    return extreme(*left.binder->bound, right, upward, depth + 1);
  }
  if (upward && right.form == Form::kVariable && right.binder->bound != &kTop) {
    return extreme(left, *right.binder->bound, upward, depth + 1);
  }
  if (left.form == Form::kRecord && right.form == Form::kRecord)
    return extreme_record(left, right, upward, depth);
  if (left.form != Form::kArrow || right.form != Form::kArrow) return nullptr;
  const TypeTree* parameter = extreme(*left.parts[0], *right.parts[0], !upward, depth + 1);
  const TypeTree* result = extreme(*left.parts[1], *right.parts[1], upward, depth + 1);
  return parameter != nullptr && result != nullptr ? make_arrow(arena_, parameter, result) : nullptr;
}

const TypeTree* Relations::extreme_record(const TypeTree& left, const TypeTree& right, bool upward,
                                          size_t depth) {
  engine_.charge(left.parts.size() * right.parts.size() / 16);
  std::vector<Symbol> labels;
  std::vector<const TypeTree*> parts;
  const auto add = [&](Symbol label, const TypeTree* part) {
    labels.push_back(label);
    parts.push_back(part);
  };
  for (size_t index = 0; index < left.parts.size(); ++index) {
    const TypeTree* other = field_of(right, left.labels[index]);
    if (other == nullptr && upward) continue;
    const TypeTree* part =
        other != nullptr ? extreme(*left.parts[index], *other, upward, depth + 1) : left.parts[index];
    if (part == nullptr && !upward) return nullptr;
    if (part != nullptr) add(left.labels[index], part);
  }
  for (size_t index = 0; !upward && index < right.parts.size(); ++index) {
    if (field_of(left, right.labels[index]) == nullptr) add(right.labels[index], right.parts[index]);
  }
  return arena_.make<TypeTree>(Form::kRecord, arena_.copy(parts), arena_.copy(labels));
}

Derivation Relations::derive_subtype(const TypeTree& subtype, const TypeTree& supertype) {
  Derivation step{
      .rule = "S-Refl",
      .conclusion = fmt::format("{} <: {}", print(subtype, language_), print(supertype, language_)),
      .holds = is_subtype(subtype, supertype)};
  engine_.charge(step.conclusion.size());
  if (!step.holds || !is_subtype(supertype, subtype)) derive_parts(subtype, supertype, step);
  return step;
}

void Relations::derive_parts(const TypeTree& subtype, const TypeTree& supertype, Derivation& step) {
  const auto premise = [&](const TypeTree& smaller, const TypeTree& larger) {
    if (step.premises.empty() || step.premises.back().holds)
      step.premises.push_back(derive_subtype(smaller, larger));
  };
  if (supertype.form == Form::kTop) {
    step.rule = "S-Top";
  } else if (subtype.form == Form::kVariable) {
    step.rule = "S-Bound";
    premise(*subtype.binder->bound, supertype);
  } else if (subtype.form != supertype.form) {
    step.rule = "no rule";
  } else if (subtype.form == Form::kArrow) {
    step.rule = "S-Arrow";
    premise(*supertype.parts[0], *subtype.parts[0]);
    premise(*subtype.parts[1], *supertype.parts[1]);
  } else if (subtype.form == Form::kRecord) {
    const bool same_fields = std::ranges::is_permutation(subtype.labels, supertype.labels);
    step.rule = same_fields ? "S-RecordDepth" : "S-RecordWidth";
    for (size_t index = 0; index < supertype.parts.size(); ++index) {
      const TypeTree* field = field_of(subtype, supertype.labels[index]);
      if (field == nullptr) {
        return step.premises.push_back({"field", fmt::format("{} needs a field {}", print(subtype, language_),
                                                             supertype.labels[index].text())});
      }
      premise(*field, *supertype.parts[index]);
    }
  } else {
    step.rule = subtype.form == Form::kForall ? "S-Forall" : "S-Exists";
    premise(*subtype.binder->bound, *supertype.binder->bound);
    premise(*supertype.binder->bound, *subtype.binder->bound);
    const TypeTree* variable = arena_.make<TypeTree>(
        TypeTree{.form = Form::kVariable, .binder = arena_.make<Binder>(*subtype.binder)});
    premise(*substitute(*subtype.parts[0], subtype.binder, variable),
            *substitute(*supertype.parts[0], supertype.binder, variable));
  }
}

}  // namespace vennet::calculus
