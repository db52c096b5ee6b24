function(vennet_add_subfolders parent)
  file(GLOB lists CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# vennet_library(NAME USES...): the current folder's sources as the library vennet_NAME.
function(vennet_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cc)
  add_library(vennet_${name} STATIC ${sources})
  target_include_directories(vennet_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(vennet_${name} PRIVATE ${VENNET_WARNINGS})
  target_link_libraries(vennet_${name} PUBLIC ${ARGN})
endfunction()

# vennet_test(NAME USES...): the current folder's sources as the GoogleTest program NAME_test.
function(vennet_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cc)
  add_executable(${name}_test ${sources})
  target_compile_options(${name}_test PRIVATE ${VENNET_WARNINGS} -O0)
  target_link_libraries(${name}_test PRIVATE GTest::gtest_main ${ARGN})
  add_test(NAME ${name} COMMAND ${name}_test WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

# vennet_script_test(NAME SCRIPT ARGUMENTS...): a Python script that tries the built command, which it finds
# in the environment variable VENNET. It exits with 77 if a program that it needs is not installed.
function(vennet_script_test name script)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${script} ${ARGN}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES LABELS command SKIP_RETURN_CODE 77 ENVIRONMENT
    "VENNET=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/vennet;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support")
  if(VENNET_SANITIZE)
    set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT VENNET_SANITIZE=${VENNET_SANITIZE})
  endif()
endfunction()

# vennet_expect(NAME ARGUMENTS...): sources or docs pages with inline expectations; see expect.py.
function(vennet_expect name)
  vennet_script_test(${name} ${PROJECT_SOURCE_DIR}/tests/support/expect.py ${ARGN})
endfunction()

# vennet_fuzzer(NAME SOURCE SEEDS USES...): the libFuzzer program NAME_fuzzer, built only with VENNET_FUZZ,
# and a short seeded run of it as a test. SEEDS is a folder of first inputs.
function(vennet_fuzzer name source seeds)
  if(NOT VENNET_FUZZ)
    # Compiled all the same, so that it cannot rot.
    add_library(${name}_fuzzer OBJECT ${source})
    target_link_libraries(${name}_fuzzer PRIVATE ${ARGN})
    return()
  endif()
  add_executable(${name}_fuzzer ${source})
  target_link_libraries(${name}_fuzzer PRIVATE ${ARGN} -fsanitize=fuzzer)
  set(corpus ${PROJECT_BINARY_DIR}/corpus/${name})
  file(MAKE_DIRECTORY ${corpus})
  add_test(NAME fuzz_${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
           COMMAND ${name}_fuzzer -seed=1 -runs=20000 -max_total_time=20 -artifact_prefix=${corpus}- ${corpus} ${seeds})
endfunction()
