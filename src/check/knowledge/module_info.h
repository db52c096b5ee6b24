#pragma once

#include <memory>

#include "check/knowledge/annotations.h"
#include "check/knowledge/function.h"

namespace vennet::check {

// A value that is computed on first use, by whichever thread gets there.
template <typename T>
class Lazy {
 public:
  template <typename Compute>
  const T& get(Compute&& compute) {
    once_.call([&] { value_ = compute(); });
    return value_;
  }

 private:
  Once once_;
  T value_{};
};

// What a module's calls of GenServer.start_link and its kin say about the module as a server.
struct ServerFacts {
  bool is_server = false;
  std::vector<Symbol> names;  // That it registers itself under.
};

// A module, with what the checker adds to it.
class ModuleInfo {
 public:
  ModuleInfo(const core::Module& module, bool is_target, bool is_strict);
  ~ModuleInfo();

  const core::Module& core() const { return module_; }
  const core::ModuleFacts& facts() const { return module_.facts(); }
  bool is_target() const { return is_target_; }
  bool is_strict() const { return is_strict_; }
  const Annotations& annotations() const { return annotations_; }

  // Of a target. A library's are made as they are found, since few are asked for.
  std::span<Function> functions() const {
    return {functions_.get(), is_target_ ? module_.functions().size() : 0};
  }
  Function* find_function(core::FunctionName name) const;
  // A `$` type wins over a @type.
  const notation::TypeDefinition* find_type(Symbol name, size_t arity) const;
  const core::Callback* find_callback(core::FunctionName name) const;
  const core::StructField* find_field(Symbol name) const;

  Lazy<Type> implementers;     // Of a protocol: the values that have an implementation.
  Lazy<Type> declared_struct;  // Of a struct: its t(), if that describes it.
  Lazy<ServerFacts> server;

 private:
  struct LibraryFunctions;

  Function& function_of(const core::FunctionHead& head) const;

  const core::Module& module_;
  bool is_target_;
  bool is_strict_;
  Arena arena_;
  Annotations annotations_;
  std::unique_ptr<Function[]> functions_;
  std::unique_ptr<LibraryFunctions> library_functions_;
};

}  // namespace vennet::check
