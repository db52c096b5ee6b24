include(GNUInstallDirs)

add_custom_target(documents ALL)

# Installs what `vennet generate WHAT` prints as FOLDER/NAME.
function(vennet_install_document what folder name)
  set(file ${PROJECT_BINARY_DIR}/${what}.txt)
  add_custom_command(OUTPUT ${file} COMMAND vennet generate ${what} > ${file} DEPENDS vennet)
  target_sources(documents PRIVATE ${file})
  install(FILES ${file} DESTINATION ${folder} RENAME ${name})
endfunction()

install(TARGETS vennet)
vennet_install_document(man ${CMAKE_INSTALL_MANDIR}/man1 vennet.1)
vennet_install_document(bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions vennet)
vennet_install_document(zsh ${CMAKE_INSTALL_DATADIR}/zsh/site-functions _vennet)
# Under /usr, Debian's zsh looks here instead.
install(FILES ${PROJECT_BINARY_DIR}/zsh.txt DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions
        RENAME _vennet)
vennet_install_document(fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d vennet.fish)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The vennet project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "type checker for Elixir, Erlang, Ruby and Python")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Finds type faults in, and writes signatures for, code with few annotations.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "elixir, ruby")
set(CPACK_STRIP_FILES ON)
include(CPack)
