#include "check/evaluate/instantiation.h"

#include <fmt/core.h>

#include <algorithm>

#include "check/evaluate/comprehensions.h"
#include "check/evaluate/functions.h"
#include "check/evaluate/result_cases.h"
#include "check/evaluate/variable_matcher.h"
#include "check/flow/report_builder.h"
#include "check/values/alternatives.h"

namespace vennet::check {
namespace {

using notation::TypeExpr;

bool is_arrow(const Parameter& parameter) {
  return parameter.syntax->form == TypeExpr::Form::kArrow && !parameter.syntax->open;
}

class Instantiation {
 public:
  Instantiation(Frame& frame, const Call& call, const Contract& contract, const Overload& overload,
                ValueSpan arguments)
      : frame_(frame),
        engine_(frame.engine),
        call_(call),
        contract_(contract),
        overload_(overload),
        arguments_(arguments),
        reader_(frame.knowledge, frame.engine, contract) {}

  Value run() {
    bool has_functions = false;
    for (size_t index = 0; index < arguments_.size(); ++index) {
      const Parameter& parameter = overload_.parameters[index];
      if (is_arrow(parameter)) {
        has_functions = true;
      } else if (parameter.has_variables) {
        match_variables(frame_, reader_, *parameter.syntax, arguments_[index], bindings_);
      } else if (arguments_[index].callable != nullptr) {
        try_function_as(frame_, call_.site, arguments_[index], promise(parameter.type),
                        contract_.trust == Trust::kStatic);
      }
    }
    if (frame_.is_strict && frame_.voice == Voice::kOwn && !fits_bindings()) tally();
    if (has_functions && frame_.is_strict) bind_taken_variables();
    if (has_functions) call_functions();
    return result();
  }

 private:
  Promise promise(Type type) const {
    return {type, Promise::Source::kParameter, call_.module, call_.name, contract_.signature};
  }

  Value read(const TypeExpr& syntax) {
    Value value = reader_.read(syntax, bindings_);
    value.is_static = frame_.is_strict && reader_.is_fully_known(syntax, bindings_);
    return value;
  }

  // The argument that the function goes through.
  const Value& collection() const {
    for (size_t index = 0; index < arguments_.size(); ++index) {
      const Parameter& parameter = overload_.parameters[index];
      if (parameter.protocol || parameter.syntax->form == TypeExpr::Form::kList) return arguments_[index];
    }
    return arguments_[0];
  }

  // In a signature file, same_length(t) is a list that is empty only if the collection is.
  Value read_result() {
    static const Symbol same_length("same_length");
    const TypeExpr& syntax = *overload_.result_syntax;
    if (syntax.form != TypeExpr::Form::kNamed || syntax.name != same_length ||
        contract_.trust != Trust::kLibrary)
      return read(syntax);
    const Value elements = read(*syntax.parts[0]);
    Value list = list_of(engine_, elements);
    list.is_static &= frame_.is_strict;
    if (has_only(collection().type, types::kCons)) return narrow(engine_, list, known().cons);
    if (!has_some(collection().definite, types::kEmptyList) && elements.arrives())
      list.definite = engine_.restrict(list.definite, types::kCons);
    return list;
  }

  bool is_keyword_list(Type type) const {
    return has_only(type, kListKinds) &&
           engine_.is_subtype(engine_.list_elements(type), engine_.tuple({{known().atom, known().term}}));
  }

  Value result() {
    if (overload_.result_has_variables) {
      Value value = read_result();
      // A variable that nothing has filled does not show that the call never returns.
      if (!value.arrives() && contract_.trust != Trust::kStatic) return dynamic();
      value.is_constant = false;
      // Its keys come from the data, not from a declaration that calls them optional.
      if (overload_.result_syntax->form == TypeExpr::Form::kMap ||
          (value.is_declared && is_keyword_list(value.type)))
        value.is_declared = false;
      return value;
    }
    Value value = overload_.result;
    value.is_static = frame_.is_strict && reader_.is_fully_known(*overload_.result_syntax);
    if (contract_.trust == Trust::kSpec)
      value.definite = declared_cases(engine_, contract_, overload_, arguments_);
    return value;
  }

