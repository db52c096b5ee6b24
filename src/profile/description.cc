#include "profile/description.h"

#include <algorithm>
#include <map>

namespace vennet::profile {
namespace {

using Kind = Alternative::Kind;
using Objects = std::vector<const Object*>;

// Past these, a person would write the plain class, or its superclass.
constexpr size_t kMaxLiterals = 6;
constexpr size_t kMaxTupleLength = 8;
constexpr size_t kMaxRecordKeys = 8;
constexpr size_t kMaxClasses = 4;

class Describer {
 public:
  Describer(const DescriptionStyle& style, Universe& universe, Language& language)
      : style_(style), universe_(universe), language_(language), builtins_(language.builtins) {}

  Description describe(Value value) {
    Description description;
    std::map<std::pair<std::string_view, Class*>, Objects> by_class;
    Objects booleans;
    for (const Object* object : value) {
      if (object->is_vague()) {
        description.has_unknown = true;
      } else if (object->type == builtins_.nil.only()->type && object->kind != ObjectKind::kClass) {
        description.has_nil |= object->value != builtins_.implicit_nil || value.size() == 1;
      } else if (object->value == builtins_.yes || object->value == builtins_.no) {
        booleans.push_back(object);
      } else if (object->kind == ObjectKind::kClass) {
        description.alternatives.push_back({.kind = Kind::kClassObject, .type = object->type});
      } else if (object->type != nullptr) {
        by_class[{object->type->name.text(), object->type}].push_back(object);
      } else if (object->kind != ObjectKind::kOmitted) {
        description.alternatives.push_back({.kind = Kind::kObject, .object = object});
      }
    }
    for (const auto& [key, objects] : by_class) describe_class(*key.second, objects, description);
    if (!booleans.empty()) {
      const bool is_marker = booleans.size() == 1 && !description.alternatives.empty();
      description.alternatives.push_back(
          {.kind = Kind::kBoolean, .object = is_marker ? booleans[0] : nullptr});
    }
    fold(description.alternatives, Kind::kInstance);
    fold(description.alternatives, Kind::kClassObject);
    std::stable_sort(
        description.alternatives.begin(), description.alternatives.end(),
        [](const Alternative& left, const Alternative& right) { return name_of(left) < name_of(right); });
    return description;
  }

 private:
  static std::pair<std::string_view, std::string_view> name_of(const Alternative& alternative) {
    return {alternative.type != nullptr ? alternative.type->name.text() : "~",
            alternative.object != nullptr ? alternative.object->text.text() : ""};
  }

  void describe_class(Class& type, const Objects& objects, Description& description) {
    const auto is_literal = [](const Object* object) { return object->kind == ObjectKind::kLiteral; };
    if (&type == style_.literal_class && objects.size() <= kMaxLiterals &&
        std::all_of(objects.begin(), objects.end(), is_literal)) {
      for (const Object* object : objects)
        description.alternatives.push_back({.kind = Kind::kLiteral, .type = &type, .object = object});
      return;
    }
    const auto holder = std::find_if(open_.rbegin(), open_.rend(), [&](const Objects* open) {
      return std::includes(open->begin(), open->end(), objects.begin(), objects.end(), kIsOlder);
    });
    const size_t parameter_count = language_.completed(type).parameters.size();
    if (parameter_count > 0 && holder != open_.rend()) {
      if (!style_.marks_recursion) {
        description.has_unknown = true;
      } else {
        description.alternatives.push_back(
            {.kind = Kind::kRecursion, .levels = static_cast<size_t>(holder - open_.rbegin()) + 1});
      }
      return;
    }
    if (const std::vector<Objects> variants = by_tag(objects);
        variants.size() > 1 && open_.size() < style_.max_depth) {
      open_.push_back(&objects);
      for (const Objects& variant : variants)
        describe_contents(variant, description.alternatives.emplace_back(Alternative{.type = &type}));
      open_.pop_back();
      return;
    }
    Alternative alternative{.type = &type};
    if (open_.size() == style_.max_depth) {
      alternative.arguments.assign(parameter_count, {.has_unknown = true});
    } else if (parameter_count > 0) {
      open_.push_back(&objects);
      describe_contents(objects, alternative);
      open_.pop_back();
    }
    description.alternatives.push_back(std::move(alternative));
  }

  // Tuples such as `[:ok, 1]` and `[:error, "a"]`, by their first element. Empty unless all are such, and
  // few.
  std::vector<Objects> by_tag(const Objects& objects) const {
    if (objects.size() < 2 || objects[0]->type != style_.tuple_class) return {};
    std::map<std::string_view, Objects> tagged;
    for (const Object* object : objects) {
      if (!is_shaped(object) || object->contents->positions.size() < 2) return {};
      const Object* tag = object->contents->positions[0]->value.only();
      if (tag == nullptr || tag->kind != ObjectKind::kLiteral || tag->type != style_.literal_class) return {};
      tagged[tag->text.text()].push_back(object);
    }
    if (tagged.size() > kMaxClasses) return {};
    std::vector<Objects> variants;
    for (auto& [tag, variant] : tagged) variants.push_back(std::move(variant));
    return variants;
  }

