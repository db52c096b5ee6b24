#pragma once

// A context is evidence for signatures however it came about, but a fault in it counts only if the program
// can really make that call. Where callees or arguments are unions, which goes with which is not known.

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include "profile/context.h"

namespace vennet::python {

// The calls whose callee and arguments are known to belong together.
class CallGraph {
 public:
  // A null caller is the outside world. The call holds until the caller runs again.
  void add(profile::Context* caller, const profile::Expr* expr, profile::Context& callee);
  // All that such calls reach from outside. Each gets the shortest such path as the one that reports show.
  absl::flat_hash_set<const profile::Context*> trace();

 private:
  struct Calls {
    uint32_t run = 0;
    std::vector<std::pair<const profile::Expr*, profile::Context*>> made;
  };

  absl::flat_hash_map<const profile::Context*, Calls> calls_;
};

}  // namespace vennet::python
