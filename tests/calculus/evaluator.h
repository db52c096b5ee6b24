#pragma once

// Runs terms with their types erased. It shares nothing with the checker but the parser.

#include <bit>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "calculus/term.h"

namespace vennet::test {

// No rule of evaluation applies.
struct Stuck {
  std::string term;
};

class Evaluator {
 public:
  struct Value;
  using Environment = std::map<std::string_view, std::shared_ptr<const Value>>;

  struct Value {
    enum class Form : uint8_t { kInteger, kBoolean, kUnit, kRecord, kFunction, kTypeFunction, kPackage };

    Form form = Form::kUnit;
    const calculus::Term* code = nullptr;
    // A record's fields, a function's free variables, or a package's contents under the empty name.
    Environment parts;
  };
  using Handle = std::shared_ptr<const Value>;

  // Values do not decide conditions; `choices` does, bit by bit, so that a few runs take both arms.
  explicit Evaluator(uint64_t choices) : choices_(choices) {}

  Handle evaluate(const calculus::Term& term, Environment environment = {}) {
    using Form = calculus::Term::Form;
    const auto operand = [&](size_t index) { return evaluate(*term.operands[index], environment); };
    const auto operand_of = [&](Value::Form form, size_t index) {
      return demand(form, operand(index), term);
    };
    switch (term.form) {
      case Form::kInteger:
        return make(Value::Form::kInteger);
      case Form::kBoolean:
        return make(Value::Form::kBoolean);
      case Form::kVariable:
        return look_up(environment, term);
      case Form::kArithmetic:
        for (size_t index = 0; index < term.operands.size(); ++index)
          operand_of(Value::Form::kInteger, index);
        return make(Value::Form::kInteger);
      case Form::kComparison:
        operand_of(operand(0)->form, 1);
        return make(Value::Form::kBoolean);
      case Form::kIf:
        operand_of(Value::Form::kBoolean, 0);
        choices_ = std::rotr(choices_, 1);
        return operand(1 + choices_ % 2);
      case Form::kFunction:
        return make(Value::Form::kFunction, &term, environment);
      case Form::kTypeFunction:
        return make(Value::Form::kTypeFunction, &term, environment);
      case Form::kApplication: {
        const Handle function = operand_of(Value::Form::kFunction, 0);
        Environment inner = function->parts;
        inner[function->code->name.text()] = operand(1);
        return evaluate(*function->code->operands[0], inner);
      }
      case Form::kTypeApplication: {
        const Handle function = operand_of(Value::Form::kTypeFunction, 0);
        return evaluate(*function->code->operands[0], function->parts);
      }
      case Form::kRecord: {
        Environment fields;
        for (size_t index = 0; index < term.labels.size(); ++index)
          fields[term.labels[index].text()] = operand(index);
        return make(Value::Form::kRecord, nullptr, fields);
      }
      case Form::kProjection:
        return look_up(operand_of(Value::Form::kRecord, 0)->parts, term);
      case Form::kAscription:
        return operand(0);
      case Form::kLet:
        environment.insert_or_assign(term.name.text(), operand(0));
        return operand(1);
      case Form::kPack:
        return make(Value::Form::kPackage, nullptr, {{"", operand(0)}});
      case Form::kOpen:
        environment.insert_or_assign(term.name.text(), operand_of(Value::Form::kPackage, 0)->parts.at(""));
        return operand(1);
      case Form::kAssignment:
        operand(0);
        return make(Value::Form::kUnit);
      case Form::kSequence:
        for (const calculus::Term* statement : term.operands.first(term.operands.size() - 1)) {
          if (statement->form != Form::kAssignment) throw Stuck{std::string(statement->text)};
          environment.insert_or_assign(statement->name.text(),
                                       evaluate(*statement->operands[0], environment));
        }
        return operand(term.operands.size() - 1);
    }
    throw Stuck{std::string(term.text)};
  }

 private:
  static Handle make(Value::Form form, const calculus::Term* code = nullptr, Environment parts = {}) {
    return std::make_shared<const Value>(Value{form, code, std::move(parts)});
  }

  static Handle demand(Value::Form form, Handle value, const calculus::Term& term) {
    if (value->form != form) throw Stuck{std::string(term.text)};
    return value;
  }

  static Handle look_up(const Environment& names, const calculus::Term& term) {
    const auto found = names.find(term.name.text());
    if (found == names.end()) throw Stuck{std::string(term.text)};
    return found->second;
  }

  uint64_t choices_;
};

}  // namespace vennet::test
