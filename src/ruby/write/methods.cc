#include "ruby/write/methods.h"

#include <absl/algorithm/container.h>
#include <fmt/format.h>

#include "ruby/write/generics.h"

namespace vennet::ruby {
namespace {

using profile::Expr;
using profile::Op;
using profile::ParameterKind;

// With more, a person would write one signature with unions.
constexpr size_t kMaxOverloads = 4;

// The parameters and the result in some of a method's contexts.
struct Case {
  Values parameters;
  Value result;
};

class SignatureWriter {
 public:
  SignatureWriter(Machine& machine, Speller& speller, const Code& code, Symbol name)
      : machine_(machine),
        universe_(machine.universe),
        speller_(speller),
        code_(code),
        name_(name.text()),
        generic_types_(code.parameters.size()) {
    for (size_t index = 0; index < code.parameters.size(); ++index) {
      whole_.parameters.push_back(settled(machine.interpreter.parameter_type(code, index)));
    }
    whole_.result = machine.interpreter.result_type(code);

    if (whole_.result.has(profile::kMarkEvidence) && !returns_dummy_parameter())
      whole_.result = universe_.without_dummy(whole_.result);
  }

  std::vector<std::string> overloads() {
    if (name_ == "initialize") return {spell(whole_, "void")};
    if (const auto generic = generalise(machine_, speller_, code_, whole_.parameters)) {
      generic_types_ = generic->parameters;
      return {fmt::format("[{}] {}", fmt::join(generic->variables, ", "), spell(whole_, generic->result))};
    }
    std::vector<std::string> texts;
    for (const Case& each : cases()) texts.push_back(spell(each, result_of(each)));
    absl::c_stable_partition(texts,
                             [](const std::string& text) { return text.find(") {") == std::string::npos; });
    if (texts.empty()) texts.push_back(spell(whole_, result_of(whole_)));
    return texts;
  }

 private:
  // A flag that defaults to false is evidence too.
  Value settled(Value value) {
    return value.contains(machine_.builtins.no.only()) ? universe_.without_dummy(value) : value;
  }

  bool returns_dummy_parameter() const {
    for (size_t index = 0; index < code_.parameters.size(); ++index) {
      const auto is_it = [&](const Expr* expr) {
        return expr != nullptr && expr->op == Op::kLocal && expr->slot == code_.parameters[index].slot;
      };
      if (whole_.parameters[index].has(profile::kMarkDummy) &&
          absl::c_any_of(result_expressions(code_), is_it))
        return true;
    }
    return false;
  }

  std::string result_of(const Case& each) {
    if (each.result.empty()) return "bot";
    return speller_.operand(each.result, name_);
  }

  bool is_plain_parameter(size_t index) const {
    return code_.parameters[index].kind == ParameterKind::kPositional ||
           code_.parameters[index].kind == ParameterKind::kKeyword;
  }

  // Whether no call could be meant for both. An argument that may be left out does not tell them apart.
  bool are_apart(const Case& left, const Case& right) {
    for (size_t index = 0; index < code_.parameters.size(); ++index) {
      const Value one = left.parameters[index];
      const Value other = right.parameters[index];
      if (code_.parameters[index].kind == ParameterKind::kBlock && code_.tests_block) {
        const auto is_sure = [](Value block) {
          return block.has(profile::kMarkMayBeTrue) != block.has(profile::kMarkMayBeFalse);
        };
        if (is_sure(one) && is_sure(other) &&
            one.has(profile::kMarkMayBeTrue) != other.has(profile::kMarkMayBeTrue))
          return true;
      }
      if (!is_plain_parameter(index) || code_.parameters[index].is_optional || one.is_vague() ||
          other.is_vague())
        continue;
      const std::vector<const Module*> others = classes_of(machine_, right.parameters[index]);
      const auto overlaps = [&](const Module* type) {
        return absl::c_any_of(others, [&](const Module* other) {
          return absl::c_linear_search(type->ancestors, other) ||
                 absl::c_linear_search(other->ancestors, type) || type == other;
        });
      };
      if (absl::c_none_of(classes_of(machine_, left.parameters[index]), overlaps)) return true;
    }
    return false;
  }

