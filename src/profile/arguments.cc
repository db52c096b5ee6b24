#include "profile/arguments.h"

#include <fmt/core.h>

#include <algorithm>

#include "profile/universe.h"

namespace vennet::profile {
namespace {

bool is_positional(const Parameter& parameter) {
  return parameter.kind == ParameterKind::kPositional ||
         parameter.kind == ParameterKind::kPositionalOrKeyword;
}

bool is_named(const Parameter& parameter) {
  return parameter.kind == ParameterKind::kKeyword || parameter.kind == ParameterKind::kPositionalOrKeyword;
}

struct Arity {
  size_t required = 0;
  size_t optional = 0;
  bool has_rest = false;
  bool has_keyword_rest = false;
};

Arity arity_of(std::span<const Parameter> parameters) {
  Arity arity;
  for (const Parameter& parameter : parameters) {
    if (is_positional(parameter)) ++(parameter.is_optional ? arity.optional : arity.required);
    arity.has_rest |= parameter.kind == ParameterKind::kRest;
    arity.has_keyword_rest |= parameter.kind == ParameterKind::kKeywordRest;
  }
  return arity;
}

void bind_positional(std::span<const Parameter> parameters, const Values& given, Arity arity,
                     Binding& binding) {
  size_t spare = given.size() - std::min(given.size(), arity.required);
  size_t next = 0;
  for (size_t index = 0; index < parameters.size() && next < given.size(); ++index) {
    const Parameter& parameter = parameters[index];
    if (parameter.kind == ParameterKind::kRest) {
      for (; spare > 0; --spare) binding.extra.push_back(given[next++]);
    } else if (is_positional(parameter) && (!parameter.is_optional || spare > 0)) {
      if (parameter.is_optional) --spare;
      binding.values[index] = given[next++];
    }
  }
  if (next < given.size()) binding.mismatch.kind = Mismatch::Kind::kTooMany;
}

void bind_keywords(std::span<const Parameter> parameters, const Keywords& given, Arity arity,
                   Binding& binding) {
  for (const Keyword& keyword : given) {
    const auto found = std::find_if(parameters.begin(), parameters.end(), [&](const Parameter& parameter) {
      return parameter.name == keyword.name && is_named(parameter);
    });
    if (found == parameters.end()) {
      binding.extra_keywords.push_back(keyword);
      if (!arity.has_keyword_rest) binding.mismatch = {Mismatch::Kind::kUnknownKeyword, keyword.name};
      continue;
    }
    Value& value = binding.values[found - parameters.begin()];
    if (!value.empty() && found->kind != ParameterKind::kKeyword) {
      binding.mismatch = {Mismatch::Kind::kRepeatedKeyword, keyword.name};
    }
    value = keyword.value;
  }
}

}  // namespace

Binding bind_arguments(Universe& universe, std::span<const Parameter> parameters,
                       const Arguments& arguments) {
  Binding binding;
  binding.values.resize(parameters.size());
  const Arity arity = arity_of(parameters);
  bind_positional(parameters, arguments.positional, arity, binding);
  bind_keywords(parameters, arguments.keywords, arity, binding);
  for (size_t index = 0; index < parameters.size() && !binding.mismatch; ++index) {
    const Parameter& parameter = parameters[index];
    Value& value = binding.values[index];
    if (parameter.kind == ParameterKind::kBlock) value = arguments.block;
    if (!value.empty() || !(is_positional(parameter) || is_named(parameter))) continue;
    if (is_positional(parameter)) value = arguments.rest;
    if (is_named(parameter)) universe.add(value, arguments.keyword_rest);
    if (parameter.is_optional) {
      if (!value.empty() && index < 64) binding.uncertain |= uint64_t{1} << index;
    } else if (value.empty()) {
      const auto kind = is_positional(parameter) ? Mismatch::Kind::kTooFew : Mismatch::Kind::kMissingKeyword;
      binding.mismatch = {kind, parameter.name};
    }
  }
  return binding;
}

bool takes_keywords(std::span<const Parameter> parameters) {
  return std::ranges::any_of(parameters, [](const Parameter& parameter) {
    return parameter.kind == ParameterKind::kKeyword || parameter.kind == ParameterKind::kKeywordRest;
  });
}

std::string describe_arity(std::span<const Parameter> parameters) {
  const Arity arity = arity_of(parameters);
  if (arity.has_rest) return fmt::format("at least {}", arity.required);
  if (arity.optional == 0) return std::to_string(arity.required);
  return fmt::format("{} to {}", arity.required, arity.required + arity.optional);
}

}  // namespace vennet::profile
