#include "check/evaluate/declared_fields.h"

#include <fmt/core.h>

#include <algorithm>

#include "check/flow/report_builder.h"
#include "check/knowledge/abstraction.h"

namespace vennet::check {
namespace {

using core::Expr;

struct Field {
  Symbol owner;  // The struct's module, or the record's type.
  Type key;      // Of a struct's.
  Type expected;
  Type unset;
};

void check_field(Frame& frame, const Field& field, const Expr& written, Value& value) {
  Value loose = value;
  loose.is_static = false;
  const Misfit misfit = field.expected.is_none()
                            ? Misfit()
                            : judge(frame, loose, frame.engine.unite(field.expected, field.unset));
  if (!misfit) return;
  ReportBuilder report(frame, report::Code::kBadField, severity_of(frame, {Misfit::Degree::kSometimes}));
  const bool is_record = field.key.is_none();
  if (!is_record) report.using_names_in(*frame.knowledge.module(field.owner)->find_type(known().t, 0)->body);
  const std::string owner = is_record ? std::string(field.owner.text()) : notation::print_atom(field.owner);
  report
      .title(fmt::format("{} of {} {} given {}",
                         is_record ? "this field" : "the field " + report.type(field.key), owner,
                         misfit.is_always() ? "is" : "can be", report.given(misfit.offending)))
      .at(written.position,
          fmt::format("{}{} declares {}", owner, is_record ? "" : ".t()", report.type(field.expected)))
      .found(value, misfit.offending)
      .suggest(misfit.offending, field.expected)
      .breaks_declaration_of(field.owner, misfit.offending)
      .emit();
  value = dynamic();
}

bool is_default(const ModuleInfo& module, Symbol field_name, const Expr& written) {
  const core::StructField* field = module.find_field(field_name);
  return field != nullptr && field->initial != nullptr && field->initial->form == written.form &&
         field->initial->name == written.name && field->initial->integer == written.integer &&
         field->initial->operands.size() == written.operands.size();
}

// A record with '_' or '$1' in it is a pattern for ETS or Mnesia.
bool is_table_pattern(const Expr* part) {
  const std::string_view text = part->name.text();
  return part->form == core::Form::kAtom
             ? text == "_" || text.starts_with('$')
             : part->form == core::Form::kTuple && std::ranges::any_of(part->operands, is_table_pattern);
}

}  // namespace

void check_struct_fields(Frame& frame, ModuleInfo* module, const Expr& site, core::Exprs written,
                         std::span<Value> entries) {
  if (module == nullptr || frame.voice != Voice::kOwn || !may_report(frame, site)) return;
  const Type declared = declared_struct(frame.knowledge, *module);
  for (size_t index = 0; index < entries.size() && !declared.is_none(); index += 2) {
    const Type key = entries[index].type;
    const std::optional<Symbol> name = types::as_atom(key);
    if (!name || *name == known().struct_field || is_default(*module, *name, *written[index + 1])) continue;
    check_field(frame, {module->facts().name, key, frame.engine.lookup(declared, key).value, known().nil},
                *written[index + 1], entries[index + 1]);
  }
}

void check_record_fields(Frame& frame, const Expr& record, std::span<Value> elements) {
  if (frame.voice != Voice::kOwn || !may_report(frame, record) || is_table_pattern(&record)) return;
  static const Type undefined = types::atom(Symbol("undefined"));
  const Type declared = frame.knowledge.elaborate(
      {.form = notation::TypeExpr::Form::kNamed, .module = frame.function.module_name, .name = record.name},
      Trust::kSpec);
  for (size_t index = 1; index < elements.size(); ++index) {
    const Expr& written = *record.operands[index];
    // An update keeps fields in generated variables, and a default stands where the record is declared.
    const bool is_given = !written.generated && written.position.line >= frame.function.head->position.line;
    const Type expected = frame.engine.element(declared, index);
    // A record inside it may have fields that are still undefined.
    const bool is_nested = has_some(elements[index].type, types::kTuple) && has_some(expected, types::kTuple);
    if (is_given && !is_nested && !frame.engine.overlaps(elements[index].type, expected))
      check_field(frame, {record.name, {}, expected, undefined}, written, elements[index]);
  }
}

}  // namespace vennet::check
