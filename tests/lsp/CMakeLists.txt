foreach(subject protocol incremental neovim)
  vennet_script_test(lsp_${subject} test_${subject}.py)
endforeach()
