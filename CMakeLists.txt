cmake_minimum_required(VERSION 3.25)
project(vennet VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/Toolchain.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Targets.cmake)

# Each folder under src/ and tests/ declares its own targets and the folders that it uses.
vennet_add_subfolders(src)
include(cmake/Install.cmake)
if(VENNET_TESTS)
  enable_testing()
  vennet_add_subfolders(tests)
  vennet_add_subfolders(instruments)
endif()
