#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/once.h"
#include "check/values/value.h"
#include "core/module.h"

namespace vennet::check {

class ModuleInfo;

enum class Trust : uint8_t {
  kStatic,   // A `$` signature, or a spec under --strict.
  kLibrary,  // From a signature file. Its overloads are ordered: the first that surely applies wins.
  kSpec,     // A spec or callback, read loosely.
};

struct Parameter {
  const notation::TypeExpr* syntax = nullptr;  // An alias of an arrow is unfolded.
  Type type;                                   // With each variable at its bound.
  Type learnt;                                 // What an argument is known to be once the call has returned.
  bool has_variables = false;
  Symbol protocol;  // Set if the parameter is a protocol's t().
  const notation::TypeDefinition* opaque = nullptr;
};

struct Overload {
  std::vector<Parameter> parameters;
  const notation::TypeExpr* result_syntax = nullptr;
  Value result;  // With each variable unknown.
  bool result_has_variables = false;
};

// A signature, ready to be applied.
struct Contract {
  const notation::Signature* signature = nullptr;
  Trust trust = Trust::kSpec;
  Symbol author;             // The module that it is written in.
  bool is_presumed = false;  // It is one of the project's own specs.
  std::vector<Overload> overloads;
  std::vector<types::Binding> bounds;  // Of every variable.
  Type receives;
  std::shared_ptr<Arena> unfolded;  // Holds the syntax of aliases with their arguments put in.
};

// What one clause, or one outcome of a predicate, takes and gives.
struct InferredArrow {
  bool operator==(const InferredArrow&) const = default;

  Types head;    // Holds all arguments that reach the body.
  Types domain;  // Holds all for which it returns; `head`, if it never does.
  Types surely;  // Arguments that no later clause sees. Empty if none are known.
  Value result;
  Value in_state;       // Of a server's handle_call/3: the result, given the server's state.
  bool raises = false;  // It never returns, on purpose.
};

struct Summary {
  bool operator==(const Summary&) const = default;

  std::vector<InferredArrow> arrows;
  Types refused;     // By parameter: values on which the function raises on purpose.
  Types asserted;    // By parameter: values that an assertive match turns away.
  Types presumed;    // By parameter: values that only one of the project's own specs rules out.
  Value state;       // Of a server's handle_call/3.
  Types returns_on;  // By parameter, while it is provisional: the kinds for which it is assumed to return.
  Type receives;
  bool is_provisional = false;  // Its recursion has not settled, so only the heads can be relied on.
  bool is_recursive = false;
  bool may_raise = false;   // On purpose.
  bool is_generic = false;  // Evaluating the body on the arguments of a call can tell more.
};

// Only the driver writes `summary`, and it does so before any caller is checked.
struct Function {
  Symbol module_name;
  core::FunctionName name;
  ModuleInfo* module = nullptr;  // Null for an entry of a signature file.
  const core::FunctionHead* head = nullptr;
  const notation::Signature* written_signature = nullptr;  // With `$`, or in a signature file.

  Once contract_once;
  std::optional<Contract> contract;
  std::optional<Summary> summary;
};

}  // namespace vennet::check
