#pragma once

#include <string>
#include <vector>

#include "profile/heap.h"
#include "profile/ir.h"
#include "report/diagnostic.h"

namespace vennet::profile {

// A fault, as one run of one context sees it.
struct Finding {
  const Expr* expr = nullptr;
  report::Severity severity = report::Severity::kError;
  report::Code code = report::Code::kUndefinedFunction;
  std::string title;
  std::string token;  // The text to underline.
  std::string label;
  std::vector<std::string> notes;
};

// A function, with the context that made it.
struct Closure {
  struct Variable {
    Cell* seen;     // What the function may find in it.
    Cell* written;  // What the function assigns to it; null if it does not.
  };

  Function* function = nullptr;
  Context* parent = nullptr;
  std::vector<Variable> variables;  // As Function::captures.
  Cell* breaks = nullptr;           // For a block: from kBreakOuter.
  Context* merged = nullptr;        // Takes all calls once the function has its fill of contexts.
};

// A function as it runs for some arguments.
struct Context {
  Closure* closure = nullptr;
  Function* function = nullptr;
  Cell* self = nullptr;
  std::vector<Cell*> parameters;  // May hold Universe::omitted.
  Cell* result = nullptr;
  Values entry;  // The parameters as the body saw them last, with their defaults.
  std::vector<Finding> findings;

  // The call that first reached it; null for top-level code and dummy execution.
  Context* caller = nullptr;
  const Expr* call = nullptr;
  bool is_merged = false;
  bool is_speculative = false;  // Only dummy execution reaches it.

  // The interpreter's own.
  bool is_dirty = false;
  bool is_running = false;
  bool is_dormant = false;  // Dirty, but no call leads to it any more. It runs once one does.
  bool is_shared = false;   // More than one call reaches it.
  uint8_t retractions = 0;
  uint32_t runs = 0;

  Value outer_results;  // From kReturnOuter.
  std::vector<Value> key;
};

}  // namespace vennet::profile
