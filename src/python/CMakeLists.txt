include(${PROJECT_SOURCE_DIR}/cmake/Typeshed.cmake)
vennet_library(python vennet_profile vennet_report vennet_syntax absl::strings deflate TBB::tbb)
vennet_embed_typeshed(library/typeshed.cc)
