#include "check/evaluate/variable_matcher.h"

#include <algorithm>

#include "check/evaluate/comprehensions.h"
#include "check/evaluate/maps.h"

namespace vennet::check {
namespace {

using notation::TypeExpr;
using Form = TypeExpr::Form;

// How often a recursive alias is unfolded on ever new parts of a value.
constexpr size_t kMostUnfoldings = 24;

// Inside an alias, its parameters stand for the arguments that it was named with.
struct AliasScope {
  const notation::TypeDefinition* definition = nullptr;
  const TypeExpr* use = nullptr;
  const AliasScope* outer = nullptr;
};

class VariableMatcher {
 public:
  VariableMatcher(Frame& frame, TypeReader& reader, Bindings& bindings)
      : frame_(frame), engine_(frame.engine), reader_(reader), bindings_(bindings) {}

  void match(const TypeExpr& pattern, const Value& value, const AliasScope* scope) {
    if (!value.arrives()) return;
    if (pattern.form == Form::kVariable) return match_variable(pattern.name, value, scope);
    if (!has_variables(pattern)) return;
    switch (pattern.form) {
      case Form::kList:
      case Form::kNonEmptyList:
        match(*pattern.parts[0], list_elements_of(engine_, value), scope);
        if (pattern.form == Form::kNonEmptyList) give_up(*pattern.parts[1], scope);
        return;
      case Form::kTuple:
        for (size_t index = 0; index < pattern.parts.size(); ++index) {
          if (has_variables(*pattern.parts[index]))
            match(*pattern.parts[index], element_of(engine_, value, index), scope);
        }
        return;
      case Form::kUnion:
        return match_union(pattern, value, scope);
      case Form::kIntersection:
        for (const TypeExpr* part : pattern.parts) match(*part, value, scope);
        return;
      case Form::kMap:
        return match_map(pattern, value, scope);
      case Form::kNamed:
        return match_named(pattern, value, scope);
      case Form::kArrow:
        return match_arrow(pattern, value, scope);
      case Form::kPid:
        return match(*pattern.parts[0],
                     project(engine_, value, [&](Type type) { return engine_.messages(type); }), scope);
      default:
        return give_up(pattern, scope);
    }
  }

 private:
  void match_variable(Symbol name, const Value& value, const AliasScope* scope) {
    if (scope == nullptr) {
      Value& bound = bindings_[name];
      bound = frame_.join(bound, value);
      return;
    }
    const auto parameters = scope->definition->parameters;
    const auto found = std::ranges::find(parameters, name);
    if (found != parameters.end()) match(*scope->use->parts[found - parameters.begin()], value, scope->outer);
  }

  void give_up(const TypeExpr& pattern, const AliasScope* scope) {
    for_each_variable(pattern, [&](Symbol name) { match_variable(name, dynamic(), scope); });
  }

  // What a static function takes and gives is a first guess, which tallying mends where it does not fit.
  void match_arrow(const TypeExpr& pattern, const Value& function, const AliasScope* scope) {
    const size_t arity = pattern.parts.size() - 1;
    const auto choices = function.is_static && !pattern.open ? engine_.arrows(function.type, arity)
                                                             : std::vector<std::vector<types::Arrow>>();
    if (choices.size() != 1 || choices[0].size() != 1) return give_up(pattern, scope);
    const auto part = [&](Type type) {
      Value value = definitely(type);
      value.is_static = true;
      return value;
    };
    for (size_t index = 0; index < arity; ++index)
      match(*pattern.parts[index], part(choices[0][0].parameters[index]), scope);
    match(*pattern.parts.back(), part(choices[0][0].result), scope);
  }

  // A bare variable takes what the other members leave.
  void match_union(const TypeExpr& pattern, const Value& value, const AliasScope* scope) {
    Value rest = value;
    for (const TypeExpr* member : pattern.parts) {
      if (member->form == Form::kVariable) continue;
      const Type outline = reader_.outline(*member);
      if (has_variables(*member)) match(*member, narrow(engine_, value, outline), scope);
      if (std::ranges::find(pattern.parts, Form::kVariable, &TypeExpr::form) != pattern.parts.end())
        rest = exclude(engine_, rest, outline);
    }
    for (const TypeExpr* member : pattern.parts) {
      if (member->form == Form::kVariable) match(*member, rest, scope);
    }
  }

  void match_map(const TypeExpr& pattern, const Value& value, const AliasScope* scope) {
    Value rest = narrow(engine_, value, known().map);
    if (pattern.name) match_variable(pattern.name, rest, scope);
    for (const TypeExpr* entry : pattern.parts) {
      const TypeExpr& key = *entry->parts[0];
      if (key.form != Form::kConstant || !is_field_key(key.constant)) continue;
      // A struct that has lost the field which carries a type says nothing of that type.
      const Value field = field_of(frame_, value, key.constant);
      match(*entry->parts[1], field.arrives() || !pattern.module ? field : dynamic(), scope);
      rest = project(engine_, rest, [&](Type type) { return engine_.remove(type, key.constant); });
    }
    for (const TypeExpr* entry : pattern.parts) {
      const TypeExpr& key = *entry->parts[0];
      if (key.form == Form::kConstant && is_field_key(key.constant)) continue;
      match(key, project(engine_, rest, [&](Type type) { return engine_.map_keys(type); }), scope);
      match(*entry->parts[1], project(engine_, rest, [&](Type type) { return engine_.map_values(type); }),
            scope);
    }
  }

  void match_named(const TypeExpr& pattern, const Value& value, const AliasScope* scope) {
    const bool is_collection = pattern.module == known().enumerable || pattern.module == known().map_set;
    if (is_collection && pattern.name == known().t)
      return match(*pattern.parts[0], enumerated(frame_, value), scope);
    const notation::TypeDefinition* definition = frame_.knowledge.definition(pattern);
    if (definition == nullptr || frame_.knowledge.protocol_of(pattern) != nullptr ||
        unfolded_.size() == kMostUnfoldings)
      return give_up(pattern, scope);
    const std::pair unfolding(&pattern, value.type);
    if (std::ranges::find(unfolded_, unfolding) != unfolded_.end()) return;
    unfolded_.push_back(unfolding);
    const AliasScope inner{definition, &pattern, scope};
    match(*definition->body, value, &inner);
  }

  Frame& frame_;
  Engine& engine_;
  TypeReader& reader_;
  Bindings& bindings_;
  absl::InlinedVector<std::pair<const TypeExpr*, Type>, 4> unfolded_;
};

}  // namespace

void match_variables(Frame& frame, TypeReader& reader, const TypeExpr& pattern, const Value& value,
                     Bindings& bindings) {
  // A variable that no part of the value reaches stands for no value, as in the elements of [].
  for_each_variable(pattern, [&](Symbol name) { bindings[name]; });
  VariableMatcher(frame, reader, bindings).match(pattern, value, nullptr);
}

}  // namespace vennet::check
