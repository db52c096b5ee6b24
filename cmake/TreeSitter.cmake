include_guard(GLOBAL)
include(${CMAKE_CURRENT_LIST_DIR}/NpmPackage.cmake)

vennet_npm_package(tree-sitter 0.25.1 07aeba8dd71630e7e72b2d4ca3bd2680c3471824100cc5ebff44e78a6ed0b6d3 runtime)
set(runtime ${runtime}/vendor/tree-sitter/lib)
add_library(tree_sitter STATIC ${runtime}/src/lib.c)
target_include_directories(tree_sitter SYSTEM PUBLIC ${runtime}/include PRIVATE ${runtime}/src)
target_compile_definitions(tree_sitter PRIVATE _POSIX_C_SOURCE=200112L _DEFAULT_SOURCE)

function(vennet_grammar language version sha256)
  vennet_npm_package(tree-sitter-${language} ${version} ${sha256} grammar)
  add_library(tree_sitter_${language} STATIC ${grammar}/src/parser.c ${grammar}/src/scanner.c)
  target_include_directories(tree_sitter_${language} PRIVATE ${grammar}/src)
endfunction()

vennet_grammar(ruby 0.23.1 1f0f0c100e31ddf650962ebb1f1fb8420bdbabccd49582f6e731ea7478db639d)
vennet_grammar(python 0.25.0 63b76b3fa8181fd79eaad4abcdb21e2babcb504dbfc7710a89934fa456d26096)