  bool is_static_pattern(size_t index) const {
    const Parameter& parameter = overload_.parameters[index];
    return parameter.has_variables && !is_arrow(parameter) && !parameter.protocol &&
           arguments_[index].is_static;
  }

  bool fits_bindings() {
    for (size_t index = 0; index < arguments_.size(); ++index) {
      if (!is_static_pattern(index)) continue;
      const Type wanted = reader_.read(*overload_.parameters[index].syntax, bindings_).type;
      if (!engine_.is_subtype(arguments_[index].type, wanted)) return false;
    }
    return true;
  }

  void report_no_instance() {
    ReportBuilder report(frame_, report::Code::kBadArgument, report::Severity::kError, contract_.signature);
    report
        .title(fmt::format("{} is given the arguments {}", report.function(call_.module, call_.name),
                           report.type(engine_.tuple(types_of(arguments_)))))
        .at(call_.site, "no choice of its type variables takes them together")
        .emit();
  }

  void tally() {
    std::vector<types::Binding> renamed;
    std::vector<Symbol> flexible;
    for (const types::Binding& bound : contract_.bounds) {
      flexible.emplace_back(fmt::format("{}#call", bound.variable.text()));
      renamed.push_back({bound.variable, engine_.intersect(types::variable(flexible.back()), bound.type)});
    }
    std::vector<types::Constraint> constraints;
    for (size_t index = 0; index < arguments_.size(); ++index) {
      if (!is_static_pattern(index)) continue;
      constraints.push_back(
          {arguments_[index].type,
           frame_.knowledge.elaborate(*overload_.parameters[index].syntax, contract_.trust, renamed)});
    }
    const std::vector<types::Substitution> solutions = engine_.tally(constraints, flexible);
    if (solutions.empty() && contract_.trust == Trust::kStatic) report_no_instance();
    for (const auto& [variable, type] : renamed) {
      if (bindings_.find(variable) == nullptr) continue;
      Type solved = solutions.empty() ? known().term : engine_.substitute(type, solutions[0]);
      // What the solution leaves free is best taken as small as it can be.
      for (const Symbol free : flexible) solved = engine_.substitute(solved, {{free, types::none()}});
      bindings_[variable] = solutions.empty() ? dynamic() : frame_.built(solved, call_.site);
    }
  }

  // A variable that no value gives, and that functions only take, is all that they take in common.
  void bind_taken_variables() {
    for (const auto& [variable, bound] : contract_.bounds) {
      if (bindings_.find(variable) != nullptr) continue;
      if (const std::optional<Type> taken = taken_as(variable))
        bindings_[variable] = frame_.built(engine_.intersect(*taken, bound), call_.site);
    }
  }

  std::optional<Type> taken_as(Symbol variable) {
    std::optional<Type> common;
    for (size_t index = 0; index < arguments_.size(); ++index) {
      if (!is_arrow(overload_.parameters[index])) continue;
      const auto parts = overload_.parameters[index].syntax->parts;
      for (size_t place = 0; place < parts.size(); ++place) {
        bool is_mentioned = false;
        for_each_variable(*parts[place], [&](Symbol name) { is_mentioned |= name == variable; });
        if (!is_mentioned) continue;
        const bool is_parameter = place + 1 < parts.size() && parts[place]->form == TypeExpr::Form::kVariable;
        const Type taken =
            is_parameter
                ? engine_.element(declared_domain(frame_, arguments_[index], parts.size() - 1), place)
                : Type();
        if (taken.is_none()) return std::nullopt;
        common = engine_.intersect(common.value_or(known().term), taken);
      }
    }
    return common && !engine_.is_empty(*common) ? common : std::nullopt;
  }

