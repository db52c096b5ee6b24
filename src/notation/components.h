#pragma once

#include <absl/container/flat_hash_map.h>

#include <memory>
#include <mutex>
#include <vector>

#include "notation/elaborator.h"

namespace vennet::notation {

// Definitions that all lead to each other, or one that is in no cycle.
struct Component {
  std::vector<const TypeDefinition*> members;  // By name.
  bool is_recursive = false;
  size_t height = 0;  // How deeply elaborating a member can nest, through the definitions that it names.
};

// Finds the strongly connected components of the definitions, as they are asked for. Thread-safe.
class Components {
 public:
  explicit Components(const Scope& scope) : scope_(scope) {}

  const Component& of(const TypeDefinition& definition);

 private:
  class Search;

  const Component* find(const TypeDefinition* definition);
  void publish(Component component);

  const Scope& scope_;
  std::mutex mutex_;
  absl::flat_hash_map<const TypeDefinition*, std::shared_ptr<const Component>> components_;
};

}  // namespace vennet::notation
