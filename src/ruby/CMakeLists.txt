vennet_library(ruby vennet_profile vennet_syntax absl::strings TBB::tbb)
vennet_embed(vennet_ruby vennet::ruby::core_corrections ${PROJECT_SOURCE_DIR}/data/ruby/core.rbs)
