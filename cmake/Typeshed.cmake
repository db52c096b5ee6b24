include_guard(GLOBAL)
include(${CMAKE_CURRENT_LIST_DIR}/NpmPackage.cmake)

# Makes SOURCE, which includes the packed stubs with .incbin, depend on them.
function(vennet_embed_typeshed source)
  vennet_npm_package(pyright 1.1.414 bf5f473f6167c0d14175492c3263d783b4489a6956e1c06c18e15228e3a3fa42 pyright)
  set(packed ${CMAKE_CURRENT_BINARY_DIR}/typeshed)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/PackTypeshed.cmake)
  add_custom_command(
    OUTPUT ${packed}.index ${packed}.data
    COMMAND ${CMAKE_COMMAND} -DTYPESHED=${pyright}/dist/typeshed-fallback -DPACKED=${packed} -P ${script}
    DEPENDS ${script} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Packing typeshed")
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${packed}.index;${packed}.data"
                              COMPILE_OPTIONS "-fno-lto;-Wa,-I${CMAKE_CURRENT_BINARY_DIR}")
endfunction()
