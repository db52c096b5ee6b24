#pragma once

#include "profile/universe.h"
#include "types/engine.h"

namespace vennet::profile {

// Intersects and subtracts values in the engine, where each object is a nominal class. Most values are never
// narrowed, so they get their types on demand.
class Narrower {
 public:
  explicit Narrower(Universe& universe);

  Value intersect(Value left, Value right);
  Value subtract(Value left, Value right);

 private:
  types::Type type_of(Value value);
  types::Type type_of(std::span<const Object* const> members);
  Value value_of(types::Type type);

  Universe& universe_;
  types::Engine engine_;
  absl::flat_hash_map<Symbol, const Object*> objects_;  // By the name of their class in the engine.
  absl::flat_hash_map<Value, types::Type> types_;
  absl::flat_hash_map<types::Type, Value> values_;
};

}  // namespace vennet::profile
