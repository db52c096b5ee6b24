#include "check/flow/report_builder.h"

#include <fmt/core.h>

#include <algorithm>

#include "check/flow/brevity.h"
#include "check/flow/misspelling.h"
#include "check/flow/written_names.h"
#include "check/values/alternatives.h"

namespace vennet::check {
namespace {

using core::Expr;
using core::Form;
using notation::TypeExpr;

constexpr int64_t kLargestCharacter = 0x10FFFF;
constexpr size_t kTypeWidth = 160;
constexpr int kDeepestOriginSearch = 64;

// The text to underline.
std::string token_of(const Expr& expr) {
  const bool is_named = expr.form == Form::kCall || expr.form == Form::kField ||
                        expr.form == Form::kVariable || expr.form == Form::kDynamicCall;
  return is_named ? std::string(expr.name.text()) : std::string();
}

const Origin* find_origin(Engine& engine, const Origin* origin, Type offending, int depth = 0) {
  if (origin == nullptr || depth > kDeepestOriginSearch) return nullptr;
  if (origin->form != Origin::Form::kEither) return origin;
  engine.charge(1);
  const Origin* second = find_origin(engine, origin->second, offending, depth + 1);
  const auto explains = [&](const Origin* candidate) {
    return candidate != nullptr && candidate->type != known().term &&
           engine.overlaps(candidate->type, offending);
  };
  if (explains(second)) return second;
  const Origin* first = find_origin(engine, origin->first, offending, depth + 1);
  return first != nullptr ? first : second;
}

// A literal has no column of its own, so on the same line there is nothing to point at.
bool is_apart(const Origin& origin, Position report) {
  const Position position = origin.expr->position;
  return position.line != 0 && position != report &&
         (position.line != report.line || origin.form == Origin::Form::kReturned);
}

}  // namespace

Report report_on(const ModuleInfo& module, const core::FunctionHead* function, report::Code code,
                 report::Severity severity, std::string title) {
  const core::ModuleFacts& facts = module.facts();
  Report diagnostic{{.severity = severity, .code = code, .title = std::move(title)}, {}};
  diagnostic.primary.file = (function != nullptr ? function->file : facts.file).text();
  diagnostic.primary.position = function != nullptr ? function->position : facts.position;
  diagnostic.module = notation::print_atom(facts.name, dialect_of(module));
  if (function != nullptr) diagnostic.function = function_text(module, facts.name, function->name);
  return diagnostic;
}

ReportBuilder::ReportBuilder(Frame& frame, report::Code code, report::Severity severity,
                             const notation::Signature* signature)
    : frame_(frame),
      aliases_(aliases_in_sight(frame.knowledge, *frame.function.module, signature)),
      diagnostic_(report_on(*frame.function.module, frame.function.head, code, severity, "")) {
  const bool is_erlang = frame.function.module->facts().language == core::Language::kErlang;
  const Type characters = types::integers(0, kLargestCharacter);
  aliases_.push_back({is_erlang ? "string()" : "charlist()", frame.engine.list(characters)});
}

std::string ReportBuilder::type(Type type) const {
  return notation::print(*SpareEngine(), type, {dialect_of(*frame_.function.module), aliases_, kTypeWidth});
}

std::string ReportBuilder::example(Type type) const {
  const SpareEngine spare;
  Engine& engine = *spare;
  try {
    return notation::print_example(engine, brief(engine, type, expected_),
                                   dialect_of(*frame_.function.module));
  } catch (const types::OutOfBudget&) {
    // Some types with variables have no value that can be written down.
    return given(type);
  }
}

std::string ReportBuilder::given(Type type) const {
  const bool has_name = std::ranges::find(aliases_, type, &notation::Alias::type) != aliases_.end();
  return this->type(has_name ? type : brief_from_outside(*SpareEngine(), type, expected_));
}

std::string ReportBuilder::place(const Call& call, size_t index) const {
  if (call.arguments.size() < 2) return "";
  const bool is_elixir = frame_.function.module->facts().language == core::Language::kElixir;
  const WrittenName* written = is_elixir ? find_written_name(call.module, call.name) : nullptr;
  if (written != nullptr && written->function.ends_with("/1")) return "";
  return written != nullptr && !written->order.empty() ? fmt::format(" as argument {}", written->order[index])
                                                       : fmt::format(" as argument {}", index + 1);
}

ReportBuilder& ReportBuilder::using_names_in(const TypeExpr& expr) {
  add_aliases(frame_.knowledge, *frame_.function.module, expr, aliases_);
  return *this;
}

ReportBuilder& ReportBuilder::about(const Value& value) {
  const Origin* origin = find_origin(*SpareEngine(), value.origin, value.type);
  if (origin == nullptr || origin->form != Origin::Form::kReturned || origin->expr->form != Form::kCall)
    return *this;
  const Function* source =
      frame_.task.worker.function(origin->expr->module, core::function_named_by(*origin->expr));
  const bool has_spec = source != nullptr && source->module != nullptr;
  const notation::Signature* signature = has_spec ? frame_.knowledge.signature(*source) : nullptr;
  for (const TypeExpr* arrow : signature != nullptr ? signature->arrows : std::span<const TypeExpr* const>())
    using_names_in(*arrow->parts.back());
  return *this;
}

ReportBuilder& ReportBuilder::expecting(Type expected) {
  expected_ = expected;
  return *this;
}

std::string ReportBuilder::function(Symbol module, core::FunctionName name) const {
  return function_text(*frame_.function.module, module, name);
}

ReportBuilder& ReportBuilder::title(std::string text) {
  diagnostic_.title = std::move(text);
  return *this;
}

ReportBuilder& ReportBuilder::at(const Expr& site, std::string label) {
  diagnostic_.primary.token = token_of(site);
  return at(site.position, std::move(label));
}

ReportBuilder& ReportBuilder::at(Position position, std::string label) {
  if (position.line != 0) diagnostic_.primary.position = position;
  diagnostic_.primary.text = std::move(label);
  return *this;
}

ReportBuilder& ReportBuilder::note(std::string text) {
  diagnostic_.notes.push_back(std::move(text));
  return *this;
}

// Erlang code asserts that another module's call succeeds by leaving its failure out of a `case`, or by
// passing its result on as it is.
bool ReportBuilder::is_left_to_crash(const Origin& origin, Type offending) const {
  const core::ModuleFacts& facts = frame_.function.module->facts();
  if (facts.language != core::Language::kErlang || frame_.is_strict ||
      origin.form != Origin::Form::kReturned || origin.expr->module == facts.name)
    return false;
  return diagnostic_.code == report::Code::kMissingClause ||
         (diagnostic_.code == report::Code::kUnhandledValue && !has_only(offending, types::kAtom));
}

void ReportBuilder::record_cause(const Value& value, const Origin& origin, Type offending) {
  Cause& cause = diagnostic_.cause;
  const Expr& expr = *origin.expr;
  cause.origin = &expr;
  if (offending != value.type) cause.alternative = offending;
  if (origin.form == Origin::Form::kParameter) cause.declaration = origin.structure;
  if (origin.form != Origin::Form::kReturned || expr.form != Form::kCall) return;
  const Function* source = frame_.task.worker.function(expr.module, core::function_named_by(expr));
  if (source != nullptr && source->module != nullptr && source->module->is_target())
    cause.source = source->head;
}

ReportBuilder& ReportBuilder::given_to(const Function* function) {
  if (function != nullptr && function->module != nullptr && function->module->is_target())
    diagnostic_.cause.taker = function->head;
  return *this;
}

ReportBuilder& ReportBuilder::breaks_spec_of(const Function* function) {
  diagnostic_.cause.broken_spec = function != nullptr ? function->head : nullptr;
  return *this;
}

ReportBuilder& ReportBuilder::breaks_declaration_of(Symbol structure, Type offending) {
  if (!frame_.is_strict) diagnostic_.cause = {.declaration = structure, .alternative = offending};
  return *this;
}

ReportBuilder& ReportBuilder::found(const Value& value, Type offending) {
  // A spec may be wrong in its details, but hardly about which struct it has.
  const SpareEngine engine;
  const std::optional<Symbol> name =
      has_only(value.type, types::kMap) ? struct_name(*engine, value.type) : std::nullopt;
  const bool is_other_struct =
      name && !engine->overlaps(map_with(*engine, known().struct_key, types::atom(*name)), expected_);
  if (value.is_presumed && !is_other_struct && !frame_.is_strict)
    diagnostic_.severity = report::Severity::kWarning;
  const Origin* origin = find_origin(*engine, value.origin, offending);
  const bool is_elsewhere = origin != nullptr && is_apart(*origin, diagnostic_.primary.position);
  // What a callee's own calls only sometimes return is its own fault, whoever calls it.
  const bool is_callees_own = origin != nullptr && origin->is_inside_callee && offending != value.type;
  blames_argument_ |= value.is_generic && !is_callees_own;
  is_left_to_crash_ = origin != nullptr && offending != value.type && is_left_to_crash(*origin, offending);
  if (origin != nullptr && !frame_.is_strict) record_cause(value, *origin, offending);
  // Of a value that may be nearly anything, the definite alternatives are all that is worth showing.
  const bool is_vague = !value.is_static && is_any_data(value.type) && !value.definite.is_none();
  const std::string found = is_vague ? "dynamic() or " + given(value.definite) : given(value.type);
  if (is_elsewhere) {
    const std::string_view verb = origin->form == Origin::Form::kReturned    ? "returns"
                                  : origin->form == Origin::Form::kParameter ? "is declared as"
                                                                             : "is";
    diagnostic_.related.push_back(
        {std::string(origin->file.text()), origin->expr->position, token_of(*origin->expr),
         fmt::format("{} {}", verb, origin->type == value.type ? found : given(origin->type))});
  }
  const bool is_in_title = offending == value.type && diagnostic_.title.find(found) != std::string::npos;
  if ((!is_elsewhere || origin->type != value.type) && !is_in_title) note("found: " + found);
  if (offending.is_none()) return *this;
  // An empty list or map would hide what is wrong with the others.
  const Type filled = engine->subtract(offending, engine->unite(known().empty_list, known().empty_map));
  const std::string failing =
      example(engine->is_empty(filled) || types::has_variables(offending) ? offending : filled);
  return failing == given(offending) ? *this : note("fails for example on: " + failing);
}

ReportBuilder& ReportBuilder::suggest(Type offending, Type expected) {
  const std::optional<Misspelling> misspelling = find_misspelling(*SpareEngine(), offending, expected);
  diagnostic_.cause.is_misspelt = misspelling.has_value();
  if (misspelling) return note(fmt::format("did you mean {}?", type(misspelling->meant)));
  // The slip may as well be in the code that reads a key.
  const auto unread =
      has_only(expected, types::kMap) ? find_misspelling(*SpareEngine(), expected, offending) : std::nullopt;
  return unread ? note(fmt::format("{} is asked for, but the value has {}", type(unread->written),
                                   type(unread->meant)))
                : *this;
}

void ReportBuilder::emit() {
  // Code that expects to fail says so with `try`.
  const bool is_possible_failure =
      diagnostic_.severity == report::Severity::kWarning && diagnostic_.code != report::Code::kBadReturn;
  if (is_left_to_crash_) return;
  if (frame_.protected_by_try > 0 && (is_possible_failure || frame_.voice == Voice::kOnBehalf)) return;
  if (frame_.voice == Voice::kOwn) frame_.task.diagnostics.push_back(take());
  if (frame_.voice == Voice::kOnBehalf && blames_argument_) frame_.on_behalf.push_back(take());
}

report::Severity severity_of(const Frame& frame, const Misfit& misfit) {
  const bool is_uncertain = misfit.degree == Misfit::Degree::kSometimes && !frame.is_strict;
  return is_uncertain ? report::Severity::kWarning : report::Severity::kError;
}

}  // namespace vennet::check
