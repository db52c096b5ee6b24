#pragma once

#include <span>
#include <string>
#include <vector>

#include "check/analysis.h"
#include "driver/beam_checker.h"

namespace vennet::driver {

// An inferred signature of a function that the user wrote.
struct Signature {
  const core::Module* module = nullptr;
  std::string name;  // As in the source, also for a macro.
  uint32_t arity = 0;
  uint32_t defaults = 0;  // How many of its arguments may be left out.
  std::string file;
  Position position;
  bool is_public = false;
  bool declared = false;
  std::string text;  // Lines without indentation, and without a last line break.
};

// In source order. The checker has run.
std::vector<Signature> infer_signatures(const BeamChecker& checker, const core::Module& module,
                                        check::SignatureStyle style);

// The place in a source file for a signature that it lacks.
struct Insertion {
  Signature signature;
  uint32_t before_line = 0;
  std::string indentation;
  // The formatter parts an attribute of several lines from the function above it.
  bool follows_function = false;
  bool ends_lines_with_crlf = false;

  // Whole lines.
  std::string text() const;
};

// In order of lines. It leaves out each function that has no line of its own, such as one made in a loop or
// for several modules at once. The signatures are all those of this file.
std::vector<Insertion> plan_insertions(std::string_view source, std::span<const Signature> signatures);

// The source with the insertions, and no other change.
std::string insert(std::string_view source, std::span<const Insertion> insertions);

}  // namespace vennet::driver
