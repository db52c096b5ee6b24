#pragma once

#include <absl/container/flat_hash_map.h>

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "beam/container.h"
#include "beam/typespecs.h"
#include "core/module.h"

namespace vennet::beam {

// Where a module comes from.
struct Origin {
  std::string beam;  // The file's path, for messages.
  // Tells where a source file that the compiler noted is now. Used only while the module is made.
  std::function<std::string(const std::string&)> locate_source;
  // Few libraries are asked for code, so theirs is kept compressed until then.
  bool is_library = false;
};

// What Elixir's and Erlang's modules share: an index into the debug info, read piece by piece on demand.
// On its own it is a module without debug info.
class CompiledModule : public core::Module {
 public:
  CompiledModule(const Container& container, Origin origin);

  const core::ModuleFacts& facts() const final { return facts_; }
  std::span<const core::FunctionHead> functions() const final { return heads_; }
  const core::FunctionHead* find_function(core::FunctionName name) const final;
  const core::Body* body(const core::FunctionHead& function) const final;
  const notation::Signature* spec(const core::FunctionHead& function) const final;
  const notation::TypeDefinition* find_type(Symbol name, size_t arity) const final;
  std::vector<const notation::TypeDefinition*> types() const final;
  std::span<const core::Callback> callbacks() const final;
  std::span<const core::StructField> struct_fields() const final { return struct_fields_; }
  bool silences(core::FunctionName function, Symbol option) const final;

  static std::unique_ptr<CompiledModule> without_debug_info(const Container& container, Origin origin);

 protected:
  struct Definition {
    core::FunctionHead head;
    std::string_view clauses;  // In the debug info.
  };

  // Ends the indexing. The definitions are in source order; exports without one are added.
  // It keeps what it needs of the debug info, and lowers a target's own functions while that is at hand.
  void set_functions(const std::vector<Definition>& definitions, const Container& container,
                     std::string_view debug_info);
  // Takes the value of a `behaviour` or `dialyzer` attribute.
  void add_behaviours(const Term& value);
  void add_dialyzer_options(const Term& value);
  Symbol locate(const std::string& source);

  // Called under the lock.
  virtual const core::Body* lower(const core::FunctionHead& /*head*/, Reader /*clauses*/) const {
    return nullptr;
  }

  core::ModuleFacts facts_;
  std::vector<core::StructField> struct_fields_;
  // The lock guards these two.
  mutable Arena arena_;
  mutable Typespecs typespecs_;

 private:
  // Read without the lock once it is ready.
  template <typename T>
  struct Cached {
    std::atomic<bool> ready = false;
    const T* value = nullptr;
  };
  struct Function {
    uint32_t offset = 0;         // Of the clauses in the debug info.
    uint32_t size = 0;           // Zero if it has none.
    const char* kept = nullptr;  // A copy of the clauses, which spares inflating the rest.
    Cached<core::Body> body;
    Cached<notation::Signature> spec;
  };
  // Without a function it holds for the whole module, and without an option for all warnings.
  struct Silence {
    core::FunctionName function;
    Symbol option;
  };

  template <typename Work>
  auto locked(const Work& work) const;
  template <typename T, typename Work>
  const T* once(Cached<T>& cached, const Work& work) const;
  Function& state_of(const core::FunctionHead& head) const;

  Reader clauses_of(const Function& function) const;
  bool try_lowering(const Definition& definition, size_t index);

  Origin origin_;
  std::string compressed_;  // A library's debug info.
  // The lock guards these two, which are empty until a function's code is asked for.
  mutable Buffer buffer_;
  mutable std::string_view debug_info_;
  absl::flat_hash_map<std::string, Symbol> located_;
  std::vector<core::FunctionHead> heads_;
  std::unique_ptr<Function[]> functions_;
  absl::flat_hash_map<core::FunctionName, uint32_t> index_;
  std::vector<Silence> silences_;
  mutable std::mutex mutex_;
};

// The message for a module that cannot be read.
std::string unreadable(const std::string& beam, std::string_view cause);

}  // namespace vennet::beam
