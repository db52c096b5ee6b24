// The Machine's reports: which faults are sure enough to tell, and their wording.

#include <absl/algorithm/container.h>
#include <fmt/format.h>

#include "base/spelling.h"
#include "ruby/eval/spelling.h"

namespace vennet::ruby {
namespace {

using profile::Mismatch;
using report::Severity;

std::string full_name(const Method& method, Symbol name) {
  if (!method.owner->name) return std::string(name.text());
  return fmt::format("{}{}{}", method.owner->name.text(), method.owner->attached != nullptr ? '.' : '#',
                     name.text());
}

// Whether some of its methods come from a library outside the core.
bool has_gaps(World& world, Module& type) {
  return absl::c_any_of(world.ancestors(type), [](const profile::Class* ancestor) {
    return as_module(*ancestor).is_library && !as_module(*ancestor).is_core;
  });
}

// Code may define a method in several ways, of which one is chosen as it loads.
bool has_rivals(World& world, const Method& method) {
  return method.code != nullptr && absl::c_any_of(world.methods_named(method.name), [&](const Method* other) {
           return other->owner == method.owner && other->code != nullptr && other->code != method.code;
         });
}

bool are_related(World& world, Module& one, Module& other) {
  Module* founder = &one;
  while (founder->superclass != nullptr && !founder->superclass->is_library) founder = founder->superclass;
  return !founder->is_library && world.inherits(other, *founder);
}

// Whether the running expression, or one of the last calls that led to it, is in a branch.
bool is_under_condition(const profile::Interpreter& interpreter) {
  constexpr size_t kMaxCalls = 4;
  const profile::Expr* expr = interpreter.expr();
  const profile::Context* context = interpreter.context();
  for (size_t calls = 0; calls < kMaxCalls && expr != nullptr;
       ++calls, expr = std::exchange(context, context->caller)->call) {
    if ((expr->flags & kIsConditional) != 0) return true;
  }
  return false;
}

bool is_on_self(const profile::Interpreter& interpreter) {
  const auto operands = interpreter.expr()->operands;
  return !operands.empty() && operands[0]->op == profile::Op::kLocal &&
         operands[0]->slot == interpreter.context()->function->self_slot;
}

// Whether an earlier call on the same variable has been warned of, which is the same fault.
bool repeats_warning(const profile::Interpreter& interpreter) {
  const profile::Expr& call = *interpreter.expr();
  if (call.operands.empty() || call.operands[0]->op != profile::Op::kLocal) return false;
  const uint32_t slot = call.operands[0]->slot;
  return !is_on_self(interpreter) &&
         absl::c_any_of(interpreter.context()->findings, [&](const profile::Finding& earlier) {
           const auto operands = earlier.expr->operands;
           return earlier.code == report::Code::kUnhandledValue && earlier.expr->position < call.position &&
                  !operands.empty() && operands[0]->op == profile::Op::kLocal && operands[0]->slot == slot;
         });
}

// Whether it is a call of `name` whose arguments are all written out.
bool is_spelt_out(const profile::Expr& call, std::string_view name) {
  return call.op == profile::Op::kPrimitive && static_cast<Primitive>(call.code) == Primitive::kSend &&
         call.name.text() == name && !has_splat(call);
}

std::string count_arguments(const Arguments& arguments) {
  const size_t count = arguments.positional.size();
  return fmt::format("{} argument{}", count, count == 1 ? "" : "s");
}

std::string arities_of(const Method& method) {
  if (method.signatures.empty())
    return method.code != nullptr ? profile::describe_arity(method.code->parameters) : "0";
  std::vector<std::string> arities;
  for (const profile::Signature* signature : method.signatures)
    arities.push_back(profile::describe_arity(signature->parameters));
  absl::c_sort(arities);
  arities.erase(std::unique(arities.begin(), arities.end()), arities.end());
  return fmt::to_string(fmt::join(arities, " or "));
}

}  // namespace

std::optional<std::string_view> Machine::nearest_method(Module& type, Symbol name) {
  NearestName nearest(name.text());
  for (const profile::Class* ancestor : world.ancestors(type)) {
    for (const auto& [known, method] : as_module(*ancestor).methods) nearest.consider(known.text());
  }
  return nearest.result();
}

bool Machine::is_reporting() {
  // Contents still grow, so a report must describe them afresh.
  descriptions.clear();
  return reports && quiet_depth_ == 0 && interpreter.context() != nullptr &&
         running_code().source->is_input && (interpreter.expr()->flags & kIsGuarded) == 0;
}

// Without what is there only because the heap or a library does not rule it out.
Value Machine::definite(Value value) {
  return universe.filter(
      value, [](const Object* object) { return object->tag != kLooseNil && object->tag != kImplicitNil; });
}

// Whether the running code may be a block that something runs on another `self`.
bool Machine::has_unknown_self() const {
  for (const profile::Context* context = interpreter.context(); context != nullptr;
       context = context->closure->parent) {
    const Code& code = static_cast<const Code&>(*context->function);
    const bool is_stored = code.kind == Code::Kind::kProc || code.kind == Code::Kind::kLambda;
    if (code.has_unknown_self || (is_stored && context->caller == nullptr)) return true;
  }
  return false;
}

// Whether it may have the method all the same: signatures have gaps, and code that we cannot see may add to
// any class. That is unlikely of a near miss, and of a name that other classes use.
bool Machine::may_have(const Object* receiver, Symbol name) {
  Module& type = *class_of(receiver);
  const std::vector<Method*>& namesakes = world.methods_named(name);
  // What single objects are given, by `class << object` or `extend`, is in anonymous modules.
  const auto is_anonymous = [](const Module* module) { return !module->name && module->is_open; };
  const auto is_on_some_object = [&](const Method* method) {
    return is_anonymous(method->owner) || absl::c_any_of(method->owner->children, is_anonymous);
  };
  if (absl::c_any_of(namesakes, is_on_some_object)) return true;
  // Dummy execution takes a class for its subclasses.
  const auto is_below = [&](const Method* method) {
    return !method->is_library && world.inherits(*method->owner, type);
  };
  if (interpreter.context()->is_speculative && !type.is_library && absl::c_any_of(namesakes, is_below))
    return true;
  // A condition on the way here may well choose the members of a family that have it.
  const auto is_relative = [&](const Method* method) { return are_related(world, type, *method->owner); };
  if (is_under_condition(interpreter) && absl::c_any_of(namesakes, is_relative)) return true;
  if (has_gaps(world, type) && type.is_library) return true;
  return (has_gaps(world, type) || world.has_unseen_code) && namesakes.empty() && !nearest_method(type, name);
}

// Whether no subclass is likely to have it either: nothing has the name, and the class has one like it.
bool Machine::is_misspelt(Module& type, Symbol name) {
  return type.is_core && !type.is_module && &type != core.type && world.methods_named(name).empty() &&
         !world.has_unseen_code && nearest_method(type, name);
}

// Whether the running method calls on `self` what only some of the classes that have the method define.
bool Machine::is_hook(Symbol name) {
  const Code* code = running_code().enclosing_method;
  if ((interpreter.expr()->flags & kImplicitSelf) == 0 || code == nullptr || code->method == nullptr)
    return false;
  return absl::c_any_of(world.descendants(*code->method->owner),
                        [&](Module* heir) { return world.find_method(*heir, name) != nullptr; });
}

void Machine::report_missing(Symbol name, Value receivers, Value missing) {
  if (!is_reporting() || (is_on_self(interpreter) && has_unknown_self())) return;
  const bool is_certain = definite(universe.without_dummy(universe.subtract(receivers, missing))).empty();
  // A dummy leaves it open, unless nothing has the name, or real calls bring objects of one class only.
  const bool is_evident = !interpreter.context()->is_speculative && receivers.has(profile::kMarkEvidence) &&
                          !receivers.has(profile::kMarkMixed | profile::kMarkUnknown) &&
                          absl::c_none_of(missing, [&](const Object* object) {
                            return !class_of(object)->is_library && !class_of(object)->children.empty();
                          });
  const auto is_unlike_any = [&] {
    Module& type = *class_of(*missing.begin());
    return world.methods_named(name).empty() && (!type.is_library || nearest_method(type, name));
  };
  if (receivers.is_vague() && !(is_certain && (is_evident || is_unlike_any()))) return;
  missing = universe.filter(definite(missing), [&](const Object* object) { return !may_have(object, name); });
  if (missing.empty() || is_hook(name) || (!is_certain && repeats_warning(interpreter))) return;
  Speller speller(*this);
  profile::Finding finding{.token = std::string(name.text())};
  if (is_certain) {
    finding.title = fmt::format("{} has no method `{}`", speller.type(missing), name.text());
    finding.label = "undefined method";
    if (const auto meant = nearest_method(*class_of(*missing.begin()), name)) {
      finding.notes.push_back(fmt::format("did you mean `{}`?", *meant));
    }
  } else {
    finding.severity = Severity::kWarning;
    finding.code = report::Code::kUnhandledValue;
    finding.title = fmt::format("`{}` can be called on {}", name.text(), speller.type(missing));
    finding.label = fmt::format("{} has no such method", speller.type(missing));
    finding.notes.push_back("found: " + speller.type(receivers));
  }
  const auto is_repeat = [&](const profile::Finding& earlier) {
    return earlier.title == finding.title && earlier.expr->position < interpreter.expr()->position;
  };
  if (running_code().kind == Code::Kind::kTop || absl::c_none_of(interpreter.context()->findings, is_repeat))
    interpreter.report(std::move(finding));
}

void Machine::report_mismatch(const Method& method, Symbol name, const Mismatch& mismatch,
                              const Arguments& arguments) {
  if (!is_reporting() || (is_on_self(interpreter) && has_unknown_self())) return;
  Module& receiver = *class_of(*arguments.self.begin());
  const bool has_options =
      !arguments.keywords.empty() ||
      (arguments.positional.size() > 1 &&
       absl::c_any_of(arguments.positional.back(), [&](const Object* object) { return is_hash(object); }));
  // The core's signatures leave out many options.
  const bool is_unsure = method.is_library && !method.declared.empty() &&
                         (!method.declared[0].names->is_core || definite(arguments.self).empty() ||
                          world.is_open(receiver) || has_gaps(world, receiver) || has_options);
  // Dummy execution tries a class method on every subclass, though some may never be asked for it.
  const Code* caller = running_code().enclosing_method;
  const bool is_tried = interpreter.context()->is_speculative &&
                        (interpreter.expr()->flags & kImplicitSelf) != 0 && name.text() == "initialize" &&
                        caller != nullptr && caller->method != nullptr &&
                        caller->method->owner->attached != &receiver;
  if (is_unsure || is_tried || has_rivals(world, method)) return;
  const std::string callee = full_name(method, name);
  profile::Finding finding{.code = report::Code::kBadCall,
                           .token = std::string(interpreter.expr()->name.text())};
  switch (mismatch.kind) {
    case Mismatch::Kind::kTooFew:
    case Mismatch::Kind::kTooMany: {
      // A splat of what is still empty gives no arguments here, but does when it runs.
      if (has_splat(*interpreter.expr())) return;
      finding.title = callee + " is given " + count_arguments(arguments);
      finding.label = "takes " + arities_of(method);
      break;
    }
    case Mismatch::Kind::kMissingKeyword:
      if (has_splat(*interpreter.expr())) return;
      finding.title = fmt::format("{} needs the keyword `{}`", callee, mismatch.name.text());
      break;
    case Mismatch::Kind::kUnknownKeyword:
      if (has_splat(*interpreter.expr())) return;
      finding.title = fmt::format("{} has no keyword `{}`", callee, mismatch.name.text());
      break;
    case Mismatch::Kind::kMissingBlock:
      if (method.is_library) return;
      finding.title = callee + " needs a block";
      break;
    case Mismatch::Kind::kWrongType: {
      const Value rejected = definite(mismatch.rejected);
      if (rejected.empty() || mismatch.is_vague) return;
      Speller speller(*this);
      finding.severity = mismatch.is_certain ? Severity::kError : Severity::kWarning;
      finding.code = mismatch.is_certain ? report::Code::kBadArgument : report::Code::kUnhandledValue;
      finding.title = fmt::format("{} {} given {}", callee, mismatch.is_certain ? "is" : "can be",
                                  speller.type(rejected));
      finding.label = "takes " + speller.declared(*mismatch.expected);
      break;
    }
    default:
      return;
  }
  interpreter.report(std::move(finding));
}

void Machine::report_lambda(const Code& code, const Arguments& arguments, Mismatch::Kind kind) {
  if (!is_reporting() || (kind != Mismatch::Kind::kTooFew && kind != Mismatch::Kind::kTooMany)) return;
  // One that comes out of a variable or a table may be meant for other calls.
  const Expr& call = *interpreter.expr();
  if (!is_spelt_out(call, "call") || call.operands.size() != arguments.positional.size() + 1) return;
  const profile::Op source = call.operands[0]->op;
  const bool is_at_hand = code.source == running_code().source &&
                          code.enclosing_method == running_code().enclosing_method &&
                          running_code().kind != Code::Kind::kBlock;
  if (source != profile::Op::kClosure && (source != profile::Op::kLocal || !is_at_hand)) return;
  interpreter.report({.code = report::Code::kBadCall,
                      .title = "the lambda is given " + count_arguments(arguments),
                      .token = "call",
                      .label = "takes " + profile::describe_arity(code.parameters)});
}

void Machine::check_visibility(const Method& method) {
  if (!is_reporting() || !is_spelt_out(*interpreter.expr(), method.name.text())) return;
  if (is_on_self(interpreter)) return;
  const auto is_another = [&](const Method* other) { return !other->is_library && !other->is_private; };
  const bool may_be_public = method.is_module_function || world.made_public.contains(method.name) ||
                             world.is_open(*method.owner) || world.inherits(world.object(), *method.owner) ||
                             absl::c_any_of(world.methods_named(method.name), is_another);
  if (may_be_public || running_code().source->is_test) return;
  interpreter.report({.title = full_name(method, method.name) + " is private",
                      .token = std::string(method.name.text()),
                      .label = "can be called only on `self`"});
}

void Machine::check_fields(const Scope& record, const Arguments& arguments) {
  if (!is_reporting() || record.has_unknown_superclass || !is_spelt_out(*interpreter.expr(), "new")) return;
  const auto report = [&](const std::string& fault) {
    interpreter.report(
        {.code = report::Code::kBadCall,
         .title = fmt::format("{}.new {}", record.module->name.text(), fault),
         .token = "new",
         .label = fmt::format("has {} field{}", record.fields.size(), record.fields.size() == 1 ? "" : "s")});
  };
  const bool is_data = record.record == Scope::Record::kData;
  if (arguments.positional.empty() && arguments.has_keywords()) {
    if (!is_data && !record.has_keyword_fields) return;
    for (const profile::Keyword& keyword : arguments.keywords) {
      if (!absl::c_linear_search(record.fields, keyword.name))
        return report(fmt::format("has no keyword `{}`", keyword.name.text()));
    }
    for (const Symbol field : record.fields) {
      const auto gives = [&](const profile::Keyword& keyword) { return keyword.name == field; };
      if (is_data && absl::c_none_of(arguments.keywords, gives))
        return report(fmt::format("needs the keyword `{}`", field.text()));
    }
  } else if (arguments.positional.size() > record.fields.size()
                 ? !record.has_keyword_fields
                 : is_data && !arguments.has_keywords() &&
                       arguments.positional.size() < record.fields.size()) {
    report("is given " + count_arguments(arguments));
  }
}

void Machine::check_assignment(Symbol name, DeclaredType type, Value value) {
  if (!is_reporting()) return;
  const profile::TypeExpr& wanted = resolver.type(type);
  profile::TypeBindings bindings;
  const Value rejected = definite(universe.subtract(value, solver.match(wanted, value, bindings)));
  if (rejected.empty() || value.is_vague()) return;
  Speller speller(*this);
  const bool is_certain = rejected == value;
  interpreter.report({.severity = is_certain ? Severity::kError : Severity::kWarning,
                      .code = is_certain ? report::Code::kBadArgument : report::Code::kUnhandledValue,
                      .title = fmt::format("{} {} given {}", name.text(), is_certain ? "is" : "can be",
                                           speller.type(rejected)),
                      .token = std::string(name.text()),
                      .label = "is declared as " + speller.declared(wanted)});
}

Value Machine::returned(const profile::Function& function, const Expr& /*expr*/, Value value) {
  const Code& code = static_cast<const Code&>(function);
  if (!reports || !code.source->is_input) return value;
  descriptions.clear();
  Speller speller(*this);
  Value rejected = definite(value);
  std::vector<std::string> wanted;
  for (const profile::Signature* signature : resolver.signatures(*code.method)) {
    profile::TypeBindings bindings;
    rejected = universe.subtract(rejected, solver.match(*signature->result, rejected, bindings));
    wanted.push_back(speller.declared(*signature->result));
  }
  if (rejected.empty() || value.is_vague()) return value;
  const bool is_certain = rejected == value;
  interpreter.report({.severity = is_certain ? Severity::kError : Severity::kWarning,
                      .code = report::Code::kBadReturn,
                      .title = fmt::format("{} {} {}", full_name(*code.method, code.name),
                                           is_certain ? "returns" : "can return", speller.type(rejected)),
                      .label = fmt::format("its signature says {}", fmt::join(wanted, " or "))});
  return value;
}

void Machine::reveal(Value value) {
  if (!reports || interpreter.context() == nullptr || !running_code().source->is_input) return;
  Revealed& seen = revealed[interpreter.expr()];
  seen.code = &running_code();
  universe.add(seen.value, value);
}

}  // namespace vennet::ruby
