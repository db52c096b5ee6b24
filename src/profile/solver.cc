// The Solver's calls: overloads, and the functions that are passed to them.

#include "profile/solver.h"

#include <algorithm>

#include "profile/interpreter.h"

namespace vennet::profile {
namespace {

using Kind = TypeExpr::Kind;

const TypeExpr* as_callable(const TypeExpr* type) {
  if (type == nullptr) return nullptr;
  if (type->kind == Kind::kCallable) return type->signature != nullptr ? type : nullptr;
  if (type->kind != Kind::kUnion) return nullptr;
  for (const TypeExpr* member : type->arguments) {
    if (const TypeExpr* callable = as_callable(member)) return callable;
  }
  return nullptr;
}

const Parameter* block_of(const Signature& signature) {
  for (const Parameter& parameter : signature.parameters) {
    if (parameter.kind == ParameterKind::kBlock) return &parameter;
  }
  return nullptr;
}

bool is_specific(const TypeExpr& type) {
  return type.kind != Kind::kUnknown && type.kind != Kind::kVariable;
}

}  // namespace

// One overload, tried on the arguments.
struct Solver::Attempt {
  Binding binding;
  TypeBindings bindings;
  Mismatch mismatch;         // kWrongType, if some part of an argument does not fit.
  size_t partial_count = 0;  // Arguments of which only a part fits.
  Value partial;             // The last such.
  Value vague;               // The vague arguments that the choice of this overload rests on.
};

TypeBindings::Variable* TypeBindings::find(Symbol name) {
  for (Variable& variable : variables) {
    if (variable.name == name) return &variable;
  }
  return nullptr;
}

Solver::Solver(Interpreter& interpreter, Language& language)
    : interpreter_(interpreter),
      language_(language),
      universe_(interpreter.universe()),
      heap_(interpreter.heap()) {}

Value Solver::read(TypeBindings::Variable& variable) {
  return variable.cell != nullptr ? heap_.read(*variable.cell) : variable.value;
}

Application Solver::apply(const Callee& callee, const Arguments& arguments) {
  const Values& given = arguments.positional;
  const bool is_plain = given.size() <= 2 && arguments.keywords.empty() && arguments.rest.empty() &&
                        arguments.keyword_rest.empty() && arguments.block.empty();
  if (!is_plain || callee.stores || callee.overloads.empty() || depth_ > 0)
    return apply_afresh(callee, arguments);

  const auto argument = [&](size_t index) {
    return index < given.size() ? given[index].identity() : nullptr;
  };
  const decltype(results_)::Key key{callee.overloads.front(), callee.overloads.back(),
                                    arguments.self.identity(), argument(0), argument(1)};
  if (const Value* known = results_.find(key)) return {.result = *known};
  const uint64_t effects = heap_.accesses() + callbacks_;
  const Application application = apply_afresh(callee, arguments);
  if (!application.mismatch && heap_.accesses() + callbacks_ == effects)
    results_.remember(key, application.result);
  return application;
}

Application Solver::apply_afresh(const Callee& callee, const Arguments& given) {
  TypeBindings receiver{.self = given.self};
  if (callee.owner != nullptr && given.self.only() != nullptr)
    receiver = view_as(given.self.only(), *callee.owner);
  if (callee.stores) {
    for (TypeBindings::Variable& variable : receiver.variables) variable.is_fixed = variable.cell == nullptr;
  }
  const bool wants_block =
      !given.block.empty() && std::any_of(callee.overloads.begin(), callee.overloads.end(),
                                          [](const Signature* signature) { return block_of(*signature); });
  Application application;
  Arguments arguments = given;
  bool has_applied = false;
  bool is_vague = false;
  Value vague;
  for (const Signature* signature : callee.overloads) {
    if (wants_block && block_of(*signature) == nullptr) continue;
    Attempt tried{.bindings = receiver};
    if (!attempt(*signature, arguments, tried)) {
      const bool is_nearer =
          !application.mismatch || (application.mismatch.kind != Mismatch::Kind::kWrongType &&
                                    tried.mismatch.kind == Mismatch::Kind::kWrongType);
      if (!has_applied && is_nearer) application.mismatch = tried.mismatch;
      continue;
    }
    if (!vague.empty()) {
      // Which overload runs is not known. The first is the likeliest.
      if (may_differ(*signature, callee)) universe_.add(application.result, universe_.vague_like(vague));
      break;
    }
    has_applied = true;
    universe_.add(application.result, complete(*signature, callee, tried));
    is_vague |= tried.mismatch.is_vague;
    application.mismatch = tried.mismatch;
    application.mismatch.is_certain = false;
    if (tried.partial_count == 0) {
      vague = tried.vague;
      if (vague.empty()) break;
    } else if (tried.partial_count == 1) {
      // Later overloads see only what this one left.
      std::replace(arguments.positional.begin(), arguments.positional.end(), tried.partial,
                   tried.mismatch.rejected);
    }
  }
  application.mismatch.is_vague |= is_vague;
  return application;
}

// Whether an overload's result may be other than the first overload's.
bool Solver::may_differ(const Signature& signature, const Callee& callee) {
  const TypeExpr& first = *callee.overloads.front()->result;
  const TypeExpr& other = *signature.result;
  return first.kind != other.kind || first.type != other.type || first.name != other.name;
}

bool Solver::attempt(const Signature& signature, const Arguments& arguments, Attempt& tried) {
  tried.binding = bind_arguments(universe_, signature.parameters, arguments);
  tried.mismatch = tried.binding.mismatch;
  if (tried.mismatch) return false;
  bool fits = true;
  const auto take = [&](const Parameter& parameter, Value value, bool is_certain = true) {
    if (value.empty() || parameter.type == nullptr || !fits) return;
    const Value accepted = match(*parameter.type, value, tried.bindings);
    if (value.is_vague() && !value.has(kMarkEvidence) && is_specific(*parameter.type))
      universe_.add(tried.vague, value);
    if (accepted == value || !is_certain) return;
    const Value rejected =
        universe_.subtract(universe_.subtract(value, accepted), language_.builtins.implicit_nil);
    if (rejected.empty()) return;
    tried.mismatch = {Mismatch::Kind::kWrongType, parameter.name, rejected, parameter.type};
    tried.mismatch.is_vague = value.is_vague();
    tried.partial = value;
    ++tried.partial_count;
    fits = !accepted.empty();
  };
  if (signature.self != nullptr) take({.type = signature.self}, arguments.self);
  for (size_t index = 0; index < signature.parameters.size(); ++index) {
    const Parameter& parameter = signature.parameters[index];
    const Value value = tried.binding.values[index];
    if (parameter.kind == ParameterKind::kRest) {
      for (const Value extra : tried.binding.extra) take(parameter, extra);
      take(parameter, arguments.rest, false);
    } else if (parameter.kind == ParameterKind::kKeywordRest) {
      for (const Keyword& extra : tried.binding.extra_keywords) take(parameter, extra.value);
      take(parameter, arguments.keyword_rest, false);
    } else if (parameter.kind != ParameterKind::kBlock) {
      take(parameter, value, value != arguments.rest && value != arguments.keyword_rest);
    } else if (value.empty() && !parameter.is_optional) {
      tried.mismatch = {Mismatch::Kind::kMissingBlock};
      return false;
    }
  }
  return fits;
}

Value Solver::complete(const Signature& signature, const Callee& callee, Attempt& tried) {
  const auto store = [&] {
    for (TypeBindings::Variable& variable : tried.bindings.variables) {
      if (!callee.stores || variable.cell == nullptr || variable.value.empty()) continue;
      heap_.dissolve(tried.bindings.self.only());
      heap_.write(*variable.cell, variable.value);
    }
  };
  store();
  for (size_t index = 0; index < signature.parameters.size(); ++index) {
    const TypeExpr* callable = as_callable(signature.parameters[index].type);
    if (callable != nullptr) call_back(*callable->signature, tried.binding.values[index], tried.bindings);
  }
  store();
  return instantiate(*signature.result, tried.bindings);
}

void Solver::call_back(const Signature& signature, Value callable, TypeBindings& bindings) {
  callable = universe_.filter(
      callable, [&](const Object* object) { return object->is_vague() || language_.is_callable(object); });
  if (callable.empty()) return;
  ++callbacks_;
  // An accumulator grows with each round, until the function is given nothing new.
  for (Values previous;;) {
    Arguments arguments;
    for (const Parameter& parameter : signature.parameters) {
      if (parameter.kind == ParameterKind::kBlock || parameter.kind == ParameterKind::kKeywordRest) continue;
      const Value value = instantiate(*parameter.type, bindings);
      if (value.empty()) return mark_waiting(*signature.result, bindings);
      if (parameter.kind == ParameterKind::kRest) {
        arguments.rest = value;
      } else if (parameter.kind == ParameterKind::kKeyword) {
        arguments.keywords.push_back({parameter.name, value});
      } else {
        arguments.positional.push_back(value);
      }
    }
    if (previous == arguments.positional && !previous.empty()) return;
    const Value result = language_.call_value(callable, arguments);
    if (result.empty()) return mark_waiting(*signature.result, bindings);
    match(*signature.result, result, bindings);
    if (arguments.positional.empty()) return;
    previous = arguments.positional;
  }
}

// Binds the variables of `type` to nothing, so that they wait for a value instead of being dummies.
void Solver::mark_waiting(const TypeExpr& type, TypeBindings& bindings) {
  spread_vague(type, Value(), bindings);
}

}  // namespace vennet::profile
