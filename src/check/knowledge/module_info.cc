#include "check/knowledge/module_info.h"

#include <algorithm>

namespace vennet::check {

ModuleInfo::ModuleInfo(const core::Module& module, bool is_target, bool is_strict)
    : module_(module), is_target_(is_target), is_strict_(is_strict) {
  const std::span<const core::FunctionHead> heads = module.functions();
  functions_ = std::make_unique<Function[]>(heads.size());
  for (size_t index = 0; index < heads.size(); ++index) {
    Function& function = functions_[index];
    function.module_name = facts().name;
    function.name = heads[index].name;
    function.module = this;
    function.head = &heads[index];
  }
  // Erlang libraries are mostly OTP, whose sources are large and have no annotations.
  if (is_target || facts().language == core::Language::kElixir)
    annotations_ = read_annotations(module, arena_);
  for (const auto& [head, signature] : annotations_.signatures) {
    functions_[head - heads.data()].written_signature = signature;
  }
}

Function* ModuleInfo::find_function(core::FunctionName name) const {
  const core::FunctionHead* head = module_.find_function(name);
  return head == nullptr ? nullptr : &functions_[head - module_.functions().data()];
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