  void describe_contents(const Objects& objects, Alternative& alternative) {
    const auto add = [&](auto cell_of) {
      Union all(universe_);
      for (const Object* object : objects) {
        if (object->contents != nullptr) all.add(cell_of(*object->contents)->value);
      }
      alternative.arguments.push_back(describe(universe_.prefer_evidence(all.value())));
    };
    if (alternative.type == style_.tuple_class && is_tuple(objects)) {
      alternative.kind = Kind::kTuple;
      for (size_t index = 0; index < objects[0]->contents->positions.size(); ++index) {
        add([&](const Contents& contents) { return contents.positions[index]; });
      }
    } else if (alternative.type == style_.record_class && is_record(objects)) {
      alternative.kind = Kind::kRecord;
      for (const auto& field : objects[0]->contents->fields) {
        alternative.keys.push_back(field.first);
        add([&](const Contents& contents) { return find_field(contents, field.first); });
      }
    } else {
      for (size_t index = 0; index < alternative.type->parameters.size(); ++index) {
        add([&](const Contents& contents) { return contents.arguments[index]; });
      }
      // The keys that a table happens to have are not its type.
      if (alternative.type == style_.record_class) widen_literals(alternative.arguments[0]);
    }
  }

  static void widen_literals(Description& description) {
    auto& alternatives = description.alternatives;
    const auto is_literal = [](const Alternative& alternative) { return alternative.kind == Kind::kLiteral; };
    const auto first = std::ranges::find_if(alternatives, is_literal);
    if (first == alternatives.end()) return;
    *first = {.type = first->type};
    std::erase_if(alternatives, is_literal);
  }

  static bool is_shaped(const Object* object) {
    return object->contents != nullptr && object->contents->is_shaped && !object->contents->is_irregular;
  }

  static const Cell* find_field(const Contents& contents, const Object* key) {
    for (const auto& [known, cell] : contents.fields) {
      if (known == key) return cell;
    }
    return nullptr;
  }

  static bool is_tuple(const Objects& objects) {
    if (!std::all_of(objects.begin(), objects.end(), is_shaped)) return false;
    const size_t length = objects[0]->contents->positions.size();
    return length > 0 && length <= kMaxTupleLength &&
           std::all_of(objects.begin(), objects.end(),
                       [&](const Object* object) { return object->contents->positions.size() == length; });
  }

  bool is_record(const Objects& objects) const {
    if (!std::all_of(objects.begin(), objects.end(), is_shaped)) return false;
    const auto& fields = objects[0]->contents->fields;
    if (fields.empty() || fields.size() > kMaxRecordKeys) return false;
    return std::all_of(objects.begin(), objects.end(), [&](const Object* object) {
      return object->contents->fields.size() == fields.size() &&
             std::all_of(fields.begin(), fields.end(), [&](const auto& field) {
               return field.first->type == builtins_.keyword &&
                      find_field(*object->contents, field.first) != nullptr;
             });
    });
  }

  // Classes give way to an ancestor that is in the union, and to a common one while they are too many.
  void fold(std::vector<Alternative>& alternatives, Kind kind) {
    if (alternatives.size() < 2 || style_.may_fold_to == nullptr) return;
    const auto is_foldable = [&](const Alternative& alternative) {
      return alternative.kind == kind && alternative.arguments.empty();
    };
    std::vector<Class*> classes;
    for (const Alternative& alternative : alternatives) {
      if (is_foldable(alternative)) classes.push_back(alternative.type);
    }
    if (classes.size() < 2) return;
    const absl::flat_hash_set<Class*> present(classes.begin(), classes.end());
    std::erase_if(classes, [&](Class* type) {
      return std::ranges::any_of(language_.completed(*type).ancestors, [&](Class* ancestor) {
        return ancestor != type && present.contains(ancestor) && style_.may_fold_to(*ancestor);
      });
    });
    while (classes.size() > kMaxClasses) {
      Class* ancestor = best_ancestor(classes);
      if (ancestor == nullptr) break;
      replace_descendants(classes, *ancestor);
    }
    std::erase_if(alternatives, is_foldable);
    for (Class* type : classes) alternatives.push_back({.kind = kind, .type = type});
  }

  void replace_descendants(std::vector<Class*>& classes, Class& ancestor) {
    std::erase_if(classes,
                  [&](Class* type) { return type == &ancestor || language_.inherits(*type, ancestor); });
    classes.push_back(&ancestor);
  }

  // The nearest of those that cover the most classes, and at least two.
  Class* best_ancestor(const std::vector<Class*>& classes) {
    absl::flat_hash_map<Class*, size_t> covered;
    for (Class* type : classes) {
      for (Class* ancestor : language_.completed(*type).ancestors) ++covered[ancestor];
    }
    Class* best = nullptr;
    size_t most = 1;
    for (Class* type : classes) {
      for (Class* ancestor : type->ancestors) {
        if (covered[ancestor] <= most || !style_.may_fold_to(*ancestor) ||
            !language_.completed(*ancestor).parameters.empty())
          continue;
        best = ancestor;
        most = covered[ancestor];
      }
    }
    return best;
  }

  const DescriptionStyle& style_;
  Universe& universe_;
  Language& language_;
  const Builtins& builtins_;
  std::vector<const Objects*> open_;  // The containers being described, level by level.
};

}  // namespace

bool Description::empty() const {
  return alternatives.empty() && !has_nil && !has_unknown;
}

size_t Description::size() const {
  size_t count = alternatives.size();
  for (const Alternative& alternative : alternatives) {
    for (const Description& argument : alternative.arguments) count += argument.size();
  }
  return count;
}

Description describe(Value value, const DescriptionStyle& style, Universe& universe, Language& language) {
  return Describer(style, universe, language).describe(value);
}

}  // namespace vennet::profile
