#include "python/run/driver.h"

#include <algorithm>

#include "base/text.h"
#include "python/run/calls.h"
#include "python/run/classes.h"
#include "python/run/containers.h"
#include "python/run/faults.h"
#include "python/run/findings.h"
#include "python/run/usage.h"

namespace vennet::python {
namespace {

using profile::Context;

// The subclasses on which a method of a class without instances of its own is tried.
constexpr size_t kMaxReceivers = 3;

// A function in a class body with another first parameter is a helper, which is not called as a method.
bool is_receiver_name(std::string_view name) {
  return name.size() == 1 || name == "this" || name == "klass" || contains(name, "self") ||
         contains(name, "cls");
}

class Driver {
 public:
  explicit Driver(Runtime& runtime) : runtime_(runtime), interpreter_(runtime.interpreter) {}

  void run() {
    for (Module* module : runtime_.loader.inputs()) {
      const auto& names = runtime_.lowered(*module).used_names;
      used_names_.insert(names.begin(), names.end());
      module_value(runtime_, *module);
    }
    interpreter_.settle();
    run_tests();
    // Callers go first, so that their callees get arguments instead of dummies.
    speculate_on(
        [&](const PyFunction& function) { return !function.scope->is_local() && !is_used(function); });
    speculate_on(
        [&](const PyFunction& function) { return !function.scope->is_local() && !is_private(function); });
    speculate_on_rest();
    if (runtime_.is_checking()) {
      keep_sure_findings();
    } else {
      try_expected_arguments();
      try_defaults();
    }
  }

 private:
  void speculate_on_rest() {
    while (speculate_on([](const PyFunction&) { return true; }) || run_tests()) {
    }
  }

  // Runs each function once more if `choose` has something new for a parameter. The others keep what they
  // had.
  template <typename Choose>
  void run_again(Choose choose) {
    for (const Object* closure : one_closure_each()) {
      PyFunction& function = py(closure->closure->function);
      if (function.module().is_test || !function.module().is_input) continue;
      Values parameters(function.parameters.size());
      bool has_news = false;
      for (size_t index = 0; index < parameters.size(); ++index) {
        if (is_rest(function.parameters[index].kind)) continue;
        const Value chosen = choose(function, index);
        parameters[index] = chosen.empty() ? function.contexts[0]->parameters[index]->value : chosen;
        has_news |= !chosen.empty();
      }
      if (has_news) runtime_.speculate(closure, parameters);
    }
    speculate_on_rest();
  }

  void try_expected_arguments() {
    Usage usage(runtime_);
    run_again([&](PyFunction& function, size_t index) {
      const Signature* declared = runtime_.declared_signature(function);
      if (declared != nullptr && declared->parameters[index].type->kind != TypeExpr::Kind::kUnknown)
        return Value();
      const Value given = interpreter_.parameter_type(function, index);
      if (!given.has(profile::kMarkEvidence)) return usage.expected(function, index);
      if (index == 0 && function.is_method()) return Value();
      // The result should be known for the type that the stub will give, as where that is only the default's.
      const bool is_untried = std::ranges::all_of(function.contexts, [&](const Context* context) {
        return context->parameters[index]->value.has(profile::kMarkDummy);
      });
      return runtime_.universe.unite(is_untried ? given : Value(), usage.tested(function, index));
    });
  }

  // A signature must hold for the defaults too, even if every call that we see passes something else.
  void try_defaults() {
    run_again([&](const PyFunction& function, size_t index) {
      const auto omits = [&](const Context* context) {
        return context->parameters[index]->value.has(profile::kMarkOmitted);
      };
      const bool is_untried =
          function.parameters[index].is_optional && std::ranges::none_of(function.contexts, omits);
      return is_untried ? runtime_.universe.omitted() : Value();
    });
  }

  // A function with doubtful findings is checked on dummies too, for the faults that no argument causes.
  void keep_sure_findings() {
    const Contexts real = runtime_.call_graph.trace();
    for (const Object* closure : one_closure_each()) {
      const PyFunction& function = py(closure->closure->function);
      if (!has_doubtful_findings(function, real)) continue;
      const Value receiver = receivers_of(function)[0];
      runtime_.speculate(closure, std::span(&receiver, 1));
    }
    interpreter_.finish();
    const Contexts reached = runtime_.call_graph.trace();
    for (const Object* closure : one_closure_each()) sift_findings(py(closure->closure->function), reached);
  }

  // Of the functions that have run.
  std::vector<const Object*> one_closure_each() const {
    std::vector<const Object*> closures = interpreter_.closures();
    std::erase_if(closures, [](const Object* closure) {
      const std::vector<Context*>& contexts = closure->closure->function->contexts;
      return contexts.empty() || contexts[0]->closure != closure->closure;
    });
    return closures;
  }

  static std::string_view name_of(const PyFunction& function) {
    return part(function.scope->node, Part::kName).text();
  }
  static bool is_private(const PyFunction& function) { return name_of(function).starts_with('_'); }
  bool is_used(const PyFunction& function) const {
    return is_private(function) || used_names_.contains(Symbol(name_of(function)));
  }

