#include "check/evaluate/intrinsics.h"

namespace vennet::check {

Intrinsic find_intrinsic(Symbol module, core::FunctionName name) {
  using Key = std::pair<Symbol, core::FunctionName>;
  static const auto table = [] {
    absl::flat_hash_map<Key, Intrinsic> all;
    for (const auto entries : {operator_intrinsics(), tuple_intrinsics(), reading_intrinsics(),
                               writing_intrinsics(), process_intrinsics()}) {
      for (const IntrinsicEntry& entry : entries)
        all[Key(Symbol(entry.module), {Symbol(entry.name), entry.arity})] = entry.apply;
    }
    return all;
  }();
  const auto found = table.find(Key(module, name));
  return found == table.end() ? nullptr : found->second;
}

}  // namespace vennet::check
