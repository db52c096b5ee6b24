#include "ruby/run/execution.h"

#include <absl/algorithm/container.h>

#include "ruby/eval/guesses.h"
#include "ruby/run/usage.h"

namespace vennet::ruby {
namespace {

using profile::ParameterKind;

// A guess for one parameter gives evidence for others, which is worth following this often.
constexpr size_t kGuessRounds = 4;

class Execution {
 public:
  Execution(Machine& machine, std::span<SourceFile* const> files)
      : machine_(machine), interpreter_(machine.interpreter), files_(files) {
    for (SourceFile* file : files) {
      called_.insert(file->called.begin(), file->called.end());
      called_.insert(file->symbols.begin(), file->symbols.end());
    }
  }

  void run() {
    for (SourceFile* file : files_) machine_.run_file(*file);
    interpreter_.settle();
    machine_.end_loading();
    interpreter_.settle();
    for_methods([&](Code& code) { run_declared(code); });
    // Callers go first, so that their callees get arguments instead of dummies.
    run_unreached([](const Code& code) { return code.source->is_test; });
    run_unreached([&](const Code& code) { return !called_.contains(code.name) && !is_initialiser(code); });
    construct_unmade();
    interpreter_.finish();
    run_unreached([](const Code& code) { return !code.method->is_private; });
    interpreter_.finish();
    run_the_rest();
    if (!machine_.guesses) return;
    for_methods([&](Code& code) { run_other_ways(code); });
    run_the_rest();
    machine_.is_guessing = true;
    for (size_t round = 0; round < kGuessRounds; ++round) {
      run_guessed();
      if (round == kGuessRounds / 2) machine_.end_evidence();
      run_the_rest();
    }
  }

 private:
  static bool is_initialiser(const Code& code) { return code.name.text() == "initialize"; }

  void for_methods(absl::FunctionRef<void(Code&)> visit) {
    const auto visit_file = [&](SourceFile& file) {
      for (Code& code : file.codes) {
        if (file.is_input && code.kind == Code::Kind::kMethod && code.method != nullptr) visit(code);
      }
    };
    for (SourceFile* file : files_) visit_file(*file);
    // A visit may add to them.
    for (size_t next = 0; next < machine_.evaluated.size();) visit_file(machine_.evaluated[next++]);
    interpreter_.settle();
  }

  bool run_unreached(absl::FunctionRef<bool(const Code&)> is_chosen) {
    bool has_run = false;
    for_methods([&](Code& code) {
      if (!code.contexts.empty() || !is_chosen(code)) return;
      speculate(code, receivers_of(code), Values(code.parameters.size()));
      has_run = true;
    });
    return has_run;
  }

  void run_the_rest() {
    do {
      interpreter_.finish();
    } while (run_unreached([](const Code&) { return true; }) || run_unreached_closures());
  }

  bool run_unreached_closures() {
    bool has_run = false;
    for (; next_closure_ < interpreter_.closures().size(); ++next_closure_) {
      const Object* closure = interpreter_.closures()[next_closure_];
      Code& code = static_cast<Code&>(*closure->closure->function);
      if (!code.contexts.empty() || !code.source->is_input || code.kind < Code::Kind::kBlock) continue;
      code.has_unknown_self |= code.defined_on == nullptr;
      interpreter_.speculate(
          closure, code.defined_on != nullptr ? likely_receivers(machine_, *code.defined_on) : Value());
      has_run = true;
    }
    return has_run;
  }

  Value receivers_of(const Code& code) {
    Module& owner = *code.method->owner;
    const bool is_callable_alone = code.method->is_module_function && owner.children.empty();
    return is_callable_alone ? machine_.universe.class_object(owner)->value
                             : likely_receivers(machine_, owner, code.method);
  }

  void speculate(Code& code, Value self, Values parameters) {
    for (size_t index = 0; index < parameters.size(); ++index) {
      if (code.parameters[index].kind != ParameterKind::kBlock || !parameters[index].empty()) continue;
      parameters[index] = machine_.loose_nil();
      if (code.tests_block) interpreter_.speculate(interpreter_.closure(code), self, parameters);
      parameters[index] =
          machine_.universe.unite(machine_.probe(code), code.tests_block ? Value() : machine_.loose_nil());
    }
    interpreter_.speculate(interpreter_.closure(code), self, parameters);
  }

  // A class that nothing instantiates still gets its instance variables.
  void construct_unmade() {
    const Symbol name("initialize");
    for (SourceFile* file : files_) {
      for (const Scope& scope : file->scopes) {
        Module& type = *scope.module;
        if (scope.kind != Scope::Kind::kClass || type.is_instantiated || type.is_library ||
            !type.children.empty())
          continue;
        const Method* initialiser = machine_.world.find_method(type, name);
        if (initialiser == nullptr || initialiser->code == nullptr || !initialiser->declared.empty())
          continue;
        type.is_instantiated = true;
        speculate(*initialiser->code, machine_.instance(type), Values(initialiser->code->parameters.size()));
      }
    }
    interpreter_.settle();
  }

