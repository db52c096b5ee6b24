#include "check/evaluate/demands.h"

#include <fmt/core.h>

#include "check/evaluate/spec_strays.h"
#include "check/flow/report_builder.h"
#include "check/flow/tests.h"
#include "check/knowledge/abstraction.h"

namespace vennet::check {
namespace {

using report::Code;
using report::Severity;

bool is_failure_or_other_kind(Engine& engine, Type offending, Type expected) {
  const Type failures = engine.unite({{known().falsy, known().error, engine.tuple({{known().error}}, true)}});
  if (engine.overlaps(offending, failures) || !has_some(offending, types::kinds_of(expected))) return true;
  return has_only(offending, types::kCons) &&
         !has_some(engine.list_elements(offending), types::kinds_of(engine.list_elements(expected)));
}

// Nothing if the misfit is not worth a report.
std::optional<Severity> severity(Frame& frame, const Misfit& misfit, const Demand& demand) {
  if (demand.trust == Trust::kStatic) return Severity::kError;
  if (demand.is_doubtful && !frame.is_strict) return Severity::kWarning;
  // A struct that is known by no name may be one that the library's users have implemented it for.
  const bool is_unnamed_struct =
      demand.protocol && has_only(misfit.offending, types::kMap) &&
      !frame.engine.atoms(frame.engine.lookup(misfit.offending, known().struct_key).value);
  if (is_unnamed_struct && !frame.is_strict) return std::nullopt;
  if (demand.trust != Trust::kSpec || demand.protocol || frame.is_strict) return severity_of(frame, misfit);
  const Stray stray = weigh_stray(frame, demand, misfit.offending);
  const bool is_detail = stray == Stray::kSuspect && !misfit.is_always() &&
                         !is_failure_or_other_kind(frame.engine, misfit.offending, demand.expected);
  if (stray == Stray::kHarmless || is_detail) return std::nullopt;
  return stray == Stray::kFatal ? severity_of(frame, misfit) : Severity::kWarning;
}

std::string implementation_title(Frame& frame, const ReportBuilder& report, const Misfit& misfit,
                                 Symbol protocol) {
  const std::optional<Symbol> name =
      has_only(misfit.offending, types::kMap) ? struct_name(frame.engine, misfit.offending) : std::nullopt;
  return fmt::format("{} is not implemented for {}", notation::print_atom(protocol),
                     name ? notation::print_atom(*name) : report.given(misfit.offending));
}

bool is_foreign(const Frame& frame, Symbol home) {
  return !is_at_home(*frame.function.module, home);
}

}  // namespace

Demand argument_demand(const Call& call, size_t index, Type expected) {
  const core::Expr* written = index < call.written.size() ? call.written[index] : nullptr;
  return {.site = call.site, .written = written, .expected = expected, .call = &call, .index = index};
}

void report_misfit(Frame& frame, const Value& value, const Misfit& misfit, const Demand& demand) {
  frame.task.has_rejected_argument |= misfit.is_always() && frame.task.specialisations.empty();
  if (!may_report(frame, demand.site)) return;
  const std::optional<Severity> level = severity(frame, misfit, demand);
  if (!level) return;
  const bool is_alternative = misfit.degree == Misfit::Degree::kSometimes && level == Severity::kWarning;
  const Code code = demand.protocol  ? Code::kMissingImplementation
                    : is_alternative ? Code::kUnhandledValue
                                     : Code::kBadArgument;
  ReportBuilder report(frame, code, *level, demand.signature);
  report.about(value).expecting(demand.expected);
  const Call* call = demand.call;
  const std::string taker =
      call != nullptr && call->module ? report.function(call->module, call->name) : std::string(demand.what);
  const std::string place = demand.is_element ? " as an element"
                            : call != nullptr ? report.place(*call, demand.index)
                                              : "";
  if (demand.protocol) {
    report.title(implementation_title(frame, report, misfit, demand.protocol))
        .at(demand.site,
            fmt::format("{} takes {}.t(){}", taker, notation::print_atom(demand.protocol), place));
  } else {
    report
        .title(fmt::format("{} {} given {}", taker, misfit.is_always() ? "is" : "can be",
                           report.given(misfit.offending)))
        .at(demand.site, fmt::format("takes {}{}", report.type(demand.expected), place));
  }
  if (call != nullptr && call->module) report.given_to(frame.task.worker.function(call->module, call->name));
  report.found(value, misfit.offending).suggest(misfit.offending, demand.expected).emit();
}

bool require(Frame& frame, Value& value, const Demand& demand) {
  if (demand.trust == Trust::kLibrary && !demand.protocol) check_not_opaque(frame, value, demand.site);
  if (demand.expected == known().term || frame.engine.is_subtype(value.type, demand.expected)) return true;
  const Misfit misfit = judge(frame, value, demand.expected);
  if (misfit) report_misfit(frame, value, misfit, demand);
  if (misfit.is_always()) return false;
  const Type learnt = demand.learnt.is_none() || misfit ? demand.expected : demand.learnt;
  const Value narrowed = narrow(frame.engine, value, learnt);
  if (narrowed.arrives()) value = narrowed;
  if (demand.written != nullptr) learn(frame, *demand.written, learnt);
  return true;
}

void check_not_opaque(Frame& frame, const Value& value, const core::Expr& site) {
  if (!types::has_variables(value.definite) || frame.voice != Voice::kOwn || !may_report(frame, site)) return;
  for (const Symbol brand : frame.engine.enclosing_variables(value.definite)) {
    if (!is_brand(brand) || frame.engine.mentions(value.type, brand) || !is_foreign(frame, home_of(brand)))
      continue;
    ReportBuilder report(frame, Code::kOpaqueViolation, Severity::kWarning);
    report.title(fmt::format("the opaque type {} is taken apart here", report.type(types::variable(brand))))
        .at(site, fmt::format("only {} may look inside it", notation::print_atom(home_of(brand))))
        .emit();
  }
}

void check_not_forged(Frame& frame, const Value& value, const notation::TypeDefinition& opaque,
                      const core::Expr& site) {
  if (frame.voice != Voice::kOwn || value.origin == nullptr || !is_foreign(frame, opaque.module)) return;
  const bool is_built =
      value.origin->form == Origin::Form::kBuilt && value.origin->type == value.type &&
      (value.origin->expr->form == core::Form::kTuple || value.origin->expr->form == core::Form::kMap);
  // A module attribute that holds a real value leaves the same trace as a constant that was written out.
  if (!is_built || value.is_constant || value.origin->expr->generated || !may_report(frame, site)) return;
  ReportBuilder report(frame, Code::kOpaqueViolation, Severity::kWarning);
  const std::string name = report.type(types::variable(abstract_name(opaque)));
  report.title(fmt::format("a value of the opaque type {} is built here", name))
      .at(site, fmt::format("only {} may build it", notation::print_atom(opaque.module)))
      .found(value, {})
      .emit();
}

}  // namespace vennet::check
