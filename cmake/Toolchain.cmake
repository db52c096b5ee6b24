option(VENNET_TESTS "Build the tests" ON)
option(VENNET_WERROR "Treat warnings as errors" OFF)
option(VENNET_FUZZ "Build the fuzzers, which takes Clang" OFF)
set(VENNET_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Designated initialisers leave out the members whose default is wanted.
set(VENNET_WARNINGS -Wall -Wextra -Wno-missing-field-initializers)
if(VENNET_WERROR)
  list(APPEND VENNET_WARNINGS -Werror)
  # g++ 12 raises this one falsely inside inlined containers.
  list(APPEND VENNET_WARNINGS $<$<CXX_COMPILER_ID:GNU>:-Wno-error=maybe-uninitialized>)
endif()

if(VENNET_SANITIZE)
  # With assertions, and with no more optimisation than keeps the tests quick.
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1")
  set(CMAKE_C_FLAGS_RELEASE "-O1 -g1")
  add_compile_options(-fsanitize=${VENNET_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${VENNET_SANITIZE})
  # All the C is tree-sitter's, which calls its scanners through pointers of another type.
  add_compile_options($<$<COMPILE_LANGUAGE:C>:-fno-sanitize=undefined>)
endif()
if(VENNET_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
