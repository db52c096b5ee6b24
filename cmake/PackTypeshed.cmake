# Writes PACKED.data, each stub of TYPESHED gzipped by itself, and PACKED.index, a line for each:
# its path below the package root, its offset, its packed size and its size.
cmake_minimum_required(VERSION 3.25)

file(GLOB distributions LIST_DIRECTORIES true ${TYPESHED}/stubs/*)
file(REMOVE_RECURSE ${PACKED}.parts)
file(MAKE_DIRECTORY ${PACKED}.parts)
file(WRITE ${PACKED}.index "\n")
set(offset 0)
foreach(root ${TYPESHED}/stdlib ${distributions})
  file(GLOB_RECURSE stubs RELATIVE ${root} ${root}/*.pyi)
  foreach(stub IN LISTS stubs)
    set(part ${PACKED}.parts/${offset})
    file(ARCHIVE_CREATE OUTPUT ${part} PATHS ${root}/${stub} FORMAT raw COMPRESSION GZip)
    file(SIZE ${part} packed_size)
    file(SIZE ${root}/${stub} size)
    file(APPEND ${PACKED}.index "${stub} ${offset} ${packed_size} ${size}\n")
    list(APPEND parts ${offset})
    math(EXPR offset "${offset} + ${packed_size}")
  endforeach()
endforeach()
execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${parts} WORKING_DIRECTORY ${PACKED}.parts
                OUTPUT_FILE ${PACKED}.data COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE ${PACKED}.parts)
