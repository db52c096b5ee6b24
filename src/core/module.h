#pragma once

#include <string>
#include <vector>

#include "core/expr.h"
#include "notation/syntax.h"

namespace vennet::core {

struct FunctionName {
  Symbol name;
  uint32_t arity = 0;

  bool operator==(const FunctionName&) const = default;

  template <typename State>
  friend State AbslHashValue(State state, const FunctionName& function) {
    return State::combine(std::move(state), function.name, function.arity);
  }
};

// What a kCall calls or a kFunctionRef names, in `expr.module`.
inline FunctionName function_named_by(const Expr& expr) {
  const bool is_call = expr.form == Form::kCall;
  return {expr.name,
          is_call ? static_cast<uint32_t>(expr.operands.size()) : static_cast<uint32_t>(expr.integer)};
}

// What is known of a function without reading its body. Macros go by "MACRO-name", with the caller's
// environment as a further first parameter, as in their specs.
struct FunctionHead {
  FunctionName name;
  bool exported = false;
  bool generated = false;       // Defined by a macro of another module, or by the compiler.
  bool fills_defaults = false;  // Only passes default arguments on to the same name.
  Position position;
  Symbol file;  // Absolute. It differs from the module's for templates, includes and `location: :keep`.
};

struct Body {
  std::span<const Clause> clauses;
  uint32_t slot_count = 0;  // The largest of any clause: each numbers its slots from 0.
  uint32_t size = 0;        // In nodes.
  Exprs calls;              // Every kCall and kFunctionRef.
};

struct Callback {
  FunctionName name;
  bool optional = false;
  const notation::Signature* signature = nullptr;
};

struct StructField {
  Symbol name;
  const Expr* initial = nullptr;
};

enum class Language : uint8_t { kElixir, kErlang };

struct ModuleFacts {
  Symbol name;
  Language language = Language::kElixir;
  Symbol file;  // The source, absolute. It may not exist.
  Position position;
  std::vector<Symbol> behaviours;
  std::vector<Symbol> may_be_absent;  // The modules that `@compile {:no_warn_undefined, ...}` names.
  bool is_protocol = false;
  bool falls_back_to_any = false;
  Symbol implemented_protocol;  // These two are set in a defimpl.
  Symbol implemented_for;
  bool is_struct = false;
  bool has_debug_info = true;  // Without it there are only exported heads, with no bodies or specs.
};

// One module, read lazily. Any thread may call anything; results live as long as the module.
// Damage that shows only now throws InputError.
class Module {
 public:
  virtual ~Module() = default;

  virtual const ModuleFacts& facts() const = 0;
  // In source order, with the exports that have no source, such as module_info.
  virtual std::span<const FunctionHead> functions() const = 0;
  // A pointer into functions(), or null.
  virtual const FunctionHead* find_function(FunctionName name) const = 0;
  // Null where there is no source, and for stubs of native functions.
  virtual const Body* body(const FunctionHead& function) const = 0;
  virtual const notation::Signature* spec(const FunctionHead& function) const = 0;

  virtual const notation::TypeDefinition* find_type(Symbol name, size_t arity) const = 0;
  virtual std::vector<const notation::TypeDefinition*> types() const = 0;
  virtual std::span<const Callback> callbacks() const = 0;
  virtual std::span<const StructField> struct_fields() const = 0;
  // Whether @dialyzer or -dialyzer turns off the warnings of this function, or those that `option`
  // names (no_match, no_return and so on).
  virtual bool silences(FunctionName function, Symbol option) const = 0;
};

// The modules to check, and the libraries that they can reach. Any thread may call anything.
class Program {
 public:
  virtual ~Program() = default;

  // The names of the modules to check, sorted. They may not have been read yet.
  virtual std::span<const Symbol> targets() const = 0;
  // Reads on first use. Null if there is no such module or it is unreadable; the program keeps the cause.
  virtual const Module* find(Symbol name) const = 0;
  // Whether a module of this name is there, without reading it.
  virtual bool exists(Symbol name) const = 0;
  // The `for:` of each visible implementation, sorted, told from the modules' names.
  virtual std::vector<Symbol> implementations(Symbol protocol) const = 0;
  // Whether every library that the targets were compiled against is in sight.
  virtual bool is_complete() const = 0;
};

}  // namespace vennet::core