  // Variables that a function both takes and returns are accumulators.
  void call_functions() {
    absl::InlinedVector<Symbol, 2> accumulated;
    for (const Parameter& parameter : overload_.parameters) {
      if (!is_arrow(parameter)) continue;
      const auto parts = parameter.syntax->parts;
      for_each_variable(*parts.back(), [&](Symbol returned) {
        for (const TypeExpr* taken : parts.first(parts.size() - 1)) {
          for_each_variable(*taken, [&](Symbol name) {
            if (name == returned && std::ranges::find(accumulated, name) == accumulated.end())
              accumulated.push_back(name);
          });
        }
      });
    }
    if (accumulated.empty()) return call_each_function();
    bindings_.reserve(contract_.bounds.size());
    absl::InlinedVector<Value*, 2> accumulators;
    for (const Symbol name : accumulated) {
      if (bindings_.find(name) == nullptr) bindings_[name] = dynamic();
      accumulators.push_back(&bindings_[name]);
    }
    settle(frame_, accumulators, [&] { call_each_function(); });
    // A fold over a list that is never empty does not return its first accumulator.
    const bool returns_accumulator = overload_.result_syntax->form == TypeExpr::Form::kVariable &&
                                     last_returned_.first != nullptr &&
                                     last_returned_.first->name == overload_.result_syntax->name;
    if (returns_accumulator && contract_.trust == Trust::kLibrary &&
        has_only(collection().type, types::kCons) && last_returned_.second.arrives()) {
      *accumulators[0] = last_returned_.second;
    }
  }

  void call_each_function() {
    for (size_t index = 0; index < arguments_.size(); ++index) {
      const Parameter& parameter = overload_.parameters[index];
      if (is_arrow(parameter) && (parameter.has_variables || arguments_[index].callable != nullptr)) {
        call_function_argument(*parameter.syntax, arguments_[index]);
      }
    }
  }

  void call_function_argument(const TypeExpr& arrow, const Value& function) {
    const TypeExpr& returned = *arrow.parts.back();
    Values given;
    for (const TypeExpr* taken : arrow.parts.first(arrow.parts.size() - 1)) given.push_back(read(*taken));
    Value result;
    if (std::ranges::all_of(given, &Value::arrives)) {
      const bool is_free =
          returned.form == TypeExpr::Form::kVariable || returned.form == TypeExpr::Form::kTerm;
      const Promise promised = promise(is_free ? known().term : reader_.outline(returned));
      result = call_value(frame_, {call_.site, {}, {{}, static_cast<uint32_t>(given.size())}, given},
                          function, is_free ? nullptr : &promised);
    }
    // In {:cont, acc} | {:halt, acc}, a spec does not say which of the two comes back to the function.
    if (contract_.trust == Trust::kSpec && returned.form == TypeExpr::Form::kUnion &&
        std::ranges::count_if(returned.parts, [](const TypeExpr* part) { return has_variables(*part); }) > 1)
      result.definite = Type();
    match_variables(frame_, reader_, returned, result, bindings_);
    last_returned_ = {&returned, result};
    if (given.size() == 1 && contract_.trust == Trust::kLibrary) bind_tested(function, given[0]);
  }

  // In a signature file, `kept` and `dropped` are the arguments for which the function is truthy and falsy.
  void bind_tested(const Value& function, const Value& argument) {
    static const Symbol kept("kept");
    static const Symbol dropped("dropped");
    for_each_variable(*overload_.result_syntax, [&](Symbol name) {
      if (name != kept && name != dropped) return;
      bindings_[name] =
          arguments_giving(frame_, function, argument, name == kept ? known().truthy : known().falsy);
    });
  }

  Frame& frame_;
  Engine& engine_;
  const Call& call_;
  const Contract& contract_;
  const Overload& overload_;
  ValueSpan arguments_;
  TypeReader reader_;
  Bindings bindings_;
  std::pair<const TypeExpr*, Value> last_returned_;
};

}  // namespace

Value instantiate(Frame& frame, const Call& call, const Contract& contract, const Overload& overload,
                  ValueSpan arguments) {
  return Instantiation(frame, call, contract, overload, arguments).run();
}

}  // namespace vennet::check
