#include "ruby/eval/spelling.h"

#include <absl/algorithm/container.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

namespace vennet::ruby {
namespace {

using profile::Alternative;
using profile::Description;

// A longer union gets a name.
constexpr size_t kMaxInlineUnion = 6;
// Containers within containers are opened to this depth, while the type names no more than so many things.
constexpr size_t kMaxDepth = 5;
constexpr size_t kMaxAlternatives = 20;
// A longer type of a proc is harder to read than it is useful.
constexpr size_t kMaxFunctionLength = 60;

bool may_fold_to(const profile::Class& type) {
  const Module& module = as_module(type);
  const std::string_view name = type.name.text();
  if (module.is_library) return !module.is_module && name != "Object" && name != "BasicObject";
  return module.is_published();
}

std::string symbol_literal(std::string_view text) {
  const bool is_marked = text.ends_with('?') || text.ends_with('!') || text.ends_with('=');
  if (is_identifier(is_marked ? text.substr(0, text.size() - 1) : text)) return fmt::format(":{}", text);
  const bool is_plain = absl::c_all_of(text, [](char each) {
    return absl::ascii_isprint(each) && each != '"' && each != '\\' && each != '#';
  });
  return is_plain ? fmt::format(":\"{}\"", text) : "Symbol";
}

// A class of the tests, or one without a name, is known by what it inherits.
Module* published_class(Module* type) {
  while (type != nullptr && !type->is_published()) type = type->superclass;
  return type;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

}  // namespace

bool is_identifier(std::string_view name) {
  return !name.empty() && !absl::ascii_isdigit(name[0]) &&
         absl::c_all_of(name, [](char each) { return absl::ascii_isalnum(each) || each == '_'; });
}

std::string Speller::type(Value value, std::string_view subject) {
  return spell(value, subject).text;
}

std::string Speller::operand(Value value, std::string_view subject) {
  const Text spelt = spell(value, subject);
  return spelt.is_compound ? "(" + spelt.text + ")" : spelt.text;
}

Speller::Text Speller::spell(Value value, std::string_view subject) {
  if (function_depth_ == 0) subject_ = subject;
  if (const auto known = texts_.find(value); known != texts_.end() && function_depth_ == 0)
    return known->second;
  const Text text = spell(description_of(value));
  if (function_depth_ == 0) texts_.emplace(value, text);
  return text;
}

const Description& Speller::description_of(Value value) {
  const auto known = machine_.descriptions.find({value, makes_aliases_});
  if (known != machine_.descriptions.end()) return known->second;
  profile::DescriptionStyle style{.literal_class = machine_.core.symbol,
                                  .tuple_class = machine_.core.array,
                                  .record_class = machine_.core.hash,
                                  .max_depth = 1,
                                  .marks_recursion = makes_aliases_,
                                  .may_fold_to = may_fold_to};
  Description chosen = describe(value, style, machine_.universe, machine_);
  while (value.container_count() > 0 && chosen.size() <= kMaxAlternatives && ++style.max_depth <= kMaxDepth) {
    Description deeper = describe(value, style, machine_.universe, machine_);
    if (deeper.size() > kMaxAlternatives) {
      machine_.heap.count_fallback("type too long to print in full", &*value.begin());
      break;
    }
    const bool is_whole = deeper.size() == chosen.size();
    chosen = std::move(deeper);
    if (is_whole) break;
  }
  return machine_.descriptions[{value, makes_aliases_}] = std::move(chosen);
}

Speller::Text Speller::spell(const Description& description) {
  open_.emplace_back();
  const size_t declared = declarations_.size();
  std::vector<std::string> parts;
  bool has_unknown = description.has_unknown;
  for (const Alternative& alternative : description.alternatives) {
    std::string part = spell(alternative);
    if (part == "untyped") {
      has_unknown = true;
    } else if (!absl::c_linear_search(parts, part)) {
      parts.push_back(std::move(part));
    }
  }
  const auto is_function = [](const std::string& part) { return part.starts_with('^'); };
  const std::string proc = name(*machine_.core.proc);
  if (absl::c_count_if(parts, is_function) + absl::c_count(parts, proc) > 1) {
    std::erase_if(parts, is_function);
    if (!absl::c_linear_search(parts, proc)) parts.push_back(proc);
  }
  std::string alias = std::move(open_.back());
  open_.pop_back();
  if (parts.empty()) return {description.has_nil && !has_unknown ? "nil" : "untyped"};

  if (makes_aliases_ && alias.empty() && parts.size() > kMaxInlineUnion) {
    std::string& known = aliases_[joined(parts, " | ")];
    if (known.empty()) {
      known = fresh_alias();
      declarations_.push_back(fmt::format("type {} = {}", known, joined(parts, " | ")));
    }
    parts = {known};
  }
  for (std::string& part : parts) {
    if (part.starts_with('^') && (parts.size() > 1 || description.has_nil || has_unknown))
      part = "(" + part + ")";
  }
  const bool takes_mark = parts.size() == 1 && !has_unknown && !parts[0].ends_with(')') &&
                          (!parts[0].starts_with(':') || parts[0].starts_with("::"));
  if (description.has_nil && takes_mark) parts[0] += '?';
  if (description.has_nil && !takes_mark) parts.emplace_back("nil");
  if (has_unknown) parts.emplace_back("untyped");
  if (alias.empty()) return {joined(parts, " | "), parts.size() > 1 || parts[0].starts_with('^')};
  // The same recursive data needs only one name, unless a declaration within it has used the new one.
  const std::string body = joined(parts, " | ");
  const auto [known, is_new] = aliases_.try_emplace(absl::StrReplaceAll(body, {{alias, "self"}}), alias);
  if (!is_new && declarations_.size() == declared) return {known->second};
  declarations_.push_back(fmt::format("type {} = {}", alias, body));
  return {alias};
}

std::string Speller::spell(const Alternative& alternative) {
  using Kind = Alternative::Kind;
  switch (alternative.kind) {
    case Kind::kBoolean:
      if (alternative.object == nullptr) return "bool";
      return alternative.object->truth == profile::Truth::kTrue ? "true" : "false";
    case Kind::kLiteral:
      return symbol_literal(alternative.object->text.text());
    case Kind::kTuple:
      return "[" + list(alternative.arguments) + "]";
    case Kind::kRecord: {
      std::vector<std::string> fields;
      for (size_t index = 0; index < alternative.keys.size(); ++index) {
        const std::string_view key = alternative.keys[index]->text.text();
        if (symbol_literal(key) == "Symbol") return "Hash[Symbol, untyped]";
        const std::string value = spell(alternative.arguments[index]).text;
        fields.push_back(is_identifier(key) ? fmt::format("{}: {}", key, value)
                                            : fmt::format("{} => {}", symbol_literal(key), value));
      }
      return "{ " + joined(fields, ", ") + " }";
    }
    case Kind::kRecursion: {
      std::string& alias = open_[open_.size() - 1 - alternative.levels];
      if (alias.empty()) alias = fresh_alias();
      return alias;
    }
    case Kind::kObject: {
      const profile::Closure* closure = alternative.object->closure;
      if (closure == nullptr) return "untyped";
      if (function_depth_ > 0 || closure->function->contexts.empty()) return name(*machine_.core.proc);
      const std::string text = "^" + Speller(machine_, nesting_).function(*closure->function);
      return text.size() <= kMaxFunctionLength ? text : name(*machine_.core.proc);
    }
    case Kind::kClassObject: {
      const Module* type = published_class(&as_module(*alternative.type));
      if (type != nullptr && !type->is_protocol) return "singleton(" + name(*type) + ")";
      return name(machine_.world.core(as_module(*alternative.type).is_module ? "Module" : "Class"));
    }
    case Kind::kInstance:
      break;
  }
  Module* type = published_class(&as_module(*alternative.type));
  if (type == nullptr) return "untyped";
  const std::string arguments = type == alternative.type
                                    ? list(alternative.arguments)
                                    : list(std::vector<Description>(type->parameters.size()));
  return arguments.empty() ? name(*type) : name(*type) + "[" + arguments + "]";
}

std::string Speller::list(const std::vector<Description>& descriptions) {
  std::vector<std::string> parts;
  for (const Description& description : descriptions) parts.push_back(spell(description).text);
  return joined(parts, ", ");
}

std::string Speller::fresh_alias() {
  std::string stem;
  for (const char each : subject_) {
    if (absl::ascii_isalpha(each) || (each == '_' && !stem.empty())) stem += absl::ascii_tolower(each);
  }
  stem = (stem.empty() ? "value" : stem) + "_type";
  auto& taken = (nesting_.empty() ? machine_.world.object() : *nesting_.back()).type_aliases;
  std::string alias = stem;
  size_t& number = alias_numbers_.try_emplace(stem, 1).first->second;
  while (!taken.try_emplace(Symbol(alias), nullptr).second) alias = stem + std::to_string(++number);
  return alias;
}

std::string Speller::name(const Module& module) const {
  const std::string_view whole = module.name.text();
  if (!module.library.empty()) machine_.named_libraries.insert(module.library);
  const Symbol first(whole.substr(0, whole.find("::")));
  const bool is_hidden = absl::c_any_of(nesting_, [&](const Module* outer) {
    return outer != &machine_.world.object() && outer->constants.contains(first);
  });
  return fmt::format("{}{}", is_hidden ? "::" : "", whole);
}

std::string Speller::ancestor(Module& module, Module& heir) {
  std::vector<std::string> arguments;
  for (const Symbol parameter : module.parameters) {
    const profile::Cell* cell = machine_.heap.find_cell(heir.plain_instance, parameter);
    arguments.push_back(Speller(machine_, nesting_).type(cell != nullptr ? cell->value : Value()));
  }
  return arguments.empty() ? name(module) : name(module) + "[" + joined(arguments, ", ") + "]";
}

std::string Speller::function(const profile::Function& function) {
  using profile::ParameterKind;
  ++function_depth_;
  std::vector<std::string> parameters;
  for (size_t index = 0; index < function.parameters.size(); ++index) {
    const profile::Parameter& parameter = function.parameters[index];
    const Value value = machine_.interpreter.parameter_type(function, index);
    const std::string_view mark = parameter.is_optional ? "?" : "";
    if (parameter.kind == ParameterKind::kPositional) {
      parameters.push_back(fmt::format("{}{}", mark, type(value)));
    } else if (parameter.kind == ParameterKind::kRest) {
      parameters.push_back("*" + type(machine_.last_argument(value)));
    } else if (parameter.kind == ParameterKind::kKeyword && is_identifier(parameter.name.text())) {
      parameters.push_back(fmt::format("{}{}: {}", mark, parameter.name.text(), type(value)));
    } else if (parameter.kind == ParameterKind::kKeywordRest) {
      parameters.push_back("**" + type(machine_.last_argument(value)));
    }
  }
  const std::string result = operand(machine_.interpreter.result_type(function));
  --function_depth_;
  return fmt::format("({}) -> {}", joined(parameters, ", "), result);
}

std::string Speller::declared(const profile::TypeExpr& type) {
  using Kind = profile::TypeExpr::Kind;
  std::vector<std::string> parts;
  for (const profile::TypeExpr* argument : type.arguments) parts.push_back(declared(*argument));
  const std::string arguments = parts.empty() ? "" : "[" + joined(parts, ", ") + "]";
  switch (type.kind) {
    // clang-format off
    case Kind::kUnknown: return "untyped";
    case Kind::kNever: return "bot";
    case Kind::kValue: return this->type(type.value);
    case Kind::kInstance: return name(as_module(*type.type)) + arguments;
    case Kind::kClassObject: return "singleton(" + parts[0] + ")";
    case Kind::kVariable: return std::string(type.name.text().substr(0, type.name.text().find('\'')));
    case Kind::kSelf: return "self";
    case Kind::kUnion: return joined(parts, " | ");
    case Kind::kIntersection: return joined(parts, " & ");
    case Kind::kTuple: return parts.empty() ? "[]" : arguments;
    case Kind::kRecord: return "Hash";
    case Kind::kCallable: return "Proc";
    // clang-format on
    case Kind::kAlias:
      break;
  }
  // The core library's `int` and `string` say less to a reader than what they stand for.
  const profile::TypeExpr* body = type.alias->body;
  const auto is_simple = [](const profile::TypeExpr* member) {
    return member->kind == Kind::kInstance && member->arguments.empty();
  };
  if (body != nullptr && body->kind == Kind::kUnion && absl::c_all_of(body->arguments, is_simple))
    return declared(*body);
  return std::string(type.alias->name.text()) + arguments;
}

}  // namespace vennet::ruby
