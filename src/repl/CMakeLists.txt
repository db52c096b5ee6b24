# Linked statically: each shared library would be loaded at every start, also of `vennet check`.
foreach(name IN ITEMS edit tinfo bsd md)
  find_library(VENNET_LIB_${name} NAMES lib${name}.a ${name})
  if(VENNET_LIB_${name})
    list(APPEND line_editing ${VENNET_LIB_${name}})
  endif()
endforeach()
if(NOT VENNET_LIB_edit)
  message(FATAL_ERROR "libedit was not found; on Debian it is in libedit-dev")
endif()

vennet_library(repl vennet_calculus vennet_notation ${line_editing})
