#pragma once

#include <string>
#include <vector>

#include "base/position.h"

namespace vennet::report {

enum class Severity : uint8_t { kWarning, kError };

// Each is spelt in kebab case, and has a page that `vennet explain` prints.
enum class Code : uint8_t {
  kBadArgument,        // A call or operator cannot take its argument.
  kUnhandledValue,     // A definite alternative reaches code that cannot take it.
  kBadReturn,          // A result is outside the function's signature, spec or callback.
  kMissingClause,      // Clauses do not cover their input.
  kDeadClause,         // A clause can never match.
  kBadMatch,           // A `=` can never match.
  kMissingKey,         // A key is, or may be, absent.
  kBadCall,            // What is called is no function of that arity, or no module.
  kUndefinedFunction,  // Also an undefined method or attribute.
  kMissingCallback,
  kMissingImplementation,  // A value has no implementation of a protocol.
  kOpaqueViolation,
  kUnhandledMessage,  // A process is sent what it does not handle.
  kBadSignature,      // A mistake in a `$` signature.
  kBadField,          // A struct is given a field that its t() does not allow.
  kUnusedIgnore,
};

struct Label {
  std::string file;  // Absolute.
  Position position;
  // The text to underline, looked for at `position`, or on its line where the column is not known.
  // Without it, the expression that starts at the position is underlined.
  std::string token;
  std::string text;
};

struct Diagnostic {
  Severity severity = Severity::kError;
  Code code = Code::kBadArgument;
  std::string title;
  Label primary;
  std::vector<Label> related;      // Where the value came from, or the path of calls.
  std::vector<std::string> notes;  // "found: ...", "example: ...", "did you mean ...?"
  std::string module;              // As the user writes it.
  std::string function;            // name/arity
};

}  // namespace vennet::report
