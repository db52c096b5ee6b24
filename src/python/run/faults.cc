#include "python/run/faults.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/spelling.h"
#include "python/run/attributes.h"
#include "python/run/functions.h"
#include "python/run/spelling.h"

namespace vennet::python {
namespace {

using report::Code;
using report::Severity;

// A longer union is data of all kinds, which code tells apart in ways that we do not see.
constexpr size_t kMaxAlternatives = 3;

struct Verdict {
  Severity severity;
  Value blamed;
};

bool is_reporting(Runtime& runtime) {
  const profile::Context* context = runtime.interpreter.context();
  return runtime.is_checking() && context != nullptr && context != runtime.quiet_context &&
         (runtime.interpreter.expr()->flags & kExpectsFailure) == 0 && runtime.running().module().is_input;
}

// Declarations write these for any object, any class and any stream.
bool is_any_of_many(Runtime& runtime, const Object* object) {
  if (object->type == nullptr || object->kind == ObjectKind::kClass) return false;
  const std::string_view name = object->type->name.text();
  return object->type == &runtime.classes.type || object->type == &runtime.classes.object ||
         (name.starts_with("typing.") && name.ends_with("IO"));
}

// A test that counts on one alternative asserts it.
bool warns(Runtime& runtime) {
  return !runtime.running().module().is_test;
}

// `is_whole` says that nothing but `rejected` arrives.
std::optional<Verdict> judge(Runtime& runtime, Value rejected, bool is_whole) {
  if (rejected.empty() || !is_reporting(runtime)) return std::nullopt;
  const Value definite = runtime.universe.filter(rejected, [&](const Object* object) {
    return object->tag != kStoredNone && object->type != &runtime.classes.not_implemented &&
           !is_any_of_many(runtime, object);
  });
  if (definite.empty()) return std::nullopt;
  if (is_whole) return Verdict{Severity::kError, definite};
  if (!warns(runtime) || !definite.contains(runtime.builtins.nil.only())) return std::nullopt;
  return Verdict{Severity::kWarning, runtime.builtins.nil};
}

// Whether the user wrote the union that the expression gives: as an annotation, or as a function's several
// results.
bool is_written_union(Runtime& runtime, Node node) {
  Scope& scope = *runtime.running().scope;
  if (is(node, Syntax::kIdentifier)) {
    const Declaration* variable = scope.names.find(symbol_of(node));
    if (variable == nullptr || variable->bindings != 1) return false;
    for (const ParameterSyntax& parameter : parameters_of(scope.node)) {
      if (parameter.name.text() == node.text()) return static_cast<bool>(parameter.annotation);
    }
    node = variable->value;
  }
  const Declaration* callee =
      is(node, Syntax::kCall) ? runtime.library.resolve(scope, node.first()).declaration : nullptr;
  if (callee == nullptr || callee->kind != Declaration::Kind::kFunction ||
      !callee->scope->module->is_source())
    return false;
  const PyFunction* function = runtime.lowered(*callee->scope->module).function_at(callee->definitions[0]);
  return function != nullptr && function->has_several_results &&
         std::ranges::none_of(function->contexts, &profile::Context::is_merged);
}

// Other alternatives than None count only where they are plain values that no cell has mixed.
std::optional<Verdict> judge_alternatives(Runtime& runtime, Node written, Value subject, Value rejected) {
  if (std::optional<Verdict> verdict = judge(runtime, rejected, rejected == subject)) return verdict;
  if (rejected.empty() || !is_reporting(runtime) || !warns(runtime) || subject.is_vague())
    return std::nullopt;
  const KnownClasses& classes = runtime.classes;
  const Value plain = runtime.universe.filter(rejected, [&](const Object* object) {
    return object->kind != ObjectKind::kClass &&
           (object->type == &classes.integer || object->type == &classes.real ||
            object->type == &classes.boolean || object->type == &classes.string ||
            object->type == &classes.bytes);
  });
  if (plain.empty() || runtime.universe.without_literals(subject).size() > kMaxAlternatives ||
      !is_written_union(runtime, written))
    return std::nullopt;
  return Verdict{Severity::kWarning, plain};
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

// Whether it is `self` in a class that nothing makes or initialises, whose users may bring more members.
bool may_be_mixin(Runtime& runtime, const Object* object) {
  if (object->type == nullptr || (runtime.interpreter.expr()->flags & kOnReceiver) == 0) return false;
  PyClass& type = py(object->type);
  return !type.is_constructed &&
         find_member(runtime, type, Symbol("__init__")).owner == &runtime.classes.object;
}

std::string name_of(Runtime& runtime, const Object* callee) {
  if (is_bound(callee)) return name_of(runtime, part_of<const Object>(callee));
  if (callee->closure != nullptr) return std::string(callee->closure->function->name.text());
  if (callee->kind == ObjectKind::kClass) return std::string(py(callee->type).local_name.text());
  if (callee->tag != kDeclaredFunction) return spell(runtime, callee->value);
  const Declaration& declaration = *part_of<Declaration>(callee);
  const std::string_view owner = declaration.scope->name.text();
  return fmt::format("{}{}{}", owner, owner.empty() ? "" : ".", declaration.name.text());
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
  if (rejected.empty() || !is_reporting(runtime)) return;
  const std::optional<Verdict> verdict =
      judge_alternatives(runtime, node_of(*runtime.interpreter.expr()).parent().first(), subject, rejected);
  if (!verdict) return;
  const Object* object = *verdict->blamed.begin();
  std::vector<std::string> notes = suggestions(runtime, object, name);
  if (notes.empty() && may_be_mixin(runtime, object)) return;
  report_lack(runtime, *verdict, subject, fmt::format("has no attribute `{}`", name.text()),
              Code::kUndefinedFunction, std::move(notes));
}

void report_unsupported(Runtime& runtime, Value subject, Value rejected, std::string_view lack, Code code) {
  if (const auto verdict = judge(runtime, rejected, rejected == subject))
    report_lack(runtime, *verdict, subject, lack, code);
}

void report_operands(Runtime& runtime, Value left, Value right, Value rejected_left, Value rejected_right) {
  const bool is_whole = rejected_left == left && rejected_right == right;
  if (!is_reporting(runtime)) return;
  const Node mark = node_of(*runtime.interpreter.expr());
  const std::optional<Verdict> first =
      judge_alternatives(runtime, mark.parent().first(), left, rejected_left);
  const std::optional<Verdict> second =
      judge_alternatives(runtime, mark.next_sibling(), right, rejected_right);
  if (is_whole ? !first || !second : !first && !second) return;
  const std::string title = fmt::format(
      "`{}` {} {} and {}", mark.text(), is_whole ? "cannot take" : "can be given",
      spell(runtime, first ? first->blamed : left), spell(runtime, second ? second->blamed : right));
  add_report(runtime, first ? *first : *second, Code::kBadArgument, title,
             fmt::format("found {} and {}", spell(runtime, left), spell(runtime, right)));
}

void report_mismatch(Runtime& runtime, const Object* callee, const Arguments& arguments,
                     const Mismatch& mismatch) {
  if (!is_reporting(runtime) || is_spreading(runtime)) return;
  if (mismatch.kind != Mismatch::Kind::kWrongType) {
    return add_report(runtime, {Severity::kError}, Code::kBadCall,
                      name_of(runtime, callee) + " " + describe_misfit(arguments, mismatch), "called here");
  }
  const std::optional<Verdict> verdict = judge(runtime, mismatch.rejected, mismatch.is_certain);
  // Code that passes something as `Never` has ruled out all cases, often by values that we do not follow.
  if (!verdict || !mismatch.name || mismatch.expected->kind == TypeExpr::Kind::kNever) return;
  add_report(runtime, *verdict, Code::kBadArgument,
             fmt::format("{} {} {} as `{}`", name_of(runtime, callee),
                         mismatch.is_certain ? "cannot take" : "can be given",
                         spell(runtime, verdict->blamed), mismatch.name.text()),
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
