#include "check/knowledge/knowledge.h"

#include <algorithm>

#include "check/knowledge/abstraction.h"
#include "check/knowledge/contract.h"
#include "check/knowledge/library.h"

namespace vennet::check {

using notation::TypeDefinition;
using notation::TypeExpr;

class Knowledge::Names final : public notation::Scope {
 public:
  Names(Knowledge& knowledge, bool knows_protocols)
      : knowledge_(knowledge), knows_protocols_(knows_protocols) {}

  const TypeDefinition* find(Symbol module, Symbol name, size_t arity) const override {
    return knowledge_.find_type(module, name, arity);
  }

  std::optional<Type> special(const TypeExpr& expr, Engine& engine) const override {
    if (expr.form == TypeExpr::Form::kModule) return modules_implementing(knowledge_, engine, expr.module);
    if (ModuleInfo* protocol = knowledge_.protocol_of(expr)) {
      return knows_protocols_ ? implementers(knowledge_, *protocol) : types::term();
    }
    const TypeDefinition* definition = knowledge_.definition(expr);
    if (definition == nullptr || definition->form != TypeDefinition::Form::kAbstract) return std::nullopt;
    return types::variable(abstract_name(*definition));
  }

 private:
  Knowledge& knowledge_;
  bool knows_protocols_;
};

Knowledge::Knowledge(const core::Program& program, const Options& options)
    : program_(program),
      options_(options),
      library_(std::make_unique<Library>(options.signature_files)),
      loose_names_(std::make_unique<Names>(*this, false)),
      exact_names_(std::make_unique<Names>(*this, true)),
      loose_(*loose_names_),
      exact_(*exact_names_) {}

Knowledge::~Knowledge() = default;

ModuleInfo* Knowledge::module(Symbol name) {
  ModuleEntry* entry = nullptr;
  {
    const std::lock_guard lock(mutex_);
    std::unique_ptr<ModuleEntry>& slot = modules_[name];
    if (!slot) slot = std::make_unique<ModuleEntry>();
    entry = slot.get();
  }
  entry->once.call([&] {
    const core::Module* module = program_.find(name);
    if (module == nullptr) return;
    const bool is_target = std::binary_search(program_.targets().begin(), program_.targets().end(), name);
    entry->info.emplace(*module, is_target, is_target && options_.is_strict && options_.is_strict(name));
    if (!options_.added_signature) return;
    for (Function& function : entry->info->functions()) {
      if (const auto* added = options_.added_signature(*function.head)) function.written_signature = added;
    }
  });
  return entry->info ? &*entry->info : nullptr;
}

Function* Knowledge::callee(Symbol module_name, core::FunctionName name) {
  if (Function* listed = library_->find(module_name, name)) return listed;
  ModuleInfo* info = module(module_name);
  Function* function = info == nullptr ? nullptr : info->find_function(name);
  if (function == nullptr || !function->head->generated) return function;
  for (const Symbol behaviour : info->facts().behaviours) {
    // A behaviour's own functions are no guide to those that its macro writes.
    Function* listed = library_->find(behaviour, name);
    const ModuleInfo* interface = listed != nullptr ? module(behaviour) : nullptr;
    if (interface != nullptr && interface->find_function(name) == nullptr) return listed;
  }
  return function;
}

const TypeDefinition* Knowledge::find_type(Symbol module_name, Symbol name, size_t arity) {
  if (module_name == known().library) return library_->find_type(name, arity);
  const ModuleInfo* info = module(module_name);
  return info == nullptr ? nullptr : info->find_type(name, arity);
}

const TypeDefinition* Knowledge::definition(const TypeExpr& named) {
  if (named.form != TypeExpr::Form::kNamed) return nullptr;
  return find_type(named.module, named.name, named.parts.size());
}

ModuleInfo* Knowledge::protocol_of(const TypeExpr& named) {
  if (named.form != TypeExpr::Form::kNamed || named.name != known().t) return nullptr;
  ModuleInfo* info = module(named.module);
  return info != nullptr && info->facts().is_protocol ? info : nullptr;
}

const notation::Signature* Knowledge::signature(const Function& function) {
  if (function.written_signature != nullptr) return function.written_signature;
  const core::Module& module = function.module->core();
  if (const notation::Signature* spec = module.spec(*function.head)) return spec;
  if (const auto* added = options_.added_spec ? options_.added_spec(*function.head) : nullptr) return added;
  // A protocol keeps the specs of its functions as callbacks.
  const core::Callback* callback =
      module.facts().is_protocol ? function.module->find_callback(function.name) : nullptr;
  return callback == nullptr ? nullptr : callback->signature;
}

Trust Knowledge::trust(const Function& function) {
  if (function.module == nullptr) return Trust::kLibrary;
  const bool is_strict =
      function.module->is_strict() && !function.head->generated && !function.module->facts().is_protocol;
  return function.written_signature != nullptr || is_strict ? Trust::kStatic : Trust::kSpec;
}

const Contract* Knowledge::contract(Function& function) {
  function.contract_once.call([&] {
    if (const notation::Signature* declared = signature(function)) {
      function.contract =
          prepare_contract(*this, *declared, trust(function),
                           function.module != nullptr ? function.module_name : known().library);
    }
  });
  return function.contract ? &*function.contract : nullptr;
}

const Contract* Knowledge::callback_contract(ModuleInfo& behaviour, const core::Callback& callback) {
  if (callback.signature == nullptr) return nullptr;
  Lazy<Contract>* entry = nullptr;
  {
    const std::lock_guard lock(mutex_);
    auto& slot = callbacks_[&callback];
    if (!slot) slot = std::make_unique<Lazy<Contract>>();
    entry = slot.get();
  }
  const Trust trust = behaviour.is_strict() ? Trust::kStatic : Trust::kSpec;
  return &entry->get(
      [&] { return prepare_contract(*this, *callback.signature, trust, behaviour.facts().name); });
}

Type Knowledge::elaborate(const TypeExpr& expr, Trust trust, std::span<const types::Binding> bindings) const {
  if (expr.form == TypeExpr::Form::kConstant) return expr.constant;
  const notation::Reading reading =
      trust == Trust::kStatic ? notation::Reading::kStatic : notation::Reading::kLoose;
  return (trust == Trust::kSpec ? loose_ : exact_).bounds(expr, reading, bindings).upper;
}

Type Knowledge::alternatives_of(const TypeDefinition& definition, int depth, absl::FunctionRef<Type()> read) {
  const std::pair key(&definition, depth);
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = alternatives_.find(key); found != alternatives_.end()) return found->second;
  }
  const Type type = read();
  const std::lock_guard lock(mutex_);
  alternatives_.emplace(key, type);
  return type;
}

bool has_summary(Knowledge& knowledge, const Function& function) {
  if (function.module == nullptr || function.module->facts().is_protocol) return false;
  if (knowledge.signature(function) == nullptr || knowledge.trust(function) == Trust::kStatic) return true;
  const std::string_view name = function.name.name.text();
  return function.module->is_target() &&
         (name.ends_with('?') || name == "handle_call" || name == "handle_cast");
}

}  // namespace vennet::check
