#pragma once

#include <memory>

#include "calculus/calculus.h"

namespace vennet::repl {

using calculus::Answer;
using calculus::Layout;

class Language {
 public:
  virtual ~Language() = default;

  virtual Answer answer(std::string_view entry) = 0;
  // These give whole lines. `entry` is the last one answered.
  virtual std::string explain(std::string_view entry, Layout layout) = 0;
  virtual std::string_view help() const = 0;
};

// Our own notation.
std::unique_ptr<Language> make_types_language();

}  // namespace vennet::repl
