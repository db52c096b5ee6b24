# vennet_embed(TARGET FUNCTION FILES...): builds the files into the target. The function, which the target
# declares itself as `std::span<const EmbeddedFile> FUNCTION()`, gives them in the order listed.
function(vennet_embed target function)
  string(MAKE_C_IDENTIFIER ${function} prefix)
  set(labels "")
  set(entries "")
  set(index 0)
  foreach(file IN LISTS ARGN)
    cmake_path(GET file STEM name)
    set(label ${prefix}_${index})
    string(APPEND labels
      "asm(R\"(.pushsection .rodata\n${label}: .incbin \"${file}\"\n${label}_end:\n.popsection)\");\n"
      "extern \"C\" const char ${label}[], ${label}_end[];\n")
    string(APPEND entries "      {\"${name}\", {${label}, ${label}_end}},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  string(REGEX MATCH "^(.*)::([^:]+)$" _ ${function})
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${prefix}.cc)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [=[
#include "base/embedded_file.h"
@labels@
namespace @CMAKE_MATCH_1@ {
std::span<const vennet::EmbeddedFile> @CMAKE_MATCH_2@() {
  static const vennet::EmbeddedFile files[] = {
@entries@  };
  return files;
}
}
]=])
  target_sources(${target} PRIVATE ${source})
  # Link-time optimisation would part the labels from the code that names them.
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${ARGN}" COMPILE_OPTIONS -fno-lto)
endfunction()