  // Several where the result depends on the classes of the arguments or on a block, and else none.
  std::vector<Case> cases() {
    if (code_.contexts.size() < 2) return {};
    std::vector<Case> cases;
    for (const profile::Context* context : code_.contexts) {
      if (context->is_merged || context->entry.size() != whole_.parameters.size() ||
          absl::c_linear_search(context->entry, Value()))
        return {};
      cases.push_back({context->entry, context->result->value});
    }
    Speller plain(machine_);
    const auto belong_together = [&](const Case& left, const Case& right) {
      return !are_apart(left, right) || left.result.empty() || right.result.empty() ||
             plain.type(left.result) == plain.type(right.result);
    };
    for (size_t later = 1; later < cases.size(); ++later) {
      for (size_t earlier = 0; earlier < later; ++earlier) {
        if (!belong_together(cases[earlier], cases[later])) continue;
        for (size_t index = 0; index < code_.parameters.size(); ++index)
          universe_.add(cases[earlier].parameters[index], cases[later].parameters[index]);
        universe_.add(cases[earlier].result, cases[later].result);
        cases.erase(cases.begin() + static_cast<ptrdiff_t>(later));
        later = 0;
      }
    }
    if (cases.size() < 2 || cases.size() > kMaxOverloads) return {};
    for (Case& each : cases) {
      for (size_t index = 0; index < code_.parameters.size(); ++index) {
        const bool is_block = code_.parameters[index].kind == ParameterKind::kBlock;
        if (!is_block && (each.parameters[index].is_vague() || code_.parameters[index].is_optional))
          each.parameters[index] = whole_.parameters[index];
      }
      if (!whole_.result.has(profile::kMarkDummy) && each.result != universe_.dummy())
        each.result = universe_.without_dummy(each.result);
    }
    return cases;
  }

  std::string spell(const Case& each, const std::string& result) {
    std::vector<std::string> parameters;
    std::string block;
    for (size_t index = 0; index < code_.parameters.size(); ++index) {
      if (code_.parameters[index].kind == ParameterKind::kBlock) {
        block = spell_block(index, each.parameters[index], &each != &whole_);
      } else {
        parameters.push_back(spell_parameter(index, each.parameters[index]));
      }
    }
    return fmt::format("({}) {}-> {}", fmt::join(parameters, ", "), block, result);
  }

  std::string spell_parameter(size_t index, Value value) {
    const profile::Parameter& parameter = code_.parameters[index];
    const std::string_view name = parameter.name.text();
    const std::string_view mark = parameter.kind == ParameterKind::kRest          ? "*"
                                  : parameter.kind == ParameterKind::kKeywordRest ? "**"
                                  : parameter.is_optional                         ? "?"
                                                                                  : "";
    if (!is_plain_parameter(index)) value = machine_.last_argument(value);
    const std::string type =
        !generic_types_[index].empty() ? generic_types_[index] : speller_.type(value, name);
    if (parameter.kind == ParameterKind::kKeyword) {
      return is_identifier(name) ? fmt::format("{}{}: {}", mark, name, type)
                                 : fmt::format("{}`{}`: {}", mark, name, type);
    }
    // After a record, a proc or a parenthesis, a name would read as part of the type.
    const bool is_named =
        is_identifier(name) && !type.ends_with('}') && !type.ends_with(')') && !type.starts_with('^');
    return is_named ? fmt::format("{}{} {}", mark, type, name) : fmt::format("{}{}", mark, type);
  }

  std::string spell_block(size_t index, Value given, bool is_overload) {
    if (is_overload && code_.tests_block && !given.has(profile::kMarkMayBeTrue)) return "";
    const bool is_called = code_.yields || code_.fewest_yielded != SIZE_MAX;
    if (!is_called && !code_.tests_block && code_.parameters[index].name.text() == "&") return "";
    const bool is_optional =
        code_.tests_block || code_.uses[index].is_optional ||
        (code_.yields ? given.contains(machine_.builtins.nil.only()) : given.has(profile::kMarkMayBeFalse));
    const std::string_view mark =
        is_optional && (!is_overload || !code_.tests_block || given.has(profile::kMarkMayBeFalse)) ? "?" : "";
    if (code_.fewest_yielded == SIZE_MAX) {
      for (const Object* object : given) {
        const bool has_run =
            object->kind == ObjectKind::kClosure && !object->closure->function->contexts.empty();
        if (has_run && machine_.without_nil(given).size() == 1)
          return fmt::format("{}{{ {} }} ", mark, speller_.function(*object->closure->function));
      }
      return fmt::format("{}{{ (*untyped) -> {} }} ", mark,
                         !generic_types_[index].empty() ? generic_types_[index] : "untyped");
    }
    const auto evidence = [&](Value value) { return universe_.prefer_evidence(value); };
    std::vector<std::string> parameters;
    for (const Value value : code_.yielded) {
      parameters.push_back((parameters.size() < code_.fewest_yielded ? "" : "?") +
                           speller_.type(evidence(value), "yielded"));
    }
    if (!code_.yielded_rest.empty())
      parameters.push_back("*" + speller_.type(evidence(code_.yielded_rest), "yielded"));
    const std::string result = !generic_types_[index].empty() ? generic_types_[index]
                               : code_.yields && !code_.uses_block_result
                                   ? "void"
                                   : speller_.operand(evidence(code_.block_result), "block");
    return fmt::format("{}{{ ({}) -> {} }} ", mark, fmt::join(parameters, ", "), result);
  }

  Machine& machine_;
  profile::Universe& universe_;
  Speller& speller_;
  const Code& code_;
  std::string_view name_;
  Case whole_;
  std::vector<std::string> generic_types_;  // As Generic::parameters.
};

}  // namespace

std::vector<std::string> infer_overloads(Machine& machine, Speller& speller, const Code& code, Symbol name) {
  return SignatureWriter(machine, speller, code, name).overloads();
}

}  // namespace vennet::ruby
