#pragma once

#include <absl/container/flat_hash_map.h>

#include "check/analysis.h"
#include "check/knowledge/module_info.h"
#include "check/values/spare_engine.h"
#include "notation/elaborator.h"

namespace vennet::check {

class Library;

// Everything that is declared in and around the program. Thread-safe. Answers depend on the program
// alone, and cost no function's budget.
class Knowledge {
 public:
  Knowledge(const core::Program& program, const Options& options);
  ~Knowledge();

  const core::Program& program() const { return program_; }
  ModuleInfo* module(Symbol name);
  // What a call means: a signature file wins over the module. Its entries for a behaviour stand for what that
  // behaviour's macro writes into a module.
  Function* callee(Symbol module, core::FunctionName name);
  const notation::TypeDefinition* definition(const notation::TypeExpr& named);
  // The protocol whose t() this is, if it is one.
  ModuleInfo* protocol_of(const notation::TypeExpr& named);

  const notation::Signature* signature(const Function& function);
  Trust trust(const Function& function);
  const Contract* contract(Function& function);
  const Contract* callback_contract(ModuleInfo& behaviour, const core::Callback& callback);

  // A spec reads a protocol's t() as term(); everything else, as its implementers.
  Type elaborate(const notation::TypeExpr& expr, Trust trust,
                 std::span<const types::Binding> bindings = {}) const;
  // Keeps what `read` finds to be the alternatives of a type's name, at this depth inside a value.
  Type alternatives_of(const notation::TypeDefinition& definition, int depth, absl::FunctionRef<Type()> read);
  // How many declared types were too large to read.
  size_t abandoned_types() const { return loose_.abandoned() + exact_.abandoned(); }

 private:
  class Names;
  struct ModuleEntry {
    Once once;
    std::optional<ModuleInfo> info;
  };

  const notation::TypeDefinition* find_type(Symbol module, Symbol name, size_t arity);

  const core::Program& program_;
  const Options& options_;
  std::unique_ptr<Library> library_;
  std::unique_ptr<Names> loose_names_;
  std::unique_ptr<Names> exact_names_;
  notation::Elaborator loose_;
  notation::Elaborator exact_;

  std::mutex mutex_;
  absl::flat_hash_map<Symbol, std::unique_ptr<ModuleEntry>> modules_;
  absl::flat_hash_map<const core::Callback*, std::unique_ptr<Lazy<Contract>>> callbacks_;
  absl::flat_hash_map<std::pair<const notation::TypeDefinition*, int>, Type> alternatives_;
};

// Whether callers use what is inferred of the function's body, and so must be checked after it. A
// signature alone does not tell how strong its arrows are, what a predicate tests or what a server replies.
bool has_summary(Knowledge& knowledge, const Function& function);

}  // namespace vennet::check
