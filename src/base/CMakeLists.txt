vennet_library(base absl::flat_hash_map absl::flat_hash_set absl::inlined_vector fmt::fmt)