  bool run_tests() {
    bool has_run = false;
    for (size_t index = 0; index < interpreter_.closures().size(); ++index) {
      const Object* closure = interpreter_.closures()[index];
      PyFunction& function = py(closure->closure->function);
      if (!function.is_run_by_tests || !function.contexts.empty()) continue;
      Arguments arguments{.rest = runtime_.universe.dummy(), .keyword_rest = runtime_.universe.dummy()};
      if (const Values receivers = receivers_of(function); !receivers[0].empty())
        arguments.positional = {receivers[0]};
      has_run |= !call_object(runtime_, closure, arguments).mismatch;
    }
    interpreter_.settle();
    return has_run;
  }

  template <typename Choose>
  bool speculate_on(Choose choose) {
    bool has_run = false;
    for (size_t index = 0; index < interpreter_.closures().size(); ++index) {
      const Object* closure = interpreter_.closures()[index];
      PyFunction& function = py(closure->closure->function);
      if (!function.contexts.empty() || !function.module().is_input || !choose(function)) continue;
      const Values receivers = receivers_of(function);
      if (!function.contexts.empty()) continue;  // Making a receiver has called it.
      for (const Value& receiver : receivers) runtime_.speculate(closure, std::span(&receiver, 1));
      has_run = true;
    }
    interpreter_.finish();
    return has_run;
  }

  // One empty value for a function that has no receiver.
  Values receivers_of(const PyFunction& function) {
    const MethodKind kind = method_kind(function.scope->node);
    const bool has_receiver = function.is_method() && kind != MethodKind::kStatic &&
                              !function.parameters.empty() &&
                              function.parameters[0].kind <= profile::ParameterKind::kPositionalOrKeyword;
    if (!has_receiver || !is_receiver_name(function.parameters[0].name.text())) return {Value()};
    PyClass& type = runtime_.library.completed(runtime_.library.class_of(*function.scope->parent));
    if (runtime_.inherits(type, runtime_.classes.type)) return {Value()};
    if (kind == MethodKind::kClass) return {runtime_.class_value(type)};
    Values receivers;
    add_constructed(type, receivers);
    if (!receivers.empty()) return receivers;
    if (tried_.insert(&type).second) construct_blindly(runtime_, type);
    return {runtime_.made_instance(type)->value};
  }

  void add_constructed(PyClass& type, Values& receivers) {
    for (PyClass* member : type.is_constructed ? std::vector{&type} : family_of(type)) {
      if (member->is_constructed && receivers.size() < kMaxReceivers)
        receivers.push_back(runtime_.made_instance(*member)->value);
    }
  }

  Runtime& runtime_;
  profile::Interpreter& interpreter_;
  absl::flat_hash_set<Symbol> used_names_;
  absl::flat_hash_set<const PyClass*> tried_;
};

Declaration* find_fixture(Runtime& runtime, const PyFunction& user, Symbol name) {
  const auto find_in = [&](const Scope& scope) {
    Declaration* found = scope.names.find(name);
    const bool is_fixture = found != nullptr && found->kind == Declaration::Kind::kFunction &&
                            found->definitions[0] != user.scope->node &&
                            find_decorator(found->definitions[0], "fixture");
    return is_fixture ? found : nullptr;
  };
  for (const Scope* scope = user.scope->parent; scope != nullptr; scope = scope->parent) {
    if (Declaration* found = find_in(*scope)) return found;
  }
  constexpr std::string_view kShared = "conftest.py";
  for (Module* module : runtime.loader.inputs()) {
    const std::string_view path = module->path;
    if (!path.ends_with(kShared) ||
        !user.module().path.starts_with(path.substr(0, path.size() - kShared.size())))
      continue;
    if (Declaration* found = find_in(module->top())) return found;
  }
  return nullptr;
}

}  // namespace

void run_program(Runtime& runtime) {
  Driver(runtime).run();
}

Value fixture_value(Runtime& runtime, Symbol name) {
  const PyFunction& user = runtime.running();
  Value cases;
  for (const Scope* scope = user.scope; scope != nullptr; scope = scope->parent) {
    runtime.universe.add(cases, runtime.heap.watch(runtime.heap.cell(scope->node.data(), name)));
  }
  if (!cases.empty()) return runtime.stored(cases);
  if (name.text() == "tmp_path") return runtime.instance(runtime.library.typeshed_class("pathlib", "Path"));
  Declaration* fixture = find_fixture(runtime, user, name);
  if (fixture == nullptr) return {};
  Arguments arguments{.rest = runtime.universe.dummy()};
  if (fixture->scope->is_class())
    arguments.positional = {runtime.made_instance(runtime.library.class_of(*fixture->scope))->value};
  const Value value = runtime.call_value(read_variable(runtime, *fixture), arguments);
  const Quiet quiet(runtime);
  return fixture->scope->module->scope(fixture->definitions[0]).yields ? element_of(runtime, value) : value;
}

}  // namespace vennet::python
