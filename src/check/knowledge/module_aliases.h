#pragma once

#include "base/arena.h"
#include "base/line_index.h"
#include "notation/syntax.h"

namespace vennet::check {

// The short names of modules that Elixir source has in force. The compiler expands them in code, but
// never sees a comment.
class ModuleAliases {
 public:
  // Reads the `alias` lines from `first` up to `last`, inside the module `own`.
  ModuleAliases(const LineIndex& lines, uint32_t first, uint32_t last, Symbol own);

  // A copy of `expr` with every module's full name.
  const notation::TypeExpr* expand(const notation::TypeExpr* expr, Arena& arena) const;

 private:
  void add(std::string_view statement);
  void add_name(std::string_view name, std::string_view short_name);
  std::string full_name(std::string_view name) const;
  Symbol expand(Symbol module) const;

  std::vector<std::pair<std::string, std::string>> names_;  // Short and full; later ones win.
};

}  // namespace vennet::check
