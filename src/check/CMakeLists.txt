vennet_library(check vennet_core vennet_notation vennet_report absl::node_hash_map TBB::tbb)

file(GLOB signature_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/signatures/*.sig)
vennet_embed(vennet_check vennet::check::builtin_signature_files ${signature_files})