  // A method with a signature runs on what that says, once for each overload.
  void run_declared(Code& code) {
    if (code.method->declared.empty()) return;
    for (const profile::Signature* signature : machine_.resolver.signatures(*code.method)) {
      const Value self = receivers_of(code);
      profile::TypeBindings bindings{.self = self};
      Values parameters;
      size_t position = 0;
      for (const profile::Parameter& parameter : code.parameters) {
        const profile::Parameter* declared = counterpart(*signature, parameter, position);
        Value value = declared != nullptr ? machine_.solver.instantiate(*declared->type, bindings) : Value();
        if (declared != nullptr && declared->is_optional)
          machine_.universe.add(value, machine_.universe.omitted());
        if (declared == nullptr && parameter.is_optional) value = machine_.universe.omitted();
        parameters.push_back(value);
      }
      speculate(code, self, parameters);
    }
  }

  static const profile::Parameter* counterpart(const profile::Signature& signature,
                                               const profile::Parameter& parameter, size_t& position) {
    size_t skipped = parameter.kind == ParameterKind::kPositional ? position++ : 0;
    for (const profile::Parameter& declared : signature.parameters) {
      if (declared.kind != parameter.kind ||
          (declared.kind == ParameterKind::kKeyword && declared.name != parameter.name))
        continue;
      if (skipped-- == 0) return &declared;
    }
    return nullptr;
  }

  // A default of nil that no call overrides, and a tested block that all calls give or none, are there for
  // callers that we do not see. A flag is printed as `bool`, so the result must hold for both of its values.
  void run_other_ways(Code& code) {
    if (code.source->is_test || !code.method->declared.empty()) return;
    Values parameters = known_parameters(code);
    bool is_new = false;
    for (size_t index = 0; index < parameters.size(); ++index) {
      const profile::Parameter& parameter = code.parameters[index];
      const Value known = interpreter_.parameter_type(code, index);
      if (is_one_sided(known) && code.uses[index].is_optional) {
        parameters[index] =
            machine_.universe.unite(machine_.universe.without_dummy(known), machine_.boolean());
        is_new = true;
      } else if (code.method->is_private) {
        continue;
      } else if (parameter.kind == ParameterKind::kBlock) {
        is_new |=
            code.tests_block && known.has(profile::kMarkMayBeTrue) != known.has(profile::kMarkMayBeFalse);
      } else if (parameter.is_optional && known == machine_.builtins.nil && code.uses[index].reads > 0) {
        parameters[index] = {};
        is_new = true;
      }
    }
    if (is_new) speculate(code, receivers_of(code), parameters);
  }

  bool is_one_sided(Value flag) {
    flag = machine_.without_nil(machine_.universe.without_dummy(flag));
    return flag == machine_.builtins.yes || flag == machine_.builtins.no;
  }

  // As `speculate` takes them.
  Values known_parameters(const Code& code) {
    Values parameters;
    for (size_t index = 0; index < code.parameters.size(); ++index) {
      const ParameterKind kind = code.parameters[index].kind;
      const Value known = interpreter_.parameter_type(code, index);
      const bool is_plain = kind == ParameterKind::kPositional || kind == ParameterKind::kKeyword;
      parameters.push_back(is_plain                       ? known
                           : kind == ParameterKind::kRest ? machine_.last_argument(known)
                                                          : Value());
    }
    return parameters;
  }

  // Runs each method again for whose dummies there is now a guess.
  void run_guessed() {
    Usage usage(machine_, files_);
    for_methods([&](Code& code) {
      if (code.source->is_test || !code.method->declared.empty()) return;
      Values parameters = known_parameters(code);
      bool is_new = false;
      for (size_t index = 0; index < parameters.size(); ++index) {
        const ParameterKind kind = code.parameters[index].kind;
        if (kind != ParameterKind::kPositional && kind != ParameterKind::kKeyword) continue;
        const Value known = parameters[index];
        const bool is_open = known.has(profile::kMarkDummy) && !known.has(profile::kMarkUnknown);
        const Value guess = is_open ? usage.expected(code, index) : Value();
        parameters[index] =
            guess.empty() ? known : machine_.universe.unite(guess, machine_.universe.without_dummy(known));
        if (guess.empty()) continue;
        machine_.heap.count_fallback("parameter guessed from its use", &code.parameters[index]);
        is_new = true;
      }
      if (is_new) speculate(code, receivers_of(code), parameters);
    });
  }

  Machine& machine_;
  profile::Interpreter& interpreter_;
  std::span<SourceFile* const> files_;
  absl::flat_hash_set<Symbol> called_;
  size_t next_closure_ = 0;
};

}  // namespace

void execute(Machine& machine, std::span<SourceFile* const> files) {
  Execution(machine, files).run();
}

}  // namespace vennet::ruby
