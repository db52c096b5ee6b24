include(${PROJECT_SOURCE_DIR}/cmake/TreeSitter.cmake)
vennet_library(syntax vennet_base tree_sitter tree_sitter_python tree_sitter_ruby)
target_include_directories(vennet_syntax SYSTEM PRIVATE $<TARGET_PROPERTY:tree_sitter,INCLUDE_DIRECTORIES>)
