add_test(NAME soundness COMMAND elixir signatures.exs WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(soundness PROPERTIES LABELS command
                     ENVIRONMENT VENNET=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/vennet)
