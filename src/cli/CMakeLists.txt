find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(vennet ${sources})
target_compile_options(vennet PRIVATE ${VENNET_WARNINGS})
target_compile_definitions(vennet PRIVATE VENNET_VERSION="${PROJECT_VERSION}")
target_link_libraries(vennet PRIVATE vennet_lsp vennet_repl CLI11::CLI11 TBB::tbb Threads::Threads)

# The sanitizers bring an allocator of their own.
if(NOT VENNET_SANITIZE)
  find_package(mimalloc REQUIRED)
  target_link_libraries(vennet PRIVATE mimalloc)
endif()
