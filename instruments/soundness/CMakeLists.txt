add_executable(vennet_soundness judge.cc observed.cc)
target_compile_options(vennet_soundness PRIVATE ${VENNET_WARNINGS})
target_link_libraries(vennet_soundness PRIVATE vennet_check vennet_project)
