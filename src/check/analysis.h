#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/module.h"
#include "report/diagnostic.h"

namespace vennet::check {

struct SignatureFile {
  std::string path;
  std::string text;
};

struct Options {
  // Whether a module's specs are read as `$` signatures. Unset means never.
  std::function<bool(Symbol module)> is_strict;
  // The project's own signatures for its libraries.
  std::vector<SignatureFile> signature_files;
  // What to read as if the source had it above the function, as a spec or as a `$` signature; or null.
  using Addition = std::function<const notation::Signature*(const core::FunctionHead&)>;
  Addition added_spec;
  Addition added_signature;
};

struct Statistics {
  size_t modules = 0;
  size_t functions = 0;          // Of the targets.
  size_t library_functions = 0;  // Inferred because the targets reach them.
  uint64_t steps = 0;
  std::map<std::string, size_t> fallbacks;              // To dynamic(), by cause.
  std::vector<std::pair<std::string, double>> seconds;  // By stage.
};

struct Findings {
  std::vector<report::Diagnostic> diagnostics;  // In no stated order, but the same for any thread count.
  std::vector<std::string> failures;            // Functions that could not be checked, and why.
  Statistics statistics;
};

enum class SignatureStyle : uint8_t { kSpec, kDollar };

struct InferredSignature {
  Symbol module;
  core::FunctionHead function;
  bool declared = false;  // It has a spec or a `$` signature already.
  // Whole lines without indentation: "@spec f(a) :: b", "# $ a -> b" or "-spec f(A) -> B."
  std::vector<std::string> lines;
};

// Checks a program, and answers questions about it afterwards. It works on the current TBB arena.
class Analysis {
 public:
  // Throws InputError for a mistake in a signature file.
  Analysis(const core::Program& program, Options options);
  ~Analysis();

  // Checks what has not been checked yet, and returns the findings of the whole program.
  Findings run();
  // Drops all that rests on these modules. Call it before the program replaces, adds or removes them.
  void invalidate(std::span<const Symbol> modules);

  // These need a finished run.
  std::vector<InferredSignature> signatures(Symbol module, SignatureStyle style);
  // The type of the variable or function called `name` that is nearest to `position` on its line.
  std::optional<std::string> describe(Symbol file, Position position, std::string_view name);
  // The witness table of a protocol or behaviour, as text.
  std::optional<std::string> witnesses(Symbol module);
  // Whether a call lies within the types held for the function. For the soundness instrument.
  struct Verdict {
    bool holds = true;
    bool from_spec = false;
    std::string expected;
  };
  Verdict admits(Symbol module, core::FunctionName function, types::TypeSpan arguments, types::Type result);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace vennet::check
