include_guard(GLOBAL)
include(FetchContent)

set(VENNET_TARBALLS ${PROJECT_BINARY_DIR}/tarballs
    CACHE PATH "Where npm tarballs are kept. Fill it beforehand to build offline.")

# Unpacks the npm package NAME, pinned by hash, and sets RESULT to its folder. None of its scripts run.
function(vennet_npm_package name version sha256 result)
  string(REGEX REPLACE "^@(.*)/" "\\1-" stem ${name})
  set(tarball ${VENNET_TARBALLS}/${stem}-${version}.tgz)
  if(NOT EXISTS ${tarball})
    find_program(NPM npm REQUIRED)
    file(MAKE_DIRECTORY ${VENNET_TARBALLS})
    execute_process(COMMAND ${NPM} pack --loglevel=error --ignore-scripts ${name}@${version}
                    WORKING_DIRECTORY ${VENNET_TARBALLS} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  endif()
  # SOURCE_SUBDIR names no folder, so that the package's own build files are left alone.
  FetchContent_Declare(${stem} URL ${tarball} URL_HASH SHA256=${sha256} SOURCE_SUBDIR unused
                       DOWNLOAD_EXTRACT_TIMESTAMP ON)
  FetchContent_MakeAvailable(${stem})
  set(${result} ${${stem}_SOURCE_DIR} PARENT_SCOPE)
endfunction()
