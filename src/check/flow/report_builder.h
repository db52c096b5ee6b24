#pragma once

#include <string>

#include "check/flow/judgement.h"
#include "check/flow/user_names.h"

namespace vennet::check {

// A report on a function or a module as a whole.
Report report_on(const ModuleInfo& module, const core::FunctionHead* function, report::Code code,
                 report::Severity severity, std::string title);

// Puts one report together. Its printing costs the function's budget nothing.
class ReportBuilder {
 public:
  // Types are printed with the names that `signature` uses, too.
  ReportBuilder(Frame& frame, report::Code code, report::Severity severity,
                const notation::Signature* signature = nullptr);

  std::string type(Type type) const;
  // What a value is, in short: of a struct, only the fields that do not suit what is expected.
  std::string given(Type type) const;
  std::string example(Type type) const;
  // " as argument 2", or nothing for a lone argument.
  std::string place(const Call& call, size_t index) const;
  std::string function(Symbol module, core::FunctionName name) const;

  ReportBuilder& using_names_in(const notation::TypeExpr& expr);
  // Uses the names in the spec of the function that returned `value`.
  ReportBuilder& about(const Value& value);
  ReportBuilder& expecting(Type expected);
  ReportBuilder& title(std::string text);
  ReportBuilder& at(const core::Expr& site, std::string label);
  ReportBuilder& at(Position position, std::string label);
  ReportBuilder& note(std::string text);
  // Shows what `value` is and where it came from, and an example of `offending`.
  ReportBuilder& found(const Value& value, Type offending);
  // Suggests the expected atom or key that is nearest to an offending one.
  ReportBuilder& suggest(Type offending, Type expected);

  ReportBuilder& given_to(const Function* function);
  ReportBuilder& breaks_spec_of(const Function* function);
  ReportBuilder& breaks_declaration_of(Symbol structure, Type offending);
  void emit();
  Report take() { return std::move(diagnostic_); }

 private:
  bool is_left_to_crash(const Origin& origin, Type offending) const;
  void record_cause(const Value& value, const Origin& origin, Type offending);

  Frame& frame_;
  std::vector<notation::Alias> aliases_;
  Report diagnostic_;
  Type expected_;
  bool blames_argument_ = false;
  bool is_left_to_crash_ = false;
};

// Errors are certain or break a static signature; all else is a warning.
report::Severity severity_of(const Frame& frame, const Misfit& misfit);

}  // namespace vennet::check
