#include "python/run/faults.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/spelling.h"
#include "python/run/attributes.h"
#include "python/run/spelling.h"

namespace vennet::python {
namespace {

using report::Code;
using report::Severity;

struct Verdict {
  Severity severity;
  Value blamed;
};

bool is_reporting(Runtime& runtime) {
  const profile::Context* context = runtime.interpreter.context();
  return runtime.request.job == profile::Request::Job::kCheck && context != nullptr &&
         context != runtime.quiet_context && (runtime.interpreter.expr()->flags & kExpectsFailure) == 0 &&
         runtime.running().module().is_input;
}

// `is_whole` says that nothing but `rejected` arrives.
std::optional<Verdict> judge(Runtime& runtime, Value rejected, bool is_whole) {
  if (rejected.empty() || !is_reporting(runtime)) return std::nullopt;
  const Value definite = runtime.universe.filter(rejected, [&](const Object* object) {
    return object->tag != kStoredNone && object->tag != kSentinel &&
           object->type != &runtime.classes.not_implemented;
  });
  if (definite.empty()) return std::nullopt;
  if (is_whole) return Verdict{Severity::kError, definite};
  // A merged context mixes the arguments of unrelated calls.
  if (runtime.interpreter.context()->is_merged || !definite.contains(runtime.builtins.nil.only()))
    return std::nullopt;
  return Verdict{Severity::kWarning, runtime.builtins.nil};
}

std::string spell(Runtime& runtime, Value value) {
  return Speller(runtime).spell(value);
}

void add_report(Runtime& runtime, const Verdict& verdict, Code code, std::string title, std::string label,
                std::vector<std::string> notes = {}) {
  runtime.interpreter.report({.severity = verdict.severity,
                              .code = verdict.severity == Severity::kError || code == Code::kBadReturn
                                          ? code
                                          : Code::kUnhandledValue,
                              .title = std::move(title),
                              .label = std::move(label),
                              .notes = std::move(notes)});
}

// "None, which is not callable" for an alternative.
void report_lack(Runtime& runtime, const Verdict& verdict, Value subject, std::string_view lack, Code code,
                 std::vector<std::string> notes = {}) {
  const Object* only = verdict.blamed.only();
  const std::string blamed = only != nullptr && only->tag == kModuleObject
                                 ? fmt::format("module {}", part_of<Module>(only)->name.text())
                                 : spell(runtime, verdict.blamed);
  add_report(runtime, verdict, code,
             verdict.severity == Severity::kError ? fmt::format("{} {}", blamed, lack)
                                                  : fmt::format("this can be {}, which {}", blamed, lack),
             "found " + spell(runtime, subject), std::move(notes));
}

std::vector<std::string> suggestions(Runtime& runtime, const Object* object, Symbol name) {
  NearestName nearest(name.text());
  const auto consider = [&](const Declarations& names) {
    for (const auto& declaration : names) nearest.consider(declaration->name.text());
  };
  if (object->tag == kModuleObject) consider(part_of<Module>(object)->top().names);
  for (profile::Class* ancestor :
       (object->type != nullptr ? *object->type : runtime.classes.function).ancestors) {
    for (const Field& field : py(ancestor).fields) nearest.consider(field.name.text());
    if (py(ancestor).scope == nullptr) continue;
    consider(py(ancestor).scope->names);
    consider(py(ancestor).scope->attributes);
  }
  if (!nearest.result()) return {};
  return {fmt::format("did you mean `{}`?", *nearest.result())};
}

std::string name_of(Runtime& runtime, const Object* callee) {
  if (callee->tag == kBound) return name_of(runtime, part_of<const Object>(callee));
  if (callee->closure != nullptr) return std::string(callee->closure->function->name.text());
  if (callee->kind == ObjectKind::kClass) return std::string(py(callee->type).local_name.text());
  if (callee->tag != kDeclaredFunction) return spell(runtime, callee->value);
  const Declaration& declaration = *part_of<Declaration>(callee);
  const std::string_view owner = declaration.scope->name.text();
  return fmt::format("{}{}{}", owner, owner.empty() ? "" : ".", declaration.name.text());
}

// Cells do not know how many elements or which keys a container has at any one time.
bool spreads_arguments(const Expr& expr) {
  if (expr.op != profile::Op::kPrimitive || static_cast<Primitive>(expr.code) != Primitive::kCall)
    return false;
  return std::ranges::any_of(static_cast<const CallShape*>(expr.data)->arguments, [](const auto& argument) {
    return argument.passing == CallShape::Passing::kStar ||
           argument.passing == CallShape::Passing::kDoubleStar;
  });
}

std::string describe_misfit(const Arguments& arguments, const Mismatch& mismatch) {
  const std::string_view name = mismatch.name.text();
  switch (mismatch.kind) {
    case Mismatch::Kind::kTooMany:
      return fmt::format("cannot take {} positional argument{}", arguments.positional.size(),
                         arguments.positional.size() == 1 ? "" : "s");
    case Mismatch::Kind::kUnknownKeyword:
      return fmt::format("has no parameter `{}`", name);
    case Mismatch::Kind::kRepeatedKeyword:
      return fmt::format("is given `{}` twice", name);
    default:
      return fmt::format("needs an argument for `{}`", name);
  }
}

}  // namespace

void report_missing_attribute(Runtime& runtime, Value subject, Value rejected, Symbol name) {
  const std::optional<Verdict> verdict = judge(runtime, rejected, rejected == subject);
  if (!verdict) return;
  report_lack(runtime, *verdict, subject, fmt::format("has no attribute `{}`", name.text()),
              Code::kUndefinedFunction, suggestions(runtime, *verdict->blamed.begin(), name));
}

void report_unsupported(Runtime& runtime, Value subject, Value rejected, std::string_view lack, Code code) {
  if (const auto verdict = judge(runtime, rejected, rejected == subject))
    report_lack(runtime, *verdict, subject, lack, code);
}

void report_operands(Runtime& runtime, Value left, Value right, Value rejected_left, Value rejected_right) {
  const bool is_whole = rejected_left == left && rejected_right == right;
  const std::optional<Verdict> first = judge(runtime, rejected_left, is_whole);
  const std::optional<Verdict> second = judge(runtime, rejected_right, is_whole);
  if (is_whole ? !first || !second : !first && !second) return;
  const Expr& expr = *runtime.interpreter.expr();
  const std::string title = fmt::format(
      "`{}` {} {} and {}", node_of(expr).text(), is_whole ? "cannot take" : "can be given",
      spell(runtime, first ? first->blamed : left), spell(runtime, second ? second->blamed : right));
  add_report(runtime, first ? *first : *second, Code::kBadArgument, title,
             fmt::format("found {} and {}", spell(runtime, left), spell(runtime, right)));
}

void report_mismatch(Runtime& runtime, const Object* callee, const Arguments& arguments,
                     const Mismatch& mismatch) {
  if (!is_reporting(runtime) || spreads_arguments(*runtime.interpreter.expr())) return;
  if (mismatch.kind != Mismatch::Kind::kWrongType) {
    return add_report(runtime, {Severity::kError}, Code::kBadCall,
                      name_of(runtime, callee) + " " + describe_misfit(arguments, mismatch), "called here");
  }
  const std::optional<Verdict> verdict = judge(runtime, mismatch.rejected, mismatch.is_certain);
  if (!verdict) return;
  const std::string parameter =
      mismatch.name ? fmt::format(" as `{}`", mismatch.name.text()) : " as its receiver";
  add_report(runtime, *verdict, Code::kBadArgument,
             fmt::format("{} {} {}{}", name_of(runtime, callee),
                         mismatch.is_certain ? "cannot take" : "can be given",
                         spell(runtime, verdict->blamed), parameter),
             "takes " + Speller(runtime).spell(*mismatch.expected));
}

void check_declared(Runtime& runtime, const TypeExpr& declared, Value value, std::string_view holder,
                    Code code) {
  if (!is_reporting(runtime) || value.empty()) return;
  profile::TypeBindings bindings;
  const Value accepted = runtime.solver.match(declared, value, bindings);
  const std::optional<Verdict> verdict =
      judge(runtime, runtime.universe.subtract(value, accepted), accepted.empty());
  if (!verdict) return;
  const bool is_result = code == Code::kBadReturn;
  const char* verb =
      accepted.empty() ? (is_result ? "returns" : "is given") : (is_result ? "can return" : "can be given");
  add_report(runtime, *verdict, code, fmt::format("{} {} {}", holder, verb, spell(runtime, verdict->blamed)),
             "declared as " + Speller(runtime).spell(declared));
}

}  // namespace vennet::python
