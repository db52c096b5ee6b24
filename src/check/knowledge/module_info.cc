#include "check/knowledge/module_info.h"

#include <absl/container/node_hash_map.h>

#include <algorithm>
#include <mutex>

namespace vennet::check {
namespace {

void introduce(Function& function, ModuleInfo& module, const core::FunctionHead& head) {
  function.module_name = module.facts().name;
  function.name = head.name;
  function.module = &module;
  function.head = &head;
}

}  // namespace

struct ModuleInfo::LibraryFunctions {
  explicit LibraryFunctions(ModuleInfo& owner) : owner(owner) {}

  ModuleInfo& owner;
  std::mutex mutex;
  absl::node_hash_map<const core::FunctionHead*, Function> made;
};

ModuleInfo::ModuleInfo(const core::Module& module, bool is_target, bool is_strict)
    : module_(module), is_target_(is_target), is_strict_(is_strict) {
  if (is_target) {
    const std::span<const core::FunctionHead> heads = module.functions();
    functions_ = std::make_unique<Function[]>(heads.size());
    for (size_t index = 0; index < heads.size(); ++index) introduce(functions_[index], *this, heads[index]);
  } else {
    library_functions_ = std::make_unique<LibraryFunctions>(*this);
  }
  // Erlang libraries are mostly OTP, whose sources are large and have no annotations.
  if (is_target || facts().language == core::Language::kElixir)
    annotations_ = read_annotations(module, arena_);
  for (const auto& [head, signature] : annotations_.signatures)
    function_of(*head).written_signature = signature;
}

ModuleInfo::~ModuleInfo() = default;

Function& ModuleInfo::function_of(const core::FunctionHead& head) const {
  if (is_target_) return functions_[&head - module_.functions().data()];
  const std::lock_guard lock(library_functions_->mutex);
  const auto [entry, is_new] = library_functions_->made.try_emplace(&head);
  if (is_new) introduce(entry->second, library_functions_->owner, head);
  return entry->second;
}

Function* ModuleInfo::find_function(core::FunctionName name) const {
  const core::FunctionHead* head = module_.find_function(name);
  return head == nullptr ? nullptr : &function_of(*head);
}

const notation::TypeDefinition* ModuleInfo::find_type(Symbol name, size_t arity) const {
  for (const notation::TypeDefinition* type : annotations_.types) {
    if (type->name == name && type->parameters.size() == arity) return type;
  }
  return module_.find_type(name, arity);
}

const core::Callback* ModuleInfo::find_callback(core::FunctionName name) const {
  const auto callbacks = module_.callbacks();
  const auto found = std::ranges::find(callbacks, name, &core::Callback::name);
  return found == callbacks.end() ? nullptr : &*found;
}

const core::StructField* ModuleInfo::find_field(Symbol name) const {
  const auto fields = module_.struct_fields();
  const auto found = std::ranges::find(fields, name, &core::StructField::name);
  return found == fields.end() ? nullptr : &*found;
}

}  // namespace vennet::check
